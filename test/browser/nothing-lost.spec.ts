import fs from 'node:fs';
import type { Page } from '@playwright/test';
import { ENDLESS, explore, runSql } from './explore-screen';
import { expect, test } from './fixtures';
import { choose, expectStatus, listRecipe, openRecipe, projectMenu, setUp } from './project-steps';
import { button, downloaded, dropFiles, expectAccessible, rowsOf, run, tab } from './screen';

/** The offline copy takes about 3 MB of it. */
const QUOTA = 7_000_000;
const FILL = 'create table big as select randomblob(12000000) as b';

async function withSavedRow(page: Page): Promise<void> {
  await setUp(page, listRecipe(), '["kept"]');
  await run(page);
  await expectStatus(page, 'Saved');
}

/** The limit lasts as long as the tab that set it, so that is a tab of its own. */
async function limitStorage(page: Page, site: string): Promise<void> {
  const holder = await page.context().newPage();
  await holder.goto(`${site}icon.svg`);
  const devtools = await page.context().newCDPSession(holder);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(site).origin, quotaSize: QUOTA });
  await page.bringToFront();
}

test('full storage is announced, leaving asks first, and the download holds the work', async ({
  page,
  site,
  context,
}) => {
  await limitStorage(page, site);
  await page.goto(site);
  await withSavedRow(page);
  await rowsOf(page, FILL);
  await expect(page.getByRole('alert')).toContainText('storage is full');
  await expectStatus(page, 'Not saved');
  await expectAccessible(page);
  const file = await downloaded(page, () => button(page, 'Download project').click());
  expect(file.content.length).toBeGreaterThan(12_000_000);

  await choose(page, 'Project', 'New project');
  await button(page.getByRole('dialog', { name: 'Leave “t” unsaved?' }), 'Cancel').click();
  expect(await rowsOf(page, 'select length(b) from big')).toEqual([[12_000_000]]);
  const [dialog] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
  expect(dialog.type()).toBe('beforeunload');
  await dialog.accept();

  const reopened = await context.newPage();
  await reopened.goto(site);
  expect(await rowsOf(reopened, "select v, (select count(*) from sqlite_schema where name = 'big') from t")).toEqual([
    ['kept', 0],
  ]);
});

test('an input too big to keep is named, and the rest is saved', async ({ page, site }) => {
  await limitStorage(page, site);
  await page.goto(site);
  await withSavedRow(page);
  await dropFiles(page, { name: 'huge.json', content: `["${'x'.repeat(12_000_000)}"]` });
  await expect(page.getByText(/Too big .*: huge\.json/)).toBeVisible();
  await expectStatus(page, 'Partly saved');
  await page.reload();
  await expect(page.getByText('Not kept with this project: huge.json')).toBeVisible();
  expect(await rowsOf(page, 'select v from t')).toEqual([['kept']]);
});

for (const [missing, remove] of Object.entries({
  'Web Locks': () => delete Navigator.prototype.locks,
  IndexedDB: () => delete window.indexedDB,
})) {
  test(`without ${missing} the page works, and says that nothing is saved`, async ({ page, site }) => {
    await page.addInitScript(remove);
    await page.goto(site);
    await setUp(page, listRecipe(), '["here"]');
    await run(page);
    await expectStatus(page, 'Not saved');
    await expect(page.evaluate(() => window.rowsmith.saved())).rejects.toThrow('Nothing can be saved here');
    await dropFiles(page, await downloaded(page, () => button(page, 'Download project').click()));
    await button(page, 'Discard and leave').click();
    await expect(page.getByText('as a new project')).toBeVisible();
    expect(await rowsOf(page, 'select v from t')).toEqual([['here']]);
  });
}

test('a second tab leaves the first one’s project alone until it is handed over', async ({ app, context, site }) => {
  await withSavedRow(app);
  const second = await context.newPage();
  await second.goto(site);
  await expect(second.getByText('“t” is open in another tab')).toBeVisible();
  await second.evaluate((recipe) => window.rowsmith.run(recipe, { input: '["second"]' }), listRecipe());
  await second.evaluate(() => window.rowsmith.saved());
  await app.reload();
  await rowsOf(app, "insert into t values ('latest')");

  await button(second, 'Use it here').click();
  await expect(projectMenu(second)).toHaveText('t');
  expect(await rowsOf(second, 'select v from t')).toEqual([['kept'], ['latest']]);
  await expect(app.getByText('“t” is open in another tab')).toBeVisible();
});

test('a crashed engine comes back with the last saved state, and says so', async ({ app }) => {
  await withSavedRow(app);
  const worker = app.workers().find((candidate) => candidate.url().includes('database'));
  await worker.evaluate(() => {
    performance.now = () => {
      throw new WebAssembly.RuntimeError('unreachable');
    };
  });
  const code = await app.evaluate(
    (recipe) => window.rowsmith.run(recipe, { input: new Blob(['[1]']) }).then(({ error }) => error.code),
    listRecipe(),
  );
  expect(code).toBe('workerCrashed');
  await expect(app.getByRole('alert')).toContainText('restarted from the last saved state');
  expect(await rowsOf(app, 'select v from t')).toEqual([['kept']]);
});

test('a project saved by a newer version is refused and left as it is', async ({ app, site }) => {
  await withSavedRow(app);
  const setVersion = (version: number) =>
    new Promise((done) => {
      indexedDB.open('rowsmith').onsuccess = ({ target }) => {
        const transaction = target.result.transaction('manifests', 'readwrite');
        transaction.oncomplete = done;
        transaction.objectStore('manifests').openCursor().onsuccess = ({ target: { result: cursor } }) =>
          cursor.update({ ...cursor.value, version });
      };
    });
  await app.evaluate(setVersion, 2);
  await app.goto(site);
  await expect(app.getByRole('alert')).toContainText('newer version of Rowsmith');
  await app.evaluate(setVersion, 1);
  await button(app, 'Try again').click();
  await expect(app.getByRole('textbox', { name: 'JSON input' })).toHaveText('["kept"]');
  expect(await rowsOf(app, 'select v from t')).toEqual([['kept']]);
});

test('an input outlives its file on disk', async ({ app }, { outputDir }) => {
  const path = `${outputDir}/moved.json`;
  fs.mkdirSync(outputDir, { recursive: true });
  fs.writeFileSync(path, '["from disk"]');
  await openRecipe(app, listRecipe('t', 'append'));
  const [chooser] = await Promise.all([app.waitForEvent('filechooser'), button(app, 'Choose files').click()]);
  await chooser.setFiles(path);
  await expect(app.getByText('moved.json')).toBeVisible();
  await expectStatus(app, 'Saved');
  fs.rmSync(path);
  await run(app);
  await expectStatus(app, 'Saved');
  await app.reload();
  await run(app);
  expect(await rowsOf(app, 'select v from t')).toEqual([['from disk'], ['from disk']]);
});

test('when storage is refused, Stop still loses only that script’s work', async ({ page, site }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Access is denied', 'SecurityError');
    };
  });
  await page.goto(site);
  await expect(page.getByText('refused access to its storage (Access is denied)')).toBeVisible();
  await explore(page, `create table t as select 'kept' as v; ${FILL}`);
  await runSql(page, `delete from t; ${ENDLESS}`);
  await button(page, 'Stop').click();
  expect(await rowsOf(page, 'select v, length(b) from t, big')).toEqual([['kept', 12_000_000]]);
});

test('the query history is kept, in storage that is asked to persist', async ({ page, site }) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => (window.askedToPersist = true)));
  await page.goto(site);
  await explore(page, 'create table t (v)');
  await runSql(page, 'select 42');
  await page.evaluate(() => window.rowsmith.saved());
  expect(await page.evaluate(() => window.askedToPersist)).toBe(true);
  await page.reload();
  await tab(page, 'Explore').click();
  await button(page, 'SQL editor').click();
  await button(page, 'History').click();
  await expect(page.getByRole('menuitem')).toHaveText(['select 42']);
});
