import { cellsOf, ENDLESS, expectRowCount, explore, numbersUpTo, runSql, SHOP, sqlEditor } from './explore-screen';
import { expect, test } from './fixtures';
import { button, downloaded, expectAccessible, rowsOf, tab } from './screen';

test('tables and columns complete, and a query comes back from the history', async ({ app }) => {
  await explore(app, SHOP);
  await button(app, 'SQL editor').click();
  await sqlEditor(app).pressSequentially('select * from ord');
  await app.getByRole('option', { name: 'orders' }).click();
  await sqlEditor(app).pressSequentially(' order by tot');
  await app.getByRole('option', { name: /^total/ }).click();
  await sqlEditor(app).press('ControlOrMeta+Enter');
  await expect(cellsOf(app, 0)).toHaveText(['2', '3', '1']);

  await runSql(app, 'DELETE FROM items; DELETE FROM orders');
  await expect(app.getByText(/^2 statements ran in .* 6 rows changed\.$/)).toBeVisible();
  await button(app, 'History').click();
  await app.getByRole('menuitem', { name: /^select/ }).click();
  await expect(sqlEditor(app)).toHaveText('select * from orders order by total');
});

test('an error names its token and marks it', async ({ app }) => {
  await explore(app, SHOP);
  await runSql(app, 'SELECT sku FROM items;\nSELECT city, sku FROM orders');
  await expect(app.getByRole('alert')).toContainText('Line 2: SQLite: no such column: sku');
  await expect(app.locator('.cm-lintRange-error')).toHaveText('sku');
  await expectAccessible(app);
  await button(app, 'Go to the error').click();
  await app.keyboard.type('1 AS ');
  await button(app, 'Run SQL').click();
  await expect(cellsOf(app, 1)).toHaveText(['1', '1', '1']);
});

test('Stop loses only the work of that script', async ({ app }) => {
  await explore(app, SHOP);
  await runSql(app, `INSERT INTO items VALUES (3, 'kept') RETURNING sku`);
  await expect(cellsOf(app, 0)).toHaveText(['kept']);
  await runSql(app, `DELETE FROM items; ${ENDLESS}`);
  await button(app, 'Stop').click();
  await expect(app.getByText('Stopped. The database is as it was')).toBeVisible();
  expect(await rowsOf(app, 'SELECT sku FROM items')).toEqual([['pen'], ['ink'], ['pad'], ['kept']]);
});

test('a result too large to hold scrolls to its end', async ({ app }) => {
  await explore(app, SHOP);
  await runSql(app, `SELECT n, zeroblob(20000) FROM (${numbersUpTo(5000)})`);
  await expectRowCount(app, 5000);
  await app.getByRole('grid').press('ControlOrMeta+End');
  await expect(cellsOf(app, 0).last()).toHaveText('5000');
});

test('a result is drawn as each kind of chart, which says when it leaves marks out', async ({ app }) => {
  await explore(app, SHOP);
  await runSql(app, `SELECT 'kind ' || (n % 60) AS kind, n FROM (${numbersUpTo(5000)})`);
  await tab(app, 'Chart').click();
  await expect(app.getByRole('img', { name: 'Bar chart: Sum of n by kind' }).locator('rect')).toHaveCount(50);
  await expect(app.getByText('Showing the 50 largest of 60 bars')).toBeVisible();
  await expectAccessible(app);
  await tab(app, 'Line').click();
  await expect(app.getByRole('img', { name: 'Line chart: Sum of n by kind' })).toBeVisible();
  await tab(app, 'Scatter').click();
  await expect(app.getByRole('img', { name: 'Scatter chart: n by kind' }).locator('circle')).toHaveCount(1250);
  await expect(app.getByText('Showing 1,250 of 5,000 points, evenly spaced')).toBeVisible();
});

test('a result exports as it is sorted', async ({ app }) => {
  await explore(app, SHOP);
  await runSql(app, 'SELECT sku FROM items; -- all of them');
  await app.getByTitle('Sort by sku').click();
  await button(app, 'Export rows').click();
  const { content } = await downloaded(app, () => button(app, 'Download').click());
  expect(content.toString()).toBe('\ufeffsku\r\nink\r\npad\r\npen\r\n');
});
