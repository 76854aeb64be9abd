// A run reads each file's `header` and finds its columns there. A script reads by the positions that the sample's header
// gave, and fails on a record whose header is another.
import { headerIn } from '../extract/extract';
import { NeedsWholeDocuments } from '../extract/stream/duplicates';
import { Reading, type ReadingOptions } from '../extract/stream/reading';
import type { Input } from '../json/input';
import { sharedLength } from '../path/format';
import { isPlural, keyOfStep, mapQueries } from '../path/steps';
import { byPosition } from '../rows/header';
import type { Plan, TablePlan } from '../rows/plan';
import type { Steps } from './paths';
import type { Query } from './query';
import { when, type Option, type Sql } from './sql';

/** The plan with positions in place of a header's names, and by table those names, as the sample has them. */
export async function resolveHeaders(
  sql: Sql,
  given: Plan,
  inputs: () => AsyncIterable<Input>,
  options: ReadingOptions,
): Promise<{ plan: Plan; headers: string[][] }> {
  const headers: string[][] = [];
  let plan = given;
  for (const [index, table] of given.tables.entries()) {
    if (!table.header) continue;
    const at = ['tables', table.recipeIndex, 'header'];
    if (table.header === 'first') sql.refuse(at, 'headerLine');
    const [names = [], other] = await headersIn(given, index, inputs, options);
    if (other) sql.refuse(at, 'headersDiffer');
    plan = byPosition(plan, index, (headers[index] = names));
    const lacking = namesNeededBy(plan.tables[index]).find((name) => !names.includes(name));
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
  try {
    for await (const input of inputs()) {
      const names =
        reading.tablesFor(input.name).includes(table) && (await headerIn(reading, input, plan.tables[table]));
      if (names) found.set(JSON.stringify(names), names);
    }
  } catch (error) {
    if (error instanceof NeedsWholeDocuments) return headersIn(plan, table, inputs, { ...options, whole: true });
    throw error;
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

/** The path of the node that holds both a header and its records. */
export function holderOf(header: Steps, rows: Steps): Steps {
  const shared = header.slice(0, sharedLength(header.slice(0, -1), rows));
  return shared.slice(0, shared.findLastIndex(isPlural) + 1);
}

/**
 * Compares a table's header with the sample's. Call this before the records are exploded, so that it is done once for
 * them all, and call the result after, so that a holder with no records needs no header.
 */
export function compareHeader(sql: Sql, query: Query, { name, rows, header }: TablePlan, names: string[], at: Option) {
  const { text, textOf } = sql.dialect;
  const holder = holderOf(header as Steps, rows);
  const walk = { ...query.walk({ at, isOrdered: true }), usage: undefined };
  const cells = query.gather(holder, (header as Steps).slice(holder.length), walk);
  const found = sql.map(cells, (cell) => `coalesce(${textOf(cell)}, '')`);
  const isSame = query.bind('header', 'is_same', `${found} = ${sql.texts(names)}`);
  const error = sql.error(
    text(`${name}: a header is not the sample's, ${JSON.stringify(names)}. Compile a script for each`),
  );
  return () => query.filter('headed', when(`${isSame} OR ${query.node(rows)} IS NULL`, 'true', error));
}
