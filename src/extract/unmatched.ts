/** Why no table takes a record, and the ways to go on that lose nothing else. */
import type { Tape } from '../json/tape';
import { formatPath, formatTest, startsWith } from '../path/format';
import { compileTest } from '../path/select';
import { childStep, keyOfStep, mapQueries, type Expression, type Step } from '../path/steps';
import { problem, type Fix, type Problem } from '../problem/problem';
import { columnNames, nameFrom } from '../recipe/edit/names';
import type { Plan, TablePlan } from '../rows/plan';

type Steps = readonly Step[];

/** A condition such as `!@.name[1]`, which a flat layout has for a list whose first element its columns read. */
interface Guard {
  test: Expression;
  list: Steps;
}

/** Gives the reason for a record of `table` that every `where` has turned away. */
export function unmatchedReason(tape: Tape, plan: Plan, table: TablePlan): (record: number, root: number) => Problem {
  let explain: ReturnType<typeof unmatchedReason> | undefined;

  function prepare() {
    const sharing = plan.tables.filter(({ rows }) => rows.length === table.rows.length && startsWith(rows, table.rows));
    const outgrown = sharing.flatMap((other) => {
      const { guards, filters } = conditionsOf(other);
      return guards.map((guard) => {
        const path = written(guard.list);
        const fix = { label: problem('keepListAsText', { path }), changes: withoutGuards(other, [guard]) };
        const operands = [...filters, { kind: 'not' as const, operands: [guard.test] }];
        return {
          applies: compileTest(tape, { kind: 'and', operands }),
          reason: { ...problem('listOutgrown', { path, table: other.name }), fix },
        };
      });
    });
    const otherwise = withIgnoreFix(problem('recordUnmatched'), plan);
    return (record: number, root: number) => outgrown.find(({ applies }) => applies(record, root))?.reason ?? otherwise;
  }

  return (record, root) => (explain ??= prepare())(record, root);
}

/** Adds the fix that passes over what no table takes. Guards would then drop records in silence, so they go too. */
export function withIgnoreFix(unmatched: Problem, { tables }: Plan): Problem {
  const changes = tables.flatMap((table) => withoutGuards(table, conditionsOf(table).guards));
  return { ...unmatched, fix: { label: problem('ignoreUnmatched'), changes: [{ at: ['unmatched'] }, ...changes] } };
}

function conditionsOf({ where, rows, columns }: TablePlan): { guards: Guard[]; filters: Expression[] } {
  const split = (test: Expression): Expression[] => (test.kind === 'and' ? test.operands.flatMap(split) : [test]);
  const all = where ? split(where) : [];
  const guards = all.flatMap((test) => {
    const [absent] = test.kind === 'not' ? test.operands : [];
    const steps = absent?.kind === 'query' && absent.path.root === '@' ? absent.path.steps : [];
    if (steps.length < 2 || keyOfStep(steps[steps.length - 1]) !== 1) return [];
    const list = steps.slice(0, -1);
    const first = [...rows, ...list, childStep(0)];
    return columns.some((column) => startsWith(column.steps ?? [], first)) ? { test, list } : [];
  });
  return { guards, filters: all.filter((test) => !guards.some((guard) => guard.test === test)) };
}

/** The changes that give each of these lists a column of JSON text. The columns of its first element stay. */
function withoutGuards(table: TablePlan, dropped: Guard[]): Fix['changes'] {
  if (dropped.length === 0) return [];
  const at = ['tables', table.recipeIndex];
  const { guards, filters } = conditionsOf(table);
  const kept = guards.filter(({ list }) => !dropped.some((guard) => startsWith(list, guard.list)));
  const names = columnNames(table.columns.map(({ name }) => name));
  const added = dropped.map(({ list }, index) => {
    const keys = asWritten(list).flatMap((step) =>
      typeof keyOfStep(step) === 'string' ? String(keyOfStep(step)) : [],
    );
    const name = names.claim(nameFrom(keys), nameFrom([...keys, 'all']));
    return { at: [...at, 'columns', table.columns.length + index], value: { name, path: written(list) } };
  });
  const tests = [
    ...filters.map((test) => formatTest(mapQueries(test, (path) => ({ ...path, steps: asWritten(path.steps) })))),
    ...kept.map(({ list }) => `!${written([...list, childStep(1)])}`),
  ];
  return [{ at: [...at, 'where'], value: tests.join(' && ') || undefined }, ...added];
}

const asWritten = (steps: Steps) => steps.map((step) => step.standsFor ?? step);
const written = (steps: Steps) => formatPath({ root: '@', steps: asWritten(steps) });
