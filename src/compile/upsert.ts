import type { Upsert } from '../rows/plan';
import type { OutputColumn } from './columns';
import { selectOf } from './query';
import { cases, indent, when, type Helper, type Sql } from './sql';
import { autoTypeOf, isAuto } from './types';

/** An upsert's work table, which has a row for each record. All but `mode` and `cells` are names in it. */
export interface Changes {
  table: string;
  mode: Upsert;
  id: string;
  /** Increases through the input. */
  order: string;
  isDeleted?: string;
  /** Each with its `value` and `isSet` as the work table's columns. */
  cells: OutputColumn[];
  /** For each linked table: whether the record has its list, and the column for the record whose children stay. */
  lists: { has: string; winner: string }[];
  claim(role: string): string;
}

/** The rows that are left when the records have been applied one at a time. */
export function mergedRows(sql: Sql, { table, mode, id, order, isDeleted, cells, lists, claim }: Changes): string {
  const { first, last } = sql.dialect.functions;
  const isKey = (cell: OutputColumn) => mode.keys.includes(cell.name);
  const keys = cells
    .filter(isKey)
    .map(({ value }) => value)
    .join(', ');
  const [place, rowId] = [claim('place'), claim('id')];
  const steps: string[] = [];
  let from = table;
  function addStep(role: string, columns: string[], where = '') {
    const select = selectOf(['*', ...columns], from) + (where && `\nWHERE ${where}`);
    steps.push(`${(from = claim(role))} AS (\n${indent(select)}\n)`);
  }

  addStep('records', [`${order} AS ${place}`, `${id} AS ${rowId}`]);
  let where = '';
  const newest = mode.updates && cells.find(({ name }) => name === mode.newest);
  if (newest) {
    const { rank: value, kind } = rankOf(sql, newest);
    const [rank, highest, isAlike] = [claim('rank'), claim('newest_so_far'), claim('is_alike')];
    addStep('timed', [`${value} AS ${rank}`, ...(kind ? [`${kind} AS ${rank}_kind`] : [])]);
    const ofKey = (aggregate: string) => `${aggregate}(${rank}_kind) OVER (PARTITION BY ${keys})`;
    addStep('ranked', [
      `max(${rank}) OVER (PARTITION BY ${keys} ORDER BY ${place} ROWS UNBOUNDED PRECEDING) AS ${highest}`,
      ...(kind ? [`${ofKey('min')} IS NOT DISTINCT FROM ${ofKey('max')} AS ${isAlike}`] : []),
    ]);
    where = `${rank} IS NOT DISTINCT FROM ${highest}`;
    const mixes = `' mixes numbers, times and other text for one key. Give the column a type'`;
    if (kind) where = when(isAlike, where, sql.error(newest.conversion.label, mixes));
  }
  if (isDeleted) {
    const lastDelete = claim('last_delete');
    addStep('applied', [`max(${when(isDeleted, place)}) OVER (PARTITION BY ${keys}) AS ${lastDelete}`], where);
    where = `${lastDelete} IS NULL OR ${place} > ${lastDelete}`;
  }

  const firstOf = (value: string) => `${first}(${value}, ${place})`;
  const lastOf = (value: string, isSet?: string) =>
    `${last}(${value}, ${place})${isSet ? ` FILTER (WHERE ${isSet})` : ''}`;
  function merged({ value, isSet, conversion: { rule } }: OutputColumn): string {
    if (!mode.updates || rule.update === false) return firstOf(value);
    // The first row has the column's default if it is unset there.
    return isSet && rule.default != null
      ? when(`bool_or(${isSet})`, lastOf(value, isSet), firstOf(value))
      : lastOf(value, isSet);
  }
  const columns = [
    ...(lists.length > 0 ? [`${firstOf(rowId)} AS _id`] : []),
    ...cells.map((cell) => (isKey(cell) ? cell.value : `${merged(cell)} AS ${cell.value}`)),
    ...lists.map(({ has, winner }) => `${mode.updates ? lastOf(rowId, has) : firstOf(rowId)} AS ${winner}`),
  ];
  return `WITH ${steps.join(',\n')}\n${selectOf(columns, from)}${where && `\nWHERE ${where}`}\nGROUP BY ${keys}`;
}

const ISO_TIME = String.raw`^\d{4}-\d\d-\d\d([T ]\d\d:\d\d:\d\d(\.\d{1,6})?(Z|[+-]\d\d:\d\d)?)?\z`;

const NEWEST_KIND: Helper = {
  name: 'newest_kind',
  comment: 'Whether a text compares as a number, as a time, or as it stands.',
  parameters: { t: 'text', col: 'text' },
  returns: 'text',
  body: (sql, t, col) =>
    cases([
      [sql.matches(t, String.raw`^[+-]?\d{1,20}(\.\d{0,18})?\z`), `'number'`],
      [sql.matches(t, ISO_TIME), `'time'`],
      [
        sql.matches(t, String.raw`^(.{4}-..-..|\s*[+-]?\d*\.?\d+\s*\z|-?\d\.\d+[eE][+-]?\d+\z)`),
        sql.error(col, `' has a value that this script cannot rank. Give the column a type: '`, t),
      ],
      [`${t} IS NOT NULL`, `'text'`],
    ]),
};

/**
 * What the `newest` column is ordered by. In an `auto` column of text, a run compares two numbers as numbers and two
 * times as instants: see `isOlder`. That is no order among values of several kinds, so a key's must have one `kind`.
 */
function rankOf(
  sql: Sql,
  { value, conversion: { rule, sample, label } }: OutputColumn,
): { rank: string; kind?: string } {
  const type = autoTypeOf(sample);
  if (!isAuto(rule) || (type !== 'text' && type !== 'mixed')) return { rank: value };
  const kind = sql.call(NEWEST_KIND, value, label);
  const ending = when(`length(${value}) = 10`, `'T00:00:00Z'`, when(sql.matches(value, '.{19}[Z+-]'), `''`, `'Z'`));
  const parts = [
    when(`${kind} = 'number'`, `CAST(${value} AS DECIMAL(38, 18))`, '0'),
    sql.cast(when(`${kind} = 'time'`, `${value} || ${ending}`, `'1970-01-01T00:00:00Z'`), 'instant'),
    when(`${kind} = 'text'`, value, `''`),
  ];
  return { rank: when(`${value} IS NOT NULL`, sql.dialect.tuple(parts)), kind };
}
