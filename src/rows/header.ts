import { startsWith } from '../path/format';
import { childStep, mapQueries, type Expression, type Selector, type Step } from '../path/steps';
import type { Plan, TablePlan } from './plan';

type Steps = readonly Step[];

/** An index that no array has, for a name that the header lacks. */
const NOWHERE = 2 ** 30;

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
