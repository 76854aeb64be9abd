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

/** The columns that read one position of a record, as `@[2]` does. */
export function positionalColumns(table: TableRule): { name: string; index: number }[] {
  const rows = rowsSteps(table);
  return (table.columns ?? []).flatMap(({ name, path }) => {
    const steps = path === undefined ? [] : fullSteps(path, rows);
    const index = steps.length === rows.length + 1 && startsWith(steps, rows) && keyOfStep(steps[rows.length]);
    return typeof index === 'number' ? { name, index } : [];
  });
}

/** The path of a header's names, and of the node that holds both them and their records. */
export function headerPaths(header: Steps | 'first', rows: Steps): { names: Steps; holder: Steps } {
  const names = header === 'first' ? [...rows, WILDCARD] : header;
  const shared = names.slice(0, sharedLength(names.slice(0, -1), rows));
  return { names, holder: shared.slice(0, shared.findLastIndex(isPlural) + 1) };
}

/**
 * The plan for an input in which the table at `index` has this header: each path that goes from one of its records by
 * a name goes by that name's position, so `@.mm` is `@[1]` under `["day", "mm"]`. Linked tables' paths do too.
 */
export function byPosition(plan: Plan, index: number, names: string[]): Plan {
  const owner = plan.tables[index];
  const depth = owner.rows.length;
  // As in a CSV, a name that stands twice means its first column.
  const positions = new Map(names.map((name, position) => [name, position] as const).reverse());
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
      isHeader: table === owner && owner.header === 'first' && names.length > 0 ? holdsJust(names) : table.isHeader,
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

/** A name may have been written as a number, such as a year. */
function holdsJust(names: string[]): Expression {
  const operands = names.map((name, index): Expression => {
    const cell: Expression = { kind: 'query', path: { root: '@', steps: [childStep(index)] } };
    const spellings = [name, ...(String(Number(name)) === name ? [Number(name)] : []), ...(name ? [] : [null])];
    const equals = (value: string | number | null): Expression => ({
      kind: 'compare',
      operator: '==',
      operands: [cell, { kind: 'literal', value }],
    });
    return { kind: 'or', operands: spellings.map(equals) };
  });
  return { kind: 'and', operands };
}
