import { formatStep, formatTest, sharedLength, startsWith } from '../../path/format';
import { parseTest } from '../../path/parse';
import { problem, type Problem } from '../../problem/problem';
import { expandingPaths, pathsOf } from '../rows-path';
import { isPlural, mapQueries, WILDCARD, type Path } from '../../path/steps';
import type { Recipe, TableRule } from '../schema';
import { changeTable, withOptions } from './change';
import {
  alignTo,
  innermostList,
  keysOf,
  multiplyingList,
  rootPath,
  rowsOf,
  rulePath,
  sameSteps,
  stepsOf,
  unlessInvalid,
  type Steps,
} from './steps';
import { childrenOf, isNamedAfterRows, nameAfterRows } from './tables';

/** Whether the sample holds anything at a place. */
type Exists = (steps: Steps) => boolean;

/** Changes a table's rows. Its rules go on reading the same nodes, and its children take up a changed filter. */
export function moveRows(recipe: Recipe, index: number, rows: Steps): Recipe {
  return rebase(recipe, index, rootPath(rows), () => true);
}

/** As `moveRows`; a table that was named after its rows is named after the new ones. */
export function moveAndRename(recipe: Recipe, index: number, rows: Steps): Recipe {
  const moved = moveRows(recipe, index, rows);
  return isNamedAfterRows(recipe.tables[index]) ? nameAfterRows(moved, index) : moved;
}

/**
 * As `moveRows`, for a typed path. A rule that read nothing keeps its `@` path, as when a slip in `rows` is put right.
 * With no sample to tell, rules are taken to read something if the rows only move inwards or outwards.
 */
export function typeRows(recipe: Recipe, index: number, path: string, exists?: Exists): Recipe {
  const [old = [], rows = []] = [rowsOf(recipe.tables[index]), stepsOf(path)];
  const carried = alignTo(rows, old, isPlural);
  const related = old.some(isPlural) && (startsWith(rows, carried) || startsWith(carried, rows));
  return rebase(recipe, index, path, exists ?? (() => related));
}

/** What one row of a table stands for, in words. */
export function describeRow(table: TableRule): Problem | undefined {
  const rows = rowsOf(table);
  if (!rows) return undefined;
  const records = labelOf(rows);
  const lists = expandedLists(table).map(labelOf);
  if (lists.length === 0)
    return problem(table.recurse ? 'rowIsNode' : rows.some(isPlural) ? 'rowIsRecord' : 'rowIsDocument', { records });
  if (lists.length === 1) return problem('rowIsElement', { records, list: lists[0] });
  return problem(table.combine === 'zip' ? 'rowIsPair' : 'rowIsCombination', { records, lists });
}

/**
 * Makes the elements of the table's one list its records, so that a record whose list is empty gives no row.
 * Undefined if the table has no such rows, or if that would change what its other options mean.
 */
export function leaveOutEmptyLists(recipe: Recipe, index: number): Recipe | undefined {
  const table = recipe.tables[index];
  const [rows = [], [list, ...others]] = [rowsOf(table), expandedLists(table)];
  if (!list || others.length > 0 || !startsWith(list, rows) || table.recurse || table.write?.delete) return undefined;
  // A count or a list of all would come to cover just one element.
  if (pathsOf(table).length > expandingPaths(table).length) return undefined;
  const { where } = table;
  if (where === undefined || !rows.some(isPlural)) return moveRows(recipe, index, list);

  // `where` would come to test the elements, so it moves into the path as a filter of the old records.
  const test = unlessInvalid(() => parseTest(where));
  if (!test || !sameSteps(rows.slice(-1), [WILDCARD])) return undefined;
  const filtered = list.with(rows.length - 1, { descends: false, selectors: [{ kind: 'filter', test }] });
  return moveRows(
    changeTable(recipe, index, (same) => withOptions(same, { where: undefined })),
    index,
    filtered,
  );
}

/** The innermost lists that multiply a table's rows. */
function expandedLists(table: TableRule): Steps[] {
  const rows = rowsOf(table) ?? [];
  const lists = expandingPaths(table)
    .map((path) => stepsOf(path, rows) ?? [])
    .filter((steps) => multiplyingList(steps, rows))
    .map(innermostList);
  const distinct = [...new Map(lists.map((list) => [rootPath(list), list])).values()];
  return distinct.filter((list) => !distinct.some((other) => other !== list && startsWith(other, list)));
}

function labelOf(steps: Steps): string {
  return keysOf(steps).findLast((key) => typeof key === 'string') ?? '';
}

/** The rule, which was written for the rows `old`, with its path written for `rows`. */
export function carryRule<Rule extends { path?: string }>(rule: Rule, old: Steps, rows: Steps): Rule {
  const steps = stepsOf(rule.path, old);
  return steps ? { ...rule, path: rulePath(carry(steps, old, rows), rows) } : rule;
}

function rebase(recipe: Recipe, index: number, path: string, exists: Exists): Recipe {
  const table = recipe.tables[index];
  const [old, rows] = [rowsOf(table), path.startsWith('$') ? stepsOf(path) : undefined];
  if (!old || !rows) return changeTable(recipe, index, (same) => ({ ...same, rows: path }));

  const follow = <Rule extends { path?: string }>(rule: Rule) =>
    rule.path?.startsWith('@') && !exists(stepsOf(rule.path, old) ?? old) ? rule : carryRule(rule, old, rows);
  const moved = changeTable(recipe, index, (same) =>
    withOptions<TableRule>(same, {
      rows: path,
      where: same.where && carryTest(same.where, old, rows),
      columns: same.columns?.map(follow),
      dynamic: same.dynamic?.map(follow),
    }),
  );
  return childrenOf(recipe, table).reduce((edited, child) => {
    const inner = rowsOf(edited.tables[child]);
    if (!inner || inner.length <= old.length || !startsWith(inner, old)) return edited;
    const wanted = exists(inner) ? carry(inner, old, rows) : [...rows, ...inner.slice(old.length)];
    return sameSteps(wanted, inner) ? edited : rebase(edited, child, rootPath(wanted), exists);
  }, moved);
}

/** A test goes on reading the same values if the old rows were one record: its paths can then start from `$`. */
function carryTest(test: string, old: Steps, rows: Steps): string {
  const carried = ({ root, steps }: Path): Path => ({ root: '$', steps: root === '@' ? [...old, ...steps] : steps });
  const parsed = unlessInvalid(() => parseTest(test));
  return parsed && !old.some(isPlural) && !sameSteps(old, rows) ? formatTest(mapQueries(parsed, carried)) : test;
}

/**
 * A path re-aligned to new rows. Its plural steps that came from the old rows, and any plain `[*]`, are replaced by the
 * new rows' steps. A filter that the path had of its own stays.
 */
function carry(steps: Steps, old: Steps, rows: Steps): Steps {
  const inherited = sharedLength(steps, old);
  return alignTo(rows, steps, (step, at) =>
    at < inherited ? isPlural(step) : formatStep(step) === formatStep(WILDCARD),
  );
}
