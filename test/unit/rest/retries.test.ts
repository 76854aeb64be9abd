import { setTimeout as pause } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { describe } from '../../../src/problem/describe';
import { MOST_ATTEMPTS, retryAfter, transientFailureIn } from '../../../src/rest/http/retry';
import { withStatus } from '../../support/api.js';
import { api } from '../../support/test-api';
import { byPage, fetched, listOf, records } from './fetching';

const AT_ONCE = { 'retry-after': '0' };

/** Every wait that a request makes if it always gets this reply. */
async function retriesFor(status, headers = {}, body = '') {
  const setback = await transientFailureIn({ status, headers: new Headers(headers), body: new Blob([body]) });
  const attempts = Array.from({ length: 20 }, (_, at) => at + 1);
  return attempts.flatMap((attempt) => (setback && retryAfter(attempt, MOST_ATTEMPTS, setback)) || []);
}
const waitsFor = async (...reply) => (await retriesFor(...reply)).map(({ waitMs }) => waitMs);

test('a broken connection, 408, 429 and a rate-limited 403 are tried again', async () => {
  const answers = ['drop', ...[408, 429, 403].map((status) => withStatus(status, AT_ONCE)), { r: records(1) }];
  const { url } = await api((_, number) => answers[number - 1]);
  const retries = [];
  const { ids, log } = await fetched({ url }, { onProgress: ({ retry }) => retry && retries.push(retry.status) });
  expect([ids, log[0].attempts, retries]).toEqual([[1], 5, [undefined, 408, 429, 403]]);
});

test.each([
  [503, AT_ONCE, 5],
  [404, AT_ONCE, 1],
  [403, { 'x-ratelimit-remaining': '59', 'x-ratelimit-reset': '9' }, 1],
])('status %d fails, naming the page and the reply', async (status, headers, attempts) => {
  const server = await api(() => withStatus(status, headers, 'not today'));
  expect((await fetched({ url: server.url })).message).toMatch(new RegExp(`^Page 1 .*status ${status}.*not today`));
  expect(server.calls.length).toBe(attempts);
});

test('the wait is what the server asks, or else doubles', async () => {
  const date = 'Mon, 01 Jan 2024 00:00:00 GMT';
  expect(await waitsFor(503)).toEqual([250, 500, 1000, 2000]);
  expect(await waitsFor(503, { 'retry-after': '7' })).toEqual([7000, 7000, 7000, 7000]);
  expect((await waitsFor(429, { date, 'retry-after': 'Mon, 01 Jan 2024 00:00:30 GMT' }))[0]).toBe(30_000);
  expect((await waitsFor(403, { date, 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '1704067260' }))[0]).toBe(
    60_000,
  );
});

test.each([
  [429, {}, ''],
  [429, { 'retry-after': 'soon' }, ''],
  [429, { 'x-ratelimit-reset': '1704067260' }, 'a reset that is past'],
  [403, { 'x-ratelimit-remaining': '59' }, '{"message":"You have exceeded a secondary rate limit."}'],
  [403, {}, '{"error":{"errors":[{"reason":"userRateLimitExceeded"}]}}'],
  [403, {}, '{"msg":"请求过于频繁"}'],
])('a limit with no time to wait is waited out for over a minute: %d %j %s', async (...reply) => {
  expect(await waitsFor(...reply)).toEqual([1000, 2000, 4000, 8000, 16_000, 32_000]);
});

test('a wait says why, and until when', async () => {
  const [{ reason, until }] = await retriesFor(429, { 'retry-after': '120' });
  const time = new Date(until).toLocaleTimeString('en-GB');
  expect(describe(reason)).toBe(
    `The server’s rate limit was reached (status 429). Waiting 120 s, until ${time}, to try again.`,
  );
});

test('a wait of hours is refused at once, and a shorter one can be cancelled', async () => {
  const { url } = await api(({ path }) => withStatus(429, { 'retry-after': path.slice(1) }));
  expect((await fetched({ url: `${url}/7200` })).message).toMatch(/120 minutes/);
  const cancel = new AbortController();
  const onProgress = () => setTimeout(() => cancel.abort());
  expect((await fetched({ url: `${url}/600` }, { signal: cancel.signal, onProgress })).status).toBe('stopped');
});

test('a request that times out is tried again', async () => {
  const { url } = await api((_, number) => (number === 1 ? new Promise(() => {}) : { r: records(1) }));
  expect(await fetched({ url, timeoutMs: 300 })).toMatchObject({ status: 'complete', ids: [1] });
});

test('delayMs keeps requests apart', async () => {
  const { url, calls } = await api(listOf(3, 1));
  await fetched({ ...byPage(url, { total: 3 }), delayMs: 60 });
  expect(Math.min(calls[1].at - calls[0].at, calls[2].at - calls[1].at)).toBeGreaterThanOrEqual(59);
});

test('a server that takes one request at a time still gives every page', async () => {
  let isBusy = false;
  const { url } = await api(async (call) => {
    if (isBusy) return withStatus(429, { 'retry-after': '0.1' });
    isBusy = true;
    await pause(15);
    isBusy = false;
    return listOf(12, 1)(call);
  });
  expect((await fetched(byPage(url, { total: 12 }))).ids).toHaveLength(12);
});
