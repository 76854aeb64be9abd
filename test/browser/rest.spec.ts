import type { Page } from '@playwright/test';
import { serveApi } from '../support/api.js';
import { listen } from '../support/servers.js';
import { expect, test as base } from './fixtures';
import { button, expectAccessible, paste, previewGrid, rowsOf, run, runStatus, tab } from './screen';

/** A paged POST API of five orders, two to a page, that counts from 1 and wants a token. */
const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  api: async ({}, use) => {
    const orders = [1, 2, 3, 4, 5].map((id) => ({ id, status: 'open' }));
    const state = {
      orders,
      total: 5,
      brokenPage: -1,
      slowPage: -1,
      limitedPage: -1,
      token: 'tok-7731',
      lastGoodPage: Infinity,
    };
    const server = await serveApi(({ headers, body }) => {
      const { pageNum } = JSON.parse(body || '{}');
      const isStillGood = headers.authorization === 'Bearer tok-7731' && pageNum <= state.lastGoodPage;
      if (headers.authorization !== `Bearer ${state.token}` && !isStillGood) return { code: 401, msg: 'Sign in first' };
      if (pageNum === state.limitedPage) return new Response('', { status: 429, headers: { 'retry-after': '120' } });
      if (pageNum === state.brokenPage) return new Response('Not now', { status: 403 });
      if (pageNum === state.slowPage) return new Promise(() => {});
      const offset = Math.max(0, pageNum - 1) * 2;
      return { code: 0, data: { total: state.total, orders: orders.slice(offset, offset + 2) } };
    });
    const command = `curl '${server.url}/orders' \\
      -H 'Authorization: Bearer tok-7731' -H 'sec-fetch-mode: cors' --data-raw '{"pageNum":2,"pageSize":2}'`;
    await use(
      Object.assign(state, server, {
        command,
        asked: () => server.calls.splice(0).map(({ body }) => JSON.parse(body).pageNum),
      }),
    );
    server.close();
  },
});

const ORDERS = 'select id, status from orders order by id';
const nextRun = (page: Page) => page.getByRole('combobox', { name: 'What the next run does' });

async function acceptPaging(page: Page, command: string) {
  await paste(page, command);
  await button(page, 'Send test request').click();
  await expect(previewGrid(page)).toContainText('open');
  await button(page, 'Use this paging').click();
  await expect(button(page, 'Use this paging')).toBeHidden();
}

async function reload(page: Page) {
  await page.evaluate(() => window.rowsmith.saved());
  await page.reload();
}

async function runAgain(page: Page, name = 'Run') {
  if (name === 'Run') await button(runStatus(page), 'Dismiss').click();
  await button(page, name).click();
  await expect(runStatus(page)).toContainText('Done:');
}

test('a pasted curl command is paged, upserted, and run twice with no duplicates', async ({ app, api }) => {
  await paste(app, api.command);
  await expect(app.getByText(`to ${new URL(api.url).host}`)).toBeVisible();
  await expectAccessible(app);
  expect(api.asked()).toEqual([]);

  await button(app, 'Send test request').click();
  await expect(app.getByText('Status 200')).toBeVisible();
  await expect(app.getByText('Count “pageNum” up')).toBeVisible();
  await expectAccessible(app);
  await button(app, 'Use this paging').click();
  await tab(app, 'Paging').click();
  await expect(app.getByLabel('Starts at')).toHaveValue('1');
  await tab(app, 'Rules').click();
  await app.getByRole('combobox', { name: 'Write' }).selectOption('upsert');

  api.orders[4].note = 'only on the last page';
  await run(app);
  expect(await rowsOf(app, 'select note from orders where id = 5')).toEqual([['only on the last page']]);
  await expect(nextRun(app)).toHaveValue('fresh');
  api.orders[4].status = 'paid';
  await runAgain(app);
  expect(await rowsOf(app, ORDERS)).toEqual(api.orders.map(({ id, status }) => [id, status]));

  await tab(app, /^Log/).click();
  await expect(app.getByRole('table', { name: '3 requests' })).toContainText(/total/i);
  await expectAccessible(app);
  await tab(app, 'Recipe JSON').click();
  await expect(app.getByText('${secret.token}')).toBeVisible();
  await expect(app.getByRole('main')).not.toContainText('tok-7731');
});

test('editing the request does not make one page pass for all', async ({ app, api }) => {
  await paste(app, api.command);
  await button(app, 'Send test request').click();
  await expect(previewGrid(app)).toContainText('open');
  await app.getByRole('textbox', { name: 'URL', exact: true }).fill(`${api.url}/orders?state=all`);
  await expect(app.getByText('send a test request again')).toBeVisible();
  await button(app, 'Run').click();
  await button(app, 'Load just this request').click();
  await expect(runStatus(app)).toContainText('Done:');
  await tab(app, 'Paging').click();
  await expect(app.getByRole('combobox', { name: 'Paging' })).toHaveValue('none');
});

for (const [how, lose] of [
  ['dismissed', (app) => button(app.getByRole('status').filter({ hasText: 'This API has pages' }), 'Dismiss').click()],
  ['lost to a reload', (app) => reload(app).then(() => app.getByLabel('Secret “token”').fill('tok-7731'))],
] as const) {
  test(`a run stops if the proposal was ${how}, and offers to find the paging`, async ({ app, api }) => {
    await paste(app, api.command);
    await button(app, 'Send test request').click();
    await expect(previewGrid(app)).toContainText('open');
    await expect(button(app, 'Use this paging')).toBeEnabled();
    await lose(app);
    await button(app, 'Run').click();
    await expect(runStatus(app)).toContainText('$.data.total counts 5 records, and 2 came');
    await button(app, 'Find the paging').click();
    await button(app, 'Use this paging').click();
    await tab(app, /^Log/).click();
    await expect(app.getByRole('table', { name: /^The test/ })).toContainText(
      'Tried page paging by “pageNum”: it works',
    );
    await run(app);
    expect(await rowsOf(app, ORDERS)).toHaveLength(5);
  });
}

/** Leaves a run stopped at page 3, by a token that has expired. */
async function expireToken(page: Page, api) {
  await acceptPaging(page, api.command);
  Object.assign(api, { token: 'tok-8842', lastGoodPage: 2 });
  await button(page, 'Run').click();
  await expect(runStatus(page)).toContainText('Sign in first');
  api.asked();
}

async function expectResume(page: Page, api) {
  await runAgain(page, 'Resume from page 3');
  expect(api.asked()).toEqual([3]);
  expect(await rowsOf(page, ORDERS)).toHaveLength(5);
}

test('after a reload, a fresh copy of the request renews its token, and the fetch resumes', async ({ app, api }) => {
  await expireToken(app, api);
  await reload(app);
  await expect(app.getByText(/^2 pages from .*, incomplete/)).toBeVisible();
  await expect(previewGrid(app).getByText('open')).toHaveCount(4);
  await app.getByRole('textbox', { name: 'URL', exact: true }).fill(api.command.replace('tok-7731', 'tok-8842'));
  await expect(app.getByText('its credentials were renewed')).toBeVisible();
  await expectResume(app, api);
});

test('a token typed into “Token” keeps Resume', async ({ app, api }) => {
  await expireToken(app, api);
  await tab(app, 'Auth').click();
  const token = app.getByRole('textbox', { name: 'Token', exact: true });
  await token.press('ControlOrMeta+a');
  await token.pressSequentially('tok-8842');
  await expect(button(runStatus(app), 'Resume from page 3')).toBeVisible();
  await expectResume(app, api);
  await expect(token).toHaveValue('${secret.token}');
});

test('a wait for a retry says why, and for how long', async ({ app, api }) => {
  await acceptPaging(app, api.command);
  api.limitedPage = 3;
  await button(app, 'Run').click();
  await expect(app.getByText(/rate limit was reached \(status 429\)\. Waiting 11\d s, until/)).toBeVisible();
  await button(app, 'Cancel').click();
  await expect(app.getByText(/rate limit was reached/)).toBeHidden();
});

test('a value that is only named like a secret is loaded as it is, and can be declared none', async ({ app }) => {
  const server = await serveApi(({ query }) => [{ id: 1, symbol: query.token }]);
  await paste(app, `${server.url}/prices?token=USDT`);
  await button(app, 'Send test request').click();
  await expect(previewGrid(app)).toContainText('USDT');
  await tab(app, 'Auth').click();
  await button(app, 'Not a secret').click();
  await reload(app);
  await run(app);
  server.close();
  expect(await rowsOf(app, 'select symbol from prices')).toEqual([['USDT']]);
});

test('the reply is shown to the digit and folds, and a long URL shows in full', async ({ app }) => {
  const server = await serveApi(() => new Response('{"shop":{"id":9007199254740993},"price":1.10}'));
  await paste(app, `${server.url}/${'long-path/'.repeat(15)}end`);
  const url = app.getByRole('textbox', { name: 'URL', exact: true });
  await url.press('Enter');
  const body = app.getByRole('group', { name: 'Reply body' });
  await expect(body).toContainText(/"id": 9007199254740993.*"price": 1\.10/s);
  server.close();
  await body.getByText('"shop"').click();
  await expect(body).toContainText('"shop": { 1 member },');
  expect(await url.evaluate((box) => box.scrollHeight <= box.clientHeight && box.clientHeight > 40)).toBe(true);
  await expectAccessible(app);
});

test('pages fetched for the preview serve the next run, and the one after fetches again', async ({ app, api }) => {
  await acceptPaging(app, api.command);
  await button(app, 'More for this request').click();
  await app.getByRole('menuitem', { name: /^Fetch all pages/ }).click();
  await expect(nextRun(app)).toHaveValue('reuse');
  await expect(previewGrid(app).getByText('open')).toHaveCount(5);
  api.asked();

  await run(app);
  expect(api.asked()).toEqual([]);
  await runAgain(app);
  expect(api.asked().sort()).toEqual([1, 2, 3]);
  await expect(nextRun(app)).toHaveValue('fresh');
  await nextRun(app).selectOption('Run uses these pages');
  await runAgain(app);
  expect(api.asked()).toEqual([]);
});

test('a failed fetch resumes at its page, or loads what it has', async ({ app, api }) => {
  await acceptPaging(app, api.command);
  api.brokenPage = 3;
  await button(app, 'Run').click();
  await runAgain(app, 'Load the 2 pages fetched');
  expect(await rowsOf(app, ORDERS)).toHaveLength(4);

  await button(app, 'Run').click();
  await expect(runStatus(app)).toContainText('403');
  api.brokenPage = -1;
  api.asked();
  await runAgain(app, 'Resume from page 3');
  expect(api.asked()).toEqual([3]);
  expect(await rowsOf(app, ORDERS)).toHaveLength(5);
});

test('a cancelled fetch resumes too', async ({ app, api }) => {
  await acceptPaging(app, api.command);
  api.slowPage = 3;
  await button(app, 'Run').click();
  await expect(app.getByText('Fetching: 2 pages')).toBeVisible();
  await button(app, 'Cancel').click();
  api.slowPage = -1;
  api.asked();
  await runAgain(app, 'Resume from page 3');
  expect(api.asked()).toEqual([3]);
});

test('a fetch that ends short of its total can be loaded anyway', async ({ app, api }) => {
  api.total = 9;
  await acceptPaging(app, api.command);
  await button(app, 'Run').click();
  await runAgain(app, 'Load anyway');
  expect(await rowsOf(app, ORDERS)).toHaveLength(5);
});

test('with only a sample reply, the person is asked for the first page', async ({ app, api }) => {
  await paste(app, api.command);
  await button(app, 'More for this request').click();
  await app.getByRole('menuitem', { name: 'Paste a sample reply…' }).click();
  await app.getByRole('textbox', { name: 'Reply' }).fill('{"data": {"total": 5, "orders": [{"id": 3}, {"id": 4}]}}');
  await button(app, 'Use this reply').click();
  await button(app, 'Start at 1').click();
  await tab(app, 'Paging').click();
  await expect(app.getByLabel('Starts at')).toHaveValue('1');
  expect(api.asked()).toEqual([]);
});

test('a credential typed into the form becomes a secret, which a reload forgets', async ({ app, api }) => {
  await paste(app, api.url);
  const headers = app.getByRole('group', { name: 'Headers' });
  await headers.getByLabel('Name 1').pressSequentially('X-Api-Key');
  await headers.getByLabel('Value of X-Api-Key').fill('key-5512');
  await button(app, 'Send test request').click();
  await expect(app.getByRole('alert')).toContainText('got an error, though its status is 200');
  expect(api.calls[0].headers['x-api-key']).toBe('key-5512');

  await reload(app);
  await expect(app.getByLabel('Secret “api_key”')).toHaveValue('');
  expect(api.calls).toHaveLength(1);
});

test('a server without CORS headers is explained, with the relay command to copy', async ({ app, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const server = await listen((_, response) => response.end('{}'));
  await paste(app, server.url);
  await button(app, 'Send test request').click();
  await expect(app.getByRole('alert')).toContainText('CORS');
  server.close();
  await button(app, 'Copy command').click();
  expect(await app.evaluate(() => navigator.clipboard.readText())).toBe(`rowsmith --relay ${server.url}`);
});

test.describe('with the offline copy', () => {
  test.use({ serviceWorkers: 'allow' });

  test('the paged example runs from a sub-path, offline, and asks no other host', async ({ app, context, site }) => {
    const elsewhere = [];
    context.on(
      'request',
      (request) => request.url().includes(site.replace(/\/some.*/, '')) || elsewhere.push(request.url()),
    );
    await app.evaluate(() => navigator.serviceWorker.ready);
    await context.setOffline(true);
    await app.reload();
    await app.getByRole('button', { name: /paged API/i }).click();
    await expect(previewGrid(app)).toContainText('Kettle');
    await run(app);
    expect(await rowsOf(app, "select count(*), max(iif(sku = 'KT-100', price, 0)) from products")).toEqual([
      [11, 34.5],
    ]);
    await expect(app.getByText('no rule reads')).toBeHidden();
    expect(elsewhere).toEqual([]);
  });
});

test('the page API suggests a whole recipe for a source', async ({ app, api }) => {
  const auth = { kind: 'bearer', token: '${secret.token}' };
  const source = { url: api.url, method: 'POST', body: '{"pageNum": 3}', auth };
  const report = await app.evaluate(
    async (given) => window.rowsmith.run(await window.rowsmith.suggest(given), { secrets: given.secrets }),
    { source, secrets: { token: 'tok-7731' } },
  );
  expect(report).toMatchObject({ status: 'done', pages: 3, tables: { orders: { inserted: 5 } } });
});

test('each issue’s comments get their own columns and the issue, though the first reply is empty', async ({ app }) => {
  const server = await serveApi(({ path }) => (path.includes('/1/') ? [] : [{ id: 20, body: 'Fixed' }]));
  await paste(app, `${server.url}/issues/\${number}/comments`);
  await rowsOf(app, 'create table issues as select 1 as number union all select 2');
  await tab(app, 'More').click();
  await app.getByLabel('Once for each row of').fill('select number from issues');
  await button(app, 'Send test request').click();
  await expect(app.getByText('Suggested for 1 record')).toBeVisible();
  await run(app);
  server.close();
  expect(await rowsOf(app, 'select * from comments')).toEqual([[20, 'Fixed', 2]]);
});
