import { ARRAY, INTEGER, OBJECT } from '../../json/tape';
import { textOf } from '../../json/text';
import { memberStep } from '../../path/format';
import { headerIn } from '../../recipe/paging-paths';
import type { Paging, Source } from '../../recipe/source-schema';
import { namesIn } from '../../recipe/template';
import { quoteText } from '../../sql/quote';
import { jsonFields } from '../fields/parse';
import { requestFields, withNewField, withoutQueryEntry, type RequestField } from '../fields/request-fields';
import { plainNameOf, type Fact } from '../signs/envelope';
import { lengthOf, moreFlag, nextCursors, NO_CURSOR, sentCounts, sizeField } from '../signs/evidence';
import { compoundCursors, strayTokens, unnamedCursors } from '../signs/hints';
import * as names from '../signs/names';
import { plain, wholeNumber } from '../signs/names';
import { type UnpagedRequest, type PagingCandidate, isStartingPoint, placesFor } from './candidate';
import { sentCounters } from './counters';

const CURSOR = '${cursor}';

/**
 * The reply's cursors that are worth a try. A next page's number or offset is left to page and offset paging. If the
 * request was copied from the last page, the reply's cursor is empty, and is taken all the same.
 */
function cursorsIn(sample: UnpagedRequest): Fact[] {
  const { envelope, fields } = sample;
  const sent = sentCounters(sample).length > 0;
  const offset = Number(sentCounts(sample, names.OFFSET)[0]?.value ?? 0) + lengthOf(sample);
  const isCounted = ({ key, text }: Fact) => {
    const number = wholeNumber(text);
    if (number === undefined || !key.startsWith('next')) return false;
    // An offset that the server has moved further than the records it sent cannot be counted here.
    if (/offset|start|skip/.test(key)) return number === offset || number === offset + 1;
    return /^nextpage(no|num|number|index)?$/.test(key) || (key === 'next' && sent);
  };
  // An object can be handed back whole only in a body. Otherwise it is spread, with any cursor inside it.
  const all = nextCursors(sample);
  const spread = sample.source.body ? [] : all.filter(({ kind }) => kind === OBJECT);
  const found = all.filter(
    (cursor) => !isCounted(cursor) && !spread.some(({ place }) => cursor.place.startsWith(place)),
  );
  const wasSent = fields.some((field) => takesCursor(field) && !NO_CURSOR.test(field.value));
  const spent = wasSent ? envelope.named(names.CURSOR).filter(({ kind }) => kind < OBJECT) : [];
  // Where a flag says that there is more, a cursor under a name of the API's own is worth a try.
  const mayBeCursor = ({ key, kind, text }: Fact) =>
    /^next|offset$/.test(key) && kind < OBJECT && !NO_CURSOR.test(text);
  const flagged = moreFlag(sample) ? envelope.facts.filter(mayBeCursor) : [];
  const unknown = all.length === 0 ? [...flagged, ...strayTokens(sample)] : [];
  return (
    found.length > 0 ? found : [...spent, ...unknown.filter(({ text }) => Number(text) !== offset - lengthOf(sample))]
  ).slice(0, 3);
}

function takesCursor({ key, template }: RequestField): boolean {
  return template === CURSOR || (names.CURSOR_PARAMETER.test(key) && !template.includes('${'));
}

/** Names under which a request may hand this cursor back, spelt in the reply's own style. */
function parametersFor({ keys, key, node }: Fact): string[] {
  const own = String(keys.findLast((name) => !/^(value|href|url)$/.test(String(name))));
  const words = own
    .replace(/^x-(ms-)?/, '')
    .split(/[^A-Za-z\d]+|(?<=[a-z])(?=[A-Z])/)
    .filter(Boolean)
    .map((word) => word.toLowerCase());
  const styled = (name: string) => {
    if (/[a-z]_[a-z]/.test(own) || /^[a-z]+$/.test(own)) return name;
    const camel = name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
    return /^[A-Z]/.test(own) ? camel[0].toUpperCase() + camel.slice(1) : camel;
  };
  const bare = words.filter((word, at) => at > 0 || word !== 'next').join('_');
  const usual = USUAL_PARAMETERS.find(([cursor]) => cursor.test(key))?.[1] ?? [];
  const isWhole = words[0] !== 'next' || /^(token|openid|key)$/.test(bare);
  const [same, stripped] = [
    node === 0 || own.includes('-') ? styled(words.join('_')) : own.replace(/^_/, ''),
    styled(bare),
  ];
  const likely = /^(lastevaluated|endcursor|aftercursor|lastid)/.test(key) ? usual.map(styled) : [];
  return [
    ...new Set([...likely, ...(isWhole ? [same, stripped] : [stripped, same]), ...usual.map(styled), 'cursor']),
  ].filter(Boolean);
}

/** Where a request's name for a cursor cannot be made from the reply's. */
const USUAL_PARAMETERS: [RegExp, string[]][] = [
  [/^lastevaluatedkey/, ['exclusive_start_key']],
  [/^(end|after)cursor|^lastid/, ['after', 'after_id', 'start_cursor', 'cursor', 'page[after]']],
  [/^nextbatch/, ['since', 'from']],
  [/cursor/, ['start_cursor', 'after', 'page[cursor]', 'page_cursor']],
  [/token|continuation/, ['page_token', 'pagination_token', 'continuation_token', 'next_token']],
  [/^next/, ['cursor', 'after', 'page', 'start', 'offset', 'page_token']],
];

export function inSentField(sample: UnpagedRequest): PagingCandidate[] {
  const { fields } = sample;
  return cursorsIn(sample).flatMap((cursor) => {
    const likely = parametersFor(cursor).slice(0, 2).map(plain);
    const isNamedSo = ({ key, template }: RequestField) => likely.includes(key) && !template.includes('${');
    const own = fields.filter(({ template }) => template === CURSOR);
    return (own.length > 0 ? own : [...fields.filter(isNamedSo), ...fields.filter(takesCursor)]).map(
      ({ name, value, holding }) => ({
        source: holding(CURSOR),
        paging: { kind: 'cursor', next: cursor.place, ...(isStartingPoint(value) && { start: typed(value) }) },
        starts: [cursor.kind === INTEGER ? 0 : '', '*', 0],
        parameter: name,
      }),
    );
  });
}

export function inNewField(sample: UnpagedRequest): PagingCandidate[] {
  const { source } = sample;
  return cursorsIn(sample).flatMap((cursor) => {
    const paging: Paging = { kind: 'cursor', next: cursor.place };
    if (namesIn(source).variables.includes('cursor')) return [{ source, paging }];
    const placed = placesFor(sample, [
      ...new Set([...besideSize(sample, cursor), ...parametersFor(cursor), ...qualified(cursor)]),
    ]);
    const header = headerIn(cursor.place)?.replace(/^next-range$/, 'range');
    if (header) placed.splice(1, 0, [header, 'header']);
    const isFilter = (name: string) => sample.fields.some((field) => field.name === name);
    return placed
      .filter(([name]) => !isFilter(name))
      .map(([name, place]) => ({ source: withNewField(source, name, CURSOR, place), paging, parameter: name }));
  });
}

/**
 * A value that may be a cursor, such as `next_rate`, in a field that ends in its name or in a new one. It is never sent
 * as a page or an offset: so large a number would get an empty page, which passes for the end of the list.
 */
export function byUnnamedCursor(sample: UnpagedRequest): PagingCandidate[] {
  const { source, fields } = sample;
  const whole = unnamedCursors(sample).filter(({ kind }) => kind !== OBJECT || source.body);
  return whole.slice(0, 2).flatMap((cursor): PagingCandidate[] => {
    const paging: Paging = { kind: 'cursor', next: cursor.place };
    const own = String(cursor.keys.at(-1));
    const word = own.replace(/^(?:next|last|min|max)[_-]?(.)/i, (_, first: string) => first.toLowerCase());
    const sent = fields
      .filter(({ key, template }) => template === CURSOR || (key.endsWith(plain(word)) && NO_CURSOR.test(template)))
      .map(({ name, value, holding }) => ({
        source: holding(CURSOR),
        paging: { ...paging, ...(isStartingPoint(value) && { start: typed(value) }) },
        parameter: name,
      }));
    const prefixed = ['offset', 'start', 'max'].map((prefix) => `${prefix}_${word}`);
    const unsent = [...new Set([own, word, ...prefixed, 'cursor', 'before'])].filter(
      (name) => !fields.some((field) => field.name === name) && !/^(page|offset|start)$/.test(name),
    );
    const added = placesFor(sample, unsent).map(([name, place]) => ({
      source: withNewField(source, name, CURSOR, place),
      paging,
      parameter: name,
      isGuess: name !== own,
    }));
    return [...sent, ...added];
  });
}

/** `page[after]` goes with `page[size]`. */
function besideSize(sample: UnpagedRequest, cursor: Fact): string[] {
  const [, group] = /^(.+)\[\w+\]$/.exec(sizeField(sample)?.name ?? '') ?? [];
  return group ? [parametersFor(cursor)[0], 'cursor', 'after'].map((name) => `${group}[${name}]`) : [];
}

/** `pagination.key` for `pagination.next_key`, and `StartRecordName` for `NextRecordName`. */
function qualified({ keys }: Fact): string[] {
  const [name, parent] = keys.map(String).reverse();
  const started = name.replace(/^next/, 'start').replace(/^Next/, 'Start');
  return [started, ...(parent ? [`${parent}.${name.replace(/^next_/, '')}`] : [])];
}

/** Loops that send each member of a cursor that is an object: in the query, or in the body's object of that name. */
export function spreading(sample: UnpagedRequest): PagingCandidate[] {
  const { source, envelope } = sample;
  const { json, list } = envelope;
  const [named, unnamed] = [nextCursors(sample), compoundCursors(sample)];
  return [...named, ...unnamed].flatMap((cursor) => {
    const { kind, node, place, keys } = cursor;
    if (!json || !list || kind !== OBJECT) return [];
    const isNamed = named.includes(cursor);
    const members = json.tape
      .children(node)
      .map((at) => String(json.tape.keyOf(at)))
      .filter((name) => isNamed || names.isCursorPart(plain(name)));
    const into = source.body
      ? jsonFields(source.body).objects.find(({ path }) => path.at(-1) === keys.at(-1))?.path
      : 'query';
    if (!into || !members.every((name) => /^[A-Za-z]\w*$/.test(name))) return [];
    const holding = (rest: Source, name: string) => {
      const isIt = (field: RequestField) => field.name === name && String(field.place) === String(into);
      return (
        requestFields(rest, {}).find(isIt)?.holding(`\${${name}}`) ?? withNewField(rest, name, `\${${name}}`, into)
      );
    };
    const read = (path: string) => `:reply ->> ${quoteText(path)}`;
    const next = Object.fromEntries(members.map((name) => [name, read(`${place}.${name}`)]));
    // A cursor that only says where the page ends comes with the last page too.
    const more = `(${read(isNamed ? place : `${list.place}[0]`)}) IS NOT NULL`;
    return {
      source: members.reduce(holding, source),
      paging: { kind: 'loop', while: ':more IS NOT 0', next: { ...next, more } },
    };
  });
}

/** The last record's id or sort key as the cursor, in a field that the request has, or else under these names. */
export function afterLastRecord(sample: UnpagedRequest, guesses: string[]): PagingCandidate[] {
  const { source, fields, envelope } = sample;
  const { json, list } = envelope;
  if (!json || !list || list.kind !== ARRAY) return [];
  const { tape } = json;
  const memberOf = (record: number, names: RegExp) =>
    tape.kind(record) === OBJECT ? tape.children(record).find((at) => names.test(plainNameOf(tape, at))) : undefined;
  const last = tape.element(list.node, -1);
  const placeOf = (node: number) => `${list.place}[-1]${memberStep(tape.keyOf(node) ?? '')}`;

  const sort = memberOf(last, /^sort$/);
  if (guesses.length === 0 && sort && tape.kind(sort) === ARRAY && source.body) {
    const sorted = withNewField(source, 'search_after', CURSOR, []);
    const isAlone = !fields.some(({ key }) => key === 'searchafter' || key === 'from');
    if (isAlone)
      return [{ source: sorted, paging: { kind: 'cursor', next: placeOf(sort) }, parameter: 'search_after' }];
  }
  const id = memberOf(last, /^id$/);
  if (!id) return [];
  const ids = tape.children(list.node).map((record) => textOf(tape, memberOf(record, /^id$/) ?? id));
  const steps = ids.slice(1).map((text, at) => text.length - ids[at].length || (text > ids[at] ? 1 : -1));
  const [rises, falls] = [steps.every((step) => step > 0), steps.every((step) => step < 0)];
  // A bound on the id pages only through a list that is in the order of its ids.
  const fits = (key: string) => {
    if (/^(since|min|from)/.test(key)) return rises;
    return /^(max|before)/.test(key) ? falls : rises || falls || guesses.length === 0 || moreFlag(sample) !== undefined;
  };

  const chain = (parameter: string, holding: (template: string) => Source, start?: string): PagingCandidate => {
    const first = start === undefined || start === '' ? undefined : typed(start);
    const paging: Paging = { kind: 'cursor', next: placeOf(id), ...(first !== undefined && { start: first }) };
    const read = `:reply ->> ${quoteText(placeOf(id).replace('[-1]', '[#-1]'))}`;
    const begin = first === undefined ? holding(CURSOR) : undefined;
    const next = { cursor: `(${read}) ${falls ? '-' : '+'} 1`, more: `(${read}) IS NOT NULL` };
    const isSteppable = begin && /^\d+$/.test(ids[0]) && (rises || falls);
    const ifInclusive = isSteppable
      ? { source: begin, paging: { kind: 'loop' as const, while: ':more IS NOT 0', next } }
      : undefined;
    return { source: holding(CURSOR), paging, parameter, ifInclusive, starts: [0], isGuess: guesses.length > 0 };
  };
  if (guesses.length > 0) {
    const forwards = withoutQueryEntry(source, 'ending_before');
    const unsent = guesses.filter((name) => fits(plain(name)) && !fields.some(({ key }) => key === plain(name)));
    return placesFor(sample, unsent)
      .slice(0, unsent.length)
      .map(([name, place]) => chain(name, (template) => withNewField(forwards, name, template, place)));
  }
  return fields
    .filter(
      ({ key, template, value }) =>
        (template === CURSOR ||
          (names.LAST_ID_PARAMETER.test(key) && !template.includes('${') && !/^\d{4}-\d\d-/.test(value))) &&
        fits(key),
    )
    .map(({ name, key, value, holding }) =>
      chain(name, holding, /^(since|min|from)/.test(key) || isStartingPoint(value) ? value : undefined),
    );
}

function typed(value: string): string | number {
  return /^-?\d{1,15}$/.test(value) ? Number(value) : value;
}
