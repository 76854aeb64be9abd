import {
  cellsOf,
  ENDLESS,
  expectRowCount,
  explore,
  numbersUpTo,
  selectedCells,
  SHOP,
  sqlEditor,
} from './explore-screen';
import { expect, test } from './fixtures';
import { button, chooseFiles, dropFiles, expectAccessible, rowsOf, run, tab } from './screen';

test('journey 2: a new file becomes linked tables and a join query in three clicks', async ({ app }) => {
  const albums = [
    { title: 'Blue', tracks: [{ song: 'River' }, { song: 'Carey' }] },
    { title: 'Horses', tracks: [{ song: 'Gloria' }] },
  ];
  await expect(button(app, 'Choose files')).toBeVisible();
  await dropFiles(app, { name: 'albums.json', content: JSON.stringify({ albums }) });
  await run(app);
  await tab(app, 'Explore').click();
  await app.getByRole('button', { name: /^Join albums and/ }).click();
  await expect(app.getByRole('textbox', { name: 'SQL' })).toContainText('JOIN');
  await expect(app.getByRole('grid', { name: 'Result' }).getByRole('row')).toHaveText([
    /title.*song/s,
    /Blue\s*River/,
    /Blue\s*Carey/,
    /Horses\s*Gloria/,
  ]);
  await expectAccessible(app);
});

test('rows sort, filter, show a profile and follow changes', async ({ app }) => {
  await explore(app, SHOP);
  await app.getByTitle('Sort by total').click();
  await expect(cellsOf(app, 2)).toHaveText(['10', '20', '30.5']);

  await button(app, 'Profile and filter city').click();
  await expect(app.getByRole('dialog')).toContainText(/Rows\s*3\s*NULL\s*0\s*Distinct\s*2/);
  await expectAccessible(app);
  await button(app, 'Oslo 2').click();
  await expect(cellsOf(app, 2)).toHaveText(['20', '30.5']);

  await button(app, 'Profile and filter total').click();
  await app.getByRole('combobox', { name: 'Condition' }).selectOption('>');
  await app.getByRole('textbox', { name: 'Value' }).fill('25');
  await button(app, 'Filter').click();
  await rowsOf(app, `INSERT INTO orders VALUES (4, 'Oslo', 99, 'late')`);
  await expect(cellsOf(app, 2)).toHaveText(['30.5', '99']);
  await expect(button(app, 'orders 4')).toBeVisible();

  await app.getByRole('searchbox', { name: 'Search rows' }).fill('LATE');
  await expect(cellsOf(app, 2)).toHaveText(['99']);
});

test('a link leads to child rows, to the parent, and back', async ({ app }) => {
  await explore(app, SHOP);
  await button(app, 'Show linked rows').first().click();
  await expect(cellsOf(app, 1)).toHaveText(['pen', 'pad']);
  await app.keyboard.press('Enter');
  await button(app, 'Parent row in orders').click();
  await expect(cellsOf(app, 1)).toHaveText(['Oslo']);
  await button(app, 'Back to items').click();
  await expect(cellsOf(app, 1)).toHaveText(['pen', 'pad']);

  await rowsOf(app, `CREATE TABLE notes(about REFERENCES orders, note); INSERT INTO notes VALUES (1, 'a'), (3, 'b')`);
  await expect(button(app, 'notes 2')).toBeVisible();
  await button(app, 'Back to orders').click();
  await button(app, 'Show linked rows').last().click();
  await app.getByRole('menuitem', { name: 'Child rows in notes' }).click();
  await expect(cellsOf(app, 1)).toHaveText(['b']);
});

test('the browser’s Back and Forward follow links between rows', async ({ app }) => {
  await explore(app, SHOP);
  await button(app, 'Show linked rows').first().click();
  await expect(cellsOf(app, 1)).toHaveText(['pen', 'pad']);
  await app.goBack();
  await expect(cellsOf(app, 1)).toHaveText(['Oslo', '北京', 'Oslo']);
  await app.goForward();
  await expect(cellsOf(app, 1)).toHaveText(['pen', 'pad']);
});

test('the list nests linked tables, and a column in it leads to the column or into the SQL', async ({ app }) => {
  const columns = Array.from({ length: 60 }, (_, at) => `c${at} DEFAULT ${at}`);
  await explore(app, `${SHOP}; CREATE TABLE wide("order", ${columns}); INSERT INTO wide DEFAULT VALUES`);
  const orders = app.getByRole('listitem').filter({ has: button(app, 'orders 3') });
  await expect(button(orders, 'items 3')).toBeVisible();
  await button(app, 'Columns of wide').click();
  await button(app, 'c59').click();
  await expect(selectedCells(app)).toHaveText('59');
  await expect(selectedCells(app)).toBeInViewport({ ratio: 0.9 });
  await expectAccessible(app);
  await button(app, 'SQL editor').click();
  await sqlEditor(app).fill('SELECT ');
  await button(app, 'order').click();
  await expect(sqlEditor(app)).toHaveText('SELECT "order"');
});

test('booleans and decimals read as they were written, and a filter that fits no cell is refused', async ({ app }) => {
  await explore(app, `CREATE TABLE t(ok BOOLEAN, price DECIMAL(18,2)); INSERT INTO t VALUES (1, 20), (0, 1995.07)`);
  await expect(app.getByRole('gridcell')).toHaveText(['true', '20.00', 'false', '1995.07']);
  await button(app, 'Profile and filter price').click();
  await app.getByRole('combobox', { name: 'Condition' }).selectOption('>');
  await app.getByRole('textbox', { name: 'Value' }).fill('1,5');
  await button(app, 'Filter').click();
  await expect(app.getByRole('dialog').getByRole('alert')).toContainText('price holds numbers');
  await app.getByRole('textbox', { name: 'Value' }).fill('1,000');
  await button(app, 'Filter').click();
  await expect(app.getByRole('gridcell')).toHaveText(['false', '1995.07']);
});

test('on a phone the rows, the cursor and a cell’s details are all on screen', async ({ app }) => {
  await app.setViewportSize({ width: 390, height: 760 });
  await explore(app, `CREATE TABLE numbers AS ${numbersUpTo(100)}; ${SHOP}`);
  await expect(cellsOf(app, 0).nth(11)).toBeInViewport({ ratio: 0.9 });
  for (const key of ['ControlOrMeta+End', 'Enter']) await app.getByRole('grid').press(key);
  await expect(app.getByRole('textbox', { name: 'Cell value' })).toBeInViewport();
  await expect(selectedCells(app)).toBeInViewport({ ratio: 0.9 });
  await button(app, 'Tables').click();
  await button(app, 'items 3').click();
  await expect(cellsOf(app, 1)).toHaveText(['pen', 'ink', 'pad']);
  await expectAccessible(app);
});

test('the keyboard opens exact JSON, copies cells, and sorts', async ({ app, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await explore(app, SHOP);
  const grid = app.getByRole('grid');
  for (const key of ['End', 'Enter']) await grid.press(key);
  await expect(app.getByRole('textbox', { name: 'Cell value' })).toHaveText(
    '{ "b": 12345678901234567890123, "1": 1.50}',
  );
  await expectAccessible(app);

  for (const key of ['Escape', 'Shift+ArrowLeft', 'Shift+PageDown', 'ControlOrMeta+c']) await grid.press(key);
  await expect(app.getByText('Copied 6 cells.')).toBeVisible();
  expect(await app.evaluate(() => navigator.clipboard.readText())).toMatch(/^30\.5\t.*\n10\t\n20\t"'=1\+1"$/);

  for (const key of ['PageUp', 'ArrowUp', 'Space', 'Shift+ArrowRight']) await grid.press(key);
  await expect(cellsOf(app, 2)).toHaveText(['10', '20', '30.5']);
  const widthOf = async (name: string) => (await app.getByRole('columnheader', { name }).boundingBox())?.width;
  expect(await widthOf('total')).toBeGreaterThan(Number(await widthOf('city')));
});

test('every row of a table taller than a browser scrolls can be reached', async ({ app }) => {
  await explore(app, `CREATE TABLE tall AS ${numbersUpTo(1_400_000)}`);
  await expectRowCount(app, 1_400_000);
  const grid = app.getByRole('grid');
  await grid.hover();
  await app.mouse.wheel(0, 260);
  await expect(cellsOf(app, 0).first()).toHaveText('11');
  await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await expect(cellsOf(app, 0).last()).toHaveText('1400000');
  await expect(cellsOf(app, 0).last()).toBeInViewport({ ratio: 0.9 });
  for (const key of ['ControlOrMeta+End', 'ArrowUp']) await grid.press(key);
  await expect(selectedCells(app)).toHaveText('1399999');
  // The first rows of a sort come before the rest.
  await app.getByTitle('Sort by n').dblclick();
  await expect(cellsOf(app, 0).first()).toHaveText('1400000');
  await expectRowCount(app, 1_400_000);
});

test('the last of 2,000 columns can be reached', async ({ app }) => {
  const columns = Array.from({ length: 2000 }, (_, at) => `n * ${at} AS c${at}`);
  await explore(app, `CREATE TABLE wide AS SELECT ${columns} FROM (${numbersUpTo(100)})`);
  await app.getByRole('grid').press('ControlOrMeta+End');
  await expect(selectedCells(app)).toHaveText('199900');
  await expect(selectedCells(app)).toBeInViewport({ ratio: 0.9 });
  expect(await app.getByRole('gridcell').count()).toBeLessThan(600);
});

test('a view that never ends can be stopped, and stays stopped', async ({ app }) => {
  await explore(app, `CREATE VIEW endless AS ${ENDLESS}; ${SHOP}`);
  await button(app, 'Stop').click();
  await expect(button(app, 'Try again')).toBeVisible();
  await button(app, 'items 3').click();
  await expect(cellsOf(app, 1)).toHaveText(['pen', 'ink', 'pad']);
});

test('a sort that is stopped gives the rows back unsorted', async ({ app }) => {
  const slow = `(SELECT max(n) FROM (${numbersUpTo(1e12).replace('SELECT 1', 'SELECT k')}))`;
  await explore(
    app,
    `CREATE VIEW late AS SELECT k, zeroblob(1e5), iif(k < 400, 0, ${slow}) FROM (SELECT n AS k FROM (${numbersUpTo(400)}))`,
  );
  await app.getByTitle('Sort by k').click();
  await button(app, 'Stop').click();
  await expect(app.getByRole('columnheader', { name: 'k', exact: true })).not.toHaveAttribute('aria-sort');
  await app.getByRole('grid').press('PageDown');
  await app.getByRole('grid').press('Enter');
  await expect(app.getByRole('textbox', { name: 'Cell value' })).toHaveText(/^\d\d$/);
});

test('a slow search shows rows as it finds them, and can be stopped, continued or replaced', async ({ app }) => {
  // Reading `slow` takes a moment in every row, so the search lasts long on any machine.
  await explore(
    app,
    `CREATE TABLE t AS ${numbersUpTo(200_000)}; ALTER TABLE t ADD slow AS (length(hex(zeroblob(50000 + n % 2))) % 2)`,
  );
  const box = app.getByRole('searchbox');
  const search = (text: string) => box.fill(text).then(() => box.press('Enter'));
  await expectRowCount(app, 200_000);
  await search('777');
  await expect(cellsOf(app, 0).first()).toHaveText('777');
  await button(app, 'Stop').click();
  await expect(app.getByText(/^Stopped at <?\d+%\. This list is not complete/)).toBeVisible();
  await expect(app.getByText(/^\d+ rows? so far$/)).toBeVisible();
  await app.getByRole('grid').press('Enter');
  await expect(app.getByRole('textbox', { name: 'Cell value' })).toHaveText('777');
  await expectAccessible(app);

  await button(app, 'Continue').click();
  await expect(app.getByRole('progressbar', { name: 'Searching…' })).toBeVisible();
  await button(app, 'Profile and filter n').click();
  await app.getByRole('combobox', { name: 'Condition' }).selectOption('<');
  await app.getByRole('textbox', { name: 'Value', exact: true }).fill('2000');
  await button(app, 'Filter').click();
  await expect(app.getByText('2 rows', { exact: true })).toBeVisible();
  await expect(cellsOf(app, 0)).toHaveText(['777', '1777']);
});

test('a copy during a search says that it is a part, and Select all takes in the rows found later', async ({ app }) => {
  await app.context().grantPermissions(['clipboard-write']);
  await explore(
    app,
    `CREATE TABLE t AS ${numbersUpTo(20_000)}; ALTER TABLE t ADD slow AS (length(hex(zeroblob(50000 + n % 2))) % 2)`,
  );
  await expectRowCount(app, 20_000);
  await app.getByRole('searchbox').fill('00');
  await app.getByRole('searchbox').press('Enter');
  await button(app, 'Stop').click();
  await expect(app.getByText(/^\d+ rows so far$/)).toBeVisible();
  await app.getByRole('grid').press('ControlOrMeta+a');
  await app.getByRole('grid').press('ControlOrMeta+c');
  await expect(app.getByText(/^Copied .* rows may be missing/)).toBeVisible();

  await button(app, 'Continue').click();
  await expect(app.getByText('461 rows', { exact: true })).toBeVisible();
  await app.getByRole('grid').press('ControlOrMeta+c');
  await expect(app.getByText('Copied 922 cells.', { exact: true })).toBeVisible();
});

test('HTML in names and values is shown as text', async ({ app }) => {
  const html = '<img src=x onerror=alert(1)>';
  await explore(app, `CREATE TABLE "${html}" AS SELECT '${html}' AS "${html}"`);
  await expect(app.getByRole('columnheader', { name: html })).toContainText(html);
  await app.getByRole('gridcell', { name: html }).dblclick();
  await expect(app.getByRole('textbox', { name: 'Cell value' })).toHaveText(html);
  await expect(app.locator('img[src=x]')).toHaveCount(0);
  await tab(app, 'Chart').click();
  await expect(app.getByRole('img', { name: /^Bar chart/ })).toContainText('<img src=x');
  await expect(app.locator('img[src=x]')).toHaveCount(0);
});

test('a table is dropped only once confirmed, and comes back from a SQLite file', async ({ app }) => {
  await explore(app, SHOP);
  const bytes = await app.evaluate(async () => [
    ...new Uint8Array(await (await window.rowsmith.export({ format: 'sqlite' })).arrayBuffer()),
  ]);
  await button(app, 'Drop table').click();
  await expect(app.getByRole('dialog')).toContainText('Rows in items will lose their parents.');
  await button(app, 'Cancel').click();
  expect(await rowsOf(app, 'SELECT count(*) FROM orders')).toEqual([[3]]);
  await button(app, 'Drop table').click();
  await button(app.getByRole('dialog'), 'Drop table').click();
  await expect(button(app, 'orders 3')).toBeHidden();

  await chooseFiles(app, 'Open a SQLite file', { name: 'shop.sqlite', content: Buffer.from(bytes) });
  await expect(button(app, 'orders 3')).toBeVisible();
  await button(app, 'Export').click();
  await expect(app.getByRole('menuitem', { name: /^SQL script/ })).toBeEnabled();
});

test('the grid still scrolls and follows its table after a visit to Build', async ({ app }) => {
  await explore(app, 'CREATE TABLE numbers AS SELECT 0 AS n');
  await expect(cellsOf(app, 0)).toHaveText(['0']);
  await tab(app, 'Build').click();
  await explore(app, `INSERT INTO numbers ${numbersUpTo(500)}`);
  await expectRowCount(app, 501);
  await app.getByRole('grid').press('ControlOrMeta+End');
  await expect(selectedCells(app)).toHaveText(['500']);
});
