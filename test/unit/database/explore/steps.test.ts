/** Listings and profiles, looked at after every step: with no time to spend, a call takes just one. */
import fc from 'fast-check';
import initSqlJs from 'sql.js';
import { expect, test } from 'vitest';
import { Database } from '../../../../src/database/database';
import { readValues } from '../../../../src/database/explore/cells';
import { Explorer } from '../../../../src/database/explore/explorer';
import type { Listing } from '../../../../src/database/explore/listing';
import { Task } from '../../../../src/database/explore/steps';
import { readSqliteFile } from '../../../../src/storage/sqlite-file';
import { sqlite } from '../../../support/database';
import { FUZZ_SEED, fuzzRuns } from '../../../support/fuzz';
import { anyValue, explorerOf, listingOf, profileOf, rowsOf, selectedRows, series } from './browse';

/** What the listing says after each step, with the first column of the rows that can then be read. */
function stepsOf(explorer: Explorer, listing: Listing, mostRows = Infinity) {
  const steps = [];
  for (let opened = explorer.open(listing, 0); ; opened = explorer.advance(opened.id, 0)) {
    const area = { row: 0, rows: Math.min(mostRows, opened.count), column: 0, columns: 1 };
    steps.push({ ...opened, ids: readValues(explorer.order(opened.id), area).flat() });
    if (!opened.progress) return steps;
  }
}

test('steps list what SQLite selects, and no row moves once it is not provisional', () => {
  const ids = fc.constantFrom('n', 'n * n * n - 5000', '9223372036854775807 - 3 * (n - 1)');
  const sorts = fc.option(fc.record({ column: fc.constant(1), descending: fc.boolean() }), { nil: undefined });
  const values = fc.array(anyValue, { minLength: 1, maxLength: 40 });
  const property = fc.property(values, ids, sorts, fc.constantFrom('', '7', 'nowhere'), (values, id, sort, search) => {
    const explorer = explorerOf('CREATE TABLE pool(v); CREATE TABLE t(id INTEGER PRIMARY KEY, v)');
    const { database } = explorer;
    for (const value of values) database.run('INSERT INTO pool VALUES (?)', [value]);
    database.run(`INSERT INTO t SELECT ${id}, (SELECT v FROM pool WHERE rowid = n % ${values.length} + 1)
      FROM ${series(900)}`);
    const listing = listingOf('t', { sort, search });
    const expected = selectedRows(explorer, listing).map(([id]) => id);
    const steps = stepsOf(explorer, listing);
    if (sort || search) expect(steps.length).toBeGreaterThan(1);
    expect(steps.at(-1)?.ids).toEqual(expected);
    for (const { ids, progress } of steps) {
      if (!progress?.isProvisional) expect(ids).toEqual(expected.slice(0, ids.length));
      else expect(ids).toEqual(expected.filter((id) => ids.includes(id)));
    }

    const { rows, nulls, distinct, top } = profileOf(explorer, listingOf('t'), 1);
    expect([[rows, nulls, distinct]]).toEqual(
      database.run('SELECT count(*), sum(v IS NULL), count(DISTINCT v) FROM t').rows,
    );
    expect(top.map(({ count }) => [count])).toEqual(
      database.run('SELECT count(*) FROM t WHERE v NOT NULL GROUP BY v ORDER BY 1 DESC LIMIT 8').rows,
    );
    database.close();
  });
  fc.assert(property, { seed: FUZZ_SEED, numRuns: fuzzRuns(40) });
});

test('a long sort has its first rows in place before the rest, and its progress only grows', () => {
  const explorer = explorerOf(`CREATE TABLE t AS SELECT n * 7919 % 60001 AS v FROM ${series(60_000)}`);
  const steps = stepsOf(explorer, listingOf('t', { sort: { column: 0, descending: false } }), 3);
  const shares = steps.map(({ progress }) => progress?.share ?? 1);
  expect(shares).toEqual(shares.toSorted((one, other) => one - other));
  expect(steps.find(({ progress }) => !progress?.isProvisional)).toMatchObject({
    ids: [1, 2, 3],
    progress: { found: 60_000 },
  });
  expect(steps.at(-1)?.count).toBe(60_000);
});

test('a profile of the first rows is never given as whole, and a change ends the work', () => {
  const explorer = explorerOf(`CREATE TABLE t AS SELECT n FROM ${series(5000)}`);
  const { id } = explorer.open(listingOf('t'));
  expect(explorer.profile(id, 0, 0)).toMatchObject({ ofFirstRows: { rows: 256, numbers: { max: 256 } } });
  expect(explorer.profile(id, 0)).toMatchObject({ whole: { rows: 5000, distinct: 5000, numbers: { mean: 2500.5 } } });

  const search = explorer.open(listingOf('t', { search: '9' }), 0);
  explorer.database.run('DELETE FROM t WHERE n = 9');
  expect(() => explorer.advance(search.id, 0)).toThrow('listingExpired');
  expect(() => explorer.profile(search.id, 0)).toThrow('listingExpired');
});

test('work that has failed does not pass for done', () => {
  const task = new Task(
    (function* () {
      yield 0.5;
      throw new Error('Broken');
    })(),
  );
  for (let tries = 0; tries < 2; tries++) expect(() => task.advance(Infinity)).toThrow('Broken');
});

test.each([
  ['BINARY', ['B', 'a', 'b', 'b\t', 'b ', 'É', 'Ê', 'é']],
  ['NOCASE', ['a', 'B', 'b', 'b\t', 'b ', 'É', 'Ê', 'é']],
  ['RTRIM', ['B', 'a', 'b ', 'b', 'b\t', 'É', 'Ê', 'é']],
])('a column that collates by %s is listed and exported in the order of SQLite', (collation, expected) => {
  const explorer = explorerOf(`CREATE TABLE t(v COLLATE ${collation}, n);
    INSERT INTO t VALUES ('é', 1), ('Ê', 2), ('b ', 3), ('É', 4), ('B', 5), ('b\t', 6), ('a', 7), ('b', 8);
    CREATE VIEW seen AS SELECT * FROM t;
    CREATE TABLE keyed(v COLLATE ${collation}, n PRIMARY KEY) WITHOUT ROWID;
    INSERT INTO keyed SELECT * FROM t`);
  expect(explorer.database.run('SELECT v FROM t ORDER BY v, n').rows.flat()).toEqual(expected);
  for (const name of ['t', 'seen', 'keyed']) {
    const listing = listingOf(name, { sort: { column: 0, descending: false } });
    // An export reads the table itself before the listing is open, and may read a copy after.
    for (const read of [selectedRows, rowsOf, selectedRows])
      expect(
        read(explorer, listing).map(([value]) => value),
        name,
      ).toEqual(expected);
  }
});

test('a file in UTF-16 is listed and exported in one order', async () => {
  const file = new (await initSqlJs()).Database();
  file.run(`PRAGMA encoding = 'UTF-16le'; CREATE TABLE t(v); INSERT INTO t VALUES ('京'), ('a'), (2), ('Ā'), ('ÿ')`);
  const explorer = new Explorer(new Database(sqlite, await readSqliteFile(new Blob([file.export()]))));
  const listing = listingOf('t', { sort: { column: 0, descending: false } });
  const expected = file.exec('SELECT v FROM t ORDER BY v')[0].values;
  expect([rowsOf(explorer, listing), selectedRows(explorer, listing)]).toEqual([expected, expected]);
});
