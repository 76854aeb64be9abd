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

test('a bad argument is reported by a run and rejects the other calls, with nothing written', async ({ app }) => {
  const { reported, rejected, rows } = await app.evaluate(async (recipe) => {
    const { rowsmith } = window;
    const input = '[{"id": 1}]';
    const runs = [
      rowsmith.run({ ...recipe, maxDirty: () => 1 }, { input }),
      rowsmith.run(recipe, { input, dryrun: true }),
      rowsmith.run(recipe, { input, signal: new AbortController() }),
    ];
    const others = [
      rowsmith.suggest(),
      rowsmith.export(),
      rowsmith.open('tables.sqlite'),
      rowsmith.query('select ?', [new Date()]),
      rowsmith.query('create table t (v); insert into t values (?)'),
    ];
    return {
      rejected: await Promise.all(others.map((call) => call.catch(({ code }) => code))),
      reported: (await Promise.all(runs)).map(({ error }) => error.code),
      ...(await rowsmith.query('select name from sqlite_schema')),
    };
  }, RECIPE);
  expect(reported).toEqual(['notPlainData', 'unknownCallOption', 'badArgument']);
  expect(rejected).toEqual(['noInput', 'exportBadOption', 'badArgument', 'badArgument', 'parameterCount']);
  expect(rows).toEqual([]);
});

test('what is written after a script turns to WAL is saved', async ({ app }) => {
  await app.evaluate(async () => {
    await window.rowsmith.query('pragma journal_mode = wal; create table t as select 1');
    await window.rowsmith.query('insert into t values (2)');
    await window.rowsmith.saved();
  });
  await app.reload();
  expect((await app.evaluate(() => window.rowsmith.query('select * from t'))).rows).toEqual([[1], [2]]);
});

test('extract workers that cannot be loaded fail a run, one that crashes is replaced, and all end with their owner', async ({
  app,
}) => {
  const run = () =>
    app.evaluate(async (recipe) => {
      const input = JSON.stringify(Array.from({ length: 20_000 }, (_, id) => ({ id, text: 'x'.repeat(1000) })));
      const { status, error } = await window.rowsmith.run(recipe, { input });
      return error?.code ?? status;
    }, RECIPE);
  await app.evaluate(() => window.rowsmith.query('select 1'));
  await app.evaluate(() => {
    self.Worker = class extends Worker {
      constructor(url, options) {
        super(self.isReachable ? url : `${url}.absent`, options);
      }
    };
  });
  expect(await run()).toBe('workerNotLoaded');
  await app.evaluate(() => (self.isReachable = true));
  expect(await run()).toBe('done');

  // They are the page's own, as its `Worker` above showed, so they must not outlive the database worker.
  const extractors = () => app.workers().filter((worker) => worker.url().includes('extract'));
  await app.evaluate(() => window.rowsmith.saved());
  await extractors()[0].evaluate(() => void setTimeout(() => reportError(new Error('on purpose'))));
  await expect.poll(() => extractors().length).toBe(0);
  expect(await run()).toBe('done');
});
