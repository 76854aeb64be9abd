import { eachRow } from '../query';
import { cellOf, type Cell } from './cells';
import { asDouble, isNumberSql, isTimeSql } from './compare';
import type { Sort } from './listing';
import { literal } from './spelling';
import { orderClause } from './order';
import { holdsOnly, type FilteredRelation, type RelationColumn } from './relation';

export const CHART_KINDS = ['bar', 'line', 'scatter'] as const;
export const MEASURES = ['sum', 'average', 'minimum', 'maximum'] as const;
/** From the shortest to the longest. Under `exact`, only rows of the very same time are joined. */
export const PERIODS = ['exact', 'minute', 'hour', 'day', 'month', 'year'] as const;

export type Period = (typeof PERIODS)[number];

/** Columns are given by index. */
export interface Chart {
  kind: (typeof CHART_KINDS)[number];
  x: number;
  /** Without one, rows are counted. */
  y?: number;
  /** How a bar or a line joins the rows that share an x. */
  measure: (typeof MEASURES)[number];
  /** A column for each of whose values there is a line or a colour. */
  series?: number;
  /** If x is a time: the rows of each such period are joined. Without one, it is chosen to suit the range. */
  period?: Period;
}

export interface ChartData {
  /** What each mark's `x` is. A time is in milliseconds since 1970, and one with no zone is taken as UTC. */
  axis: 'number' | 'time' | 'category';
  period?: Period;
  /** `series` is an index into the list below. */
  marks: { x: Cell; y: number; series: number }[];
  /** The values that have a series, most frequent first, and whether others were left out. */
  series: Cell[];
  hasMoreSeries: boolean;
  /** How many places along x are drawn, and how many there would be with no bound. */
  shown: number;
  total: number;
  /** Rows that cannot be drawn, as they have no place along x or no number for y. */
  undrawnRows: number;
}

const MOST_BARS = 50;
const MOST_POINTS = 2000;
const MOST_SERIES = 8;
const AGGREGATES = { sum: 'total', average: 'avg', minimum: 'min', maximum: 'max' };

const DAY = 86_400_000;
/** About how long each period is, and the format with which `strftime` gives its start. */
const PERIOD_TRAITS = {
  minute: { length: 60_000, start: '%Y-%m-%d %H:%M' },
  hour: { length: 3_600_000, start: '%Y-%m-%d %H:00' },
  day: { length: DAY, start: '%Y-%m-%d' },
  month: { length: 30.44 * DAY, start: '%Y-%m-01' },
  year: { length: 365.25 * DAY, start: '%Y-01-01' },
};

/** Numbers are taken for Unix times if their column is named like a time, and they all lie between 2001 and 2100. */
const TIME_NAME = /time|date|(^|[_\s])(at|ts|dt|created|updated|modified)$/i;
const UNIX_SECONDS = { from: 1e9, to: 4.1e9 };

/** Whether a number in a column of that name looks like a Unix time, in seconds or milliseconds. */
export function looksLikeUnixTime(name: string, number: number): boolean {
  const { from, to } = UNIX_SECONDS;
  return TIME_NAME.test(name) && [number, number / 1000].some((seconds) => seconds >= from && seconds <= to);
}

/** Past its bound, a bar chart keeps the largest bars, and any other keeps evenly spaced points. */
export function chartData(rows: FilteredRelation, chart: Chart, sort?: Sort): ChartData {
  const { axis, period, sql: x } = xAxis(rows, chart);
  const { values: series, hasMore: hasMoreSeries, sql: seriesIndex } = seriesOf(rows, chart.series);
  const y = chart.y === undefined ? '1' : asDouble(rows.columns[chart.y]);
  const isRanking = chart.kind === 'bar' && axis !== 'time';
  const isEachRow = chart.kind === 'scatter' && chart.y !== undefined;
  // Words such as the names of months keep the order in which their rows are listed.
  const isListed = axis === 'category' && !isRanking;
  const place = isListed ? `row_number() OVER (${orderClause(rows, sort)})` : '0';

  const points = `(SELECT ${x} AS x, ${y} AS y, ${seriesIndex} AS series, ${place} AS place FROM ${rows.from} ${rows.where})`;
  const isDrawable = isRanking ? 'y NOT NULL' : 'y NOT NULL AND x NOT NULL';
  const usable = `${points} WHERE ${isDrawable} AND series NOT NULL`;
  const undrawnRows = Number(
    rows.database.value(
      `SELECT count(*) FROM (SELECT ${x} AS x, ${y} AS y FROM ${rows.from} ${rows.where}) WHERE NOT (${isDrawable})`,
    ),
  );
  const height = chart.y === undefined ? 'count(*)' : `${AGGREGATES[chart.measure]}(y)`;
  const order = isRanking
    ? `total(abs(1.0 * ${height})) OVER (PARTITION BY x) DESC,`
    : isListed
      ? 'min(min(place)) OVER (PARTITION BY x),'
      : '';
  const sql = isEachRow
    ? `SELECT x, y, series, 1 FROM ${usable}`
    : `SELECT x, ${height}, series, series = min(series) OVER (PARTITION BY x) FROM ${usable}
       GROUP BY x, series ORDER BY ${order} x, series`;

  let places: ChartData['marks'][] = [];
  let [total, stride] = [0, 1];
  let current: ChartData['marks'] | undefined;
  eachRow(rows.database, sql, (row) => {
    const isNewPlace = row.number(3) === 1;
    if (isNewPlace) {
      if (places.length === MOST_POINTS && total % stride === 0) {
        [places, stride] = [places.filter((_, index) => index % 2 === 0), stride * 2];
      }
      current = total++ % stride === 0 && !(isRanking && places.length === MOST_BARS) ? [] : undefined;
      if (current) places.push(current);
    }
    current?.push({ x: cellOf(row, 0), y: row.number(1), series: row.number(2) });
  });

  const marks = places.flat();
  const fillsGaps = chart.y === undefined && chart.kind === 'line' && stride === 1;
  const drawn = fillsGaps && period && period !== 'exact' ? withZeros(marks, period, series.length || 1) : marks;
  return { axis, period, marks: drawn, series, hasMoreSeries, shown: places.length, total, undrawnRows };
}

/** What kind of axis the x column makes, and the SQL for a row's place on it. */
function xAxis(rows: FilteredRelation, chart: Chart): Pick<ChartData, 'axis' | 'period'> & { sql: string } {
  const column = rows.columns[chart.x];
  const time = timeArguments(rows, column);
  if (time) {
    const period =
      chart.kind === 'scatter' && chart.y !== undefined ? 'exact' : (chart.period ?? suitedPeriod(rows, time, chart));
    const start = period === 'exact' ? time : `strftime('${PERIOD_TRAITS[period].start}', ${time})`;
    return { axis: 'time', period, sql: milliseconds(start) };
  }
  const isMeasured = !column.hint.booleans && holdsOnly(rows, column, `${asDouble(column)} NOT NULL`);
  return isMeasured ? { axis: 'number', sql: asDouble(column) } : { axis: 'category', sql: column.sql };
}

/** If the column holds only times: the arguments with which SQLite's date functions read them. */
function timeArguments(rows: FilteredRelation, column: RelationColumn): string | undefined {
  const { sql, name } = column;
  if (holdsOnly(rows, column, isTimeSql(sql))) return sql;
  if (holdsOnly(rows, column, `${sql} GLOB '[0-9][0-9][0-9][0-9]-[01][0-9]'`)) return `${sql} || '-01'`;
  if (!TIME_NAME.test(name)) return undefined;
  const { from, to } = UNIX_SECONDS;
  const seconds = [`+${sql}`, `${sql} / 1000.0`].find((value) =>
    holdsOnly(rows, column, `(${isNumberSql(sql)} AND ${value} BETWEEN ${from} AND ${to})`),
  );
  return seconds && `${seconds}, 'unixepoch'`;
}

function milliseconds(time: string): string {
  return `round(unixepoch(${time}, 'subsec') * 1000)`;
}

/** The shortest period that gives no more points than can be told apart, and is no finer than the times themselves. */
function suitedPeriod({ database, from, where }: FilteredRelation, time: string, { kind, y }: Chart): Period {
  const [[span, count, hasClock, hasDays]] = database.run(
    `SELECT max(t) - min(t), count(t), max(t % ${DAY} <> 0), max(day <> '01')
     FROM (SELECT ${milliseconds(time)} AS t, strftime('%d', ${time}) AS day FROM ${from} ${where})`,
  ).rows as number[][];
  // A count says little unless most periods have several rows.
  const mostPoints = Math.min(kind === 'bar' ? 100 : 400, y === undefined ? Math.max(31, count / 3) : Infinity);
  const periods = (['minute', 'hour', 'day', 'month'] as const).slice(hasClock ? 0 : hasDays ? 2 : 3);
  if (hasClock && span < 2 * PERIOD_TRAITS.minute.length) return 'exact';
  return periods.find((period) => span / PERIOD_TRAITS[period].length <= mostPoints) ?? 'year';
}

/** The most frequent values of a column, and the SQL for the index of a row's value among them. */
function seriesOf({ database, from, where, columns }: FilteredRelation, column?: number) {
  if (column === undefined) return { values: [], hasMore: false, sql: '0' };
  const { sql } = columns[column];
  const values: Cell[] = [];
  const cases: string[] = [];
  const frequent = `SELECT ${sql} FROM ${from} ${where} GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT ${MOST_SERIES + 1}`;
  eachRow(database, frequent, (row) => {
    cases.push(`WHEN ${sql} IS ${literal(row.value(0))} THEN ${values.length}`);
    values.push(cellOf(row, 0));
  });
  return {
    values: values.slice(0, MOST_SERIES),
    hasMore: values.length > MOST_SERIES,
    sql: cases.length > 0 ? `CASE ${cases.slice(0, MOST_SERIES).join(' ')} END` : '0',
  };
}

/** Adds a count of 0 for each period that has no rows: a line straight across it would show rows that are not there. */
function withZeros(
  marks: ChartData['marks'],
  period: Exclude<Period, 'exact'>,
  seriesCount: number,
): ChartData['marks'] {
  const [first, last] = [Number(marks[0]?.x), Number(marks.at(-1)?.x)];
  const { length } = PERIOD_TRAITS[period];
  if (!((last - first) / length <= MOST_POINTS)) return marks;
  const counts = new Map(marks.map(({ x, y, series }) => [`${x} ${series}`, y]));
  const months = period === 'year' ? 12 : period === 'month' ? 1 : 0;
  const next = (time: number) =>
    months ? new Date(time).setUTCMonth(new Date(time).getUTCMonth() + months) : time + length;
  const filled: ChartData['marks'] = [];
  for (let x = first; x <= last; x = next(x)) {
    for (let series = 0; series < seriesCount; series++)
      filled.push({ x, y: counts.get(`${x} ${series}`) ?? 0, series });
  }
  return filled;
}
