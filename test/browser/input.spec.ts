import fs from 'node:fs';
import path from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { listen } from '../support/servers.js';
import { expect, test } from './fixtures';
import {
  button,
  chooseFiles,
  dropFiles,
  expectAccessible,
  paste,
  previewGrid,
  rowsOf,
  run,
  runStatus,
  tab,
} from './screen';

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
  await expect(app.getByText('Rules need no sample')).toBeVisible();
  await expect(button(app, 'New table')).toBeVisible();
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

  await dropFiles(app, { name: 'next.json', content: '[{"city":"北京"}]' });
  await expect(app.getByRole('dialog').getByRole('cell')).toHaveText(['[{"city":"鍖椾含"}]', '[{"city":"北京"}]']);
  await button(app, 'Read as UTF-8').click();
  await expect(previewGrid(app).getByRole('cell')).toHaveText(['北京']);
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
  await button(app, 'Accept changes').click();
  await expect(previewGrid(app).getByRole('cell')).toHaveText(['1']);
});

test('one click repairs all the files of a zip, and those passed over are counted', async ({ app }) => {
  const part = (id: number) => strToU8(`window.data.part${id} = [{"id":${id}}]`);
  const content = Buffer.from(zipSync({ 'a/part1.js': part(1), 'a/part2.js': part(2), 'cat.png': Uint8Array.of(1) }));
  await dropFiles(app, { name: 'archive.zip', content });
  await expect(app.getByRole('region', { name: 'Input' })).toContainText(
    /2 files to read.\s+Passed over 1 file.*cat.png/,
  );
  await button(app, 'Repair each file as it is read').click();
  await expect(previewGrid(app)).toContainText('a/part2.js');
  await run(app);
});

test('JSON Lines are repaired too, and so are next week’s', async ({ app }) => {
  await dropFiles(app, { name: 'a.jsonl', content: '{"v":1}\n{"v":2,}\n' });
  await button(app, 'Repair…').click();
  await button(app, 'Accept changes').click();
  await expect(previewGrid(app).getByRole('cell')).toHaveText(['1', '2']);
  await dropFiles(app, { name: 'a.jsonl', content: '{v:3}\n{v:4}\n' });
  await expect(previewGrid(app).getByRole('cell')).toHaveText(['3', '4']);
});

test('a folder is dropped or chosen, and its files are named by their paths', async ({ app, context }, testInfo) => {
  const folder = testInfo.outputPath('export');
  for (const name of ['b/2.json', 'a/1.json']) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), '[{"id":1}]');
  }
  const listed = app.getByRole('list', { name: 'Files' }).getByRole('listitem');
  await button(app, 'Choose files').waitFor();
  const browser = await context.newCDPSession(app);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await browser.send('Input.dispatchDragEvent', {
      type,
      x: 300,
      y: 300,
      data: { items: [], files: [folder], dragOperationsMask: 1 },
    });
  }
  await expect(listed).toHaveText([/^\s*a\/1.json/, /^\s*b\/2.json/]);
  const [chooser] = await Promise.all([app.waitForEvent('filechooser'), button(app, 'Choose a folder').click()]);
  fs.writeFileSync(path.join(folder, 'b/notes.txt'), 'Exported on Monday');
  await chooser.setFiles(path.join(folder, 'b'));
  await expect(listed).toHaveText([/^\s*2.json/, /^\s*notes.txt/]);
  await expect(app.getByText('Passed over 1 file that is not JSON or CSV: notes.txt')).toBeVisible();
});

test('hundreds of files are all loaded under their names, also after a reload', async ({ app }, testInfo) => {
  const folder = testInfo.outputPath('days');
  fs.mkdirSync(folder, { recursive: true });
  for (let id = 1000; id < 1350; id++) fs.writeFileSync(path.join(folder, `${id}.json`), `[{"id":${id}}]`);
  fs.writeFileSync(path.join(folder, 'notes.txt'), 'Exported on Monday');
  const [chooser] = await Promise.all([app.waitForEvent('filechooser'), button(app, 'Choose a folder').click()]);
  await chooser.setFiles(folder);
  const loaded = `select count(*), min(id), sum(source = id || '.json') from records`;
  await run(app);
  expect(await rowsOf(app, loaded)).toEqual([[350, 1000, 350]]);
  await expect(app.getByRole('region', { name: 'Input' })).toContainText('Passed over 1 file');

  await button(app, 'Remove 1000.json').click();
  await app.getByRole('searchbox', { name: 'Find among 350 files' }).fill('1300');
  await button(app, 'Remove 1300.json').click();
  const edited = path.join(folder, '1301.json');
  fs.writeFileSync(edited, '[{"id":1}]');
  // A browser tells a changed file by its time, which may be counted in whole seconds.
  fs.utimesSync(edited, 1e9, 1e9);
  await button(app, 'Run').click();
  await expect(runStatus(app)).toContainText('Changed on disk: 1301.json.');
  const [again] = await Promise.all([app.waitForEvent('filechooser'), button(app, 'Choose again').click()]);
  await again.setFiles(edited);
  await button(app.getByRole('dialog'), 'Replace').click();
  await expect(runStatus(app)).toContainText('have changed since');
  await app.evaluate(() => window.rowsmith.saved());
  await app.reload();
  await expect(app.getByRole('list', { name: 'Files' })).toContainText('249 more');
  await run(app);
  expect(await rowsOf(app, loaded)).toEqual([[348, 1, 347]]);
  await expect(runStatus(app)).toContainText('stored copy');
});

test('a file whose name is in the list is added only on a person’s word', async ({ app }) => {
  await dropFiles(app, file('day.json', 1, 2));
  for (const answer of ['Cancel', 'Keep both']) {
    await chooseFiles(app, 'Add files', file('day.json', 3));
    await button(app.getByRole('dialog'), answer).click();
  }
  await expect(app.getByRole('list', { name: 'Files' }).getByRole('listitem')).toHaveCount(2);
  await run(app);
  expect(await rowsOf(app, 'select id from day')).toEqual([[1], [2], [3]]);
});

test('reading options are chosen by clicking, and show in the preview', async ({ app }) => {
  const cells = previewGrid(app).getByRole('cell');
  await paste(app, 'item|qty\na|1\nend|2');
  await expect(cells).toHaveText(['a', '1', 'end', '2']);
  await button(app, 'Reading options').click();
  await app.getByRole('textbox', { name: 'Skip last rows' }).fill('1');
  await expect(cells).toHaveText(['a', '1']);
  await expectAccessible(app);
  await app.getByRole('checkbox', { name: 'The first row is the header' }).uncheck();
  await expect(cells).toHaveText(['item', 'qty', 'a', '1']);
});

test('wrappers that a suggestion opened can be closed again', async ({ app }) => {
  await paste(app, '[{"n":{"$numberLong":"5"}}]');
  await expect(app.getByRole('region', { name: 'Input' })).toContainText('MongoDB');
  await button(app, 'Reading options').click();
  await app.getByRole('combobox', { name: 'Typed wrappers' }).selectOption('None');
  await app.keyboard.press('Escape');
  await expect(app.getByRole('region', { name: 'Input' })).not.toContainText('MongoDB');
  await expect(app.getByRole('tree')).toContainText('numberLong');
});

test('a command that gets into the pasted text becomes a request, and leaves the text', async ({ app }) => {
  await paste(app, '[{"id":1}]');
  const editor = app.getByRole('textbox', { name: 'JSON input' });
  await editor.press('ControlOrMeta+End');
  await app.keyboard.insertText(` curl -H 'Authorization: Bearer s3cret' http://127.0.0.1/items`);
  await expect(app.getByRole('textbox', { name: 'URL', exact: true })).toHaveValue('http://127.0.0.1/items');
  await tab(app, 'Paste').click();
  await expect(editor).toHaveText('[{"id":1}]');
});

test('a CSV that gains totals is stopped with its fix, and may lose them again', async ({ app }) => {
  const drop = (rows: string) => dropFiles(app, { name: 'stock.csv', content: `item,qty\n${rows}` });
  const cells = previewGrid(app).getByRole('cell');
  await drop('a,1\nb,2');
  await run(app);
  await drop('c,3\nd,4\nTotal,7');
  await button(app, 'Leave out totals rows').click();
  await expect(cells).toHaveText(['c', '3', 'd', '4']);
  await drop('e,5\nf,6');
  await expect(cells).toHaveText(['e', '5', 'f', '6']);
});
