import { eachRow } from '../with-statement';
import { cellOf, type Cell } from './cells';
import { isFiniteNumber } from './profile';
import type { Narrowed } from './relation';

export const CHART_KINDS = ['bar', 'line', 'scatter'] as const;
export const MEASURES = ['sum', 'average', 'minimum', 'maximum'] as const;

export interface Chart {
  kind: (typeof CHART_KINDS)[number];
  x: number;
  /** Without one, rows are counted. */
  y?: number;
  /** How a bar or a line joins the rows that share an x. */
  measure: (typeof MEASURES)[number];
}

export interface ChartData {
  marks: { x: Cell; y: number }[];
  /** The marks that there would be with no bound. */
  total: number;
}

const MOST_MARKS = { bar: 50, line: 2000, scatter: 2000 };
const AGGREGATES = { sum: 'total', average: 'avg', minimum: 'min', maximum: 'max' };

/** Past its bound, a bar chart keeps the largest bars, and the others keep evenly spaced points. */
export function chartData(relation: Narrowed, chart: Chart): ChartData {
  const most = MOST_MARKS[chart.kind];
  let marks: ChartData['marks'] = [];
  let [total, stride] = [0, 1];
  eachRow(relation.database, marksQuery(relation, chart), (row) => {
    if (total++ % stride !== 0 || (chart.kind === 'bar' && marks.length === most)) return;
    marks.push({ x: cellOf(row, 0), y: row.number(1) });
    if (marks.length > most) [marks, stride] = [marks.filter((_, index) => index % 2 === 0), stride * 2];
  });
  return { marks, total };
}

function marksQuery({ from, columns, where, rowid }: Narrowed, { kind, x, y, measure }: Chart): string {
  const value = y === undefined ? 1 : columns[y];
  const pairs = `(SELECT ${columns[x]} AS x, ${value} AS y, ${rowid ?? 0} AS place FROM ${from} ${where})`;
  const usable = `FROM ${pairs} WHERE ${isFiniteNumber('y')} ${kind === 'bar' ? '' : 'AND x IS NOT NULL'}`;
  if (kind === 'scatter' && y !== undefined) return `SELECT x, y ${usable}`;
  const height = y === undefined ? 'count(*)' : `${AGGREGATES[measure]}(y)`;
  // Words such as the names of months keep the order of their rows; numbers and dates have one of their own.
  const along = `iif(typeof(x) = 'text' AND x NOT GLOB '[0-9][0-9][0-9][0-9]-*', min(place), NULL)`;
  return `SELECT x, ${height} ${usable} GROUP BY x ORDER BY ${kind === 'bar' ? `abs(1.0 * ${height}) DESC` : along}, x`;
}
