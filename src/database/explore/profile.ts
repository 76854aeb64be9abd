import { FLOAT, INTEGER, NULL } from '../statement';
import { eachRow } from '../with-statement';
import { cellOf, type Cell } from './cells';
import type { Narrowed } from './relation';

export interface ColumnProfile {
  rows: number;
  nulls: number;
  /** Not counting NULL. */
  distinct: number;
  /** The most frequent values, most frequent first. */
  top: { cell: Cell; count: number }[];
  /** Of the finite numbers in the column, if it has any. */
  numbers?: { min: number | bigint; max: number | bigint; mean: number };
  /** Counts in equal steps from `min` to `max`. Present if most values are numbers, and `top` cannot show them all. */
  histogram?: number[];
}

const TOP_VALUES = 8;
const BINS = 20;
const SMALL = { rows: 50_000, cells: 2_000_000 };

/** Exact, over all the rows. */
export function profileColumn({ database, from, columns, where }: Narrowed, column: number): ColumnProfile {
  const values = `(SELECT ${columns[column]} AS value FROM ${from} ${where})`;
  const [[min, max, mean]] = database.run(
    `SELECT min(value), max(value), avg(value) FROM ${values} WHERE ${isFiniteNumber('value')}`,
  ).rows as (number | bigint | null)[][];
  const profile: ColumnProfile = { rows: 0, nulls: 0, distinct: 0, top: [] };
  const histogram = new Array<number>(BINS).fill(0);
  const [low, span] = [Number(min), Number(max) - Number(min)];
  const { top } = profile;

  eachRow(database, `SELECT value, count(*) FROM ${values} GROUP BY value COLLATE BINARY`, (group) => {
    const [type, count] = [group.type(0), group.number(1)];
    profile.rows += count;
    if (type === NULL) return void (profile.nulls = count);
    profile.distinct++;
    if (type === INTEGER || type === FLOAT) {
      const share = (group.number(0) - low) / span;
      if (Number.isFinite(share)) histogram[Math.min(BINS - 1, Math.floor(share * BINS))] += count;
    }
    if (top.length < TOP_VALUES || count > top[TOP_VALUES - 1].count) {
      top.push({ cell: cellOf(group, 0), count });
      top.sort((one, other) => other.count - one.count).splice(TOP_VALUES);
    }
  });

  if (min !== null && max !== null) profile.numbers = { min, max, mean: Number(mean) };
  const binned = histogram.reduce((sum, count) => sum + count);
  if (profile.distinct > TOP_VALUES && binned * 2 > profile.rows - profile.nulls) profile.histogram = histogram;
  return profile;
}

export function isSmall({ database, from, columns, rowid }: Narrowed): boolean {
  const mostRows = Math.min(SMALL.rows, Math.floor(SMALL.cells / columns.length));
  return rowid !== undefined && !database.value(`SELECT 1 FROM ${from} LIMIT 1 OFFSET ${mostRows}`);
}

export function isFiniteNumber(column: string): string {
  return `(typeof(${column}) IN ('integer', 'real') AND ${column} > -9e999 AND ${column} < 9e999)`;
}
