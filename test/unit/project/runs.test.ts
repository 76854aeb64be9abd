import { expect, test, vi } from 'vitest';
import { addJob, removeActiveJob } from '../../../src/project/job-edits';
import { changeTable } from '../../../src/recipe/edit/change';
import { changeColumn } from '../../../src/recipe/edit/columns';
import { withStatus } from '../../support/api.js';
import { recipe } from '../../support/runs';
import { api } from '../../support/test-api';
import { newBrowser } from './browser';

const columnsOf = ({ project }) => project.work.recipe.tables[0].columns.map(({ name }) => name);
const byId = { rows: '$[*]', write: { mode: 'upsert', keys: ['id'] } };
const appending = (name) => recipe({ v: '@' }, { name, rows: '$[*]', write: { mode: 'append' } });
const statuses = ({ project }) => project.runs.announced.runs.map(({ report }) => report.status);

function setUp({ project }, rules, input) {
  project.work.editJob((job) => ({ ...job, recipe: rules, input: { ...job.input, ...input } }));
}

/** Gives the job a source, and rules suggested from its first reply alone, as "Send test request" does. */
async function trySource(tab, source) {
  const { work, sample, callRest, callDatabase, secrets } = tab.project;
  setUp(tab, { version: 1, source, tables: [] }, { tab: 'rest' });
  const each = await callDatabase('eachRows', { recipe: work.recipe });
  const reply = await callRest('testRequest', { recipe: work.recipe, each, secrets: secrets.of() });
  sample.supply([reply.input], work.job.id);
  await vi.waitUntil(() => work.recipe.tables.length > 0, 20_000);
}

const paged = (url) => ({ url, query: { p: '${page}' }, paging: { kind: 'page', start: 1, totalPages: 2 } });

test('suggested rules follow new input until they are run, across a reload too', async () => {
  let tab = await newBrowser()();
  await tab.paste([{ a: 1 }, { a: 2 }]);
  tab = await tab.reload();
  tab.project.work.editInput({ text: '[{"b":1},{"b":2}]' });
  expect((await tab.run()).status).toBe('done');
  expect(columnsOf(tab)).toEqual(['b']);

  tab = await tab.reload();
  await tab.paste([{ b: 3, c: 4 }]);
  await tab.run();
  expect(columnsOf(tab)).toEqual(['b']);
});

test.each([false, true])(
  'rules from one page gain the fields of later pages after a reload (edited: %s)',
  async (edited) => {
    const { url, calls } = await api(({ query: { p } }) =>
      p === '1' ? [{ id: 1 }, { id: 2 }] : [{ id: 3, late: 'x' }],
    );
    let tab = await newBrowser()();
    await trySource(tab, paged(`${url}/items`));
    if (edited)
      tab.project.work.editRecipe((rules) =>
        changeTable(rules, 0, (table) => ({ ...table, write: { mode: 'append' } })),
      );
    tab = await tab.reload();
    await tab.run();
    expect(await tab.rows('select id, late from items')).toEqual([
      [1, null],
      [2, null],
      [3, 'x'],
    ]);
    expect(calls).toHaveLength(3);
  },
);

test.each(['', 'limit 1'])(
  'a second recipe’s rows are tied to their parent in Run all after a reload (%s)',
  async (limit) => {
    const { url } = await api(({ query }) => [{ sku: `a${query.o}` }, { sku: `b${query.o}` }]);
    let tab = await newBrowser()();
    setUp(tab, recipe({ id: '@.id' }, { name: 'orders', ...byId }), { text: '[{"id":1},{"id":2}]' });
    await tab.run();
    tab.project.work.edit(addJob);
    await trySource(tab, {
      url: `${url}/lines`,
      query: { o: '${order_id}' },
      each: `select id as order_id from orders ${limit}`,
    });
    tab.project.work.showJob(tab.project.work.value.jobs[0].id);
    tab = await tab.reload();
    await tab.project.runs.runAll();
    expect(await tab.rows("select order_id from lines where sku like 'a%'")).toEqual(limit ? [[1]] : [[1], [2]]);
  },
);

test('two recipes are never suggested one table, and replacing another’s table asks first', async () => {
  const tab = await newBrowser()();
  const { work, runs } = tab.project;
  await tab.paste({ list: [{ user: 1 }, { user: 2 }] });
  work.edit(addJob);
  await tab.paste({ list: [{ order: 1 }, { order: 2 }] });
  await runs.runAll();
  expect(await tab.rows("select count(*) from sqlite_schema where type = 'table'")).toEqual([[2]]);

  work.editRecipe((rules) => changeTable(rules, 0, (table) => ({ ...table, name: 'list' })));
  const { error } = await tab.run();
  expect(error.code).toBe('othersTable');
  const before = work.recipe;
  await runs.again(runs.last, error.fix);
  expect([statuses(tab), work.recipe]).toEqual([['done'], before]);
});

test('Run all asks for a secret once, resumes after a 401, and is undone as one', async () => {
  let accepted = ['old'];
  const { url, calls } = await api(({ path, query, headers }) => {
    if (path === '/b' && query.p === '2') accepted = ['new'];
    return accepted.includes(headers.authorization.slice(7)) ? [`${path}${query.p}`] : withStatus(401);
  });
  const tab = await newBrowser()();
  const { work, runs, secrets } = tab.project;
  for (const name of ['a', 'b']) {
    const source = { ...paged(`${url}/${name}`), concurrency: 1, auth: { kind: 'bearer', token: '${secret.token}' } };
    setUp(tab, { ...appending(name), source }, { tab: 'rest' });
    work.edit(addJob);
  }
  setUp(tab, appending('c'), { text: '[1]' });
  const [wanted, ...others] = secrets.share(work.value.jobs);
  expect([wanted.name, wanted.jobs.length, others]).toEqual(['token', 2, []]);
  for (const job of wanted.jobs) secrets.give({ token: 'old' }, job);

  await runs.runAll();
  expect([statuses(tab), runs.announced.notRun.length]).toEqual([['done', 'failed'], 1]);
  expect([work.recipe.tables[0].name, runs.standing]).toEqual(['b', runs.last]);
  secrets.give({ token: 'new' });
  await runs.again(runs.last, { fetched: 'reuse' });
  expect(statuses(tab)).toEqual(['done', 'done', 'done']);
  expect(await tab.rows('select v from b')).toEqual([['/b1'], ['/b2']]);
  expect(calls.filter(({ target }) => target === '/b?p=1')).toHaveLength(1);

  await tab.project.callDatabase('undoRun', undefined);
  expect(await tab.rows('select name from sqlite_schema')).toEqual([]);
});

test('a query is answered while a fetch waits on the network', async () => {
  let reply;
  const { url } = await api(() => new Promise((resolve) => (reply = resolve)));
  const tab = await newBrowser()();
  setUp(tab, { ...appending('t'), source: { url } }, { tab: 'rest' });
  const running = tab.run();
  await vi.waitUntil(() => reply, 20_000);
  expect(await tab.rows('select 1')).toEqual([[1]]);
  reply([7]);
  expect((await running).tables.t.inserted).toBe(1);
});

test('a second press of Run during a run does nothing', async () => {
  const tab = await newBrowser()();
  setUp(tab, appending('t'), { text: '[1]' });
  const { runs, work } = tab.project;
  await Promise.all([runs.run(work.job), runs.run(work.job)]);
  expect(await tab.rows('select v from t')).toEqual([[1]]);
});

test('a rename renames the stored column, key or not, after a reload and again after an undo', async () => {
  let tab = await newBrowser()();
  setUp(tab, recipe({ id: '@.id', v: '@.v' }, byId), { text: '[{"id":1,"v":"a"},{"id":2,"v":"b"}]' });
  await tab.run();
  const rename = (table) => changeColumn(changeColumn(table, 0, { name: 'code' }), 1, { name: 'label' });
  tab.project.work.editRecipe((rules) => changeTable(rules, 0, rename));
  tab.project.work.editInput({ text: '[{"id":2,"v":"B"}]' });
  tab = await tab.reload();
  for (let time = 0; time < 2; time++) {
    expect(tab.project.runs.tablesAreOutdated).toBe(true);
    await tab.run();
    expect(await tab.rows('select * from t')).toEqual([
      [1, 'a'],
      [2, 'B'],
    ]);
    expect(await tab.rows("select name from pragma_table_info('t')")).toEqual([['code'], ['label']]);
    expect(tab.project.runs.tablesAreOutdated).toBe(false);
    await tab.project.callDatabase('undoRun', undefined);
  }
});

test('five runs can be undone after a reload, and an undone run leaves the tables out of date', async () => {
  let tab = await newBrowser()();
  setUp(tab, appending('t'), { text: '[1]' });
  for (let time = 0; time < 6; time++) await tab.run();
  tab = await tab.reload();
  expect(tab.project.runs.tablesAreOutdated).toBe(false);
  for (let left = 5; left > 0; left--) {
    await tab.project.callDatabase('undoRun', undefined);
    expect([await tab.rows('select count(*) from t'), tab.project.runs.tablesAreOutdated]).toEqual([[[left]], true]);
  }
  expect(tab.project.canUndoRun).toBe(false);
});

test('stored columns swap names when their rules do', async () => {
  const tab = await newBrowser()();
  setUp(tab, recipe({ id: '@.id', a: '@.a', b: '@.b' }, byId), { text: '[{"id":1,"a":"a1","b":"b1"}]' });
  await tab.run();
  setUp(tab, recipe({ ID: '@.id', b: '@.a', a: '@.b' }, { ...byId, write: { mode: 'upsert', keys: ['ID'] } }), {
    text: '[{"id":2,"a":"a2","b":"b2"}]',
  });
  await tab.run();
  expect(await tab.rows('select a from t')).toEqual([['b1'], ['b2']]);
});

test('suggested rules that have run are kept for the next input, after an undo of an edit too', async () => {
  const tab = await newBrowser()();
  const { work } = tab.project;
  await tab.paste([{ a: 1 }, { a: 2 }]);
  work.editJob((job) => ({ ...job, name: 'Weekly' }));
  await tab.run();
  work.undo();
  await tab.paste([{ b: 1 }, { b: 2 }]);
  await tab.run();
  expect(columnsOf(tab)).toEqual(['a']);
});

test('a deleted recipe is not run by going on, and its fix reaches no other recipe', async () => {
  const tab = await newBrowser()();
  const { work, runs } = tab.project;
  const numbers = (name) => recipe({ v: { path: '@', type: 'integer' } }, { name, rows: '$[*]' });
  for (const [index, text] of ['[1]', '[1,"x"]', '[3]'].entries()) {
    if (index > 0) work.edit(addJob);
    setUp(tab, numbers(`t${index}`), { text });
  }
  await runs.runAll();
  const failed = runs.last;
  work.edit(removeActiveJob);
  const { jobs } = work.value;
  await runs.again(failed, { changes: failed.report.error.fix.changes });
  expect([runs.isOutdated(failed), runs.last, work.value.jobs]).toEqual([true, failed, jobs]);

  work.undo();
  work.showJob(jobs[1].id);
  work.edit(removeActiveJob);
  await runs.again(failed, failed.report.error.fix);
  expect(await tab.rows("select name from sqlite_schema where name like 't_'")).toEqual([['t0'], ['t1']]);
});

test('a fetch that is stopped from elsewhere loads nothing, and a deleted recipe leaves no pages', async () => {
  const { url, calls } = await api(({ query }) => (query.p === '1' ? [1] : new Promise(() => {})));
  const tab = await newBrowser()();
  const { work, callRest } = tab.project;
  work.edit(addJob);
  setUp(tab, { ...appending('t'), source: { ...paged(url), concurrency: 1 } }, { tab: 'rest' });
  const kept = { key: tab.project.pagesKey(work.job.id), recipe: work.recipe };
  const running = tab.run();
  await vi.waitUntil(() => calls.length === 2, 20_000);
  work.edit(removeActiveJob);
  expect((await running).status).toBe('cancelled');
  expect(await tab.rows('select name from sqlite_schema')).toEqual([]);
  await expect.poll(() => callRest('keptPages', kept)).toBeUndefined();
});

test('in Run all, what is done is saved before the next recipe starts', async () => {
  let wasSaved;
  const tab = await newBrowser()();
  const { url } = await api(() => ((wasSaved = tab.project.databaseState.saved), [2]));
  setUp(tab, appending('a'), { text: '[1]' });
  tab.project.work.edit(addJob);
  setUp(tab, { ...appending('b'), source: { url } }, { tab: 'rest' });
  await tab.project.runs.runAll();
  expect([statuses(tab), wasSaved]).toEqual([['done', 'done'], true]);
});

test('the outcome outlasts the new worker that a Stop starts', async () => {
  const tab = await newBrowser()();
  const { runs, database } = tab.project;
  setUp(tab, appending('t'), { text: '[1]' });
  await tab.run();
  await database.open(await database.call('checkpoint', undefined));
  expect([await tab.rows('select v from t'), runs.announced?.runs.length]).toEqual([[[1]], 1]);
});

test('tables are out of date when the files change, and not after a reload', async () => {
  let tab = await newBrowser()();
  const filesWith = (text) => [new File([text], 'week.json', { lastModified: 1 })];
  setUp(tab, appending('t'), { tab: 'files', files: filesWith('[1]') });
  await tab.run();
  tab = await tab.reload();
  const { runs, work } = tab.project;
  expect(runs.tablesAreOutdated).toBe(false);
  work.editInput({ files: filesWith('[2]') });
  expect(runs.tablesAreOutdated).toBe(true);
  work.undo();
  expect(runs.tablesAreOutdated).toBe(false);
});

test('input that comes during a run does not replace the rules that are being run', async () => {
  const tab = await newBrowser()();
  const { project } = tab;
  await tab.paste([{ a: 1 }, { a: 2 }]);
  await vi.waitUntil(() => !project.work.job.suggested.partial, 20_000);
  const { callDatabase } = project;
  project.callDatabase = async (name, ...rest) => {
    if (name === 'load') await tab.paste([{ b: 1 }, { b: 2 }]);
    return callDatabase(name, ...rest);
  };
  await tab.run();
  expect(columnsOf(tab)).toEqual(['a']);
});

test('rules suggested from the first of many files gain the fields of the last', async () => {
  const tab = await newBrowser()();
  const records = Array.from({ length: 150 }, (_, id) => (id < 149 ? { id } : { id, late: 1 }));
  const files = records.map((record) => new File([JSON.stringify(record)], `${1000 + record.id}.json`));
  tab.project.work.editInput({ tab: 'files', files });
  await vi.waitUntil(() => tab.project.work.recipe.tables.length > 0, { timeout: 20_000, interval: 1 });
  const { tables } = await tab.run();
  expect([Object.values(tables)[0].inserted, columnsOf(tab).includes('late')]).toEqual([150, true]);
});

test('a run of suggested rules reads the rows of `each` once', async () => {
  const { url } = await api(({ query }) => [{ id: Number(query.n) }]);
  const tab = await newBrowser()();
  await trySource(tab, { url: `${url}/items`, query: { n: '${n}' }, each: 'select 1 as n union select 2' });
  const stoppable = vi.spyOn(tab.project, 'callStoppable');
  expect((await tab.run()).status).toBe('done');
  expect(stoppable.mock.calls.filter(([name]) => name === 'eachRows')).toHaveLength(1);
  expect(await tab.rows('select id, n from items')).toEqual([
    [1, 1],
    [2, 2],
  ]);
});

test('what the current rows of change events leave out is not called new in the next file', async () => {
  const tab = await newBrowser()();
  const { work, survey, suggestion, callSample } = tab.project;
  const events = (extra = {}) => [
    ...['users', 'orders'].flatMap((table) => [
      { before: null, after: { id: 1, n: 1, ...extra }, source: { connector: 'mysql', table }, op: 'c', ts_ms: 1 },
      { before: { id: 1, n: 1 }, after: null, source: { connector: 'mysql', table }, op: 'd', ts_ms: 2 },
    ]),
    null,
  ];
  await tab.paste(events());
  await suggestion.take(suggestion.shown.offers.find(({ rule }) => rule === 'currentState'));
  await tab.paste(events({ added: true }));
  const unread = await callSample('unreadFields', {
    structure: survey.structure,
    recipe: work.recipe,
    seen: work.job.seenPaths,
  });
  expect(unread.map(({ path }) => path)).toEqual(['$[*].after.added']);
});
