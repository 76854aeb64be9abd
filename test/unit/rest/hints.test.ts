import { describe, expect, test } from 'vitest';
import { parseJson } from '../../../src/json/parse';
import { withChanges } from '../../../src/recipe/edit/fix';
import { Envelope } from '../../../src/rest/signs/envelope';
import { HINTS } from '../../../src/rest/signs/hints';
import { api } from '../../support/test-api';
import { fetched, newService } from './fetching';

const SIZE = 12;
const TIME = 1714000000;
const listOf = (length: number) => Array.from({ length }, (_, at) => ({ id: 101 + at, date: TIME - at }));
const fixed = (source, { changes }) => withChanges({ version: 1, source, tables: [] }, changes).source;

test.each(HINTS)('$name', (hint) => {
  const envelope = new Envelope(parseJson(JSON.stringify({ r: listOf(SIZE), ...hint.example })));
  expect(HINTS.find(({ find }) => find({ envelope, fields: [] }))).toBe(hint);
});

const page = (all, from: number) => all.slice(from, from + SIZE);
const olderThan = (all, time) => page(Number(time) ? all.filter(({ date }) => date < time) : all, 0);
const byNumber = (about: (all) => object) => ({
  answer: (all, { page: number = 1 }) => ({ r: page(all, (Math.max(number, 1) - 1) * SIZE), ...about(all) }),
});
const cursorOf = (r) => r.length && { updatedAt: r.at(-1).date, nmID: r.at(-1).id };

/** APIs whose replies have no sign of more. Each answers the request's query and body with a page of `all`. */
const APIS = {
  'Telegram: next_rate goes in offset_rate': {
    answer(all, { offset_rate }) {
      const r = olderThan(all, offset_rate);
      return { r, ...(r.length > 0 && r.at(-1) !== all.at(-1) && { next_rate: r.at(-1).date }) };
    },
  },
  'the last record’s time': {
    answer: (all, { last_time }) => ({
      r: olderThan(all, last_time),
      last_time: olderThan(all, last_time).at(-1)?.date,
    }),
  },
  'Wildberries: an object in the body, with the page’s own total': {
    request: { method: 'POST', body: '{"settings": {"cursor": {"limit": 12}}}' },
    answer(all, { settings }) {
      const r = olderThan(all, settings.cursor.updatedAt);
      return { r, cursor: { nmID: 0, ...cursorOf(r), total: r.length } };
    },
  },
  'an object that goes in the query': {
    answer: (all, { updatedAt }) => ({
      r: olderThan(all, updatedAt),
      cursor: cursorOf(olderThan(all, updatedAt)) || {},
    }),
  },
  'an object that goes back whole': {
    request: { method: 'POST', body: '{"limit": 12}' },
    answer(all, { cursor }) {
      const r = olderThan(all, cursor?.updatedAt);
      return { r, cursor: cursorOf(r) || null };
    },
  },
  'maxCount is the total, or a limit': byNumber((all) => ({ maxCount: Math.max(all.length, 57) })),
  'size is the total': byNumber((all) => ({ size: all.length })),
  'only a page number': byNumber(() => ({ page: 1 })),
  'a total that counts the page': {
    request: { query: { limit: SIZE } },
    answer: (all, { offset = 0 }) => ({ r: page(all, +offset), total: page(all, +offset).length }),
  },
};

describe.each(Object.entries<{ request?; answer }>(APIS))('%s', (_, { request, answer }) => {
  async function serve(length: number) {
    const all = listOf(length);
    const { url, calls } = await api(({ query, body }) => answer(all, { ...query, ...JSON.parse(body || '{}') }));
    return { source: { url, ...request }, calls, ids: all.map(({ id }) => id) };
  }

  test.each([57, 60])('a run with no paging stops, and its fix brings all %i records', async (length) => {
    const { source, calls, ids } = await serve(length);
    const { code, error, log } = await fetched(source);
    expect([code, log.length, calls.length <= 13]).toEqual(['moreNotFetched', calls.length, true]);
    expect(await fetched(fixed(source, error.fix))).toMatchObject({ ids, message: undefined, warned: [] });
    expect(await fetched(fixed(source, error.fix.or))).toMatchObject({ ids: ids.slice(0, SIZE), warned: [] });
  });

  test('a suggestion finds the paging', async () => {
    const { source, ids } = await serve(57);
    expect((await fetched((await newService().discover({ recipe: { source } })).source)).ids).toEqual(ids);
  });

  test('a list of just one page is loaded, with no warning', async () => {
    const { source, ids } = await serve(SIZE);
    expect(await fetched(source)).toMatchObject({ ids, message: undefined, warned: [] });
    expect((await newService().discover({ recipe: { source } })).notices).toEqual([]);
  });
});

describe('where the server takes no paging that is tried', () => {
  const serve = (about: object, length = SIZE) => api(() => ({ r: listOf(length), ...about }));

  test.each([
    { next_rate: 1713000000 },
    { nextTimestamp: '2024-05-01T10:00:00Z' },
    { next_item_id: 112 },
    { cursor: { updatedAt: '2024', nmID: 11, total: 12 } },
    { meta: { cursor: [TIME, 'a'] } },
    { after: { id: 112 } },
    { maxCount: 57 },
    { status: 'PARTIAL' },
  ])('%j stops a run, with paging that is wrong or with none', async (about) => {
    const { url } = await serve(about);
    const { code, error } = await fetched({ url });
    expect(code).toBe('likelyMore');
    expect(await fetched(fixed({ url }, error.fix))).toMatchObject({ status: 'complete', warned: [] });
    const wrong = { url, query: { c: '${cursor}' }, paging: { kind: 'cursor', next: '$.nxet' } };
    const stopped = await fetched(wrong);
    expect(stopped.code).toBe('incompleteFetch');
    expect((await fetched(fixed(wrong, stopped.error.fix))).warned).toEqual(['pagingEnded']);
    await expect(newService().discover({ recipe: { source: { url } } })).rejects.toMatchObject({
      problem: { code: 'pagingLikelyUnknown' },
    });
  });

  test.each([{ size: 57 }, { remaining: 45 }, { rConnection: { aggregate: { count: 57 } } }])(
    '%j warns, and beside a full page stops',
    async (about) => {
      expect((await fetched({ url: (await serve(about)).url })).warned).toEqual(['mayBeMore']);
      expect((await fetched({ url: (await serve(about, 20)).url })).code).toBe('likelyMore');
    },
  );

  test.each([
    { next_funding: Date.now() + 3_600_000 },
    { next_update: TIME },
    { nextGameweek: 14 },
    { next: { id: 5, title: 'Pilot' } },
    { marker: { color: 'red' } },
    { cursor: { prev: 'a', next: null, id: 3 } },
    { cursor: { limit: 50, total: 12 } },
    { maxResults: 100 },
    { max_count: 107 },
    { end_date: TIME - 11, last_updated: TIME - 11 },
  ])('%j is no hint, and costs no request', async (about) => {
    const { url, calls } = await serve(about);
    expect([(await fetched({ url })).warned, calls.length]).toEqual([[], 1]);
  });

  test('kept pages are loaded without asking again', async () => {
    const { url, calls } = await serve({ size: 57 });
    const keeping = { service: newService(), key: 'k' };
    await fetched({ url }, keeping);
    const sent = calls.length;
    expect([(await fetched({ url }, keeping)).warned, calls.length]).toEqual([['mayBeMore'], sent]);
  });

  test.each(['POST', 'PUT'])('a %s that may create something is not sent again', async (method) => {
    const { url, calls } = await serve({ size: 57 });
    const { warned } = await fetched({ url: `${url}/orders`, method, body: '{"copies": 12}' });
    expect([warned, calls.length]).toEqual([['mayBeMore'], 1]);
  });
});

test('a wrong path to the cursor is mended by the fix', async () => {
  const all = listOf(57);
  const { url } = await api(({ query }) => APIS['Telegram: next_rate goes in offset_rate'].answer(all, query));
  const source = { url, query: { offset_rate: '${cursor}' }, paging: { kind: 'cursor', next: '$.rate' } };
  expect((await fetched(fixed(source, (await fetched(source)).error.fix))).ids).toHaveLength(57);
});

test('of the rows of `each`, those with the longest lists are tried', async () => {
  const { url } = await api(({ query }) => APIS['only a page number'].answer(listOf(+query.n), query));
  const sourceOf = (...lengths) => ({ url, query: { n: '${column1}' }, each: `values (${lengths.join('), (')})` });
  expect((await fetched(sourceOf(7, 12, 9, 30))).error).toMatchObject({ code: 'moreNotFetched', details: { row: 3 } });
  expect(await fetched(sourceOf(7, 12, 9))).toMatchObject({ status: 'complete', warned: [] });
  const counted = { url, query: { n: 20, page: '${column1}' }, each: 'values (1), (2)' };
  expect((await fetched(counted)).ids).toHaveLength(20);
});
