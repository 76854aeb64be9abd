// A sign says that there is more. A hint only suggests it: a paged reply often has one, and a whole reply sometimes.
// So a hint is put to the server, by asking for a second page.

import { isNumber, isString, OBJECT } from '../../json/tape';
import { textOf } from '../../json/text';
import { plainNameOf, type Fact } from './envelope';
import { countsSomethingElse, isFull, isToken, largerCount, lengthOf, nextCursors, nextLinks } from './evidence';
import { NO_CURSOR, pageSize, saysLast, sentCounts, unfinishedFlag, USUAL_SIZES, type Evidence } from './evidence';
import * as names from './names';
import { isNamed, plain, wholeNumber } from './names';
import { isWhole, type PageTally } from './signs';

/** Hardly any server cuts a list shorter than this unasked. */
const SHORTEST_PAGE = 5;

export interface HintOfMore {
  place: string;
  /** What a run does if the server shows neither a second page nor the end of the list. */
  otherwise: 'stop' | 'warn' | 'load';
}

interface HintRule {
  name: string;
  /** Members that show it beside a list of twelve records, whose `id` goes from 101 to 112. */
  example: object;
  /** A `strong` hint is one that few whole replies have. A `middling` one is strong beside a full page, and a `weak` one never is. */
  weight: 'strong' | 'middling' | 'weak';
  find(evidence: Evidence): Fact | undefined;
}

export const HINTS: HintRule[] = [
  {
    name: 'a next value that the last record has, or that is a time gone by or a long id',
    example: { next_rate: 1714000000 },
    weight: 'strong',
    find: (evidence) => nextValues(evidence)[0],
  },
  {
    name: 'a cursor that is an object or a list',
    example: { cursor: { updatedAt: '2024-05-01', nmID: 112 } },
    weight: 'strong',
    find: (evidence) => compoundCursors(evidence)[0],
  },
  {
    name: 'a "maximum" above the records received that nobody would choose as a limit',
    example: { maxCount: 57 },
    weight: 'strong',
    find: (evidence) => unaskedMaximums(evidence).find(({ value }) => !isRound(value)),
  },
  {
    name: 'a word for a list that was cut',
    example: { status: 'PARTIAL' },
    weight: 'strong',
    find: (evidence) => besideList(evidence).find(({ text }) => /^(partial|truncated|incomplete)$/i.test(text)),
  },
  {
    name: 'a larger count of things',
    example: { total_purchases: 57 },
    weight: 'middling',
    find: (evidence) => largerCount(evidence) ?? looseCounts(evidence)[0] ?? unaskedMaximums(evidence)[0],
  },
  {
    name: 'things that remain',
    example: { left: 45 },
    weight: 'middling',
    find: (evidence) => besideList(evidence).find(({ key, text }) => names.MAY_REMAIN.test(key) && wholeNumber(text)),
  },
  { name: 'something that is not finished', example: { is_finished: false }, weight: 'middling', find: unfinishedFlag },
  {
    name: 'where the list ends',
    example: { oldest: 112 },
    weight: 'middling',
    find: (evidence) => nextCursors(evidence)[0] ?? endValues(evidence)[0],
  },
  {
    name: 'opaque text that the request did not send',
    example: { keyBuff: 'CgNhYmMxMjM0NTY3OA' },
    weight: 'weak',
    find: (evidence) => strayTokens(evidence)[0],
  },
  {
    name: 'the number of a first page or record',
    example: { page: 1 },
    weight: 'weak',
    find({ envelope: { facts } }) {
      const hasTimeZone = facts.some(({ key }) => key.includes('zone'));
      const isNumbering = (key: string) => names.PAGE.sure.test(key) || (names.OFFSET.sure.test(key) && !hasTimeZone);
      return facts.find(({ key, text, isOwn }) => !isOwn && /^[01]$/.test(text) && isNumbering(key));
    },
  },
];

/** What suggests that a reply with no sign of more is only the first page of several. */
export function hintOfMore(tally: PageTally): HintOfMore | undefined {
  const { evidence } = tally;
  if (saysLast(evidence)) return undefined;
  if (isWhole(tally)) {
    // A total that a full page just reaches may count that page alone.
    if (!looksFull(evidence) || !tally.total) return undefined;
    const [onward] = [nextLinks, nextCursors, unnamedCursors].flatMap((find) => find(evidence));
    return { place: (onward ?? tally.total).place, otherwise: onward ? 'warn' : 'load' };
  }
  for (const { find, weight } of mayFillPage(evidence) ? HINTS : []) {
    const found = find(evidence);
    const isStrong = weight === 'strong' || (weight === 'middling' && looksFull(evidence));
    if (found) return { place: found.place, otherwise: isStrong ? 'stop' : 'warn' };
  }
  return undefined;
}

/** A full page. Ten records are too common by chance, unless ten were asked for. */
export function looksFull(evidence: Evidence): boolean {
  return isFull(evidence) && (lengthOf(evidence) > 10 || lengthOf(evidence) === pageSize(evidence));
}

/** Whether the request names a page or an offset, and its reply is long enough to be a page. */
export function isPageAskedFor(evidence: Evidence): boolean {
  const isNumbered = [names.PAGE, names.OFFSET].some(({ sure }) => sentCounts(evidence, { sure }).length > 0);
  return isNumbered && mayFillPage(evidence);
}

/**
 * The length at which the lists of many replies stop, if they pile up there as they do under a page size. Lists that
 * all have one length, such as the hours of a day, show nothing.
 */
export function ceilingOf(lengths: number[]): number | undefined {
  const longest = lengths.reduce((most, length) => Math.max(most, length), 0);
  const having = (length: number) => lengths.filter((other) => other === length).length;
  const isPile = having(longest) >= 3 && having(longest) > 2 * having(longest - 1) && having(longest) < lengths.length;
  return longest >= SHORTEST_PAGE && isPile ? longest : undefined;
}

/** The values that may be cursors, though their names are none of a cursor's usual ones. */
export function unnamedCursors(evidence: Evidence): Fact[] {
  const finders = mayFillPage(evidence) ? [nextValues, compoundCursors, endValues] : [];
  return finders.flatMap((find) => find(evidence));
}

/** Opaque text beside the list, under any name, that the request did not send. */
export function strayTokens(evidence: Evidence): Fact[] {
  const isStray = ({ key, text, isOwn }: Fact) =>
    !isOwn && isToken(text) && !names.NOT_A_CURSOR.test(key) && !wasSent(text, evidence);
  return mayFillPage(evidence) ? evidence.envelope.facts.filter(isStray) : [];
}

/** `"cursor": { "updatedAt": "…", "id": 9 }`. Under a vaguer name, such as `next`, it must repeat the last record. */
export function compoundCursors(evidence: Evidence): Fact[] {
  const tape = evidence.envelope.json?.tape;
  return besideList(evidence).filter(({ key, kind, node }) => {
    if (!tape || kind < OBJECT || !isNamed(key, names.CURSOR)) return false;
    // A member such as `next` or `has_more` speaks for the whole object, even when it is null.
    const speaks = (at: number) =>
      [names.CURSOR, names.HAS_MORE].some((wanted) => isNamed(plainNameOf(tape, at), wanted));
    const isGiven = (text: string) => !NO_CURSOR.test(text) && !wasSent(text, evidence);
    const members = tape.children(node);
    const parts = members.filter((at) => tape.kind(at) < OBJECT && names.isCursorPart(plainNameOf(tape, at)));
    const values = parts.map((at) => textOf(tape, at)).filter(isGiven);
    return !members.some(speaks) && values.some((text) => key.includes('cursor') || endsList(text, evidence));
  });
}

/** `"next_rate": 1714000000`, but not the time of a next update, or the next of what the request names one of. */
function nextValues(evidence: Evidence): Fact[] {
  return givenValues(evidence).filter(({ key, keys, text }) => {
    if (!key.startsWith('next') || names.NEXT_EVENT.test(key)) return false;
    const isNeighbour = evidence.fields.some((field) => `next${field.key}` === key && !NO_CURSOR.test(field.value));
    const isOneWord = /^next[_-]?[A-Za-z][a-z]*$/.test(String(keys.at(-1)));
    const isMark = /^\d{9,}(\.\d+)?$|^\d{4}-\d\d-\d\d[T ]\d/.test(text) && !isToCome(text);
    return endsList(text, evidence) || (isOneWord && isMark && !isNeighbour);
  });
}

/** `"last_time": 1714000000`, where that is the last record's time. */
function endValues(evidence: Evidence): Fact[] {
  return givenValues(evidence).filter(({ key, text }) => names.MAY_BE_END.test(key) && endsList(text, evidence));
}

/** `"size": 57`, or the count that a GraphQL reply has in a field of its own. */
function looseCounts(evidence: Evidence): Fact[] {
  const aggregates = evidence.envelope.members.filter(
    ({ keys }) => plain(keys.slice(-2).join('')) === 'aggregatecount',
  );
  return [...besideList(evidence), ...aggregates].filter((fact) => {
    const count = { ...fact, value: wholeNumber(fact.text) ?? 0, isVague: true };
    const isCount = names.MAY_COUNT.test(fact.key) && !names.SIZE.sure.test(fact.key);
    return isCount && count.value > lengthOf(evidence) && !countsSomethingElse(count, evidence);
  });
}

/** Most APIs mean the page's size by `maxCount` or `maxResults`, and some the total. Others mean the largest `count`. */
function unaskedMaximums(evidence: Evidence) {
  const isLarger = (value: number) => value > lengthOf(evidence) && !USUAL_SIZES.includes(value);
  return evidence.envelope
    .counts({ sure: names.MAY_BE_SIZE_OR_TOTAL })
    .filter(({ value, text, isOwn }) => !isOwn && isLarger(value) && !wasSent(text, evidence))
    .filter(({ text }) => !recordsIn(evidence).some((record) => holds(record, text, evidence)));
}

/** As limits are: 15, 64, 999. */
const isRound = (value: number) => value % 5 === 0 || value % 4 === 0 || value % 100 === 99;

function mayFillPage(evidence: Evidence): boolean {
  const [length, size] = [lengthOf(evidence), pageSize(evidence)];
  const isSizeSure = size !== undefined && !unaskedMaximums(evidence).some(({ value }) => value === size);
  return length >= (isSizeSure ? size : SHORTEST_PAGE) || isFull(evidence);
}

function besideList({ envelope }: Evidence): Fact[] {
  return envelope.facts.filter(({ isOwn, node }) => !isOwn && node !== 0);
}

function givenValues(evidence: Evidence): Fact[] {
  const isGiven = ({ kind, text }: Fact) => (isString(kind) || isNumber(kind)) && !NO_CURSOR.test(text);
  return besideList(evidence).filter((fact) => isGiven(fact) && !wasSent(fact.text, evidence));
}

function wasSent(text: string, { fields }: Evidence): boolean {
  return fields.some(({ value }) => value === text);
}

/** Whether it is a time in the future: ISO text, or seconds or milliseconds since 1970. */
function isToCome(text: string): boolean {
  const number = Number(text);
  const time = Number.isNaN(number) ? Date.parse(text) : number * (number < 1e10 ? 1000 : 1);
  return time > Date.now() && time < 1e13;
}

/** Whether the last record has this value and the first has not, as with the key by which the list is sorted. */
function endsList(text: string, evidence: Evidence): boolean {
  const records = recordsIn(evidence);
  const has = (record?: number) => record !== undefined && holds(record, text, evidence);
  return has(records.at(-1)) && !has(records[0]);
}

function recordsIn({ envelope: { json, list } }: Evidence): number[] {
  return json && list ? json.tape.children(list.node) : [];
}

function holds(record: number, text: string, { envelope: { json } }: Evidence): boolean {
  if (!json) return false;
  const { tape } = json;
  const values = tape.kind(record) < OBJECT ? [record] : tape.children(record);
  return values.some((at) => tape.kind(at) < OBJECT && textOf(tape, at) === text);
}
