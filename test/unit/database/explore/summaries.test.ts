import { expect, test } from 'vitest';
import { joinQuery } from '../../../../src/database/explore/join';
import { dropTable, overview } from '../../../../src/database/explore/tables';
import { explorerOf, listingOf, profileOf, series } from './browse';

test('the overview has counts and links, and outlives a broken view and a dangling key', () => {
  const { database } = explorerOf(`CREATE TABLE p(x, a, b, PRIMARY KEY (b, a)); INSERT INTO p VALUES (0, 1, 2);
    CREATE TABLE c(b, a, z REFERENCES gone, FOREIGN KEY (b, a) REFERENCES P); CREATE VIEW v AS SELECT * FROM gone`);
  expect(overview(database)).toMatchObject({
    tables: [
      { name: 'p', rows: 1 },
      { name: 'c', rows: 0 },
      { name: 'v', kind: 'view', problem: { code: 'sql' } },
    ],
    links: [{ parent: 'p', parentColumns: [2, 1], child: 'c', childColumns: [0, 1] }],
  });
  for (const name of ['v', 'c']) dropTable(database, name);
  expect(overview(database)).toMatchObject({ tables: [{ name: 'p' }], links: [] });
});

test('a join quotes only what it must, and keeps its columns apart', () => {
  const { database } =
    explorerOf(`CREATE TABLE "order"(_id INTEGER PRIMARY KEY, id); INSERT INTO "order" VALUES (1, 'o');
    CREATE TABLE items(_parent_id REFERENCES "order", ID, "unit price", 名称); INSERT INTO items VALUES (1, 'i', 5, 'n')`);
  const sql = joinQuery(database, overview(database).links[0]);
  expect(sql).toBe(`SELECT parent.*, child.ID AS items_ID, child."unit price", child.名称
FROM "order" AS parent
JOIN items AS child ON child._parent_id = parent._id;`);
  expect(database.run(sql).rows).toEqual([[1, 'o', 'i', 5, 'n']]);
});

test('a profile counts nulls and values exactly', () => {
  const explorer = explorerOf(`CREATE TABLE t(n, word COLLATE NOCASE);
    INSERT INTO t SELECT n, CASE WHEN n <= 60 THEN 'a' WHEN n <= 90 THEN 'A' END FROM ${series(100)}`);
  expect(profileOf(explorer, listingOf('t'), 0)).toMatchObject({
    numbers: { min: 1, max: 100, mean: 50.5 },
    histogram: Array(20).fill(5),
  });
  expect(profileOf(explorer, listingOf('t'), 1)).toEqual({
    rows: 100,
    nulls: 10,
    distinct: 2,
    top: [
      { cell: 'a', count: 60 },
      { cell: 'A', count: 30 },
    ],
  });
  expect(profileOf(explorer, listingOf('t', { filters: [{ column: 1, test: 'null' }] }), 0).rows).toBe(10);
});

test.each([
  ['1767225600, 1767225601, 1767225603', 1767225601.33333],
  ['1767225600123, 1767225600124', 1767225600123.5],
  ['9007199254740993001, 9007199254740993002, 9007199254740993002', '9007199254740993001.67'],
  ['0.1, 0.1, 0.1', 0.1],
  ['1, 2, 2', 1.666667],
  ['-1, 1', 0],
  ['1e308, 1.5e308', 1.25e308],
])('the mean of %s', (values, mean) => {
  const explorer = explorerOf(`CREATE TABLE t AS SELECT value FROM json_each('[${values}]')`);
  expect(profileOf(explorer, listingOf('t'), 0).numbers?.mean).toBe(mean);
});
