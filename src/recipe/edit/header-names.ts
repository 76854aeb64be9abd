/** The rules that read a table of the input, such as a CSV, by the names in its header. */
import { formatPath, formatTest, startsWith } from '../../path/format';
import { parsePath, parseTest } from '../../path/parse';
import {
  childStep,
  keyOfStep,
  mapQueries,
  namesOfStep,
  queriesOf,
  type Expression,
  type Path,
  type Step,
} from '../../path/steps';
import type { Fix } from '../../problem/problem';
import { fullSteps, rowsSteps } from '../rows-path';
import type { Recipe, TableRule } from '../schema';

type Steps = readonly Step[];

/** The names by which a table's path leaves the records at `records`. Several are a union, of which one is enough. */
export function namesIn(path: string | Path, table: TableRule, records: Steps): string[] {
  const steps = fullSteps(typeof path === 'string' ? path : formatPath(path), rowsSteps(table));
  const step = startsWith(steps, records) ? steps.at(records.length) : undefined;
  const names = step ? namesOfStep(step) : [];
  return !step?.descends && names.length === step?.selectors.length ? names : [];
}

/** The paths whose values a table's `where` and `delete` compare. A bare path asks if a value is there, and is not one. */
export function comparedPaths({ where, write }: TableRule): Path[] {
  const compared = (test: Expression): Path[] =>
    test.kind === 'and' || test.kind === 'or' || test.kind === 'not'
      ? test.operands.flatMap(compared)
      : test.kind === 'query'
        ? []
        : queriesOf(test);
  return [where, write?.delete].flatMap((test) => (test === undefined ? [] : compared(parseTest(test))));
}

/** From the document, the paths by which a table does anything but fill a fixed column. */
export function steeringPaths(table: TableRule): Steps[] {
  const rows = rowsSteps(table);
  const dynamic = (table.dynamic ?? []).flatMap(({ path, key = '@', value = '@' }) =>
    [key, value].map((part) => fullSteps(part, fullSteps(path, rows))),
  );
  const tested = [table.where, table.write?.delete].flatMap((test) => (test ? queriesOf(parseTest(test)) : []));
  return [...dynamic, ...[table.recurse ?? '@', ...tested.map(formatPath)].map((path) => fullSteps(path, rows))];
}

/** The changes that give each path of these tables, and of `embedded` and `lists`, the steps that `change` returns. */
export function changePaths(recipe: Recipe, tables: TableRule[], change: (steps: Steps) => Steps): Fix['changes'] {
  const changes: Fix['changes'] = [];
  const changed = ({ root, steps }: Path, rows: Steps): Path =>
    root === '$' ? { root, steps: change(steps) } : { root, steps: change([...rows, ...steps]).slice(rows.length) };
  const note = (at: (string | number)[], before: string, value: string) => {
    if (value !== before) changes.push({ at, value });
  };
  const notePath = (at: (string | number)[], path: string | undefined, rows: Steps = []) =>
    path && note(at, formatPath(parsePath(path)), formatPath(changed(parsePath(path), rows)));
  const noteTest = (at: (string | number)[], test: string | undefined, rows: Steps) =>
    test &&
    note(at, formatTest(parseTest(test)), formatTest(mapQueries(parseTest(test), (path) => changed(path, rows))));

  for (const table of tables) {
    const at = ['tables', recipe.tables.indexOf(table)];
    const rows = rowsSteps(table);
    notePath([...at, 'rows'], table.rows);
    notePath([...at, 'recurse'], table.recurse, rows);
    table.dynamic?.forEach((rule, index) => {
      for (const part of ['key', 'value'] as const)
        notePath([...at, 'dynamic', index, part], rule[part], fullSteps(rule.path, rows));
    });
    noteTest([...at, 'where'], table.where, rows);
    noteTest([...at, 'write', 'delete'], table.write?.delete, rows);
    for (const list of ['columns', 'dynamic'] as const)
      table[list]?.forEach(({ path }, index) => notePath([...at, list, index, 'path'], path, rows));
  }
  for (const list of ['embedded', 'lists'] as const)
    recipe[list]?.forEach((path, index) => notePath([list, index], path));
  return changes;
}

/** The path, leaving the records at `records` by `to` if it left them by `from`. */
export function withKey(steps: Steps, records: Steps, from: string | number, to: string | number): Steps {
  const step = startsWith(steps, records) ? steps.at(records.length) : undefined;
  return step && keyOfStep(step) === from ? steps.with(records.length, childStep(to)) : steps;
}

/** A name without its case and punctuation. */
export const bareName = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
