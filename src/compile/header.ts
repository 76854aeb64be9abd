// A run reads each file's `header` and finds its columns there. A script reads by the positions that the sample's header
// gave, and fails on a record whose header is another. Like a run, it also checks a header that a table passes over.
import { headerIn } from '../extract/extract';
import { Reading, type ReadingOptions } from '../extract/stream/reading';
import type { Input } from '../json/input';
import { keyOfStep, mapQueries } from '../path/steps';
import { rowsSteps } from '../recipe/rows-path';
import type { Recipe } from '../recipe/schema';
import { byPosition, headerPaths, impliedHeader, keysFor, positionalColumns } from '../rows/header';
import type { Plan, TablePlan } from '../rows/plan';
import { ELEMENTS } from './nodes';
import type { Query } from './query';
import { cases, when, type Option, type Sql } from './sql';

/** Where a table's header is, and what a script asks of it: the sample's names, or that no column has moved. */
export type ExpectedHeader = ReturnType<typeof headerPaths> &
  ({ sampled: string[] } | { positional: ReturnType<typeof positionalColumns> });

/** The plan with positions in place of a header's names, and the header of each table that has one. */
export async function resolveHeaders(
  sql: Sql,
  recipe: Recipe,
  given: Plan,
  inputs: () => AsyncIterable<Input>,
  options: ReadingOptions,
): Promise<{ plan: Plan; headers: (ExpectedHeader | undefined)[] }> {
  const headers: ExpectedHeader[] = [];
  let plan = given;
  for (const [index, table] of given.tables.entries()) {
    const rule = recipe.tables[table.recipeIndex];
    const implied = impliedHeader(rule);
    if (implied) headers[index] = { ...headerPaths(implied, rowsSteps(rule)), positional: positionalColumns(rule) };
    if (!table.header) continue;
    const at = ['tables', table.recipeIndex, 'header'];
    if (table.header === 'first') sql.refuse(at, 'headerLine');
    const [names = [], other] = await headersIn(given, index, inputs, options);
    if (other) sql.refuse(at, 'headersDiffer');
    headers[index] = { ...headerPaths(table.header, table.rows), sampled: names };
    plan = byPosition(plan, index, names);
    const lacking = namesNeededBy(plan.tables[index]).find((name) => ![...names, ...keysFor(names)].includes(name));
    if (lacking !== undefined) sql.refuse(at, 'notInHeader', { text: lacking });
  }
  return { plan, headers };
}

/** The different headers that a table has in the inputs. */
async function headersIn(
  plan: Plan,
  table: number,
  inputs: () => AsyncIterable<Input>,
  options: ReadingOptions,
): Promise<string[][]> {
  const reading = new Reading(plan, options);
  const found = new Map<string, string[]>();
  for await (const input of inputs()) {
    const names = reading.tablesFor(input.name).includes(table) && (await headerIn(reading, input, plan.tables[table]));
    if (names) found.set(JSON.stringify(names), names);
  }

  return [...found.values()];
}

/** The names that a resolved table reads. A column that sets `missing` can do without its name. */
function namesNeededBy({ columns, where }: TablePlan): string[] {
  const paths = columns.flatMap(({ steps = [], gather = [], missing }) =>
    missing === undefined ? [...steps, ...gather] : [],
  );
  if (where) mapQueries(where, (path) => (paths.push(...path.steps), path));
  return paths.map(({ standsFor }) => standsFor && keyOfStep(standsFor)).filter((name) => typeof name === 'string');
}

/**
 * Checks a table's header. Call this before the records are exploded, so that it is done once for them all, and call
 * the result after, so that a holder with no records needs no header.
 */
export function checkHeader(sql: Sql, query: Query, { name, rows }: TablePlan, header: ExpectedHeader, at: Option) {
  const { text, textOf } = sql.dialect;
  const { holder, names } = header;
  const walk = { ...query.walk({ at, isOrdered: 'sampled' in header }), usage: undefined };
  const cells = query.gather(holder, names.slice(holder.length), walk);
  const found = query.bind(
    'header',
    'names',
    sql.map(cells, (cell) => `coalesce(${textOf(cell)}, '')`),
  );
  const faults: [test: string, message: string][] =
    'sampled' in header
      ? [
          [
            `${found} IS DISTINCT FROM ${sql.texts(header.sampled)}`,
            `${name}: a header is not the sample's, ${JSON.stringify(header.sampled)}. Compile a script for each`,
          ],
        ]
      : header.positional.map(({ name: column, index }) => [
          `array_contains(${found}, ${text(column)}) AND ${sql.element(found, index)} IS DISTINCT FROM ${text(column)}`,
          `${name}.${column} is read at @[${index}], but a header has that name elsewhere. To read by position all the same, set header to false`,
        ]);
  if (faults.length === 0) return undefined;
  const fault = query.bind('header', 'fault', cases(faults.map(([test, message]) => [test, text(message)])));
  return () =>
    query.filter('headed', when(`${fault} IS NULL OR ${query.node(rows)} IS NULL`, 'true', sql.error(fault)));
}

/** Drops a record that is the header once more, and fails at one that is another header: see `likenessTo`. */
export function skipHeaderRows(sql: Sql, query: Query, { name, rows }: TablePlan, header: string[]): void {
  const { text, textOf } = sql.dialect;
  const names = header.map((title) => title.trim());
  const known = [...new Set(names.filter(Boolean))];
  const elements = sql.call(ELEMENTS, query.node(rows));
  const cells = query.bind(
    'record',
    'cells',
    sql.map(elements, (cell) => `coalesce(trim(${textOf(cell)}), '')`),
  );
  const filled = sql.size(sql.filter(cells, (cell) => `${cell} <> ''`));
  const shared = sql.size(`array_intersect(${cells}, ${sql.texts(known)})`);
  const isAlike = `${shared} > 1 AND 2 * ${shared} > least(${known.length}, ${filled})`;
  const error = sql.error(text(`${name}: another header than ${JSON.stringify(header)} stands among the records`));
  const branches: [string, string][] = [
    [`NOT array_contains(${cells}, ${text(known[0] ?? '')})`, 'true'],
    [`${cells} = ${sql.texts(names)}`, 'false'],
    [isAlike, error],
  ];
  query.filter('records', cases(branches, 'true'));
}
