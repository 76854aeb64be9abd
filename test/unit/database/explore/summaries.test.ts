import { expect, test } from 'vitest';
import { chartData } from '../../../../src/database/explore/chart';
import { joinQuery } from '../../../../src/database/explore/join';
import { profileColumn } from '../../../../src/database/explore/profile';
import { dropTable, overview } from '../../../../src/database/explore/tables';
import { explorerOf, listingOf, series } from './browse';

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
  const rows = explorer.narrow(listingOf('t'));
  expect(profileColumn(rows, 0)).toMatchObject({
    numbers: { min: 1, max: 100, mean: 50.5 },
    histogram: Array(20).fill(5),
  });
  expect(profileColumn(rows, 1)).toEqual({
    rows: 100,
    nulls: 10,
    distinct: 2,
    top: [
      { cell: 'a', count: 60 },
      { cell: 'A', count: 30 },
    ],
  });
  expect(profileColumn(explorer.narrow(listingOf('t', { filters: [{ column: 1, test: 'null' }] })), 0).rows).toBe(10);
});

test('a chart is bounded: the largest bars, or points from end to end', () => {
  const rows = explorerOf(`CREATE TABLE t AS SELECT n, n % 100 AS kind FROM ${series(10_000)}`).narrow(listingOf('t'));
  const bars = chartData(rows, { kind: 'bar', x: 1, y: 0, measure: 'maximum' });
  expect([bars.total, bars.marks.length, bars.marks[0]]).toEqual([100, 50, { x: 0, y: 10_000 }]);
  expect(chartData(rows, { kind: 'line', x: 1, measure: 'sum' }).marks[7]).toEqual({ x: 7, y: 100 });
  const points = chartData(rows, { kind: 'scatter', x: 0, y: 1, measure: 'sum' });
  expect(points.total).toBe(10_000);
  expect(points.marks.map(({ x }) => x)).toEqual(Array.from({ length: 1250 }, (_, at) => at * 8 + 1));
});

test('a line takes words in the order of their rows, and dates in the order of time', () => {
  const explorer = explorerOf(`CREATE TABLE t(a, b); INSERT INTO t VALUES ('Jan', '2024-02'), ('Feb', '2024-01')`);
  const along = (x: number) => chartData(explorer.narrow(listingOf('t')), { kind: 'line', x, measure: 'sum' }).marks;
  expect([...along(0), ...along(1)].map(({ x }) => x)).toEqual(['Jan', 'Feb', '2024-01', '2024-02']);
});
