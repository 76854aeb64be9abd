import { expect, test } from 'vitest';
import { bench, columns, lines, recipe } from '../../support/runs';

const append = { write: { mode: 'append' } };
const byK = { write: { mode: 'upsert', keys: ['k'] } };
const anyDirty = { maxDirty: null };
const values = (rule = {}) => recipe({ v: { path: '$[*]', ...rule } }, append, anyDirty);
const TYPE_OF_V = "select type from pragma_table_info('t') where name = 'v'";

const family = (write, parent = 't') => [
  { name: parent, rows: '$[*]', columns: columns({ k: '@.k' }), ...write },
  { name: 'c', parent, rows: '$[*].list[*]', columns: columns({ v: '@' }) },
];

test('widening a type does not round a value that was added by hand', async () => {
  const { done, sql } = bench();
  await done(values(), '[1]');
  sql('insert into t values (9007199254740993)');
  await done(values(), '[1.5]');
  expect(sql()).toEqual([[1], [9007199254740993n], [1.5]]);
});

test('a type fits the values that are there, not those that an upsert replaced or a default might give', async () => {
  const { done, sql } = bench();
  await done(recipe({ k: '$.k', v: '$.v' }, byK), lines({ k: 1, v: 'pending' }, { k: 1, v: true }));
  expect(sql(TYPE_OF_V)).toEqual([['BOOLEAN']]);
  await done(recipe({ v: { path: '$.v', missing: 'unset', default: '007' } }), '{"v":1}');
  expect(sql(TYPE_OF_V)).toEqual([['INTEGER']]);
  await done(recipe({ other: '$' }, append), '1');
  expect(sql('select v from t')).toEqual([[1], ['007']]);
  expect(sql('pragma integrity_check')).toEqual([['ok']]);
});

test('a default written as a string is a number in a column of numbers', async () => {
  const { done, sql } = bench();
  const unset = (type, text) => ({ path: '$.v', missing: 'unset', type, default: text });
  await done(recipe({ n: unset('integer', '0'), r: unset('real', '-1.50'), b: unset('boolean', 'TRUE') }), '{}');
  expect(sql()).toEqual([[0, -1.5, 1]]);
});

test("a wide decimal goes into a user's number column unless it would lose digits", async () => {
  const { done, sql } = bench();
  sql('create table t (v decimal(20, 2))');
  const rules = values({ type: 'decimal', precision: 20, scale: 2 });
  expect((await done(rules, '[12.5, 100, 0, 12345678901234567.89]')).dirty).toBe(1);
  expect(sql()).toEqual([[12.5], [100], [0]]);
});

test("a user's foreign key holds while other tables are replaced, and on a table that a run made", async () => {
  const { done, sql } = bench();
  sql('create table known (k primary key); insert into known values (1)');
  await done(recipe({ first: '$' }), '0');
  sql('alter table t add k references known');
  const rules = { ...recipe({ k: '$[*].k' }, append), ...anyDirty };
  rules.tables.push(...family({}, 'p'));
  for (let run = 0; run < 2; run++) expect((await done(rules, '[{"k":1,"list":[1]},{"k":2}]')).dirty).toBe(1);
  expect(sql('pragma foreign_key_check')).toEqual([]);
});

test('a text for an INTEGER PRIMARY KEY is refused by its column', async () => {
  const { fails, sql } = bench();
  sql('create table t (id integer primary key)');
  expect(await fails(recipe({ id: '$' }, append), '"a1"')).toMatch(/“id” is the table's INTEGER PRIMARY KEY/);
});

test('a temporary table is not written to in place of a lasting one', async () => {
  const { fails, sql } = bench();
  sql('create temp table T (v integer)');
  expect(await fails(values(), '["007"]')).toMatch(/temporary/);
});

test("a renamed parent does not take over another table's children", async () => {
  const { done, fails, sql } = bench();
  const renamed = { version: 1, tables: family(byK, 'u') };
  await done({ version: 1, tables: family(byK) }, '[{"k":1,"list":["a"]}]');
  expect(await fails(renamed, '[{"k":2,"list":["b"]}]')).toMatch(/“c” belong to “t”, not to “u”/);
  sql('alter table t rename to u');
  await done(renamed, '[{"k":2,"list":["b"]}]');
  expect(sql('select k, v from u join c on _parent_id = _id').join(' ')).toBe('1,a 2,b');
});

test('a table without rowids can become a parent', async () => {
  const { done, sql } = bench();
  sql('create table t (k, n default 0, primary key (k, n)) without rowid; insert into t (k) values (1), (2)');
  await done({ version: 1, tables: family(byK) }, '[{"k":2,"list":["a"]},{"k":3,"list":["b"]}]');
  expect(sql('select k, v from t left join c on _parent_id = _id order by k').join(' ')).toBe('1, 2,a 3,b');
});

test('a parent that comes again many batches later leaves no grandchild behind', async () => {
  const { done, sql } = bench();
  const tables = [
    { name: 't', rows: '$..orders[*]', columns: columns({ k: '@.k' }), ...byK },
    {
      name: 'item',
      parent: 't',
      rows: '$..orders[*].items[*]',
      columns: columns({ position: { variable: 'position' } }),
    },
    { name: 'part', parent: 'item', rows: '$..orders[*].items[*][*]', columns: columns({ v: '@' }) },
  ];
  const orders = [
    { k: 1, items: [['old']] },
    { k: 2, items: Array(100_000).fill([]) },
    { k: 1, items: [['new']] },
  ];
  await done({ version: 1, tables }, JSON.stringify({ orders }));
  expect(sql('select v from part')).toEqual([['new']]);
});
