import { queryOf, withNewField, type RequestField } from '../fields/request-fields';
import type { Fact } from '../signs/envelope';
import {
  laterLinks,
  lengthOf,
  moreFlag,
  nextCursors,
  nextLinks,
  pageSize,
  sentCounts,
  sizeField,
  statedPages,
  statedTotal,
} from '../signs/evidence';
import * as names from '../signs/names';
import { plain, wholeNumber } from '../signs/names';
import { type UnpagedRequest, type PagingCandidate, type CounterParameter, placesFor } from './candidate';

/** In a request, any name that ends in `page` may be one, unless it is a size or a bound. */
const MAY_BE_PAGE = new RegExp(`${names.PAGE.vague?.source}|(?<!per|max|last|total|home)page$`);

export function sentCounters(sample: UnpagedRequest): PagingCandidate[] {
  const size = pageSize(sample);
  const total = statedTotal(sample)?.value;
  const isPaged = size ?? total ?? statedPages(sample) ?? moreFlag(sample);
  const pages = sentCounts(sample, { sure: names.PAGE.sure, vague: MAY_BE_PAGE }).filter(
    ({ key }) => names.PAGE.sure.test(key) || isPaged,
  );
  // A `start` or `from` is as often a year or an id.
  const isRank = (value: number) =>
    value <= 1 || (value % (size ?? lengthOf(sample)) <= 1 && (value <= (total ?? 1000) || lengthOf(sample) === 0));
  const offsets = sentCounts(sample, names.OFFSET).filter(
    ({ key, value }) => names.OFFSET.sure.test(key) || isRank(Number(value)),
  );
  const counter = (kind: CounterParameter['kind']) => (field: RequestField) => ({
    kind,
    holding: field.holding,
    parameter: field.name,
  });
  const isWritten = ({ template }: RequestField) => !template.includes('${');
  return [...pages.filter(isWritten).map(counter('page')), ...offsets.filter(isWritten).map(counter('offset'))];
}

/**
 * `/page/3`, `/page-3.json`, or a closing `/3/20` that the reply calls its page and size. No other number is taken,
 * since counting up an id would load other people's records.
 */
export function pageInPath({ source, envelope }: UnpagedRequest): PagingCandidate[] {
  const [address] = source.url.split(/[?#]/, 1);
  const [page, size] = [names.PAGE, names.SIZE].map((wanted) => envelope.counts(wanted)[0]?.value);
  const found =
    /(?<=[^/]\/(?:page|p)[/_=-]?)\d+(?=[/.]|$)/i.exec(address) ??
    new RegExp(`(?<=/)${page}(?=(/${size})?/?(\\.json)?$)`).exec(address);
  // A `/page/7` may also be the page of a site whose id is 7.
  if (!found || envelope.facts.some(({ isOwn }) => isOwn)) return [];
  const [before, after] = [source.url.slice(0, found.index), source.url.slice(found.index + found[0].length)];
  return [{ kind: 'page', holding: (template) => ({ ...source, url: before + template + after }) }];
}

export function namedCounters(sample: UnpagedRequest): string[] {
  const { envelope } = sample;
  const isCounter = (name: string) => names.mayCountPages(plain(name));
  const linked = [...nextLinks(sample), ...laterLinks(sample)].flatMap(({ text }) =>
    [...queryOf(text).keys()].filter(isCounter),
  );
  const spelt = ({ keys }: Fact) => String(keys.at(-1));
  const echoed = [...envelope.counts(names.PAGE), ...envelope.counts(names.OFFSET)].filter(
    ({ node, keys }) => node !== 0 && !keys.includes('pageable'),
  );
  const handed = nextCursors(sample).filter(({ text }) => wholeNumber(text) !== undefined);
  return [
    ...linked,
    ...echoed.map(spelt).flatMap((name) => (/^current.?page$/i.test(name) ? ['page', name] : name)),
    ...echoed.filter(({ keys }) => keys.at(-2) === 'pagination').map((fact) => `pagination[${spelt(fact)}]`),
    ...handed
      .map((cursor) => spelt(cursor).replace(/^(?:x-)?next[_-]?(.)/, (_, first) => first.toLowerCase()))
      .filter(isCounter),
  ];
}

/** A size's name tells the family of its page or offset: `$top` and `$skip`, `pageSize` and `pageNum`. */
const PARTNERS: [size: RegExp, ...counters: string[]][] = [
  [/^(.*)limit(\]?)$/, '$1offset$2', '$1page$2', '$1start$2', '$1skip$2'],
  [/^(.*)Limit$/, '$1Offset', '$1Page'],
  [/^(.*)(top|take)$/, '$1skip'],
  [/^(.*\[)(?:size|pageSize)\]$/, '$1number]', '$1page]'],
  [/^([Pp]age)Size$/, '$1', '$1Num', '$1No', '$1Number', '$1Index', 'current'],
  [/^page_size$/, 'page', 'page_no', 'page_num', 'page_number', 'page_index'],
  [/^(_?)per.?page$/i, '$1page'],
  [/^size$/, 'page', 'from', 'current', 'offset'],
  [/^(rows|length|num)$/, 'start', 'offset', 'page'],
  [/^maxResults$/, 'startAt', 'offset', 'startIndex'],
  [/^maxResultCount$/i, 'skipCount'],
  [/^(.*)RecordCount$/, '$1Offset'],
  [/^count$/, 'offset', 'startIndex', 'start', 'page'],
  [/^retmax$/, 'retstart'],
  [/^first$/, 'skip', 'offset'],
];

export function usualCounters(sample: UnpagedRequest): string[] {
  const { envelope } = sample;
  const size = sizeField(sample)?.name ?? String(envelope.counts(names.SIZE)[0]?.keys.at(-1) ?? '');
  const [pattern, ...partners] = PARTNERS.find(([pattern]) => pattern.test(size)) ?? [/$^/];
  // Some styles show in the reply alone.
  const has = (name: RegExp) => envelope.facts.some(({ keys }) => name.test(String(keys.at(-1))));
  const shown = [
    has(/^@odata\./) && '$skip',
    has(/^exceededTransferLimit$/) && 'resultOffset',
    has(/^TotalCount$/) && 'Offset',
    has(/^took$/) && 'from',
  ];
  const usual = statedPages(sample) ? ['page'] : [];
  return [
    ...partners.map((partner) => size.replace(pattern, partner)),
    ...usual,
    ...shown.filter((name) => name !== false),
    'page',
    'offset',
  ];
}

export function guessing(sample: UnpagedRequest, parameters: string[]): PagingCandidate[] {
  const unsent = [...new Set(parameters)].filter((name) => !sample.fields.some((field) => field.name === name));
  return placesFor(sample, unsent).map(([name, place]) => ({
    kind: /offset|skip|start|from/i.test(name) ? 'offset' : 'page',
    holding: (template) => withNewField(sample.source, name, template, place),
    parameter: name,
    isGuess: true,
  }));
}
