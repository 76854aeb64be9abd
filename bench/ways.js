import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { deflateRawSync, gzipSync } from 'node:zlib';
import initSqlJs from 'sql.js';
import { checksums, plainSqlJs, recipeOf, rowsmith, runStaged, sumsInPage } from './contenders.js';
import { peakDuring } from './memory.js';
import { dropOnEmptyPage, watchScreen } from './screen.js';
import { TASKS } from './tasks.js';

const SQL = await initSqlJs();
const firstCellOf = (column) => `[role=gridcell][aria-colindex="${column + 2}"]`;
const numberShown = (number) => new RegExp(`^\\s*${[...`${number}`].join(',?')}\\s*$`);

/**
 * The ways to do a load. Each gives its figures, of which `ms` is the time of the whole, and the checksums of any
 * tables that it made. Rounds of one way share a page, which starts at the site unless the way has an `address`.
 */
export const WAYS = {
  'page API': {
    async round({ browser, files, load }) {
      let figures;
      const memory = await peakDuring(async () => (figures = await rowsmith(browser, files, load)));
      return { ...figures, memory };
    },
  },

  screen: {
    isOnce: true,
    address: ({ site, load }) =>
      `${site}#recipe=${deflateRawSync(JSON.stringify(recipeOf(load))).toString('base64url')}`,
    async round({ browser: { page }, files, load }) {
      const screen = await watchScreen(page);
      const preview = await screen.drop(load.isFolder ? [path.dirname(files[0])] : files, recipeOf(load).encoding);
      const ms = await screen.run();
      const sums = await sumsInPage(page, load);
      await page.evaluate(() => window.rowsmith.saved());
      // A table of only dynamic columns has none to rename.
      const edit = recipeOf(load).tables[0].columns?.length ? await screen.edit() : undefined;
      const [longest, longestAfterDrop] = [await screen.longestTask(), await screen.longestTaskAfterDrop()];
      return { ms, preview, sums, edit, longest, longestAfterDrop };
    },
  },

  'empty page': {
    isOnce: true,
    address: ({ peersPage }) => peersPage,
    round: async ({ browser: { page }, files }) => ({ longest: await dropOnEmptyPage(page, files) }),
  },

  /** From starting Node to the database file on disk. */
  command: {
    round({ files, load, folder }) {
      const [recipe, file] = [path.join(folder, 'recipe.json'), path.join(folder, 'command.sqlite')];
      fs.writeFileSync(recipe, JSON.stringify(recipeOf(load)));
      fs.rmSync(file, { force: true });
      const input = files.length === 1 ? files[0] : path.dirname(files[0]);
      const start = performance.now();
      execFileSync(process.execPath, ['dist-cli/rowsmith.js', 'run', recipe, input, '--db', file], { stdio: 'pipe' });
      const ms = performance.now() - start;
      const database = new SQL.Database(fs.readFileSync(file));
      const sums = checksums(load).map((sql) => database.exec(sql)[0].values);
      database.close();
      return { ms, sums };
    },
  },

  /** What the command's time covers: a page that has just been opened, a run, and the save. */
  'new page': {
    async round({ browser, files, load }) {
      await browser.startOver();
      const opening = await browser.page.evaluate(() => performance.now());
      await browser.stage(files);
      const run = await browser.time(runStaged, recipeOf(load));
      const save = await browser.time(() => window.rowsmith.saved());
      return { ms: opening + run.ms + save.ms, sums: await sumsInPage(browser.page, load) };
    },
  },

  'sql.js': {
    address: ({ peersPage }) => peersPage,
    round: ({ browser, files, load }) => plainSqlJs(browser, files, load),
  },

  'sql.js and Papa Parse': {
    address: ({ peersPage }) => peersPage,
    round: ({ browser, files, load }) => plainSqlJs(browser, files, load, TASKS['export CSV']),
  },

  reading: {
    async round({ browser, files }) {
      await browser.stage(files);
      return browser.time(() => Promise.all(window.staged.map((file) => file.arrayBuffer())).then(() => {}));
    },
  },

  ...Object.fromEntries(
    ['export CSV', 'export Parquet', 'export xlsx'].map((name) => [
      name,
      { round: ({ browser, files, load }) => rowsmith(browser, files, load, TASKS[name]) },
    ]),
  ),

  /** For a table of `id` and `score`. Each step is timed until what must come first is on show, and some until all is. */
  Explore: {
    isOnce: true,
    async round({ browser, files, load, count }) {
      const { page } = browser;
      await browser.stage(files);
      await browser.time(runStaged, recipeOf(load));
      await page.evaluate(() => window.rowsmith.saved());
      const { time, button } = await watchScreen(page);
      const click = (locator, selector, pattern) => time(() => locator.click(), 'click', selector, pattern);
      const valueOf = (sql) => page.evaluate(async (sql) => (await window.rowsmith.query(sql)).rows[0][0], sql);
      const listed = (rows) => page.locator(`[role=grid][aria-rowcount="${rows + 1}"]`).waitFor();
      /** Times `step`, and then the rest of the work, which is over when `isOver` resolves. */
      async function firstAndAll(step, isOver) {
        const first = await step;
        const start = performance.now();
        await isOver();
        return [first, first + performance.now() - start];
      }
      await page.getByRole('tab', { name: 'Explore' }).click();
      await page.getByRole('gridcell').first().waitFor();
      // Only the table's end has this id, so a search or a filter has to read every row to find it.
      const late = count - 2;

      const box = page.getByRole('searchbox');
      await box.fill(`${late}`);
      const search = await time(() => box.press('Enter'), 'keydown', firstCellOf(0), numberShown(late));
      await box.fill('');
      await listed(count);

      const least = await valueOf('select min(score) from t');
      // The grid is busy for as long as a row that is yet to be read may come first.
      const settledScore = `[role=grid][aria-busy=false] ${firstCellOf(1)}`;
      const [sort, wholeSort] = await firstAndAll(
        click(page.getByTitle('Sort by score'), settledScore, numberShown(least)),
        () => listed(count),
      );

      await button('Profile and filter id').click();
      await page.getByRole('dialog').waitFor();
      const ask = page.getByRole('button', { name: /^Profile [\d,]+ rows/ });
      const whole = page.getByRole('dialog').getByText(new RegExp(`Distinct\\s*${count.toLocaleString('en')}`));
      // A small table is profiled unasked.
      const [profile, wholeProfile] = (await ask.isVisible())
        ? await firstAndAll(click(ask, '[role=dialog]', /Distinct/), () => whole.waitFor())
        : [];

      await page.getByRole('textbox', { name: 'Value' }).fill(`${late}`);
      const filter = await click(button('Filter'), firstCellOf(0), numberShown(late));
      return { search, sort, wholeSort, profile, wholeProfile, filter, sums: await sumsInPage(page, load) };
    },
  },

  /** The gzipped scripts that the page and its workers ask for before any input. */
  'first visit': {
    isOnce: true,
    async round({ browser, site }) {
      const context = await browser.page.context().browser().newContext({ serviceWorkers: 'block' });
      const scripts = new Set();
      context.on('request', (request) => request.url().endsWith('.js') && scripts.add(request.url()));
      const page = await context.newPage();
      await page.goto(site, { waitUntil: 'networkidle' });
      await context.close();
      const sizes = [...scripts].map((url) => gzipSync(fs.readFileSync(`dist/${url.slice(site.length)}`)).length);
      return { size: sizes.reduce((sum, size) => sum + size) / 1000 };
    },
  },
};
