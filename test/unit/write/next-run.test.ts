import { expect, test } from 'vitest';
import { describeTable } from '../../../src/database/catalog';
import { describe } from '../../../src/problem/describe';
import { emptyReport } from '../../../src/run/report';
import { bench, columns, lines, recipe } from '../../support/runs';

const append = { write: { mode: 'append' } };
const upsert = (...keys) => ({ write: { mode: 'upsert', keys } });
const TYPES = "select type from pragma_table_info('t')";

/** The recipe with a failed run's fix applied. */
function fixed(rules, { error }) {
  const changed = structuredClone(rules);
  for (const { at, value } of error.fix.changes) {
    const holder = at.slice(0, -1).reduce((inner, step) => inner[step], changed);
    if (value === undefined) Reflect.deleteProperty(holder, at.at(-1));
    else holder[at.at(-1)] = value;
  }
  return changed;
}

test('a key is one key as a number and as text, within a run and across runs', async () => {
  const { done, sql } = bench();
  const rules = recipe({ a: '$.a', k: '$.k', v: '$.v' }, upsert('a', 'k'));
  const input = (v, ...keys) => `${keys.map((k) => `{"a":1,"k":${k},"v":"${v}"}`).join('\n')}`;
  await done(rules, input('old', 1, '"1"', '"2"', 1.5, '9007199254740993', 0.1 + 0.2));
  const again = input('new', '"1"', '2.0', '"1.5"', '"9007199254740993"', '"01"', '"1.0"', '"0.3"');
  expect((await done(rules, again)).tables.t).toMatchObject({ inserted: 3, updated: 4 });
  expect(sql("select k from t where v = 'old'")).toEqual([[0.1 + 0.2]]);
});

test('a key column of whole numbers becomes text with its rule, and fires no trigger', async () => {
  const { done, sql } = bench();
  await done(recipe({ code: '$[*]' }, upsert('code')), '[7,12]');
  sql("create trigger frozen before update on t begin select raise(abort, 'no'); end");
  const report = await done(recipe({ code: { path: '$[*]', type: 'text' } }, upsert('code')), '[7,"A12"]');
  expect(report.tables.t).toMatchObject({ inserted: 1, unchanged: 1 });
  expect([sql().flat(), sql(TYPES)]).toEqual([['7', '12', 'A12'], [['TEXT']]]);
  expect(() => sql("update t set code = 'x'")).toThrow();
});

const DECIMAL = { type: 'decimal', precision: 25, scale: 2 };

test.each([
  [{}, { type: 'text' }, '[1.50, 2.0, 7]'],
  [{ type: 'real' }, {}, '["1.50", "2"]'],
  [DECIMAL, { type: 'text' }, '[1, "2.50", 9007199254740993]'],
  [DECIMAL, {}, '[1, 2.5, 9007199254740993, 12345678901234567890]'],
  [{}, DECIMAL, '[1, 2.5, 9007199254740993]'],
  [{}, { type: 'date' }, '["2024-03-04"]'],
])('keys stored under %j are found under %j', async (before, after, input) => {
  const { done } = bench();
  const load = async (rule) => (await done(recipe({ k: { path: '$[*]', ...rule } }, upsert('k')), input)).tables.t;
  await load(before);
  expect([(await load(after)).inserted, (await load(after)).inserted]).toEqual([0, 0]);
});

test('of two spellings of a stored number, one takes its row and the other gets a new one', async () => {
  const { done, sql } = bench();
  await done(recipe({ k: '$[*]' }, upsert('k')), '[1.1]');
  await done(recipe({ k: { path: '$[*]', type: 'text' } }, upsert('k')), '["1.10", "1.1", "01.1"]');
  expect(sql().flat()).toEqual(['1.10', '1.1', '01.1']);
});

test.each([
  [{}, { type: 'timestamp' }, '2024-03-04T10:00:00Z'],
  [{ type: 'timestamp' }, {}, '2024-03-04T10:00:00Z'],
  [{}, { type: 'date', format: 'dd/MM/yyyy' }, '04/03/2024'],
  [{ type: 'text' }, { type: 'integer', format: '1,234.5' }, '1,200'],
])('a key stored under %j stops a run under %j, which would add its row again', async (before, after, key) => {
  const { run, done, sql } = bench();
  const rules = (rule) => recipe({ k: { path: '$.k', ...rule } }, upsert('k'));
  await done(rules(before), lines({ k: key }));
  const stopped = await run(rules(after), lines({ k: key }));
  expect(stopped.error.code).toBe('keyRespelt');
  await done(fixed(rules(after), stopped), lines({ k: key }));
  await done(rules(after), lines({ k: key }));
  expect(sql()).toHaveLength(1);
});

test('a rename reaches indexes and views, whatever other view is broken', async () => {
  const { done, sql } = bench();
  await done(recipe({ k: '$.k', a: '$.a' }, upsert('k')), '{"k":1,"a":2}');
  sql('create index mine on t (a); create view good as select a from t; create view broken as select * from gone');
  await done(recipe({ k: '$.k', b: '$.a' }, upsert('k')), '{"k":1,"a":3}', {
    renames: [{ table: 't', from: 'a', to: 'b' }],
  });
  expect(sql("select * from good union all select name from pragma_index_info('mine')").flat()).toEqual([3, 'b']);
});

test('a key that no stored row has stops the run, with a way on', async () => {
  const { run, done, fails, sql } = bench();
  await done(recipe({ id: '$.id', sku: '$.sku' }), '{"id":1}');
  expect(await fails(recipe({ sku: '$.id' }, upsert('sku')), '{"id":1}')).toMatch(/have no “sku”/);
  const rules = recipe({ code: '$.id' }, upsert('code'));
  await done(fixed(rules, await run(rules, '{"id":2}')), '{"id":2}');
  expect(sql()).toEqual([[2]]);
  sql('delete from t');
  await done(recipe({ other: '$.id' }, upsert('other')), '{"id":3}');
});

test('renames reach the stored table with the run, or not at all', async () => {
  const { run, done, sql, database } = bench();
  const names = () => database.run('select * from t').columns;
  await done(recipe({ id: '$.id', a: '$.a', b: '$.b' }, upsert('id')), '{"id":1,"a":"A","b":"B"}');
  const rules = recipe({ code: '$.id', b: '$.a', a: '$.b' }, upsert('code'));
  const renames = ['id code', 'a b', 'b a']
    .map((pair) => pair.split(' '))
    .map(([from, to]) => ({ table: 'T', from, to }));
  expect((await run(rules, '{"id":null}', { renames })).status).toBe('failed');
  expect(names()).toEqual(['id', 'a', 'b']);
  expect((await done(rules, '{"id":1,"a":"A","b":"B"}', { renames })).tables.t.unchanged).toBe(1);
  expect([names(), sql()]).toEqual([['code', 'b', 'a'], [[1, 'A', 'B']]]);
  expect(describeTable(database, 't').note.keys).toEqual(['code']);

  const onto = { renames: [{ table: 't', from: 'a', to: 'b' }] };
  const { warnings } = await done(recipe({ code: '$.id', b: '$.b' }, upsert('code')), '{"id":1,"b":"B"}', onto);
  expect(describe(warnings[0])).toMatch(/“a” keeps its old values/);
});

test("replacing another recipe's table asks first", async () => {
  const { run, done } = bench();
  const rules = recipe({ v: '$' });
  await done(rules, '1', { owner: 'one' });
  await done(recipe({ v: '$' }, append), '2', { owner: 'two' });
  await done(rules, '3', { owner: 'one' });
  const stopped = await run(rules, '4', { owner: 'two' });
  expect(stopped.error.code).toBe('othersTable');
  await done(fixed(rules, stopped), '4', { owner: 'two' });
  await done(rules, '5', { owner: 'two' });
  await done(rules, '6');
});

const family = (write = upsert('k')) => ({
  version: 1,
  tables: [
    { name: 'o', rows: '$[*]', columns: columns({ k: { path: '@.k', missing: 'dirty' } }), ...write },
    { name: 'c', parent: 'o', rows: '$[*].c[*]', columns: columns({ _id: '@.n' }) },
  ],
});

test('each stop has a fix that lets the run go on, one table made by hand at a time', async () => {
  const { run, done, sql } = bench();
  sql('create table o (mine); create table c (mine)');
  let rules = family({});
  const input = '[{"k":1,"c":[{"n":1}]},{}]';
  for (const code of ['notOurTable', 'notOurTable', 'tooManyDirty']) {
    const report = await run(rules, input);
    expect(report.error.code).toBe(code);
    rules = fixed(rules, report);
  }
  await done(rules, input);
  await done(fixed(family({}), await run(family({}), '[]')), '[]');
  expect(sql('select count(*) from o union all select count(*) from c')).toEqual([[0], [0]]);
});

test('counts follow the children', async () => {
  const { done } = bench();
  const counts = async (...lists) => {
    const input = lists.map((list, k) => ({ k, c: list?.map((n) => ({ n })) }));
    const { o, c } = (await done(family(), JSON.stringify(input))).tables;
    return [o, c].map(({ inserted, updated, unchanged, deleted }) => [inserted, updated, unchanged, deleted].join(' '));
  };
  expect(await counts([1, 2, 3], [4])).toEqual(['2 0 0 0', '4 0 0 0']);
  expect(await counts([1, 2, 3], [4])).toEqual(['0 0 2 0', '0 0 4 0']);
  expect(await counts([2, 3], ['4'])).toEqual(['0 2 0 0', '0 1 2 1']);
  expect(await counts([3, 2], undefined, [5])).toEqual(['1 1 1 0', '1 0 2 0']);
});

test("a dry run has all the counts however many rows are dirty, a dirty parent's children too", async () => {
  const { run, sql } = bench({ windowBytes: 16 });
  const input = JSON.stringify([{ c: [{ n: 1 }, { n: 2 }] }, { k: 1, c: [{ n: 3 }] }, {}, {}, { k: 2 }]);
  expect(await run(family(), input, { dryRun: true })).toMatchObject({
    status: 'failed',
    error: { code: 'tooManyDirty', details: { position: 1 } },
    dirty: 3,
    tables: { o: { inserted: 2 }, c: { inserted: 1, skipped: 2 } },
  });
  expect((await run(family(), input)).tables).toEqual(emptyReport().tables);
  expect(sql('select * from sqlite_schema')).toEqual([]);
});

test('a decimal holds numbers until a value is too long for one, and again when that is gone', async () => {
  const { done, sql } = bench();
  const rules = recipe({ k: '$.k', v: { path: '$.v', type: 'decimal', precision: 30, scale: 2 } }, upsert('k'));
  const state = () => [sql(TYPES)[1][0], ...sql('select v from t').flat()];
  await done(rules, '{"k":1,"v":20}\n{"k":2,"v":-0.05}\n{"k":3,"v":1e22}');
  expect(state()).toEqual(['DECIMAL(30,2)', 20, -0.05, 1e22]);
  await done(rules, '{"k":4,"v":12345678901234567.8}');
  const texts = ['20.00', '-0.05', '10000000000000000000000.00', '12345678901234567.80'];
  expect(state()).toEqual(['DECIMAL_TEXT(30,2)', ...texts]);
  expect((await done(rules, '{"k":1,"v":20}\n{"k":4,"v":12345678901234567.8}')).tables.t.unchanged).toBe(2);
  expect(state()).toEqual(['DECIMAL_TEXT(30,2)', ...texts]);
  await done(rules, '{"k":4,"v":1}');
  expect(state()).toEqual(['DECIMAL(30,2)', 20, -0.05, 1e22, 1]);
  expect(sql('pragma integrity_check')).toEqual([['ok']]);
});

test('a column named _rowid_ is not taken for the number of its row', async () => {
  const { done, sql } = bench();
  const rules = recipe(
    { _rowid_: '$.id', v: { path: '$.v', type: 'decimal', precision: 30, scale: 2 } },
    { write: { mode: 'append' } },
  );
  await done(rules, '{"id":1,"v":1}\n{"id":1,"v":2}\n{"v":3}');
  await done(rules, '{"id":1,"v":12345678901234567.8}');
  expect(sql('select v from t').flat()).toEqual(['1.00', '2.00', '3.00', '12345678901234567.80']);
});

test('a table that the first release stored is met by an upsert, and brought up to date', async () => {
  const { done, sql } = bench();
  sql(`CREATE TABLE "t" /*rowsmith {"keys":["k"]}*/ (
    "k" DECIMAL_TEXT(18,2) /*rowsmith {"type":"decimal","precision":18,"scale":2,"holds":["text"]}*/,
    "day" DATE /*rowsmith {"type":"date","holds":["text"]}*/,
    "at" TIMESTAMP /*rowsmith {"type":"timestamp","holds":["text"]}*/);
    insert into t values ('996.70', '2023-05-01', '2023-05-01T00:00:00.000Z'), ('20.00', '2024-05-01', '2024-05-01T00:00:00.000Z')`);
  const k = { path: '$.k', type: 'decimal', precision: 18, scale: 2 };
  const rules = recipe({ k, day: { path: '$.day', type: 'date' } }, upsert('k'));
  const input = lines({ k: 996.7, day: '2023-05-01' }, { k: '20', day: '2024-05-01' });
  expect((await done(rules, input)).tables.t.unchanged).toBe(2);
  expect(sql("select sum(k > 500), sum(day >= '2024'), sum(at >= '2024') from t")).toEqual([[1, 1, 1]]);
  expect(sql('pragma integrity_check')).toEqual([['ok']]);
});

test.each(['{', 'null', '[]', '{"type":"nope"}', '{"type":"auto","holds":7}', '{"type":"text","length":"1) x"}'])(
  'the malformed note %s is an ordinary comment',
  async (note) => {
    const { done, sql, database } = bench();
    const good = '/*rowsmith {"type":"auto"}*/';
    sql(`create table t /*rowsmith {"keys":1}*/ (v /*rowsmith ${note}*/, w ${good}, check (v > 0) ${good})`);
    const table = describeTable(database, 't');
    expect([table.note, ...table.columns.map((column) => column.note)]).toEqual([
      undefined,
      undefined,
      { type: 'auto' },
    ]);
    await done(recipe({ v: '$', w: '$' }, append), '1');
    expect(sql()).toEqual([[1, 1]]);
  },
);

test('a stop for a dirty row offers what would keep the row, if anything would', async () => {
  const { run, done, sql } = bench();
  const [rules, input] = [recipe({ name: '@.name' }, { rows: '$.list[*]' }), '{"list":{"name":"a"}}'];
  await done(fixed(rules, await run(rules, input)), input);
  expect(sql()).toEqual([['a']]);
});

test('a run that would empty a table says what became of the records', async () => {
  const { run, done, fails } = bench();
  const rules = recipe(
    { n: { path: '@.n', type: 'integer' } },
    { rows: '$[*]', where: '@.n != 0' },
    { maxDirty: null },
  );
  await done(rules, '[{"n":1}]');
  expect(await fails(rules, '[{"n":"x"}]')).toMatch(/only dirty rows \(1\).*not a whole number/);
  expect(await fails(rules, '[{"n":0}]')).toMatch(/turned away every record \(1\)/);
  await done(fixed(rules, await run(rules, '[{"n":0}]')), '[{"n":0}]');
});

test('rows in which no path matched replace a table only when told to', async () => {
  const { run, done, sql } = bench();
  const rules = recipe({ sku: '$.sku', n: { variable: 'position' } });
  await done(rules, '{"sku":"A"}');
  const stopped = await run(rules, '{"name":"B"}');
  expect([stopped.error.code, sql()]).toEqual(['onlyEmptyRows', [['A', 1]]]);
  await done(fixed(rules, stopped), '{"name":"B"}');
  expect(sql()).toEqual([[null, 1]]);
});
