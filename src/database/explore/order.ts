import { fail } from '../../problem/problem';
import type { Statement } from '../statement';
import { withStatement } from '../query';
import { collationOf, sortKey } from './compare';
import type { Sort } from './listing';
import { columnList, type FilteredRelation, type Relation } from './relation';
import { extentOf, scan, type Extent } from './scan';
import { takeSnapshot, type RowsSnapshot } from './snapshot';
import { between, Task, type Work } from './steps';
import { indexRange, sortIndexes, ValueList } from './value-list';

/** Rows by position. OFFSET takes time in proportion to its size, so a position is turned into a rowid. */
export interface Order {
  /** How many rows have a position. It grows until the `search` is done. */
  readonly count: number;
  /** The rows that were put in order. If they were copied for that, this is the copy, so `random()` is not drawn again. */
  rows: FilteredRelation;
  /** Absent if every row had its position from the start. */
  search?: Search;
  locate(position: number): { relation: Relation; rowid: bigint };
  close(): void;
}

/** While a sort is still reading rows, it shows this many: the first of those that it has read. */
const PROVISIONAL_ROWS = 64;
const WINDOW_BYTES = 8e6;
const SORT_MEGABYTES = 1500;

export function orderRows(rows: FilteredRelation, sort?: Sort): Order {
  if (rows.rowid) return orderByRowid(rows, sort);
  if (!sort) return orderInWindows(rows);
  // The copy's table declares no collation, so the column takes its own along.
  const sorted = rows.columns[sort.column];
  const columns = rows.columns.with(sort.column, { ...sorted, collation: collationOf(rows, sorted) });
  const copy = copyRows({ ...rows, columns }, SORT_MEGABYTES * 1e6, 1);
  try {
    if (!copy.isWhole) fail('tooLargeToSort', { megabytes: SORT_MEGABYTES });
    return orderByRowid({ ...copy, where: '' }, sort, () => copy.database.close());
  } catch (error) {
    copy.database.close();
    throw error;
  }
}

/** Rows that tie keep the order of their rowids. */
export function orderClause(relation: Relation, sort?: Sort): string {
  const key = sort && sortKey(relation, relation.columns[sort.column]) + (sort.descending ? ' DESC' : '');
  const terms = [key, relation.rowid].filter(Boolean);
  return terms.length > 0 ? `ORDER BY ${terms.join(', ')}` : '';
}

function orderByRowid(rows: FilteredRelation, sort?: Sort, close = () => {}): Order {
  const extent = extentOf(rows);
  if (!rows.where && !sort && extent.isDense) {
    const locate = (position: number) => ({ relation: rows, rowid: extent.first + BigInt(position) });
    return { count: extent.count, rows, locate, close };
  }
  const search = new Search(rows, extent, sort);
  return {
    get count() {
      return search.placed;
    },
    rows,
    search,
    locate: (position) => ({ relation: rows, rowid: search.rowidAt(position) }),
    close,
  };
}

/** Finds the rows that pass the filters and sorts them, in steps. The first rows have their positions before the rest. */
class Search {
  readonly task: Task;
  /** Whether a row that is yet to be read may come before those that are placed. */
  isProvisional: boolean;
  readonly #rowids = new ValueList();
  /** For a sort: the rows that are placed, as indexes into `#rowids`. */
  #sorted?: { indexes: Uint32Array; count: number };

  constructor(rows: FilteredRelation, extent: Extent, sort?: Sort) {
    const rowid = rows.rowid as string;
    this.isProvisional = sort !== undefined;
    this.task = new Task(
      sort ? this.#sort(rows, extent, sort) : scan(rows, [rowid], (row) => this.#rowids.add(row, 0), extent),
    );
  }

  get found(): number {
    return this.#rowids.length;
  }

  get placed(): number {
    return this.#sorted?.count ?? this.found;
  }

  rowidAt(position: number): bigint {
    return BigInt(this.#rowids.number(this.#sorted?.indexes[position] ?? position));
  }

  *#sort(rows: FilteredRelation, extent: Extent, { column, descending }: Sort): Work {
    const keys = new ValueList();
    const add = (row: Statement) => {
      this.#rowids.add(row, 0);
      keys.add(row, 1);
    };

    /** Indexes follow the rowids, so sorting those of equal keys gives the order of `orderClause`. */
    const sortUpTo = (wanted: number, indexes: Uint32Array, onPlaced?: (count: number) => void) =>
      sortIndexes(keys, indexes, {
        descending,
        wanted,
        onGroup(start, end) {
          if (end - start > 1) indexes.subarray(start, end).sort();
          onPlaced?.(end);
        },
      });

    let compared = 0;
    const placeFirstRows = () => {
      const indexes = indexRange(compared, keys.length, this.#sorted?.indexes);
      new Task(sortUpTo(PROVISIONAL_ROWS, indexes)).advance(Infinity);
      const first = indexes.slice(0, PROVISIONAL_ROWS);
      [this.#sorted, compared] = [{ indexes: first, count: first.length }, keys.length];
    };

    const reading = rows.where ? 0.8 : 0.5;
    for (const share of scan(rows, [rows.rowid as string, sortKey(rows, rows.columns[column])], add, extent)) {
      placeFirstRows();
      yield share * reading;
    }
    placeFirstRows();
    this.isProvisional = false;

    const all = { indexes: indexRange(0, keys.length), count: 0 };
    const onPlaced = (count: number) => {
      all.count = count;
      if (count >= this.placed) this.#sorted = all;
    };
    yield* between(reading, 1, sortUpTo(Infinity, all.indexes, onPlaced));
  }
}

/** With no rowid to seek by, the stretch of rows around the one last asked for is kept as a copy. */
function orderInWindows(rows: FilteredRelation): Order {
  let start = 0;
  let window: RowsSnapshot = copyRows(rows, WINDOW_BYTES, 1);
  const count = window.isWhole ? window.count : countRows();

  function countRows(): number {
    try {
      return Number(rows.database.value(`SELECT count(*) FROM ${rows.from} ${rows.where}`));
    } catch (error) {
      window.database.close();
      throw error;
    }
  }

  function moveTo(position: number): void {
    const offset = Math.max(0, position - Math.floor(window.count / 2));
    const next = copyRows(rows, WINDOW_BYTES, position - offset + 1, offset);
    window.database.close();
    [start, window] = [offset, next];
  }

  return {
    count,
    rows: window.isWhole ? { ...window, where: '' } : rows,
    locate(position) {
      if (position < start || position >= start + window.count) moveTo(position);
      return { relation: window, rowid: BigInt(position - start + 1) };
    },
    close: () => window.database.close(),
  };
}

function copyRows({ database, from, columns, where }: FilteredRelation, bytes: number, rows: number, offset = 0) {
  const sql = `SELECT ${columnList(columns)} FROM ${from} ${where} LIMIT -1 OFFSET ${offset}`;
  return withStatement(database, sql, (statement) => takeSnapshot(database, statement, columns, { bytes, rows }));
}
