import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCells, readDetail, readFile, readValues } from '../../../../src/database/explore/cells';
import { clipboardText } from '../../../../src/export/csv';
import { typedColumn } from '../../../../src/database/explore/hints';
import type { Filter, Listing } from '../../../../src/database/explore/listing';
import { literal } from '../../../../src/database/explore/spelling';
import { anyValue, explorerOf, listingOf, rowsOf, selectedRows, series } from './browse';

test('a literal is the value that binding gives', () => {
  const { database } = explorerOf('');
  fc.assert(
    fc.property(anyValue, (value) => database.value(`SELECT ? IS ${literal(value)}`, [value]) === 1),
    { seed: 1, numRuns: 2000 },
  );
});

test('tables, views, tables without a rowid and results all list as SQLite sorts them', () => {
  fc.assert(
    fc.property(fc.array(anyValue, { maxLength: 12 }), fc.boolean(), (values, descending) => {
      const explorer = explorerOf(
        `CREATE TABLE plain(id INTEGER PRIMARY KEY, v); CREATE VIEW seen AS SELECT * FROM plain`,
      );
      const { database } = explorer;
      values.forEach((value, at) =>
        database.run('INSERT INTO plain VALUES (?, ?)', [2n ** 60n + BigInt(at * at), value]),
      );
      database.run(`CREATE TABLE keyed(id PRIMARY KEY, v) WITHOUT ROWID; INSERT INTO keyed SELECT * FROM plain`);
      const expected = database.run(`SELECT * FROM plain ORDER BY v ${descending ? 'DESC' : ''}, id`).rows;
      for (const source of ['plain', 'seen', 'keyed', explorer.run('SELECT * FROM plain').result]) {
        const sorted = listingOf(source, { sort: { column: 1, descending } });
        expect(rowsOf(explorer, listingOf(source))).toEqual(database.run('SELECT * FROM plain').rows);
        expect(rowsOf(explorer, sorted)).toEqual(expected);
        expect(selectedRows(explorer, sorted)).toEqual(expected);
      }
      explorer.close();
      database.close();
    }),
    { seed: 2, numRuns: 30 },
  );
});

test.each(['RowId', 'rowid, _rowid_', 'rowid, _rowid_, oid'])(
  'columns named %s are not taken for the rowid',
  (names) => {
    const explorer = explorerOf(`CREATE TABLE "a ""t"""(v, ${names}); INSERT INTO "a ""t"""(v) VALUES ('b'), ('a')`);
    const first = (choices?: Partial<Listing>) => rowsOf(explorer, listingOf('a "t"', choices)).map(([value]) => value);
    expect(first()).toEqual(['b', 'a']);
    expect(first({ sort: { column: 0, descending: false } })).toEqual(['a', 'b']);
  },
);

test('any stretch of a view too large to hold can be read, in any order', () => {
  const explorer = explorerOf(`CREATE VIEW wide AS SELECT n, zeroblob(100000) FROM ${series(500)}`);
  const { id, count, seeks } = explorer.open(listingOf('wide'));
  expect({ count, seeks }).toEqual({ count: 500, seeks: false });
  for (const row of [400, 0, 75, 300]) {
    const cells = readCells(explorer.order(id), { row, rows: 100, column: 0, columns: 1 });
    expect(cells.flat()).toEqual(Array.from({ length: 100 }, (_, at) => row + at + 1));
  }
});

test.each<[Omit<Filter, 'column'> & Record<string, unknown>, unknown[]]>([
  [{ test: '=', text: '7' }, [7, '7']],
  [{ test: '=', text: '007' }, ['007']],
  [{ test: '=', text: '9007199254740993' }, [9007199254740993n]],
  [{ test: '=', text: "' OR 1 --" }, ["' OR 1 --"]],
  [{ test: '>', text: '7' }, [10, 9007199254740993n, 'A_b']],
  [{ test: '≠', text: '7' }, [10, '007', 9007199254740993n, '50%', 'A_b', "' OR 1 --", null]],
  [{ test: 'contains', text: '%' }, ['50%']],
  [{ test: 'contains', text: 'a_' }, ['A_b']],
  [{ test: 'is', value: '7' }, ['7']],
  [{ test: 'null' }, [null]],
])('the filter %o', (filter, expected) => {
  const explorer = explorerOf(`CREATE TABLE t(v); INSERT INTO t VALUES
    (7), (10), ('7'), ('007'), (9007199254740993), ('50%'), ('A_b'), (''' OR 1 --'), (NULL)`);
  expect(rowsOf(explorer, listingOf('t', { filters: [{ column: 0, ...filter } as Filter] })).flat()).toEqual(expected);
});

test('a search covers 2,000 columns', () => {
  const columns = Array.from({ length: 2000 }, (_, at) => `c${at}`);
  const explorer = explorerOf(`CREATE TABLE t(${columns}); INSERT INTO t(c0, c1999) VALUES (1, 'x'), (2, 'Needle')`);
  for (const source of ['t', explorer.run('SELECT * FROM t').result]) {
    const listing = listingOf(source, { search: 'needle', sort: { column: 5, descending: true } });
    expect(rowsOf(explorer, listing).map(([first]) => first)).toEqual([2]);
    expect(selectedRows(explorer, listing)).toHaveLength(1);
  }
});

test('a long value is cut between characters, and can still be had whole', async () => {
  const explorer = explorerOf(`CREATE TABLE t AS SELECT '${'京'.repeat(1000)}', x'00ff'`);
  const order = explorer.order(explorer.open(listingOf('t')).id);
  expect(readCells(order, { row: 0, rows: 1, column: 0, columns: 2 })).toEqual([
    [
      { kind: 'text', start: '京'.repeat(133), bytes: 3000 },
      { kind: 'blob', start: '00ff', bytes: 2 },
    ],
  ]);
  expect(await readFile(order, 0, 0).text()).toBe('京'.repeat(1000));
  expect(() => readValues(order, { row: 0, rows: 1e6, column: 0, columns: 2 })).toThrow('tooLargeToCopy');
});

test('one cell is copied exactly, and a range so that a spreadsheet runs no formula', async () => {
  const columns = ['', '', '', '', '', '', 'BOOLEAN', 'DECIMAL(5,2)'].map((declaredType) =>
    typedColumn('c', { declaredType }),
  );
  expect(await clipboardText([['=1\t"x"']], columns)).toBe('=1\t"x"');
  expect(await clipboardText([[-1, '-1.5', '@a', 'a\tb', null, 2n ** 63n - 1n, 1, 1]], columns)).toBe(
    `-1\t-1.5\t"'@a"\t"a\tb"\t\t9223372036854775807\ttrue\t1.00`,
  );
});

test('JSON is indented with its numbers and keys as written', () => {
  const explorer = explorerOf(`CREATE TABLE t AS SELECT '{"b":12345678901234567890123,"2":1.50,"1":[]}', '{a:1}'`);
  const order = explorer.order(explorer.open(listingOf('t')).id);
  expect(readDetail(order, 0, 0).json).toBe('{\n  "b": 12345678901234567890123,\n  "2": 1.50,\n  "1": []\n}');
  expect(readDetail(order, 0, 1)).toEqual({ cell: '{a:1}' });
});

test('browsing writes nothing, and a change ends a listing', () => {
  const explorer = explorerOf(`CREATE TABLE t AS SELECT n FROM ${series(50)}; CREATE VIEW v AS SELECT * FROM t`);
  const { segments } = explorer.database.image();
  for (const segment of segments) segment.changed = false;
  for (const source of ['t', 'v', explorer.run('SELECT * FROM t').result]) {
    rowsOf(explorer, listingOf(source, { search: '1', sort: { column: 0, descending: true } }));
  }
  expect(segments.some(({ changed }) => changed)).toBe(false);
  const { id } = explorer.open(listingOf('t'));
  explorer.database.run('DELETE FROM t WHERE n = 1');
  expect(() => explorer.order(id)).toThrow('listingExpired');
});
