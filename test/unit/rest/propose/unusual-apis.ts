// APIs that page in words of their own, twelve records at a time, so that no page has a usual length.

import type { Call, Model } from './model-apis';

const SIZE = 12;

/** Where a request falls in the list. */
interface Slice {
  items: object[];
  offset: number;
  page: number;
  more: boolean;
  /** The cursor of the next page, if there is one. */
  next?: string;
  /** The request's URL with another value for its paging parameter. */
  link(value: string | number): string;
}

type Counts = 'pages' | 'records' | 'tokens';
type Row = [
  request: string,
  parameter: string,
  counts: Counts,
  reply: (slice: Slice) => unknown,
  more?: Partial<Model>,
];

export function unusualModels(total: number): Record<string, Model> {
  const all = Array.from({ length: total }, (_, index) => ({ id: 3 * index + 101, mark: `m-${index}` }));
  const pages = Math.max(1, Math.ceil(total / SIZE));
  const token = (offset: number) => `Cg9x${btoa(`position ${offset}`).replaceAll('=', '')}`;
  const offsetAt: Record<Counts, (value?: string) => number> = {
    pages: (value) => (Math.max(1, Number(value ?? 1)) - 1) * SIZE,
    records: (value) => Number(value ?? 0),
    tokens: (value) => (value?.startsWith('Cg9x') ? Number(atob(value.slice(4)).slice(9)) : 0),
  };
  const headed = (body, headers: Record<string, unknown>) =>
    Response.json(body, {
      headers: Object.entries(headers).filter(([, value]) => value != null) as [string, string][],
    });
  const post = (body) => `/list --json '${JSON.stringify(body)}'`;

  const byPage = (envelope: (slice: Slice) => object, more?: Partial<Model>): Row => [
    '/list',
    'page',
    'pages',
    (slice) => ({ ...envelope(slice), orders: slice.items }),
    more,
  ];
  const byToken = (name: string, parameter = name, more?: Partial<Model>): Row => [
    '/list',
    parameter,
    'tokens',
    ({ items, next }) => ({ orders: items, [name]: next }),
    more,
  ];
  const totals = `itemsFound nhits hitCount total_found totalMatched matchCount numberOfResults
    total_number_of_orders orders_count num_orders recordTotalCount resultSetSize totalDataCount all_num 总记录数`;
  const pageCounts = 'total_de_paginas pageTotalCount max_pages last_page_number 总页数';
  const flags = `moreToCome morePagesExist has_additional_results hasNextResults is_partial resultsTruncated
    limitExceeded can_load_more continue_flag hasRemaining`;
  const endFlags = 'reachedEnd eof is_last_batch';
  const each = (names: string, row: (name: string) => Row) => names.split(/\s+/).map((name) => [name, row(name)]);

  const table: Record<string, Row> = {
    ...Object.fromEntries([
      ...each(totals, (name) => byPage(() => ({ [name]: total }))),
      ...each(pageCounts, (name) => byPage(() => ({ [name]: pages }))),
      ...each(flags, (name) => byPage(({ more }) => ({ [name]: more }))),
      ...each(endFlags, (name) => byPage(({ more }) => ({ [name]: !more }))),
      ...each('totalAvailable total_purchases', (name) => byPage(() => ({ [name]: total }))),
      ...each('is_finished isComplete', (name) => byPage(({ more }) => ({ [name]: !more }))),
      ...each('pcursor scrollCursor pagingToken page_context', (name) => byToken(name)),
      ...each('resume_token last_id keyBuff last_buffer Position', (name) => byToken(name, name)),
    ]),
    'a cursor named after the list': byToken('nextOrderRef', 'orderRef'),
    'a cursor whose end is a word': [
      '/list',
      'pcursor',
      'tokens',
      ({ items, next }) => ({ result: 1, feeds: items, pcursor: next ?? 'no_more' }),
    ],
    'a token that the request sends empty at first': [
      post({ wId: 'w1', syncBuff: '' }),
      'syncBuff',
      'tokens',
      ({ items, offset }) => ({ code: '1000', data: { list: items, syncBuff: token(offset + items.length) } }),
    ],
    'a total that is the page’s own, beside one that is not': [
      '/list',
      'page',
      'pages',
      ({ items, page }) => ({ data: items, total: items.length, itemsFound: total, page }),
    ],
    'a total in another language, beside a stated size': [
      post({ pagina: 1, registros_por_pagina: SIZE }),
      'pagina',
      'pages',
      ({ items, page }) => ({ pagina: page, registros: items.length, total_de_registros: total, clientes: items }),
    ],
    'a total of something, beside a full page': [
      `/list?limit=${SIZE}`,
      'offset',
      'records',
      ({ items }) => ({ total_contacts: total, people: items }),
    ],
    'a page number, and nothing else': byPage(({ page }) => ({ page })),
    'a link under any name': byPage(({ more, page, link }) => ({ older_url: more ? link(page + 1) : null })),
    'a link with a token, under any name': [
      '/list',
      'ck',
      'tokens',
      ({ items, next, link }) => ({ orders: items, links: { forward: next && link(next) } }),
    ],
    'only a link to the last page': byPage(({ link }) => ({ links: { first: link(1), last: link(pages) } })),
    'only a Link header to the last page': [
      '/list',
      'page',
      'pages',
      ({ items, link }) => headed(items, { link: `<${link(1)}>; rel="first", <${link(pages)}>; rel="last"` }),
    ],
    'paging in an object of any name': byPage(({ more }) => ({ control: { hasMore: more } })),
    'a total in an object of any name': [
      '/list',
      'offset',
      'records',
      ({ items, offset }) => ({ orders: items, window: { offset, limit: SIZE, total } }),
    ],
    'a total deep in `meta`': [
      '/list',
      'skip',
      'records',
      ({ items, offset }) => ({ meta: { results: { skip: offset, limit: SIZE, total } }, results: items }),
    ],
    'paging in an envelope with an id': byPage(() => ({ Id: 'a1', pagination: { itemCount: total } })),
    'a record that counts its rows': byPage(() => ({ id: 7, totalRowCount: total })),
    'a total in a summary': byPage(() => ({ summary: { total_count: total } })),
    'X-Records': ['/list', 'page', 'pages', ({ items }) => headed(items, { 'x-records': total })],
    'X-Pages': ['/list', 'page', 'pages', ({ items }) => headed(items, { 'x-pages': pages })],
    'JSON in a header': [
      '/list',
      'page',
      'pages',
      ({ items, page, more }) =>
        headed(items, { 'x-pagination': JSON.stringify({ CurrentPage: page, TotalCount: total, HasNext: more }) }),
    ],
    'a token in a header of any name': [
      '/list',
      'pagingToken',
      'tokens',
      ({ items, next }) => headed(items, { 'x-paging-token': next }),
    ],
  };

  const model = ([request, parameter, counts, reply, more]: Row): Model => ({
    request,
    ...more,
    answer({ url, query, body }: Call) {
      const offset = offsetAt[counts](query[parameter] ?? body[parameter]);
      const isMore = offset + SIZE < total;
      return reply({
        items: all.slice(offset, offset + SIZE),
        offset,
        page: Math.floor(offset / SIZE) + 1,
        more: isMore,
        next: isMore ? token(offset + SIZE) : undefined,
        link: (value) => `${url.origin}${url.pathname}?${new URLSearchParams({ ...query, [parameter]: `${value}` })}`,
      });
    },
  });
  return Object.fromEntries(Object.entries(table).map(([name, row]) => [name, model(row)]));
}
