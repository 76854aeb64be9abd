import 'fake-indexeddb/auto';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { memoryPageStore } from '../../support/memory-page-store';
import { indexedPageStore } from '../../../src/worker/page-store';
import { withStatus } from '../../support/api.js';
import { api } from '../../support/test-api';
import { byPage, fetched as fetchedBy, listOf, newService, TABLE } from './fetching';

const key = 'project/recipe';
const BEARER = { kind: 'bearer', token: '${secret.token}' };
let service;
beforeEach(() => void (service = newService()));
afterEach(() => void vi.useRealTimers());

const fetched = (source, options = {}) => fetchedBy(source, { service, key, fetched: 'fresh', ...options });
const byRule = (source, options = {}) => fetched(source, { fetched: undefined, ...options });
const pagesAsked = ({ calls }) => calls.splice(0).map(({ query }) => Number(query.p));

test('kept pages serve other rules, but not other requests or a fresh fetch', async () => {
  const server = await api(listOf(2, 1));
  const source = byPage(server.url, { total: 2 });
  await fetched(source);
  pagesAsked(server);
  const again = await fetched(source, { fetched: 'reuse', recipe: { tables: [{ ...TABLE, name: 'other' }] } });
  expect([again.ids, again.log.map(({ reused }) => reused), pagesAsked(server)]).toEqual([[0, 1], [true, true], []]);
  expect(await service.keptPages({ key, recipe: { source } })).toMatchObject({
    status: 'complete',
    log: [{ page: 1 }, { page: 2, variables: { page: 2 } }],
  });
  expect(await service.keptPages({ key, recipe: { source }, variables: { a: 1 } })).toBeUndefined();
  for (const request of [
    {},
    { fetched: 'reuse', secrets: { other: 'account' } },
    { fetched: 'reuse', variables: { a: 1 } },
  ]) {
    await fetched(source, request);
    expect(pagesAsked(server)).toEqual([1, 2]);
  }
});

test('a failed fetch loads the pages that it has, or resumes with a new token', async () => {
  const server = await api((call) =>
    call.query.p > 2 && call.headers.authorization.endsWith('old') ? withStatus(401) : listOf(4, 1)(call),
  );
  const source = { ...byPage(server.url), auth: { kind: 'bearer', token: '${secret.token}' } };
  expect(await fetched(source, { secrets: { token: 'old' } })).toMatchObject({
    status: 'failed',
    ids: [0, 1],
    ending: 'badStatus',
  });
  pagesAsked(server);
  expect(await fetched(source, { secrets: { token: 'old' }, fetched: 'partial' })).toMatchObject({
    status: 'stopped',
    ids: [0, 1],
    warned: ['onlyKeptPages'],
  });
  expect(await fetched(source, { secrets: { token: 'new' }, fetched: 'reuse' })).toMatchObject({
    status: 'complete',
    ids: [0, 1, 2, 3],
  });
  expect(pagesAsked(server)).toEqual([3, 4, 5]);
});

test('a page that came empty too early is asked for again', async () => {
  let length = 1;
  const server = await api((call) => listOf(length, 1)(call));
  const source = { ...byPage(server.url, { total: 3 }), concurrency: 1 };
  expect((await fetched(source)).code).toBe('incompleteFetch');
  expect(await fetched(source, { fetched: 'partial' })).toMatchObject({
    status: 'stopped',
    ids: [0],
    warned: ['partialFetch'],
  });
  length = 3;
  expect((await fetched(source, { fetched: 'reuse' })).ids).toEqual([0, 1, 2]);
  expect(pagesAsked(server)).toEqual([1, 2, 2, 3]);
});

test('a cancelled fetch resumes', async () => {
  const cancel = new AbortController();
  const server = await api((call, number) => (number === 3 && cancel.abort(), listOf(4, 1)(call)));
  expect(await fetched(byPage(server.url), { signal: cancel.signal })).toMatchObject({
    status: 'stopped',
    ids: [0, 1],
  });
  expect((await fetched(byPage(server.url), { fetched: 'reuse' })).ids).toEqual([0, 1, 2, 3]);
  expect(pagesAsked(server)).toEqual([1, 2, 3, 3, 4, 5]);
});

test('with nothing kept there is nothing to load', async () => {
  const { url } = await api(listOf(1, 1));
  expect((await fetched({ url }, { fetched: 'partial' })).code).toBe('nothingFetched');
});

test('a run reuses whole pages that are recent and not yet loaded, unless the person chooses otherwise', async () => {
  const server = await api(listOf(1, 1));
  const source = byPage(server.url, { total: 1 });
  const asksAgain = async () => (await byRule(source), pagesAsked(server).length > 0);
  expect([await asksAgain(), await asksAgain()]).toEqual([true, false]);
  await service.markLoaded({ key });
  expect([await asksAgain(), await asksAgain()]).toEqual([true, false]);
  await service.chooseNextRun({ key, nextRun: 'fresh' });
  expect(await asksAgain()).toBe(true);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 11 * 60_000 });
  expect(await asksAgain()).toBe(true);
  await service.markLoaded({ key });
  await service.chooseNextRun({ key, nextRun: 'reuse' });
  expect(await asksAgain()).toBe(false);
});

test('each key keeps its own pages, and a call with no key keeps none', async () => {
  const server = await api(listOf(1, 1));
  const source = byPage(server.url, { total: 1 });
  for (const key of ['a', 'b', 'a', 'b', undefined, undefined]) await byRule(source, { key });
  expect(server.calls).toHaveLength(4);
});

test('the pages of a row are found again after the query has gained rows', async () => {
  const server = await api(({ query }) => (query.p === '9' ? withStatus(401) : { r: [{ id: +query.p }] }));
  const source = { url: server.url, query: { p: '${id}' }, each: 'select 1 as id', concurrency: 1 };
  const withRows = (...ids) => ({ each: { columns: ['id'], rows: ids.map((id) => [id]) }, fetched: 'reuse' });
  await fetched(source, withRows(1, 2, 9));
  pagesAsked(server);
  expect((await fetched(source, withRows(3, 1, 2, 2))).ids).toEqual([3, 1, 2, 2]);
  expect(pagesAsked(server)).toEqual([3, 2]);
});

test('a watcher hears of a wait with its reason, and of the final state before the fetch settles', async () => {
  const { url } = await api(() => withStatus(429, { 'retry-after': '120' }));
  const [cancel, leave, heard] = [new AbortController(), new AbortController(), []];
  const onProgress = ({ state }) => heard.push(state) && state.progress?.retry && cancel.abort();
  const watching = service.watch({ prefix: 'project/' }, { signal: leave.signal, onProgress });
  await fetched({ url }, { signal: cancel.signal });
  expect(heard.at(-2).progress.retry).toMatchObject({ waitMs: 120_000, reason: { code: 'waitingToRetry' } });
  expect(heard.at(-1)).toMatchObject({ status: 'stopped', progress: undefined });
  leave.abort();
  await watching;
});

test('a wait is still reported after a page that was under way has come', async () => {
  const { url } = await api(async (call) => {
    if (call.query.p === '3') return withStatus(429, { 'retry-after': '120' });
    if (call.query.p === '2') await waiting;
    return listOf(3, 1)(call);
  });
  const cancel = new AbortController();
  let [last, onWait] = [undefined, undefined];
  const waiting = new Promise((resolve) => (onWait = resolve));
  const onProgress = (progress) => {
    if (progress.retry) onWait();
    if ((last = progress).pages === 2) cancel.abort();
  };
  await fetched(byPage(url, { total: 3 }), { signal: cancel.signal, onProgress });
  expect(last).toMatchObject({ pages: 2, retry: { status: 429 } });
});

describe.each([
  ['memory', memoryPageStore],
  ['IndexedDB', indexedPageStore],
])('pages stored in %s', (_, newStore) => {
  let pages;
  const reload = () => (service = newService({ pages }));
  beforeEach(async () => {
    pages = newStore();
    await reload().forget({ prefix: '' });
  });

  test('are read again once another tab has had the project', async () => {
    let isBroken = true;
    const { url } = await api((call) => (isBroken && call.query.p === '2' ? withStatus(403) : listOf(2, 1)(call)));
    const source = byPage(url, { total: 2 });
    await fetched(source);
    await service.watch({ prefix: 'project/' }, { signal: AbortSignal.abort() });
    isBroken = false;
    await fetched(source, { service: newService({ pages }) });
    expect((await service.keptPages({ key, recipe: { source } })).status).toBe('complete');
  });

  test('resume after a reload with a new token, and hold no secret', async () => {
    const server = await api(({ query: { p = 1, key }, headers }) =>
      p > 2 && key === 'old-secret-1'
        ? withStatus(401, {}, `bad ${headers.authorization}`)
        : Response.json(
            { r: [{ id: +p }], next: p < 4 ? `/?p=${+p + 1}&key=${key}` : null },
            { headers: { link: `</?key=${key}>; rel=first`, 'x-session': 'old-secret-2' } },
          ),
    );
    const paging = { kind: 'link', next: '$.next' };
    const source = { url: server.url, query: { key: '${secret.token}' }, auth: BEARER, paging };
    await fetched(source, { secrets: { token: 'old-secret-1' } });
    const stored = await pages.read(key);
    const bodies = await Promise.all(stored.pages.map(({ bytes }) => bytes.text()));
    expect(JSON.stringify([stored, bodies])).not.toMatch(/old-secret/);

    server.calls.length = 0;
    const kept = await reload().keptPages({ key, recipe: { source } });
    expect(kept).toMatchObject({ status: 'failed', inputs: { length: 2 } });
    const renamed = { ...source, query: { key: '${secret.other}' }, auth: { ...BEARER, token: '${secret.other}' } };
    expect((await fetched(renamed, { secrets: { other: 'new-secret-1' }, fetched: 'reuse' })).ids).toEqual([
      1, 2, 3, 4,
    ]);
    expect(pagesAsked(server)).toEqual([3, 4]);
  });

  test('are not taken for another account’s after a reload', async () => {
    const server = await api(listOf(1, 1));
    const source = { ...byPage(server.url, { total: 1 }), auth: BEARER };
    await byRule(source, { secrets: { token: 'one-account' } });
    reload();
    await byRule(source, { secrets: { token: 'another-account' } });
    expect(server.calls).toHaveLength(2);
  });

  test('are forgotten with their project', async () => {
    const { url } = await api(listOf(1, 1));
    for (const key of ['a/1', 'a/2', 'b/1']) await fetched(byPage(url), { key });
    await reload().forget({ prefix: 'a/' });
    expect(await pages.keys('')).toEqual(['b/1']);
  });

  test('give their room back when storage is full, and the fetch goes on', async () => {
    const { url } = await api(listOf(3, 1));
    const { putPage } = pages;
    pages.putPage = (key, page) => (page.entry.page < 2 ? putPage(key, page) : Promise.reject(new Error('full')));
    expect(await fetched(byPage(url))).toMatchObject({ status: 'complete', ids: [0, 1, 2] });
    expect(await pages.keys('')).toEqual([]);
  });
});

test('a sign-in page is not kept as if it were data', async () => {
  const { url } = await api((_, number) => (number === 1 ? new Response('<html>') : { r: [{ id: 1 }] }));
  expect((await fetched({ url })).message).toMatch(/HTML/);
  expect((await fetched({ url }, { fetched: 'reuse' })).ids).toEqual([1]);
});
