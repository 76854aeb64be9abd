import type { Statement } from '../statement';
import { eachRow } from '../query';
import type { FilteredRelation, Relation } from './relation';
import type { Work } from './steps';

/** A table's rowids. If they are dense, they have no gaps. */
export interface Extent {
  first: bigint;
  last: bigint;
  count: number;
  isDense: boolean;
}

const SLICE = { fewestRows: 256, mostRows: 65_536, milliseconds: 20 };

export function extentOf({ database, from, rowid }: Relation): Extent {
  // Apart, each of these is a seek or a count of pages; together they would be a scan.
  const [first, last, count] = [`min(${rowid})`, `max(${rowid})`, 'count(*)'].map((measure) =>
    BigInt((database.value(`SELECT ${measure} FROM ${from}`) as number | bigint | null) ?? 0),
  );
  return { first, last, count: Number(count), isDense: last - first + 1n === count };
}

/** Selects `terms` from the rows, in rowid order and a slice of the table at a step. Without a rowid it is one step. */
export function* scan(rows: FilteredRelation, terms: string[], visit: (row: Statement) => void, known?: Extent): Work {
  const { database, from, where, rowid } = rows;
  const select = `SELECT ${terms.join()} FROM ${from} ${where}`;
  if (!rowid) return eachRow(database, select, visit);

  const { first, last, count, isDense } = known ?? extentOf(rows);
  const rowidAfter = (start: bigint, skipped: number) => {
    if (isDense) return start + BigInt(skipped);
    const sql = `SELECT ${rowid} FROM ${from} WHERE ${rowid} >= ${start} ORDER BY 1 LIMIT 1 OFFSET ${skipped}`;
    return BigInt(database.value(sql) as number | bigint);
  };

  for (let start = first, passed = 0, size = SLICE.fewestRows; passed < count;) {
    const startedAt = performance.now();
    passed += size;
    const end = passed >= count ? last : rowidAfter(start, size - 1);
    const slice = `${where ? 'AND' : 'WHERE'} ${rowid} BETWEEN ${start} AND ${end}`;
    eachRow(database, `${select} ${slice} ORDER BY ${rowid}`, visit);
    start = end + 1n;
    const isQuick = performance.now() - startedAt < SLICE.milliseconds;
    size = isQuick ? Math.min(SLICE.mostRows, size * 2) : Math.max(SLICE.fewestRows, size / 2);
    if (passed < count) yield passed / count;
  }
}
