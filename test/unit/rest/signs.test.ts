import { describe, expect, test } from 'vitest';
import { parseJson } from '../../../src/json/parse';
import { Envelope } from '../../../src/rest/signs/envelope';
import { SIGNS, tallyOf } from '../../../src/rest/signs/signs';
import { pagingRowOf } from '../../../src/rest/types';
import { api } from '../../support/test-api';
import { byPage, fetched, records } from './fetching';

const r = records(1, 2);
const many = (length) => records(...Array.from({ length }, (_, id) => id));
const lines = [
  { sku: 'A', price: 450, qty: 2 },
  { sku: 'B', price: 50, qty: 1 },
];

/** Fetches one reply, with no paging unless the source gives some. */
async function alone(reply, source = {}, headers = {}) {
  const { url } = await api(() => (reply instanceof Response ? reply : Response.json(reply, { headers })));
  return fetched(
    { url, ...source },
    {
      recipe: { tables: [{ name: 't', rows: Array.isArray(reply) ? '$[*]' : reply.r ? '$.r[*]' : '$', columns: [] }] },
    },
  );
}

test.each(SIGNS)('$name', (sign) => {
  const url = 'https://api.test/orders';
  const tally = tallyOf({ envelope: new Envelope(parseJson(sign.example)), fields: [], url }, url);
  expect(SIGNS.find(({ find }) => find(tally))).toBe(sign);
});

describe('with no paging', () => {
  test.each([
    ['$.next', { r, next: 'https://api.test/?page=2' }],
    ['$.next', { r, count: 2, next: '/?page=2' }],
    ['$.next_cursor', { r: [], next_cursor: 'a' }],
    ['$.nextPageToken', { nextPageToken: 'a' }],
    ['$.meta.next_page', { r, meta: { next_page: 2 } }],
    ['$.hasMore', { r, hasMore: 'true' }],
    ['$.has_more', { r, has_more: 1 }],
    ['$.isLast', { r, isLast: false }],
    ['$.done', { r, done: false }],
    ['$.incomplete_results', { r, total_count: 2, incomplete_results: true }],
    ['$.batch.moreResults', { batch: { entityResults: r, moreResults: 'NOT_FINISHED' } }],
    ['$.total', { r, total: 3, has_more: false }],
    ['$.total', { user_id: 7, total: 3, r }],
    ['$.total_users', { users: r, total_users: 3 }],
    ['$.last_page', { r, page: 0, last_page: 1 }],
    ['$.hasPrevious', { r, hasPrevious: true }],
  ])('%s is a sign in %j', async (place, reply) => {
    const { code, message, error } = await alone(reply);
    expect([code, message, pagingRowOf(error)]).toEqual(['moreNotFetched', expect.stringContaining(`${place} `), 0]);
    expect(error.fix.changes).toEqual([{ at: ['source', 'paging'], value: { kind: 'none' } }]);
    expect(await alone(reply, { paging: { kind: 'none' } })).toMatchObject({ status: 'complete', warned: [] });
  });

  test.each([
    { link: '</?p=2>; rel="next"' },
    { link: '</a.css>; rel=preload; nopush, </a,b>; title="x, <y>; rel=next"; rel=up, </?p=2>; REL="last next"' },
    { 'x-total-count': '3' },
    { 'x-pagination-page-count': '3' },
    { 'x-next-page': '2' },
    { 'x-has-more': 'true' },
    { 'next-range': ']2..' },
    { 'content-range': '0-1/3' },
  ])('%j is a sign', async (headers) => {
    expect((await alone(r, {}, headers)).code).toBe('moreNotFetched');
  });

  test.each([
    ['records with their own', [{ id: 1, total: 950, next: '/orders/2', has_next: true, items: lines }]],
    ['records with no id', [{ total: 950, next: 'ship', totalCount: 9, items: lines }]],
    ['edges with cursors', [{ cursor: 'MSw5NzI4MDA5MDAsaV9Z', next_start: '09:00', node: { id: 1 }, tags: r }]],
    ['an inner list that has ended', [{ id: 1, items_page: { cursor: null, items: r } }]],
    ['an order', { id: 7, total: 999, next: '/orders/8', count: 9, r: lines }],
    ['an order in an envelope', { code: 0, data: { order_no: 'A7', total: 999, items: lines } }],
    ['a cart', { r: lines, total: 950 }],
    ['a cart in a record', [{ id: 1, cart: { items: lines, total: 999 } }]],
    [
      'a tally',
      {
        total: 7,
        r: [
          { kind: 'a', count: 3 },
          { kind: 'b', count: 4 },
        ],
      },
    ],
    ['a single object', { name: 'Ada', count: 120, pages: 300, next: 'lunch', done: false, tags: ['a'] }],
    ['an object with no list', { total: 57, next_run: 'soon' }],
    ['a book', { title: 'Emma', pages: 474, authors: r }],
    ['another object’s total', { user: { total: 99 }, r }],
    ['a last page with a cursor', { r, has_more: false, next_cursor: 'a' }],
    ['a link past the total', { r, total: 2, next: '/?offset=10' }],
    ['a link to itself', { r, next: '/?' }],
    ['spent cursors', { r, next_cursor: '0', nextPage: 0, next: null, cursor: '', nextSyncToken: 'a' }],
    ['one page of one', { r, page: 1, pages: 1, next_page: 1 }],
    ['a position', { r, limit: 10, bookmark: 'a', paging: { cursors: { before: 'a', after: 'b' } } }],
    ['a total of 0', { r, total: 0 }],
    ['a full page that is all', { r: many(20), total: 20 }],
  ])('%s: %j is whole', async (_, reply) => {
    const headers = { 'x-ratelimit-remaining': '9', 'x-total-time': '90', 'x-hits': '40', 'content-range': '0-1/*' };
    expect(await alone(reply, {}, headers)).toMatchObject({ message: undefined, warned: [] });
  });

  test('a list may have a name of any length', async () => {
    expect((await alone({ ['item'.repeat(15_000)]: r, total: 2 })).status).toBe('complete');
  });

  test('a page that is merely full gives a warning', async () => {
    expect((await alone(r, { query: { limit: 2 } })).warned).toEqual(['mayBeMore']);
    expect((await alone(many(100))).warned).toEqual(['mayBeMore']);
    expect((await alone(many(100), { query: { limit: 101 } })).warned).toEqual(['mayBeMore']);
    expect((await alone(many(23))).warned).toEqual([]);
  });

  test('a reply too long to hold whole is read for signs too', async () => {
    const long = Array.from({ length: 9000 }, (_, id) => ({ id, text: 'x'.repeat(1000) }));
    expect((await alone({ r: long, total: 9001 })).message).toMatch(/counts 9001 records, and 9000 came/);
    expect((await alone({ r: long, total: 9000 })).status).toBe('complete');
    expect((await alone({ r: [...long, { lines: { data: r, has_more: true } }] })).code).toBe('innerListCut');
  });

  test('an error in place of the list fails', async () => {
    const { url } = await api(() => ({ error: { message: 'slow down' } }));
    expect((await fetched({ url })).message).toMatch(/an error in place of the list.*slow down/);
  });
});

test.each([
  ['$.r[*].lines.has_more', { lines: { data: r, has_more: true } }],
  ['$.r[*].lines.pageInfo.hasNextPage', { lines: { nodes: r, pageInfo: { hasNextPage: true } } }],
  ['$.r[*].lines.cursor', { lines: { items: many(7), cursor: 'MSw5' } }],
  ['$.r[*].lines.cursor', { lines: { items: r, cursor: { after_id: 2 } } }],
  ['$.r[*].nextPageToken', { lines: r, nextPageToken: 'CgNh' }],
  ['$.r[*].lines.totalCount', { lines: { nodes: r, totalCount: 3 } }],
  ['$.r[*].comment.total', { comment: { comments: r, maxResults: 2, total: 3 } }],
  ['$.r[*].likes.paging.next', { likes: { data: r, paging: { next: 'https://api.test/likes?after=a' } } }],
  ["$.r[*]['Lines@odata.nextLink']", { Lines: r, 'Lines@odata.nextLink': 'https://api.test/Lines?$skip=2' }],
])('%s says that a list in a record was cut', async (place, members) => {
  const { url } = await api(({ query }) => ({ r: query.p === '1' ? [{ id: 1, ...members }] : [] }));
  expect((await fetched(byPage(url))).error).toMatchObject({ code: 'innerListCut', details: { place } });
  expect((await fetched(byPage(url, { allowPartial: true }))).warned).toEqual(['partialFetch']);
});

describe('with paging', () => {
  const byCursor = (url, paging = {}) => ({
    url,
    query: { c: '${cursor}' },
    paging: { kind: 'cursor', next: '$.next_cursor', ...paging },
  });
  const causeOf = async (source) => (await fetched(source)).error?.details.cause?.code;

  test('a sign that it does not follow fails the fetch', async () => {
    const { url } = await api((_, number) => ({ r: records(number), next_cursor: `c${number}` }));
    expect(await causeOf(byCursor(url, { next: '$.nxet' }))).toBe('signCursor');
    expect(await causeOf(byCursor(url, { maxPages: 2 }))).toBe('signCursor');
    expect(await causeOf({ url, paging: { kind: 'link' } })).toBe('signCursor');
    const loop = { kind: 'loop', while: ':n IS NULL', next: { n: '1' } };
    expect(await causeOf({ url, query: { n: '${n}' }, paging: loop })).toBe('signCursor');
  });

  test('a total that the recipe does not name counts too, unless the first cursor is in mid-list', async () => {
    const { url } = await api(() => ({ r, total: 5 }));
    expect(await causeOf(byCursor(url))).toBe('signTotal');
    expect((await fetched(byCursor(url, { start: 'c3' }))).status).toBe('complete');
  });

  test('a number that is named for pages may count the records', async () => {
    const { url } = await api(({ query }) => ({ r: +query.p < 3 ? records(query.p, -query.p) : [], pageTotal: 4 }));
    expect((await fetched(byPage(url))).status).toBe('complete');
  });

  test('an error with an empty list is not the end', async () => {
    const ending = (last) => api(({ query }) => (query.p === '1' ? { code: 1, msg: 'fine', r } : { ...last, r: [] }));
    expect((await fetched(byPage((await ending({ code: 401, msg: 'expired' })).url))).code).toBe('errorForList');
    expect(await fetched(byPage((await ending({ code: 1, msg: 'fine' })).url))).toMatchObject({
      status: 'complete',
      warned: [],
    });
  });

  test('a link is followed past an empty page, but not through empty pages for ever', async () => {
    const { url } = await api(({ query: { page = '1' } }) => ({
      r: ['1', '3'].includes(page) ? records(page) : [],
      next: `/?page=${+page + 1}`,
    }));
    expect(await fetched({ url, paging: { kind: 'link', next: '$.next' } })).toMatchObject({
      ids: ['1', '3'],
      warned: ['pagingEnded'],
    });
  });

  test('a reply with no list before the end fails, though it passes `success`', async () => {
    const { url } = await api(({ query }) => (query.c ? { code: 0, r: null } : { code: 0, r, next_cursor: 'a' }));
    const source = { ...byCursor(url), success: '$.code == 0' };
    expect(await causeOf(source)).toBe('endedWithoutList');
    expect(await causeOf({ ...source, paging: { ...source.paging, itemsOptional: true } })).toBeUndefined();
  });
});
