import { expect, test } from './fixtures';
import { button, dropFiles, rowsOf, run, runStatus, tab } from './screen';

test('a table takes only its files, and a file that none takes stops the run', async ({ app }) => {
  const file = (name: string, id: number) => ({ name, content: JSON.stringify([{ id }]) });
  await dropFiles(app, file('log-1.json', 1), file('log-2.json', 2), file('old.json', 3));
  await app.getByRole('textbox', { name: 'Table' }).fill('log');
  await button(app, 'Table options').click();
  await app.getByLabel('Only the files that match').fill('log-*.json');
  await app.keyboard.press('Escape');
  await run(app);
  expect(await rowsOf(app, 'select id from log')).toEqual([[1], [2]]);

  await button(app, 'Recipe options').click();
  await app.getByLabel('Records and files that no table takes are dirty').check();
  await app.keyboard.press('Escape');
  await button(app, 'Run').click();
  await expect(runStatus(app)).toContainText('takes old.json');
  await button(runStatus(app), 'Pass over what no table takes').click();
  await expect(runStatus(app)).toContainText('Done:');
});

test('rows under a header follow their names, and a renamed column takes one click', async ({ app }) => {
  const rain = (...rows: unknown[][]) => ({ name: 'rain.json', content: JSON.stringify(rows) });
  await dropFiles(app, rain(['day', 'mm'], ['Mon', 4], ['Tue', 5]));
  await expect(app.getByText('Suggested for')).toBeVisible();
  await run(app);
  await dropFiles(app, rain(['rain', 'day'], [7, 'Thu']));
  await expect(app.getByRole('cell', { name: 'Thu' })).toBeVisible();
  await button(app, 'Run').click();
  await button(runStatus(app), 'Read “rain” for “mm”').click();
  await expect(runStatus(app)).toContainText('Done:');
  expect(await rowsOf(app, 'select day, mm from rain')).toEqual([['Thu', 7]]);
});

test('a position is unticked and ticked again by its name', async ({ app }) => {
  const rain = (columns: string[], ...data: unknown[][]) => ({
    name: 'rain.json',
    content: JSON.stringify({ columns, data }),
  });
  await dropFiles(app, rain(['day', 'mm'], ['Mon', 4], ['Tue', 5], ['Wed', 6]));
  const tick = app.getByRole('treeitem', { name: /\[1\]/ }).locator('[data-part=tick]');
  const column = app.getByRole('columnheader', { name: /mm/ });
  await expect(column).toBeVisible();
  await tick.click();
  await expect(column).toBeHidden();
  await tick.click();
  await expect(column).toBeVisible();
  await run(app);
  await dropFiles(app, rain(['mm', 'day'], [7, 'Thu']));
  await run(app);
  expect(await rowsOf(app, 'select day, mm from rain')).toEqual([['Thu', 7]]);
});

test('a formula on a key is applied to the stored keys in one click', async ({ app }) => {
  const recipe = (formula?: string) =>
    JSON.stringify({
      version: 1,
      tables: [
        {
          name: 'people',
          rows: '$[*]',
          columns: [{ name: 'mail', path: '@.mail', formula }],
          write: { mode: 'upsert', keys: ['mail'] },
        },
      ],
    });
  const input = '[{"mail":"Ann@x.org"}]';
  await app.evaluate(([rules, text]) => window.rowsmith.run(JSON.parse(rules), { input: text }), [recipe(), input]);
  await dropFiles(app, { name: 'people.json', content: input });
  await expect(app.getByText('Suggested for')).toBeVisible();
  await tab(app, 'Recipe JSON').click();
  await app.getByRole('textbox', { name: /Recipe/ }).fill(recipe('lower(value)'));
  await button(app, 'Run').click();
  await button(runStatus(app), 'Apply the formula to the stored keys').click();
  await expect(runStatus(app)).toContainText('Done:');
  expect(await rowsOf(app, 'select mail from people')).toEqual([['ann@x.org']]);
});
