import type { Page } from '@playwright/test';
import { columnHeader, columnRule, columnRules, expectColumns, pickFromMenu, tableList, tableTabs } from './build';
import { ENDLESS } from './explore-screen';
import { expect, test } from './fixtures';
import { setUp } from './project-steps';
import { button, expectAccessible, paste, previewGrid, rowsOf, run, runStatus, tab } from './screen';

const lines = (records: object[]) => records.map((record) => JSON.stringify(record)).join('\n');
const results = (page: Page) => page.getByRole('region', { name: 'Results' });
const columnsOf = async (page: Page, table: string) =>
  (await rowsOf(page, `select name from pragma_table_info('${table}')`)).flat();
const inView = (all: Element[]) => all.filter((each) => each.getBoundingClientRect().bottom < innerHeight - 33).length;

/** 30 events of 175 fields, in seven groups. */
function wideEvents(): string {
  const groups = ['actorInfo', 'repoInfo', 'orgInfo', 'issueData', 'commentData', 'forkData', 'pullRequest'];
  const fields = (row: number) =>
    Object.fromEntries([...'ABCDEFGHIJKLMNOPQRSTUVWXY'].map((end) => [`field${end}`, row]));
  return lines(Array.from({ length: 30 }, (_, row) => Object.fromEntries(groups.map((name) => [name, fields(row)]))));
}

test('175 columns go down to a chosen 20 in snake_case in under 15 clicks, on a laptop', async ({ app }) => {
  await app.setViewportSize({ width: 1366, height: 650 });
  await app.evaluate(() => addEventListener('pointerdown', () => (window.name += '.'), true));
  await paste(app, wideEvents());
  await expect(results(app)).toContainText('175 columns');
  await expect.poll(() => previewGrid(app).getByRole('rowheader').evaluateAll(inView)).toBeGreaterThanOrEqual(12);

  await tab(app, 'Rules').click();
  await expect.poll(() => columnRules(app).evaluateAll(inView)).toBeGreaterThanOrEqual(12);
  const select = (name: string) => app.getByRole('checkbox', { name: `Select ${name}` });
  await select('actorInfo_fieldA').click();
  await select('actorInfo_fieldJ').click({ modifiers: ['Shift'] });
  const search = app.getByRole('searchbox', { name: 'Find columns' });
  await search.click();
  await search.fill('fieldY pullRequest_fieldA, pullRequest_fieldB forkData_fieldC');
  await button(app, 'Select the 10 columns found').click();
  await expectAccessible(app);
  await button(app, 'Keep only these').click();
  await button(app, 'Rename').click();
  await pickFromMenu(app, 'To snake_case');
  expect((await app.evaluate(() => window.name)).length).toBeLessThan(15);

  await run(app);
  const names = await columnsOf(app, 'records');
  expect(names).toHaveLength(20);
  expect([names[0], names[10], names[19]]).toEqual([
    'actor_info_field_a',
    'actor_info_field_y',
    'pull_request_field_y',
  ]);
});

test('headers are selected and renamed together, reached by keyboard, and empty columns go in a click', async ({
  app,
}) => {
  await paste(
    app,
    lines([
      { on: true, none: null, user: { id: 1, name: 'a' }, blank: '' },
      { on: false, user: { id: 2 } },
    ]),
  );
  await expect(previewGrid(app).getByRole('cell').first()).toHaveText('true');
  await expect(columnHeader(app, 'on')).toHaveAccessibleDescription('auto · boolean');
  await button(app, 'Remove 2 empty columns').click();
  await expectColumns(app, ['on', 'user_id', 'user_name']);

  await columnHeader(app, 'user_id').click({ modifiers: ['ControlOrMeta'] });
  await columnHeader(app, 'user_name').click({ modifiers: ['Shift'] });
  await columnHeader(app, 'user_id').click();
  await pickFromMenu(app, 'Rename', 'Remove a prefix…');
  await app.keyboard.press('Enter');
  await expectColumns(app, ['on', 'id', 'name']);

  await button(app, 'Clear the selection').click();
  await columnHeader(app, 'on').press('ArrowRight');
  await expect(columnHeader(app, 'id')).toBeFocused();
  for (const key of ['Enter', 'ArrowDown', 'ArrowRight']) await app.keyboard.press(key);
  await expect(app.getByRole('menuitemradio', { name: 'auto' })).toBeFocused();
  await expectAccessible(app);
  await app.keyboard.press('Escape');
  await expect(app.getByRole('menu')).toHaveCount(1);
  for (const key of ['ArrowRight', 'ArrowDown', 'Enter']) await app.keyboard.press(key);
  await expect(columnHeader(app, 'id')).toHaveAccessibleDescription('text');
  await expect(columnHeader(app, 'id')).toBeFocused();
});

test('a log is split into a table for each type from a header', async ({ app }) => {
  await paste(
    app,
    lines(
      [1, 2, 3].flatMap((n) => [
        { kind: 'view', url: `/${n}` },
        { kind: 'buy', total: n },
      ]),
    ),
  );
  await columnHeader(app, 'kind').click();
  await pickFromMenu(app, 'Split into tables by it');
  await expect(tableTabs(app)).toHaveText(['view', 'buy']);
  await run(app);
  expect(await rowsOf(app, 'select sum(total), count(*) from buy')).toEqual([[6, 3]]);
});

test('rows are filtered by a cell and by the form, which counts what passes', async ({ app }) => {
  await paste(app, lines([5, 15, 25, 35].map((total, at) => ({ total, zip: at < 3 ? '10115' : '20095' }))));
  await previewGrid(app).getByText('20095').click();
  await pickFromMenu(app, 'Leave out rows with “20095”');
  await button(app, 'Filter: 3 of 4').click();
  await expect(app.getByLabel('Value', { exact: true })).toHaveValue('20095');
  await button(app, 'Add a condition').click();
  const second = app.getByRole('group', { name: 'Condition 2' });
  await second.getByLabel('Field').click();
  await app.getByRole('option', { name: /@\.total/ }).click();
  await second.getByLabel('Comparison').selectOption('>');
  await second.getByLabel('Value').pressSequentially('10.05');
  await expect(app.getByRole('dialog')).toContainText('2 of 4 records pass');
  await expectAccessible(app);
  await run(app);
  expect(await rowsOf(app, 'select total from records')).toEqual([[15], [25]]);
  await tab(app, 'Log').click();
  await expect(app.getByRole('columnheader', { name: 'Filtered out' })).toBeVisible();
});

test('change events are merged through the forms, and summed by a query table', async ({ app }) => {
  const events = [
    { id: 1, at: 2, op: 'put', n: 20 },
    { id: 1, at: 1, op: 'put', n: 10 },
    { id: 2, at: 1, op: 'put', n: 5 },
    { id: 2, at: 3, op: 'gone' },
  ];
  await paste(app, lines(events));
  await columnHeader(app, 'id').click();
  await pickFromMenu(app, 'Use as upsert key');
  await button(app, 'Table options').click();
  await app.getByLabel('The newest record wins').selectOption('at');
  await button(app, 'Add a condition').click();
  await app.getByRole('combobox', { name: 'Field' }).fill('@.op');
  await app.getByLabel('Value', { exact: true }).fill('gone');
  await expect(app.getByRole('dialog')).toContainText('1 of 4 records passes');

  await button(app, 'Add a table').click();
  await app.getByRole('menuitem', { name: /^Table from a query/ }).click();
  await expect(results(app)).toContainText('no run has made records yet');
  await app.getByRole('textbox', { name: 'Query' }).fill('select sum(m) as total from records');
  await expect(app.getByRole('alert')).toContainText('m');
  await app.getByRole('textbox', { name: 'Query' }).fill('select sum(n) as total from records');
  await run(app);
  await expect(previewGrid(app).getByRole('cell')).toHaveText(['20']);
  expect(await rowsOf(app, 'select * from summary')).toEqual([[20]]);
  await expectAccessible(app);
});

test('a preview and a query table that never end are stopped, and work goes on', async ({ app }) => {
  const columns = [{ name: 'n', path: '@', formula: `(${ENDLESS})` }];
  await setUp(app, { version: 1, tables: [{ name: 't', rows: '$[*]', columns }] }, '[1]');
  await button(results(app), 'Stop').click();
  await expect(results(app)).toContainText('The preview was stopped.');
  await tab(app, 'Rules').click();
  await button(columnRule(app, 'n'), 'Actions for n').click();
  await pickFromMenu(app, 'Clean', 'Remove the formula');

  await button(app, 'Add a table').click();
  await app.getByRole('menuitem', { name: /^Table from a query/ }).click();
  await app.getByRole('textbox', { name: 'Query' }).fill(`${ENDLESS} `);
  await button(results(app), 'Stop').click();
  await expect(results(app)).toContainText('The preview was stopped.');
  await app.getByRole('textbox', { name: 'Query' }).fill('select n + 1 from t ');
  await run(app);
  await expect(previewGrid(app).getByRole('cell')).toHaveText(['2']);
});

test('a tree, lists of one and pairs are set in the forms', async ({ app }) => {
  const tables = [{ name: 't', rows: '$[*]', columns: [{ name: 'id', path: '@.id' }], dynamic: [{ path: '@.tags' }] }];
  const tags = (Value: string) => [{ Key: 'env', Value }];
  const input = [
    { id: 1, tags: tags('a'), kids: [{ id: 2, tags: tags('b') }] },
    { id: 3, kids: { id: 4 } },
  ];
  await setUp(app, { version: 1, tables }, JSON.stringify(input));
  await expect(app.getByRole('tree')).toBeVisible();
  await tab(app, 'Rules').click();
  await app.getByLabel('Pairs').check();
  await button(app, 'Recipe options').click();
  await button(app, 'Add a list').click();
  await app.getByRole('option', { name: /^\$\[\*\]\.kids / }).click();
  await app.keyboard.press('Escape');
  await button(app, 'Table options').click();
  await app.getByLabel('Records nested in a record').fill('@.kids[*]');
  await run(app);
  expect(await rowsOf(app, 'select id, env from t order by id')).toEqual([
    [1, 'a'],
    [2, 'b'],
    [3, null],
    [4, null],
  ]);
});

test('what a row stands for is said, with the offer to leave out those of empty lists', async ({ app }) => {
  const columns = [
    { name: 'id', path: '@.id' },
    { name: 'sku', path: '@.items[*].sku' },
  ];
  const input = '{"orders":[{"id":1,"items":[{"sku":"a"}]},{"id":2,"items":[]}]}';
  await setUp(app, { version: 1, tables: [{ name: 't', rows: '$.orders[*]', columns }] }, input);
  await expect(results(app)).toContainText('A row for each element of “items”, and one for');
  await button(app, 'Leave those out').click();
  await expect(previewGrid(app).getByRole('cell')).toHaveText(['1', 'a']);
});

test('a dirty parent’s children are counted, and a mistake marks its table and rule by name', async ({ app }) => {
  const tables = [
    { name: 'orders', rows: '$[*]', columns: [{ name: 'id', path: '@.id', type: 'integer' }] },
    { name: 'other', rows: '$', columns: [{ name: 'n', path: '@[*]', take: 'count' }] },
    { name: 'items', rows: '$[*].items[*]', parent: 'orders', columns: [{ name: 'sku', path: '@' }] },
  ];
  await setUp(app, { version: 1, tables }, '[{"id":1,"items":["a"]},{"id":"two","items":["b","c"]}]');
  await expect(tableTabs(app)).toHaveText(['orders', 'items', 'other']);
  await tableTabs(app).nth(1).click();
  await expect(results(app)).toContainText('2 rows left out with a dirty row of orders.');

  await tab(app, 'Rules').click();
  await columnRule(app, 'sku').getByLabel('Path').fill('@[');
  await tableTabs(app).first().click();
  await tab(app, 'Preview').click();
  await expect(tableList(app).getByRole('tab').nth(1)).toContainText('has a mistake');
  await expect(results(app)).toContainText('In the table “items”, column “sku”: The path');
  await button(app, 'Show').click();
  await expect(columnRule(app, 'sku').getByRole('alert')).toBeVisible();
});

test('the examples run as they are', async ({ app }) => {
  for (const [example, sql, rows] of [
    [/^A messy price list/, "select price, updated from prices where sku = 'ES-900'", [[1249, '2026-02-17']]],
    [/^An event log/, 'select count(*) from page_view', [[12]]],
    [/^Change events/, 'select products, round(worth, 1) from stock_value', [[3, 1028.7]]],
  ] as const) {
    await app.getByRole('button', { name: example }).click();
    await expect(previewGrid(app)).toBeVisible();
    await button(app, 'Run').click();
    await expect(runStatus(app)).toContainText('Done:');
    await expect.poll(() => rowsOf(app, sql).catch(() => [])).toEqual(rows);
    await button(app, 'Undo').click();
  }
});
