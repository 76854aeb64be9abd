import type { Page } from '@playwright/test';
import { serveApi } from '../support/api.js';
import { expect, test } from './fixtures';
import { choose } from './project-steps';
import { button, paste, previewGrid, rowsOf, runStatus, tab } from './screen';

/** Pastes a request into a new recipe, or into the first, and sends it. */
async function tryRequest(page: Page, request: string, { isFirst = false } = {}) {
  if (!isFirst) await choose(page, 'Recipe', /^Add a recipe/);
  await paste(page, request);
  await button(page, 'Send test request').click();
  await expect(previewGrid(page)).toBeVisible();
}

async function reload(page: Page) {
  await page.evaluate(() => window.rowsmith.saved());
  await page.reload();
}

const outcomes = (page: Page) => runStatus(page).getByText(/Done:/);

test('new recipes ask for their token once, and resume after a 401 with one typed into “Token”', async ({ app }) => {
  let expires = false;
  const server = await serveApi(({ path, query: { page = '1' }, headers }) => {
    const isOrders = path.startsWith('/order');
    const isExpired = expires && isOrders && +page === 3 && headers.authorization !== 'Bearer tok-8842';
    if (isExpired) return new Response('Expired', { status: 401 });
    const ids = [1, 2, 3, 4, 5].slice((+page - 1) * 2, +page * 2);
    return isOrders ? { total: 5, list: ids.map((id) => ({ id, sku: 'a' })) } : { list: [{ id: 1, name: 'Ada' }] };
  });
  const command = (path: string) => `curl '${server.url}${path}' -H 'Authorization: Bearer tok-7731'`;
  await tryRequest(app, command('/user/list'), { isFirst: true });
  await tryRequest(app, command('/order/list?page=1'));
  await button(app, 'Use this paging').click();
  await reload(app);

  expires = true;
  await button(app, 'Run all').click();
  await app
    .getByRole('dialog')
    .getByLabel(/^token for/)
    .fill('tok-7731');
  await app.keyboard.press('Enter');
  await expect(runStatus(app)).toContainText(/Done: 1 row.*401/s);
  await tab(app, 'Auth').click();
  await app.getByRole('textbox', { name: 'Token', exact: true }).fill('tok-8842');
  server.calls.length = 0;
  await button(runStatus(app), 'Resume from page 3').click();
  await expect(outcomes(app)).toHaveText([/Done: 1 row/, /Done: 5 rows/]);
  expect(server.calls.map(({ target }) => target)).toEqual(['/order/list?page=3']);
  server.close();
  expect(await rowsOf(app, 'select count(*) from user union all select count(*) from [order]')).toEqual([[1], [5]]);
});

test('the warning of the second of three recipes is shown, and so is a new field in the first', async ({ app }) => {
  let gained = {};
  const server = await serveApi(({ path }) =>
    Array.from({ length: path === '/b' ? 100 : 2 }, (_, id) => ({ id, ...(path === '/a' && gained) })),
  );
  for (const name of ['a', 'b', 'c']) await tryRequest(app, `${server.url}/${name}`, { isFirst: name === 'a' });
  await button(app, 'Run all').click();
  await expect(outcomes(app)).toHaveCount(3);
  gained = { tax: 1 };
  await button(app, 'Run all').click();
  await expect(runStatus(app)).toContainText('a · Not loaded: 1 new field');
  server.close();
  await expect(runStatus(app)).toContainText(/b ·\s*Done: 100 rows.*there may be more/s);
});

test('details are tied to their parent, and paged from the parent that has most', async ({ app }) => {
  const server = await serveApi(({ path, query: { page = '1' } }) => {
    if (path === '/orders') return [{ id: 1 }, { id: 2 }];
    const lines = Array.from({ length: path.includes('/1/') ? 2 : 25 }, (_, at) => ({ sku: `s${at}` }));
    return { total: lines.length, lines: lines.slice((+page - 1) * 10, +page * 10) };
  });
  await tryRequest(app, `${server.url}/orders`, { isFirst: true });
  await button(app, 'Run').click();
  await expect(outcomes(app)).toHaveCount(1);
  await choose(app, 'Recipe', /^Add a recipe/);
  await paste(app, `${server.url}/orders/\${order_id}/lines`);
  await tab(app, 'More').click();
  await app.getByLabel('Once for each row of').fill('select id as order_id from orders');
  await button(app, 'Send test request').click();
  await expect(previewGrid(app)).toContainText('s1');
  await reload(app);

  await button(app, 'Run all').click();
  await button(app, 'Find the paging').click();
  await button(app, 'Use this paging').click();
  await button(app, 'Run all').click();
  await expect(outcomes(app)).toHaveText([/Done: 2 rows/, /Done: 27 rows/]);
  server.close();
  expect(await rowsOf(app, 'select order_id, count(*) from lines group by 1')).toEqual([
    [1, 2],
    [2, 25],
  ]);
});

test('a request whose `each` reads the table yet to be made can be tested', async ({ app }) => {
  const server = await serveApi(() => [{ id: 1, updated: '2024-05-01' }]);
  await paste(app, `${server.url}/events?since=\${since}`);
  await tab(app, 'More').click();
  await app.getByLabel('Once for each row of').fill("select coalesce(max(updated), '2020') as since from events");
  await button(app, 'Send test request').click();
  await expect(previewGrid(app)).toContainText('2024-05-01');
  for (const since of ['2020', '2024-05-01']) {
    await button(app, 'Run').click();
    if (since === '2020') await button(app, 'Upsert “events” by “id”').click();
    await expect(outcomes(app)).toHaveCount(1);
    expect(server.calls.at(-1).query.since).toBe(since);
    await button(runStatus(app), 'Dismiss').click();
  }
  server.close();
});
