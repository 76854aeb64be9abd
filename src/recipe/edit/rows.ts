import { formatStep, sharedLength, startsWith } from '../../path/format';
import { isPlural, WILDCARD } from '../../path/steps';
import type { Recipe, TableRule } from '../schema';
import { changeTable, withOptions } from './change';
import { alignTo, rootPath, rowsOf, rulePath, sameSteps, stepsOf, type Steps } from './steps';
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

/** Steps that came from the old rows give way to the new rows' steps, and so does `[*]`; a rule's own filter stays. */
function carry(steps: Steps, old: Steps, rows: Steps): Steps {
  const inherited = sharedLength(steps, old);
  return alignTo(rows, steps, (step, at) =>
    at < inherited ? isPlural(step) : formatStep(step) === formatStep(WILDCARD),
  );
}
