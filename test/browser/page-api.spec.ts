import { expect, test } from './fixtures';

const RECIPE = { version: 1, tables: [{ name: 't', columns: [{ name: 'id', path: '$[*].id' }] }] };

test.beforeEach(({ app }) => app.waitForFunction(() => window.rowsmith));

test('calls that are not awaited take effect, and are answered, in order', async ({ app }) => {
  const [order, rows] = await app.evaluate(async (recipe) => {
    const { rowsmith } = window;
    const input = JSON.stringify(Array.from({ length: 100_000 }, (_, id) => ({ id })));
    const calls = [
      rowsmith.suggest({ input }),
      rowsmith.query('select * from t'),
      rowsmith.run(recipe, { input }),
      rowsmith.suggest({ input: '[1]' }),
      rowsmith.saved(),
      rowsmith.query('select count(*) from t'),
      rowsmith.reset(),
      rowsmith.query('select count(*) from sqlite_schema'),
    ];
    recipe.tables[0].name = 'changed too late';
    const order = [];
    const results = await Promise.all(calls.map((call, at) => call.catch(() => {}).finally(() => order.push(at))));
    return [order, [results[5].rows, results[7].rows]];
  }, RECIPE);
  expect(order).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  expect(rows).toEqual([[[100_000]], [[0]]]);
});

test('a run reports what cannot even be sent, and the other calls reject with a code', async ({ app }) => {
  const outcomes = await app.evaluate(async (recipe) => {
    const { rowsmith } = window;
    const codeOf = (call) => call.catch(({ code }) => typeof code);
    const { status } = await rowsmith.run({ ...recipe, maxDirty: () => 1 }, { input: '[]' });
    return [status, await codeOf(rowsmith.suggest()), await codeOf(rowsmith.export())];
  }, RECIPE);
  expect(outcomes).toEqual(['failed', 'string', 'string']);
});

test.describe('with no offline copy', () => {
  test.use({ serviceWorkers: 'block' });

  test('a run whose extract workers cannot be loaded fails, and the next tries again', async ({ app }) => {
    const run = () =>
      app.evaluate(async (recipe) => {
        const input = JSON.stringify(Array.from({ length: 20_000 }, (_, id) => ({ id, text: 'x'.repeat(1000) })));
        const { status, error } = await window.rowsmith.run(recipe, { input });
        return error?.code ?? status;
      }, RECIPE);
    await app.evaluate(() => window.rowsmith.query('select 1'));
    const worker = app.workers().find((candidate) => candidate.url().includes('database'));
    await worker.evaluate(() => {
      self.Worker = class extends Worker {
        constructor(url, options) {
          super(self.isReachable ? url : `${url}.absent`, options);
        }
      };
    });
    expect(await run()).toBe('workerNotLoaded');
    await worker.evaluate(() => (self.isReachable = true));
    expect(await run()).toBe('done');
  });
});
