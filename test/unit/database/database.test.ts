import { expect, test } from 'vitest';
import { describeTable } from '../../../src/database/catalog';
import { Database } from '../../../src/database/database';
import { noteComment } from '../../../src/database/notes';
import { query } from '../../../src/database/query';
import { imageOfBlob, piecesOf } from '../../../src/database/segmented-file';
import { emptyDatabase, sqlite } from '../../support/database';

const fill = (rows) =>
  `with recursive n(i) as (select 1 union all select i + 1 from n where i < ${rows})
   insert into t select printf('%01000d', i) from n`;
const reopen = async (database) => new Database(sqlite, await imageOfBlob(new Blob(piecesOf(database.image()))));

test('values come back as they were bound', () => {
  const values = [null, 2 ** 40, 2n ** 63n - 1n, 0.1, '', '\ufeffa\0北', new Uint8Array([0, 255])];
  expect(emptyDatabase().run('select ?, ?, ?, ?, ?, ?, ?', values).rows).toEqual([values]);
  expect(emptyDatabase().run('select typeof(:a), $b', { a: 2 ** 40, $b: true, c: 1 }).rows).toEqual([['integer', 1]]);
});

test('the file stays ours and sound through a rollback and a vacuum that shorten it', async () => {
  const database = emptyDatabase();
  database.run(`create table t (v); ${fill(3000)}`);
  const { byteLength } = database.image();
  database.run(`begin; ${fill(20_000)}`);
  database.rollBack();
  expect(database.image().byteLength).toBe(byteLength);
  database.run(`${fill(5000)}; delete from t where rowid > 10; vacuum; ${fill(2000)}`);
  expect(database.image().byteLength).toBeLessThan(byteLength);
  const copy = await reopen(database);
  expect([copy.value('pragma integrity_check'), copy.value('select count(*) from t')]).toEqual(['ok', 2010]);
});

test('a file that is no database, or is cut short, is refused', async () => {
  const database = emptyDatabase();
  database.run(`create table t (v); ${fill(100)}`);
  const cut = await imageOfBlob(new Blob(piecesOf(database.image())).slice(0, 40_000));
  expect(() => new Database(sqlite, cut)).toThrow('damagedDatabase');
  const text = await imageOfBlob(new Blob(['hello']));
  expect(() => new Database(sqlite, text)).toThrow('notADatabase');
});

test('a transaction left open is undone', () => {
  const database = emptyDatabase();
  expect(() => query(database, 'begin; create table t (v)')).toThrow('openTransaction');
  expect(describeTable(database, 't')).toBeUndefined();
});

test('notes follow their columns through ALTER TABLE', () => {
  const database = emptyDatabase();
  const note = (key) => noteComment({ type: 'text', key });
  database.run(`create table t ${noteComment({})} ("a,(" ${note('*/')}, b DECIMAL(5,2) ${note('b')}, c, check (c));
    alter table t add d TEXT ${note('d')}; alter table t drop b; alter table t rename d to e; alter table t rename to u`);
  const { note: tableNote, columns } = describeTable(database, 'U');
  expect(tableNote).toEqual({});
  expect(columns.map((column) => [column.name, column.declaredType, column.note?.key])).toEqual([
    ['a,(', '', '*/'],
    ['c', '', undefined],
    ['e', 'TEXT', 'd'],
  ]);
});
