import { sharedLength, startsWith } from '../path/format';
import {
  childStep,
  isPlural,
  keyOfStep,
  mapQueries,
  WILDCARD,
  type Expression,
  type Selector,
  type Step,
} from '../path/steps';
import { fullSteps, pathsOf, rowsSteps } from '../recipe/rows-path';
import type { TableRule } from '../recipe/schema';
import type { Plan, TablePlan } from './plan';

type Steps = readonly Step[];

/** The test with which a recipe that reads JSON Lines by position turns their header away. */
const NOT_HEADER = /^@\[0\] != '[^']*'( \|\| @\[\d\] != '[^']*')*$/;

/** An index that no array has, for a name that the header lacks. */
const NOWHERE = 2 ** 30;

/** Where a table that has no `header` passes over one, and so reads its columns by position. */
export function impliedHeader(table: TableRule): TablePlan['header'] {
  if (table.header !== undefined || !pathsOf(table).some((path) => /\[\d+\]$/.test(path))) return undefined;
  if (NOT_HEADER.test(table.where ?? '')) return 'first';
  return table.rows?.endsWith('[1:]') ? [...rowsSteps(table).slice(0, -1), childStep(0), WILDCARD] : undefined;
}

/** The columns that read one position of a record, as `@[2]` does, or `@.column_3` in a CSV with no header. */
export function positionalColumns(
  table: TableRule,
  isBareCsv = false,
): { name: string; index: number; key: string | number }[] {
  const rows = rowsSteps(table);
  return (table.columns ?? []).flatMap(({ name, path }) => {
    const steps = path === undefined ? [] : fullSteps(path, rows);
    const key = steps.length === rows.length + 1 && startsWith(steps, rows) ? keyOfStep(steps[rows.length]) : undefined;
    if (typeof key !== 'string') return key === undefined ? [] : { name, index: key, key };
    return isBareCsv && /^column_\d+$/.test(key) ? { name, index: Number(key.slice('column_'.length)) - 1, key } : [];
  });
}

/** The path of a header's names, and of the node that holds both them and their records. */
export function headerPaths(header: Steps | 'first', rows: Steps): { names: Steps; holder: Steps } {
  const names = header === 'first' ? [...rows, WILDCARD] : header;
  const shared = names.slice(0, sharedLength(names.slice(0, -1), rows));
  return { names, holder: shared.slice(0, shared.findLastIndex(isPlural) + 1) };
}

/** Whether the header is a row in the same list as the records, and not a list of names beside it. */
function hasHeaderRow({ header = [], rows }: TablePlan, width: number): boolean {
  if (header === 'first') return width > 0;
  // In a table of one column, the name could be a value too.
  return width > 1 && header.length === rows.length + 1 && startsWith(header, rows.slice(0, -1));
}

/**
 * The plan for an input in which the table at `index` has this header: each path that goes from one of its records by
 * a name goes by that name's position, so `@.mm` is `@[1]` under `["day", "mm"]`. Linked tables' paths do too.
 */
export function byPosition(plan: Plan, index: number, names: string[]): Plan {
  const owner = plan.tables[index];
  const depth = owner.rows.length;
  const positions = new Map(keysFor(names).map((key, position) => [key, position]));
  if (names.includes('')) positions.set('', names.indexOf(''));
  const toIndex = (selector: Selector): Selector =>
    selector.kind === 'name' ? { kind: 'index', index: positions.get(selector.name) ?? NOWHERE } : selector;
  const resolveAt = (steps: Steps, at: number): Steps => {
    const step = steps.at(at);
    if (!step || step.descends || !step.selectors.some(({ kind }) => kind === 'name')) return steps;
    return steps.with(at, { descends: false, selectors: step.selectors.map(toIndex), standsFor: step });
  };
  const resolve = (steps: Steps) => (startsWith(steps, owner.rows) ? resolveAt(steps, depth) : steps);
  const isUnder = ({ parent }: TablePlan): boolean =>
    parent !== undefined && (parent === index || isUnder(plan.tables[parent]));

  function resolveTable(table: TablePlan): TablePlan {
    const resolveTest = (test?: Expression) =>
      test && table.rows.length === depth
        ? mapQueries(test, (path) =>
            path.root === '@' || depth === 0 ? { ...path, steps: resolveAt(path.steps, 0) } : path,
          )
        : test;
    const resolveGather = (steps: Steps, gather: Steps) => resolve([...steps, ...gather]).slice(steps.length);
    const { mode } = table;
    return {
      ...table,
      rows: resolve(table.rows),
      loops: table.loops.map(resolve),
      where: resolveTest(table.where),
      headerRow: table === owner && hasHeaderRow(owner, names.length) ? names : table.headerRow,
      mode: mode.kind === 'upsert' ? { ...mode, delete: resolveTest(mode.delete) } : mode,
      columns: table.columns.map(({ steps, gather, ...rule }) =>
        steps ? { ...rule, steps: resolve(steps), gather: gather && resolveGather(steps, gather) } : rule,
      ),
      dynamic: table.dynamic.map((rule) => ({ ...rule, steps: resolve(rule.steps) })),
    };
  }

  // These hold for all tables, and another may have objects where this one has arrays.
  const withResolved = (paths: Steps[]) => paths.flatMap((steps) => [...new Set([steps, resolve(steps)])]);
  return {
    ...plan,
    tables: plan.tables.map((table) => (table === owner || isUnder(table) ? resolveTable(table) : table)),
    embedded: withResolved(plan.embedded),
    lists: withResolved(plan.lists),
  };
}

/** A column without a name is `column_3`, and the second of one name is `name_2`. */
export function keysFor(titles: string[]): string[] {
  const taken = new Set(titles);
  const lastNumbers = new Map<string, number>();
  return titles.map((title, index) => {
    const wanted = title || `column_${index + 1}`;
    let number = lastNumbers.get(wanted) ?? 1;
    let key = wanted;
    if (!title || lastNumbers.has(title)) while (taken.has(key)) key = `${wanted}_${++number}`;
    if (title) lastNumbers.set(title, number);
    taken.add(key);
    return key;
  });
}

/**
 * Whether a row is the header once more, as where exports were joined end to end, or a header with other columns or
 * another order, under which the rows that follow would land in the wrong columns.
 */
export function likenessTo(titles: string[], cells: string[]): 'same' | 'other' | undefined {
  const [names, found] = [titles, cells].map((row) => row.map((cell) => cell.trim()));
  if (found.length === names.length && found.every((cell, at) => cell === names[at])) return 'same';
  const [named, filled] = [names.filter(Boolean), found.filter(Boolean)];
  const known = new Set(named);
  const shared = new Set(filled.filter((cell) => known.has(cell)));
  const isAlike = shared.size > 1 && 2 * shared.size > Math.min(known.size, filled.length);
  return isAlike && shared.has(named[0]) ? 'other' : undefined;
}
