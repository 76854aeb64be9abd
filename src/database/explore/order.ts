import { fail } from '../../problem/problem';
import { eachRow, withStatement } from '../with-statement';
import type { Relation } from './relation';
import { takeSnapshot, type Snapshot } from './snapshot';

export interface Sort {
  column: number;
  descending: boolean;
}

/** Rows by position. OFFSET takes time in proportion to its size, so a position is turned into a rowid. */
export interface Order {
  count: number;
  locate(position: number): { relation: Relation; rowid: bigint };
  close(): void;
}

const WINDOW_BYTES = 8e6;
const SORT_MEGABYTES = 1500;

export function orderRows(relation: Relation, where: string, sort?: Sort): Order {
  if (relation.rowid) return orderByRowid(relation, where, sort);
  if (!sort) return orderInWindows(relation, where);
  const copy = copyRows(relation, where, SORT_MEGABYTES * 1e6, 1);
  try {
    if (!copy.isWhole) fail('tooLargeToSort', { megabytes: SORT_MEGABYTES });
    return { ...orderByRowid(copy, '', sort), close: () => copy.database.close() };
  } catch (error) {
    copy.database.close();
    throw error;
  }
}

export function orderClause({ columns, rowid }: Relation, sort?: Sort): string {
  const terms = [sort && `${columns[sort.column]}${sort.descending ? ' DESC' : ''}`, rowid].filter(Boolean);
  return terms.length > 0 ? `ORDER BY ${terms.join(', ')}` : '';
}

function orderByRowid(relation: Relation, where: string, sort?: Sort): Order {
  const { database, from, rowid } = relation;
  const close = () => {};
  if (!where && !sort) {
    // Apart, each of these is a seek or a count of pages; together they would be a scan.
    const [first, last, count] = [`min(${rowid})`, `max(${rowid})`, 'count(*)'].map((measure) =>
      BigInt((database.value(`SELECT ${measure} FROM ${from}`) as number | bigint | null) ?? 0),
    );
    if (last - first + 1n === count) {
      return { count: Number(count), locate: (position) => ({ relation, rowid: first + BigInt(position) }), close };
    }
  }
  let rowids = new BigInt64Array(1024);
  let count = 0;
  eachRow(database, `SELECT ${rowid} FROM ${from} ${where} ${orderClause(relation, sort)}`, (row) => {
    if (count === rowids.length) {
      const full = rowids;
      rowids = new BigInt64Array(count * 2);
      rowids.set(full);
    }
    rowids[count++] = BigInt(row.value(0) as number | bigint);
  });
  return { count, locate: (position) => ({ relation, rowid: rowids[position] }), close };
}

/** With no rowid to seek by, the stretch of rows around the one last asked for is kept as a copy. */
function orderInWindows(relation: Relation, where: string): Order {
  let start = 0;
  let window: Snapshot = copyRows(relation, where, WINDOW_BYTES, 1);
  const count = window.isWhole ? window.count : countRows();

  function countRows(): number {
    try {
      return Number(relation.database.value(`SELECT count(*) FROM ${relation.from} ${where}`));
    } catch (error) {
      window.database.close();
      throw error;
    }
  }

  function moveTo(position: number): void {
    const offset = Math.max(0, position - Math.floor(window.count / 2));
    const next = copyRows(relation, `${where} LIMIT -1 OFFSET ${offset}`, WINDOW_BYTES, position - offset + 1);
    window.database.close();
    [start, window] = [offset, next];
  }

  return {
    count,
    locate(position) {
      if (position < start || position >= start + window.count) moveTo(position);
      return { relation: window, rowid: BigInt(position - start + 1) };
    },
    close: () => window.database.close(),
  };
}

function copyRows(
  { database, from, columns, names }: Relation,
  clauses: string,
  bytes: number,
  rows: number,
): Snapshot {
  return withStatement(database, `SELECT ${columns.join()} FROM ${from} ${clauses}`, (statement) =>
    takeSnapshot(database, statement, names, { bytes, rows }),
  );
}
