import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import jsonServer from 'json-server';
import { serveApi, withStatus } from '../support/api.js';
import { listen } from '../support/servers.js';
import { expect, test as base } from './fixtures';
import { rowsOf } from './screen';

const NO_CORS = {};
const IDS = 'select id from t order by rowid';

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  closing: async ({}, use) => {
    const servers = [];
    await use(async (starting) => servers[servers.push(await starting) - 1]);
    for (const server of servers) server.close();
  },
});

async function launch(...origins) {
  const options = ['--port', '0', ...origins.flatMap((origin) => ['--relay', origin])];
  const launcher = spawn(process.execPath, ['dist-cli/rowsmith.js', ...options]);
  const [url] = /http:\S+/.exec(String(await once(launcher.stdout, 'data')));
  return { url, close: () => launcher.kill() };
}

async function run(page, source, options = {}) {
  const recipe = { version: 1, source, tables: [{ name: 't', columns: [{ name: 'id', path: '$[*].id' }] }] };
  await page.waitForFunction(() => window.rowsmith);
  return page.evaluate((given) => window.rowsmith.run(...given), [recipe, options]);
}

const linked = ({ query }) =>
  query.p ? [{ id: 2 }] : Response.json([{ id: 1 }], { headers: { link: '<?p=2>; rel="next"' } });

test('json-server is loaded by page, by offset and by its Link header', async ({ app, closing }) => {
  const posts = Array.from({ length: 23 }, (_, index) => ({ id: index + 1 }));
  const server = jsonServer.create().use(jsonServer.defaults({ logger: false }), jsonServer.router({ posts }));
  const url = `${(await closing(listen(server))).url}/posts`;
  const total = 'header:X-Total-Count';
  for (const [query, paging] of [
    [{ _page: '${page}' }, { kind: 'page', start: 1, total }],
    [{ _start: '${offset}' }, { kind: 'offset', total }],
    [{ _page: 1 }, { kind: 'link' }],
  ]) {
    const report = await run(app, { url, query: { ...query, _limit: 5 }, paging });
    expect(report).toMatchObject({ status: 'done', pages: 5, warnings: [] });
    expect(await rowsOf(app, IDS)).toEqual(posts.map(({ id }) => [id]));
  }
});

test('a CORS refusal is told from a broken connection', async ({ app, closing }) => {
  const closed = await closing(serveApi(() => [], NO_CORS));
  const refusal = { code: 'corsRefused', message: expect.stringContaining(`rowsmith --relay ${closed.url}`) };
  expect((await run(app, { url: closed.url })).error).toEqual(refusal);

  const strict = await closing(serveApi(() => [], { 'access-control-allow-origin': '*' }));
  expect((await run(app, { url: strict.url, headers: { 'X-Team': 'data' } })).error.code).toBe('corsRefused');

  const shaky = await closing(serveApi((_, number) => (number <= 3 ? 'drop' : [{ id: 1 }])));
  expect((await run(app, { url: shaky.url })).status).toBe('done');
});

test('a Link header that the browser hides does not pass for the last page', async ({ app, closing }) => {
  const { url } = await closing(serveApi(linked, { 'access-control-allow-origin': '*' }));
  const hidden = expect.objectContaining({ code: 'linkHidden', message: expect.stringContaining(`--relay ${url}`) });
  expect((await run(app, { url, query: { per_page: 1 }, paging: { kind: 'link' } })).error).toEqual(hidden);
  expect((await run(app, { url, query: { per_page: 50 }, paging: { kind: 'link' } })).warnings).toEqual([hidden]);
});

test('suggest does not take a page for the whole list where the Link header may be hidden', async ({
  app,
  closing,
}) => {
  const { url } = await closing(serveApi(linked, { 'access-control-allow-origin': '*' }));
  await app.waitForFunction(() => window.rowsmith);
  const codesFor = (source) =>
    app.evaluate(async (given) => {
      const codes = [];
      const onNotice = ({ code }) => codes.push(code);
      await window.rowsmith.suggest({ source: given, onNotice }).catch(({ code }) => codes.push(`refused: ${code}`));
      return codes;
    }, source);
  const full = { url, query: { limit: 1 } };
  expect(await codesFor(full)).toEqual(['refused: pagingLikelyHidden']);
  expect(await codesFor({ ...full, paging: { kind: 'link', allowPartial: true } })).toEqual(['linkHidden']);
  expect(await codesFor({ url })).toEqual(['pagingMayBeHidden']);
  expect(await codesFor({ url: (await closing(serveApi(() => [{ id: 1 }]))).url, query: { limit: 1 } })).toEqual([
    'mayBeMore',
  ]);
});

test('looking for the relay fails nothing on a static host, and asks no other', async ({ app, closing, site }) => {
  const { url } = await closing(serveApi(() => [{ id: 1 }]));
  const odd = [];
  app.context().on('requestfailed', (request) => odd.push(request.url()));
  app.context().on('response', (reply) => {
    if (!reply.ok() || ![site, url, 'blob:'].some((start) => reply.url().startsWith(start))) odd.push(reply.url());
  });
  expect((await run(app, { url })).status).toBe('done');
  expect(odd).toEqual([]);
});

test.describe('with the offline copy', () => {
  test.use({ serviceWorkers: 'allow' });

  test('the launcher’s page uses the relay by itself, from the offline cache too', async ({ page, closing }) => {
    const api = await closing(serveApi(linked, NO_CORS));
    await page.goto((await closing(launch(api.url))).url);
    await page.evaluate(() => navigator.serviceWorker.ready);
    await page.reload();
    const source = { url: api.url, headers: { Cookie: '${secret.cookie}' }, body: '{}', paging: { kind: 'link' } };
    expect(await run(page, source, { secrets: { cookie: 'session=1' } })).toMatchObject({
      status: 'done',
      warnings: [],
    });
    expect(await rowsOf(page, IDS)).toEqual([[1], [2]]);
    expect(api.calls[1]).toMatchObject({ method: 'GET', body: '{}', headers: { cookie: 'session=1' } });
  });
});

test('a relayed redirect is followed only to a named origin, and without credentials', async ({ page, closing }) => {
  const [named, other] = await Promise.all([1, 2].map(() => closing(serveApi(() => [{ id: 1 }], NO_CORS))));
  const home = await closing(serveApi(({ query }) => withStatus(302, { location: query.to }), NO_CORS));
  const { url } = await closing(launch(home.url, named.url));
  await page.goto(url);
  const auth = { kind: 'bearer', token: '${secret.token}' };
  const via = (to) => run(page, { url: home.url, query: { to }, auth }, { secrets: { token: 'tok-123' } });

  expect((await via(named.url)).status).toBe('done');
  expect(named.calls[0].headers.authorization).toBeUndefined();
  const command = `rowsmith --port ${new URL(url).port} --relay ${home.url} --relay ${named.url} --relay ${other.url}`;
  expect((await via(other.url)).error).toEqual({ code: 'relayRedirect', message: expect.stringContaining(command) });
  expect(other.calls).toEqual([]);
});

test('another site cannot use the relay', async ({ app, closing }) => {
  const api = await closing(serveApi(() => [], NO_CORS));
  const { url } = await closing(launch(api.url));
  const body = JSON.stringify({ method: 'GET', url: api.url, headers: [] });
  await app.evaluate(
    ([to, body]) => fetch(to, { method: 'POST', mode: 'no-cors', body }).catch(() => {}),
    [`${url}relay`, body],
  );
  expect(api.calls).toEqual([]);
});

test('every run fetches afresh, four pages at a time', async ({ app, closing }) => {
  const cached = { headers: { 'cache-control': 'max-age=600' } };
  const api = await closing(
    serveApi(async ({ query }) => (await pause(100), Response.json([{ id: +query.p }], cached))),
  );
  const source = { url: api.url, query: { p: '${page}' }, paging: { kind: 'page', start: 1, totalPages: 9 } };
  await run(app, source);
  await run(app, source);
  expect([api.calls.length, api.mostAtOnce]).toEqual([18, 4]);
  expect((await rowsOf(app, IDS)).flat()).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
});

test('a secret that the server repeats reaches no table, dirty row or report', async ({ app, closing }) => {
  const { url } = await closing(serveApi(({ target }) => [{ id: 1, self: target }, { self: target }]));
  const columns = [
    { name: 'id', path: '$[*].id', missing: 'dirty' },
    { name: 'self', path: '$[*].self' },
    { name: 'from', variable: 'source' },
  ];
  const recipe = {
    version: 1,
    maxDirty: null,
    source: { url, query: { key: '${secret.key}' } },
    tables: [{ name: 't', columns }],
  };
  await app.waitForFunction(() => window.rowsmith);
  const [report, file] = await app.evaluate(async (given) => {
    const report = await window.rowsmith.run(given, { secrets: { key: 'k/7731+z' } });
    return [report, await (await window.rowsmith.export({ format: 'sqlite' })).text()];
  }, recipe);
  expect(report).toMatchObject({
    status: 'done',
    dirty: 1,
    warnings: expect.arrayContaining([expect.objectContaining({ code: 'secretInReply' })]),
  });
  expect(JSON.stringify(report) + file).not.toContain('7731');
  expect(await rowsOf(app, 'select self from t')).toEqual([['/?key=***']]);
});
