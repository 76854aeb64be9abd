import { expect, test } from 'vitest';
import { noteComment } from '../../../src/database/notes';
import { databaseOf, emptyDatabase } from '../../support/database';
import { randomTable } from './random-table';
import { columnsOf, exported, ordersDatabase, refusal, typedDatabase } from './support';

const ORDER = { code: 'a', total: 1, items: [{ sku: 2, parts: [3] }] };

test.each([
  [
    'postgres',
    'BIGINT|TEXT|VARCHAR(12)|BIGINT|DOUBLE PRECISION|BOOLEAN|NUMERIC(15,4)|NUMERIC(38,10)|DATE|TIMESTAMP|TIMESTAMPTZ|JSON|BYTEA|TEXT',
  ],
  [
    'mysql',
    'BIGINT|LONGTEXT|VARCHAR(12)|BIGINT|DOUBLE|BOOLEAN|DECIMAL(15,4)|DECIMAL(38,10)|DATE|DATETIME(3)|DATETIME(3)|JSON|LONGBLOB|LONGTEXT',
  ],
])('%s gets real types, and a column of mixed types is listed', async (dialect, types) => {
  const { text } = await exported(randomTable(1, 60).database, { format: 'sql', dialect, contents: 'schema' });
  expect(text.match(/(?<=^ {2}["`]\w+["`] ).*(?=,$)/gm).join('|')).toBe(types);
  expect(text).toMatch(/^-- t\.mixed becomes text/m);
});

test.each(['sqlite', 'postgres', 'mysql'])(
  '%s: parents come first, with no bookkeeping and no DROP',
  async (dialect) => {
    const database = await ordersDatabase([ORDER]);
    database.run('CREATE TABLE IF NOT EXISTS _dirty (reason)');
    const { text } = await exported(database, { format: 'sql', dialect });
    expect(text.match(/(?<=CREATE TABLE ["`]?)\w+/g)).toEqual(['orders', 'items', 'parts']);
    expect(text.match(/(?<=INSERT INTO .)\w+/g)).toEqual(['orders', 'items', 'parts']);
    expect(text).not.toMatch(/\/\*rowsmith|_dirty|DROP/);
  },
);

test('the keys of an upsert are unique in the target, for as long as they are here', async () => {
  const database = await ordersDatabase([ORDER]);
  const script = async () => (await exported(database, { format: 'sql', dialect: 'postgres' })).text;
  expect(await script()).toContain('UNIQUE ("code")');
  database.run(`INSERT INTO orders (code) VALUES ('a')`);
  expect(await script()).toContain('CREATE INDEX ON "orders" ("code")');
});

test.each([
  ['postgres', 'NUMERIC|JSON|JSON|TEXT'],
  ['mysql', 'DECIMAL(65,30)|JSON|JSON|LONGTEXT'],
])('%s gets the types that only a run remembers', async (dialect, types) => {
  const { text } = await exported(await typedDatabase(), { format: 'sql', dialect });
  expect(text.match(/(?<=^ {2}["`]\w+["`] ).*?(?=,?$)/gm).join('|')).toBe(types);
});

test('a SQLite script restores odd values, generated columns, views and triggers', async () => {
  const original = databaseOf(`
    CREATE TABLE t ${noteComment({})} (v ${noteComment({ type: 'auto', key: '/* */' })}, twice AS (v || v));
    CREATE TABLE log (v); CREATE VIEW seen AS SELECT count(*) FROM log; CREATE VIRTUAL TABLE f USING fts4 (body);
    INSERT INTO t VALUES (1), (1.0), ('1'), (x'31'), (-9e999), (5e-324), (1e300), ('a' || char(0, 13, 10)), (CAST(x'e9' AS TEXT));
    INSERT INTO f VALUES ('green tea');
    CREATE TRIGGER logged AFTER INSERT ON t BEGIN INSERT INTO log VALUES (new.v); END`);
  const copy = databaseOf((await exported(original, { format: 'sql' })).text);
  const query = 'SELECT typeof(v), hex(v), v, hex(twice) FROM t';
  expect(copy.run(query)).toEqual(original.run(query));
  expect(copy.value(`SELECT body FROM f WHERE f MATCH 'tea'`)).toBe('green tea');
  expect(copy.value('INSERT INTO t VALUES (2); SELECT * FROM seen')).toBe(1);
});

test('names that collide once shortened are numbered and listed, on one line each', async () => {
  const long = 'x'.repeat(63);
  const database = databaseOf(`CREATE TABLE t ("${long}a", "${long}", "${long}\nDROP TABLE t;", xmin)`);
  const { text, codes } = await exported(database, { format: 'sql', dialect: 'postgres' });
  const names = [`${long.slice(2)}_2`, long, `${long.slice(2)}_3`, 'xmin_2'];
  expect(text.match(/(?<=^ {2}").*(?=")/gm)).toEqual(names);
  expect(codes).toEqual(Array(3).fill('exportColumnRenamed'));
  expect(text).not.toMatch(/^DROP/m);
});

test('what a target cannot hold is refused by name', async () => {
  const refusalOf = (dialect: string, query: string) => refusal(emptyDatabase(), { format: 'sql', dialect, query });
  expect(await refusalOf('postgres', `SELECT 'a' v UNION ALL SELECT char(0)`)).toMatch(/^query\.v, row 2: .*U\+0000/);
  expect(await refusalOf('mysql', 'SELECT 9e999 v')).toMatch(/^query\.v, row 1: MySQL has no infinity/);
  expect(await refusalOf('mysql', `SELECT CAST(x'e9' AS TEXT) v`)).toContain('not valid UTF-8');
  expect(await refusalOf('postgres', `SELECT ${columnsOf(1601, (at) => `NULL c${at}`)}`)).toContain('at most 1600');
  expect(await refusalOf('postgres', `SELECT ${columnsOf(1100, (at) => `1 c${at}`)}`)).toContain(
    'too many for one row',
  );
  expect(await refusal(emptyDatabase(), { format: 'sql' })).toContain('no tables');
});

test('a row longer than a packet is listed with the setting that it needs', async () => {
  const query = `SELECT printf('%.*c', 17000000, 'x') v`;
  const { notices } = await exported(emptyDatabase(), { format: 'sql', dialect: 'mysql', query });
  expect(notices).toEqual([expect.stringContaining('max_allowed_packet to 18M')]);
});

test.each([
  ['', 'items', 'found only through orders'],
  ['CREATE TABLE plain (a)', undefined, 'plain has no keys'],
  [`INSERT INTO orders (code) VALUES ('a')`, 'orders', 'share a key or have none (code)'],
  ['UPDATE orders SET code = NULL', 'orders', 'share a key or have none (code)'],
  ['DELETE FROM items', 'orders', 'rows of parts have no parent in items'],
])('an upsert that would lose rows is refused: %s', async (change, table, reason) => {
  const database = await ordersDatabase([ORDER]);
  database.run(change);
  expect(await refusal(database, { format: 'sql', contents: 'upsert', table })).toContain(reason);
});

test('fractions that an existing table may round are listed', async () => {
  const database = databaseOf(`CREATE TABLE t (k INTEGER PRIMARY KEY, whole REAL, price REAL, exact DECIMAL_TEXT);
    INSERT INTO t VALUES (1, 2, 1.5, '0.25')`);
  const noticesOf = async (dialect, contents) =>
    (await exported(database, { format: 'sql', dialect, contents })).notices;
  const listed = [expect.stringContaining('t has fractions in (price, exact)')];
  expect([await noticesOf('postgres', 'upsert'), await noticesOf('mysql', 'rows')]).toEqual([listed, listed]);
  expect([await noticesOf('postgres', 'all'), await noticesOf('sqlite', 'upsert')]).toEqual([[], []]);
});
