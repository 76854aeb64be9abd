import { formatPath, sharedLength, startsWith } from '../path/format';
import { parsePath, parseTest } from '../path/parse';
import { isPlural, treeStep, type Expression, type Step } from '../path/steps';
import { ancestorsOf, linkColumns, parentOf, topOf } from '../recipe/links';
import { isSameName } from '../recipe/names';
import { fullSteps, isAggregate, rowsSteps } from '../recipe/rows-path';
import type { ColumnRule, DynamicRule, Recipe, TableRule, WriteRule } from '../recipe/schema';

type Steps = readonly Step[];

/** From this many columns on, most of a row is likely to be NULL. */
export const WIDE_TABLE_COLUMNS = 64;

/**
 * A valid recipe with its paths parsed, its defaults filled in and its names resolved. It is plain data, so it can go to
 * a worker. The extractor, the writer and the SQL compilers all work from it.
 */
export interface Plan {
  /** The tables that take rows from the input. Parents come before their children. */
  tables: TablePlan[];
  /** The tables that a SELECT makes at the end of a run, in the recipe's order. */
  queries: QueryPlan[];
  /** Paths of strings that hold JSON, shortest first. */
  embedded: Steps[];
  /** Paths at which a lone value stands for a list of one, shortest first. */
  lists: Steps[];
  unmatched: 'ignore' | 'dirty';
}

export interface QueryPlan {
  name: string;
  /** The table's index in the recipe, for a problem's fix. */
  recipeIndex: number;
  sql: string;
  force: boolean;
}

export interface TablePlan {
  name: string;
  /** The table's index in the recipe, for a problem's fix. */
  recipeIndex: number;
  /** Globs, the table's own and its ancestors'. It reads a file whose name matches them all. */
  files: string[];
  /** From the document to each record. With `recurse` they end in a tree step, which every path beneath has too. */
  rows: Steps;
  /** From a record to the records nested in it. */
  recurse?: Steps;
  where?: Expression;
  /**
   * For records that are arrays: the path to the names of their elements, or `first` if the first record holds them.
   * Paths go by those names, until `byPosition` has resolved them for one input.
   */
  header?: Steps | 'first';
  /** Set by `byPosition`: the cells of a header that stands among the records, and may come again. */
  headerRow?: string[];
  /**
   * The row expansion: each plural step that makes rows, as the path that ends in it. Those of `rows` come first, and
   * an earlier one varies more slowly. A loop is nested in those whose path begins its own; others are crossed or zipped.
   */
  loops: Steps[];
  zip: boolean;
  columns: ColumnPlan[];
  dynamic: DynamicPlan[];
  /** The parent's index in the plan. */
  parent?: number;
  /** The columns that the writer fills: those of `_id`, `_parent_id`, `_tree_parent` and `_depth` that the table has. */
  links: string[];
  /**
   * A missing value has no cell in a batch, and the writer stores NULL. This is for wide tables that are only inserted
   * into, whose rows would otherwise cost as much as their columns, however few are set.
   */
  omitsMissing: boolean;
  mode: WriteMode;
  force: boolean;
}

export interface ColumnPlan extends ColumnRule {
  /** From the document to the value; all its plural steps are among the table's loops. Absent if there is no path. */
  steps?: Steps;
  /** For `first`, `all` and `count`: the rest of the path, whose matches from the end of `steps` make one value. */
  gather?: Steps;
}

export interface DynamicPlan extends DynamicRule {
  /** From the document to the object, or to the list of pairs. */
  steps: Steps;
  /** With `key` and `value`: from the end of `steps` to each pair, and from a pair to its two parts. */
  pairs?: { gather: Steps; key: Steps; value: Steps };
}

/** A linked table has `replace` or `append` if the table at the top of its line does, and `sync` under an upsert. */
export type WriteMode = { kind: 'replace' } | { kind: 'append' } | Upsert | { kind: 'sync'; updates: boolean };

/** `keys` and `newest` are spelt as the columns are. */
export interface Upsert {
  kind: 'upsert';
  keys: string[];
  updates: boolean;
  newest?: string;
  delete?: Expression;
  storedKeys?: WriteRule['storedKeys'];
}

export function planOf(recipe: Recipe): Plan {
  const depthOf = (table: TableRule) => ancestorsOf(recipe, table).length;
  const ordered = recipe.tables
    .filter(({ query }) => query === undefined)
    .sort((one, other) => depthOf(one) - depthOf(other));
  const shortestFirst = (paths: string[] = []) => paths.map(stepsOf).sort((one, other) => one.length - other.length);
  return {
    tables: ordered.map((table) => tablePlan(recipe, table, ordered)),
    queries: recipe.tables.flatMap(({ name, query: sql, write }, recipeIndex) =>
      sql === undefined ? [] : [{ name, recipeIndex, sql, force: write?.force ?? false }],
    ),
    embedded: shortestFirst(recipe.embedded),
    lists: shortestFirst(recipe.lists),
    unmatched: recipe.unmatched ?? 'ignore',
  };
}

const stepsOf = (path: string) => parsePath(path).steps;

function tablePlan(recipe: Recipe, table: TableRule, ordered: TableRule[]): TablePlan {
  const line = [table, ...ancestorsOf(recipe, table)];
  const top = topOf(recipe, table);
  const parent = parentOf(recipe, table);
  const written = rowsSteps(table);
  const rows = throughTrees(written, line);
  const resolve = (path: string) => throughTrees(fullSteps(path, written), line);

  const columns = (table.columns ?? []).map((rule): ColumnPlan => {
    if (rule.path === undefined) return rule;
    const steps = resolve(rule.path);
    return { ...rule, ...(isAggregate(rule) ? splitAtGather(steps, rows) : { steps }) };
  });
  const dynamic = (table.dynamic ?? []).map((rule): DynamicPlan => {
    if (rule.key === undefined || rule.value === undefined) return { ...rule, steps: resolve(rule.path) };
    const { steps, gather } = splitAtGather(resolve(rule.path), rows);
    return { ...rule, steps, pairs: { gather, key: stepsOf(rule.key), value: stepsOf(rule.value) } };
  });
  const mode = modeOf(table, top);
  const mayBeUnset = dynamic.length > 0 || columns.some(({ missing }) => missing === 'unset');
  return {
    name: table.name,
    recipeIndex: recipe.tables.indexOf(table),
    files: line.flatMap(({ files }) => files ?? []),
    rows,
    recurse: table.recurse === undefined ? undefined : stepsOf(table.recurse),
    where: table.where === undefined ? undefined : parseTest(table.where),
    header: table.header ? (table.header === true ? 'first' : stepsOf(table.header)) : undefined,
    loops: loopsOf([rows, ...[...columns, ...dynamic].map(({ steps = [] }) => steps)]),
    zip: table.combine === 'zip',
    columns,
    dynamic,
    parent: parent && ordered.indexOf(parent),
    links: linkColumns(recipe, table),
    omitsMissing:
      columns.length >= WIDE_TABLE_COLUMNS && !mayBeUnset && (mode.kind === 'replace' || mode.kind === 'append'),
    mode,
    force: table.write?.force ?? top.write?.force ?? false,
  };
}

/** Adds a tree step wherever a path passes the records of a table that recurses. `line` goes from child to ancestor. */
function throughTrees(steps: Steps, line: TableRule[]): Steps {
  return line.reduce((through, table) => {
    if (table.recurse === undefined) return through;
    const rows = rowsSteps(table);
    return startsWith(steps, rows) ? through.toSpliced(rows.length, 0, treeStep(stepsOf(table.recurse))) : through;
  }, steps);
}

/** Splits a path before its first plural step that is not one of the steps of `rows`. */
function splitAtGather(steps: Steps, rows: Steps): { steps: Steps; gather: Steps } {
  let at = sharedLength(steps, rows);
  while (at < steps.length && !isPlural(steps[at])) at++;
  return { steps: steps.slice(0, at), gather: steps.slice(at) };
}

/** Each plural step of these paths once, as the path that ends in it. */
export function loopsOf(paths: Steps[]): Steps[] {
  const loops = paths.flatMap((steps) => steps.flatMap((step, at) => (isPlural(step) ? [steps.slice(0, at + 1)] : [])));
  return [...new Map(loops.map((steps) => [formatPath({ root: '$', steps }), steps])).values()];
}

function modeOf(table: TableRule, top: TableRule): WriteMode {
  const { mode: kind = 'replace', keys = [], updates = true, newest, delete: test, storedKeys } = top.write ?? {};
  if (kind !== 'upsert') return { kind };
  if (table !== top) return { kind: 'sync', updates };
  const asColumn = (key: string) => table.columns?.find(({ name }) => isSameName(name, key))?.name ?? key;
  return {
    kind,
    keys: [...new Set(keys.map(asColumn))],
    updates,
    storedKeys,
    newest: newest === undefined ? undefined : asColumn(newest),
    delete: test === undefined ? undefined : parseTest(test),
  };
}
