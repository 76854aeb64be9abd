import { isNumber, isString, OBJECT } from '../../json/tape';
import { textOf } from '../../json/text';
import { queryOf, type RequestField } from '../fields/request-fields';
import { plainNameOf, type Count, type Envelope, type Fact } from './envelope';
import * as names from './names';
import { isNamed, plain, wholeNumber } from './names';

/** One request and its reply. Both the signs of more and the candidates for paging are read from it. */
export interface Evidence {
  envelope: Envelope;
  fields: RequestField[];
  /** Where the reply came from. A pasted one has no address. */
  url?: string;
}

const URL_START = /^(https?:\/\/|\/[^?]*\?|\/[\w.-]+\/|[\w./-]*\?\S*=)/;
/** The values with which a cursor says that there is none. */
export const NO_CURSOR = /^(|null|false|no_more|0|-1|\[\]|\{\})$/;
/** The cursors with which APIs start. Any other first cursor starts in mid-list. */
export const FIRST_CURSOR = /^(|\*|0|-1)$/;
/** Lengths that a list has because a server cut it there, more often than by chance. */
export const USUAL_SIZES = [10, 20, 25, 30, 50, 100, 200, 250, 500, 1000, 2000, 5000, 10_000];

/** A list's name goes into a regular expression, which may be only so large. */
const LONGEST_NAME = 100;

const STATISTIC = names.anyOf('avg.* average.* mean median std(dev)?');

/** Whether the text looks made by a server for itself: a long run of letters and digits, and no date or file. */
export const isToken = (text: string) => /^(?!\d{4}-\d\d)(?=.*\d)(?=.*[a-z])[\w+/=~:-]{16,}$/i.test(text);

export const lengthOf = ({ envelope }: Evidence) => envelope.list?.length ?? 0;

/** The request's fields with these names that hold a number, those with a sure name first. */
export function sentCounts({ fields }: Evidence, wanted: names.NamePatterns): RequestField[] {
  const found = fields.filter(({ key, value }) => isNamed(key, wanted) && wholeNumber(value) !== undefined);
  return found.sort((one, other) => Number(wanted.sure.test(other.key)) - Number(wanted.sure.test(one.key)));
}

export function sizeField(evidence: Evidence): RequestField | undefined {
  return sentCounts(evidence, names.SIZE).find(({ value }) => Number(value) > 0);
}

/** How many records a page should hold. The server's word counts first, as it may cap what was asked for. */
export function pageSize(evidence: Evidence): number | undefined {
  const stated = evidence.envelope.counts(names.SIZE).find(({ isVague }) => !isVague);
  return stated?.value || wholeNumber(sizeField(evidence)?.value);
}

/** Whether the list is as long as was asked for, or as servers usually make a page. */
export function isFull(evidence: Evidence): boolean {
  const [length, size] = [lengthOf(evidence), pageSize(evidence)];
  return length === size || (USUAL_SIZES.includes(length) && (size === undefined || (length < size && length > 10)));
}

/** The reply's count of all records. `isLowerBound`: the server stopped counting there. */
export function statedTotal(evidence: Evidence): (Count & { isLowerBound: boolean }) | undefined {
  const { envelope } = evidence;
  const { list, facts } = envelope;
  const length = lengthOf(evidence);
  // `total_orders`, `num_orders`, or `orderTotal` beside `orderInfoList`.
  const name = list?.key.slice(0, LONGEST_NAME).replace(/(s|(info)?list)$/, '');
  const afterList = new RegExp(`^((total|(total)?(num|numberof))${name}s?(count)?|${name}s?(total|count))$`);
  // A `count` may also be the page's size, as it was asked for or beside a `start`.
  const isSize = (value: number) =>
    evidence.fields.some((field) => field.key === 'count' && Number(field.value) === value) ||
    (USUAL_SIZES.includes(value) && facts.some(({ key }) => key === 'start'));
  // If the request asks for a page, the object around the list is no record, even if it has an id.
  const isPaged = asksForPage(evidence);
  const asksNone = length === 0 && sentCounts(evidence, names.SIZE).some(({ value }) => value === '0');
  if (asksNone && envelope.members.some(({ key }) => /^(aggregations|facet.*)$/.test(key))) return undefined;
  const found = [
    ...envelope.counts(names.TOTAL, isPaged),
    ...(name ? envelope.counts({ sure: /^$/, vague: afterList }) : []),
  ]
    .filter(({ isOwn, node }) => (isPaged || !isOwn) && (node === 0 || list))
    // A `count` that is no more than the page's length is as likely that page's own.
    .filter(({ key, value, isVague }) => value > length || key.includes('total') || !isVague)
    .filter(({ key, value }) => key !== 'count' || !isSize(value))
    // So is a `total` inside a cursor.
    .filter(({ keys, value }) => value > length || plain(keys.at(-2) ?? '') !== 'cursor')
    .filter((total) => !(total.value === 0 && length > 0) && !countsSomethingElse(total, evidence));
  const total =
    found.find(({ key }) => /filter|display|found|matched/.test(key)) ??
    found.find(({ key }) => key !== 'count') ??
    found[0];
  const isLowerBound = facts.some(({ key, text }) => /^(relation gte|numfoundexact false)$/.test(`${key} ${text}`));
  return total && { ...total, isLowerBound };
}

/** The reply's count of pages, unless it is this page's count of records. */
export function statedPages(evidence: Evidence): Count | undefined {
  const { envelope } = evidence;
  const isOwnCount = ({ key, value }: Count) => key === 'pagecount' && value === lengthOf(evidence);
  // A book has a `num_pages` too, beside its authors or its subjects.
  const { json, list } = envelope;
  const isOfRecords = list && (names.LISTS.test(list.key) || json?.tape.kind(json.tape.first(list.node)) === OBJECT);
  const isOfList = ({ key, isOwn }: Count) =>
    key.includes('total') || envelope.isPage || asksForPage(evidence) || (!isOwn && isOfRecords);
  return envelope
    .counts(names.TOTAL_PAGES)
    .find((pages) => !isOwnCount(pages) && (pages.node === 0 || (list && isOfList(pages))));
}

/** A count of things, above the records received, that may count them by another word: `total_contacts` of `people`. */
export function largerCount(evidence: Evidence): Count | undefined {
  const { envelope } = evidence;
  // A sure name is in doubt in a summary, and in a record: a sheet's count of rows, but a cart's count of pieces.
  const inSummary = envelope.members.filter(({ keys }) => /^(summary|stats)$/.test(plain(keys.at(-2) ?? '')));
  const doubted = [...inSummary, ...envelope.facts.filter(({ isOwn }) => isOwn)]
    .filter(({ key }) => names.TOTAL.sure.test(key))
    .map((member) => ({ ...member, value: wholeNumber(member.text) ?? 0, isVague: true }));
  return [...envelope.counts(names.MAY_BE_TOTAL), ...doubted].find(
    (count) => count.value > lengthOf(evidence) && !countsSomethingElse(count, evidence),
  );
}

/** `"is_finished": false` may be said of the list, or of a job that the list belongs to. */
export function unfinishedFlag({ envelope }: Evidence): Fact | undefined {
  return envelope.flags(names.MAY_BE_LAST).find(({ value }) => !value);
}

export function asksForPage({ fields }: Evidence): boolean {
  return fields.some(({ key }) => names.describesPage(key));
}

/** True if a flag says that this page is the last. */
export function saysLast({ envelope }: Evidence): boolean {
  const isLast = envelope.flags(names.IS_LAST).some(({ value, key }) => value && !/^(last|end|done)$/.test(key));
  const more = envelope.flags(names.HAS_MORE);
  return more.length > 0 ? more.every(({ value }) => !value) : isLast;
}

/** The flag that says that there is more, if one does. */
export function moreFlag(evidence: Evidence): Fact | undefined {
  const { envelope } = evidence;
  const raised = [...envelope.flags(names.HAS_MORE), ...envelope.flags(names.IS_CUT)].find(({ value }) => value);
  // Some servers say `"last": false` for an empty page past the end, so that counts only beside records.
  const isBefore = lengthOf(evidence) > 0 && !saysLast(evidence);
  return raised ?? (isBefore ? envelope.flags(names.IS_LAST).find(({ value }) => !value) : undefined);
}

/** The links to a next page. A record's own `next`, with no query or just an id, leads to the next record instead. */
export function nextLinks({ envelope }: Evidence): Fact[] {
  return envelope.named(names.NEXT_LINK, true).filter(({ text, isOwn, place }) => {
    if (place === 'header:Link') return true;
    return URL_START.test(text) && (!isOwn || [...queryOf(text).keys()].some((name) => name !== 'id'));
  });
}

/** Links, under any name, to the request's own path with a later page, a later offset or a new token. */
export function laterLinks(evidence: Evidence): Fact[] {
  const { envelope, url } = evidence;
  if (!url || !URL.canParse(url) || lengthOf(evidence) === 0) return [];
  const here = new URL(url);
  const first = queryOf(envelope.facts.find(({ key }) => key.startsWith('first'))?.text ?? '');
  const isLater = ([name, value]: [string, string]) => {
    const [key, now] = [plain(name), Number(here.searchParams.get(name) ?? first.get(name) ?? 1)];
    if (isNamed(key, names.PAGE) || names.OFFSET.sure.test(key)) return Number(value) > now;
    return isToken(value) && !names.NOT_A_CURSOR.test(key);
  };
  return envelope.facts.filter(({ key, text, isOwn }) => {
    if (isOwn || names.NOT_ONWARD.test(key) || !URL_START.test(text) || !URL.canParse(text, url)) return false;
    const { pathname, searchParams } = new URL(text, url);
    const changed = [...searchParams].filter(
      ([name, value]) => here.searchParams.get(name) !== value && !isNamed(plain(name), names.SIZE),
    );
    return pathname === here.pathname && changed.length === 1 && isLater(changed[0]);
  });
}

/** The cursors in the reply that the request did not send. A mere position comes last, and has `isPosition`. */
export function nextCursors({ envelope, fields }: Evidence): (Fact & { isPosition?: boolean })[] {
  const isCursor = ({ key, kind, node, text, isVague }: Fact) => {
    if (kind >= OBJECT) return envelope.json?.tape.first(node) !== 0 && !isVague;
    if (!(isString(kind) || isNumber(kind)) || NO_CURSOR.test(text) || URL_START.test(text)) return false;
    if (key === 'offset' && wholeNumber(text) !== undefined) return false;
    const isSent = (field: RequestField) =>
      key.includes(field.key) || isNamed(field.key, names.CURSOR) || text.length > 9;
    return !fields.some((field) => field.value === text && isSent(field));
  };
  const isInside = (fact: Fact) => fact.kind >= OBJECT && /^next(page)?$/.test(plain(fact.keys.at(-1) ?? ''));
  const hasWayBack = envelope.named(names.CURSOR_BACK).some(({ text }) => !NO_CURSOR.test(text));
  const isOpaqueNext = ({ key, text, isOwn, node }: Fact) =>
    node !== 0 && !isOwn && names.NEXT_SOMETHING.test(key) && isToken(text);
  const named = envelope.named(names.CURSOR);
  const cursors = (named.length > 0 ? named : envelope.facts.filter(isOpaqueNext)).filter(
    (fact) => isCursor(fact) && !isInside(fact),
  );
  const positions = envelope.named(names.END_POSITION).filter((fact) => isCursor(fact) && !fact.isOwn);
  return [
    ...cursors.filter(({ key }) => !(hasWayBack && key.startsWith('after'))),
    ...positions.map((fact) => ({ ...fact, isPosition: true })),
  ];
}

/** What says that there is a page before this one. */
export function earlierPage({ envelope }: Evidence): Fact | undefined {
  const leadsToZero = ({ text }: Fact) =>
    [...queryOf(text)].some(([name, at]) => at === '0' && isNamed(plain(name), names.PAGE));
  return (
    envelope.flags(names.HAS_PREVIOUS).find(({ value }) => value) ??
    envelope.flags(names.IS_FIRST).find(({ value }) => !value) ??
    envelope.named(names.PREVIOUS_LINK).find(leadsToZero)
  );
}

/** Whether it is the length of another list, the size of a statistic's sample, or the sum of the records' amounts. */
export function countsSomethingElse({ value, isVague, node }: Count, evidence: Evidence): boolean {
  const { json, list, members, facts, isPage } = evidence.envelope;
  if (!json || !list || node === 0 || value <= list.length) return false;
  const { tape } = json;
  if (members.some((other) => other.kind > OBJECT && other.node !== list.node && tape.childCount(other.node) === value))
    return true;
  if (!isVague || isPage) return false;
  // Reviews have an average too, but each has an id or a text. The rows of a distribution are a few numbers.
  const first = tape.first(list.node);
  const isFigures =
    tape.kind(first) === OBJECT &&
    tape.children(first).every((at) => isNumber(tape.kind(at)) && !plainNameOf(tape, at).endsWith('id'));
  if (isFigures && facts.some(({ key }) => STATISTIC.test(key))) return true;
  const sums = new Map<string, number>();
  for (const record of tape.children(list.node)) {
    const numbers = isNumber(tape.kind(record))
      ? [record]
      : tape.children(record).filter((at) => isNumber(tape.kind(at)));
    const quantity = numbers.find((at) => /^(qty|quantity)$/.test(plainNameOf(tape, at)));
    for (const at of numbers) {
      const [name, amount] = [at === record ? '' : plainNameOf(tape, at), Number(textOf(tape, at))];
      if (name.endsWith('id') || /^(n|no|index|rank|number)$/.test(name)) continue;
      sums.set(name, (sums.get(name) ?? 0) + amount);
      if (quantity) sums.set(`${name}*`, (sums.get(`${name}*`) ?? 0) + amount * Number(textOf(tape, quantity)));
    }
  }
  return [...sums.values()].some((sum) => Math.abs(sum - value) < 0.005);
}
