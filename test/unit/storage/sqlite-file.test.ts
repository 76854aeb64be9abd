import { expect, test } from 'vitest';
import { piecesOf } from '../../../src/database/segmented-file';
import { readSqliteFile } from '../../../src/storage/sqlite-file';
import { emptyDatabase } from '../../support/database';

function sqliteFile(pageBytes = 512) {
  const database = emptyDatabase();
  database.run(`create table t as select 1; pragma page_size = ${pageBytes}; vacuum`);
  return new Blob(piecesOf(database.image()));
}

test.each([512, 65_536])('a file with pages of %i bytes is read only if it is whole', async (pageBytes) => {
  const file = sqliteFile(pageBytes);
  expect((await readSqliteFile(file)).byteLength).toBe(2 * pageBytes);
  for (const end of [20, -1]) await expect(readSqliteFile(file.slice(0, end))).rejects.toThrow('databaseFileCutShort');
});

test('a file over the limit is refused unread', async () => {
  const file = Object.defineProperty(sqliteFile(), 'size', { value: 50e9 });
  await expect(readSqliteFile(file)).rejects.toThrow('databaseFileTooBig');
});

test('a file that is gone from the disk is said to be unreadable', async () => {
  const gone = { arrayBuffer: () => Promise.reject(new DOMException('', 'NotFoundError')) };
  await expect(readSqliteFile({ slice: () => gone })).rejects.toThrow('unreadableFile');
});
