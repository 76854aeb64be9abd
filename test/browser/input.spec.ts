import { listen } from '../support/servers.js';
import { expect, test } from './fixtures';
import { button, chooseFiles, dropFiles, paste, previewGrid, rowsOf, run, tab } from './screen';

const file = (name: string, ...ids: number[]) => ({ name, content: JSON.stringify(ids.map((id) => ({ id }))) });

test('the orders example becomes linked tables, and undo leads back to the start', async ({ app }) => {
  await app.getByRole('button', { name: /^Nested orders/ }).click();
  await expect(app.getByRole('region', { name: 'Input' })).toContainText('24 records');
  await run(app);
  const joined = 'select count(*) from orders o join order_items i on i._parent_id = o._id';
  expect(await rowsOf(app, joined)).toEqual([[48]]);
  await button(app, 'Undo').click();
  await expect(app.getByRole('heading', { name: 'Turn JSON into tables' })).toBeVisible();
});

test('rules can be written with no sample', async ({ app }) => {
  await button(app, 'Write rules without a sample').click();
  await expect(app.getByText('Nothing to preview yet')).toBeVisible();
  await expect(button(app, 'Run')).toBeDisabled();
});

test('a typed URL goes to the REST tab, and nothing is sent', async ({ app }) => {
  let requests = 0;
  const server = await listen((_, response) => response.end(String(++requests)));
  await app.getByRole('textbox').pressSequentially(`${server.url}/a`);
  await app.keyboard.press('Enter');
  await expect(tab(app, 'REST')).toHaveAttribute('aria-selected', 'true');
  await expect(app.getByRole('textbox', { name: 'URL', exact: true })).toHaveValue(`${server.url}/a`);
  server.close();
  expect(requests).toBe(0);
});

test('files are added, removed and replaced', async ({ app }) => {
  const input = app.getByRole('region', { name: 'Input' });
  await chooseFiles(app, 'Choose files', file('items.json', 1, 2));
  await expect(input).toContainText('19 B · 2 records');
  await chooseFiles(app, 'Add files', file('more.json', 3), file('last.json', 4));
  await expect(input).toContainText('4 records');
  await button(app, 'Remove more.json').click();
  await expect(input).toContainText('3 records');
  await dropFiles(app, file('items.json', 9));
  await expect(input.getByRole('listitem')).toHaveText([/items\.json/]);
  await expect(previewGrid(app).getByRole('cell')).toHaveText(['9']);
});

test('a file in another encoding is refused until that is chosen', async ({ app }) => {
  const hangzhou = Buffer.from([0xba, 0xbc, 0xd6, 0xdd]);
  const content = Buffer.concat([Buffer.from('[{"city":"'), hangzhou, Buffer.from('"}]')]);
  await dropFiles(app, { name: 'cities.json', content });
  await expect(app.getByRole('alert')).toContainText('not valid UTF-8');
  await expect(button(app, 'Repair…')).toBeHidden();
  await app.getByRole('combobox', { name: 'Encoding' }).selectOption('GBK');
  await expect(previewGrid(app).getByRole('cell')).toHaveText(['杭州']);
});

test('a paste too long to edit becomes a file', async ({ app }) => {
  await paste(app, JSON.stringify(Array.from({ length: 2500 }, (_, id) => ({ id, note: 'é'.repeat(1000) }))));
  await expect(app.getByRole('listitem').filter({ hasText: 'pasted.json' })).toBeVisible();
  await expect(app.getByRole('region', { name: 'Input' })).toContainText('2,500 records');
});

test('bad JSON is shown at its place, and can be corrected there', async ({ app }) => {
  await paste(app, '[\r\n  {"id": 1},\r\n  {"id": x2}\r\n]');
  await expect(app.getByRole('alert')).toContainText('Line 3, column 10');
  await button(app, 'Go to the spot').click();
  await app.keyboard.press('Delete');
  await expect(previewGrid(app).getByRole('cell')).toHaveText(['1', '2']);
  await expect(app.getByRole('alert')).toBeHidden();
});

test('Repair shows its changes, and makes them only when they are accepted', async ({ app }) => {
  await dropFiles(app, { name: 'people.json', content: `[\n{"name": 'Ada'}\n]` });
  await button(app, 'Repair…').click();
  await expect(app.getByRole('deletion')).toContainText(`'`);
  await expect(app.getByRole('insertion')).toContainText('"');
  await button(app, 'Cancel').click();
  await expect(app.getByRole('alert')).toContainText('people.json, line 2, column 10');
  await button(app, 'Repair…').click();
  await button(app, 'Accept changes').click();
  await expect(previewGrid(app).getByRole('cell')).toHaveText(['Ada']);
});

test('Repair warns that input which was cut short stays short', async ({ app }) => {
  await paste(app, '[\n{"id": 1},\n{"id": 2, "na');
  await button(app, 'Repair…').click();
  await expect(app.getByRole('dialog')).toContainText('what was cut off stays lost');
});
