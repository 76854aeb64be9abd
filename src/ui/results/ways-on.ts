import type { Problem } from '../../problem/problem';
import { foldName } from '../../recipe/names';
import type { Recipe } from '../../recipe/schema';
import type { Action } from '../controls/action';
import { runs, type FinishedRun } from '../state/runs.svelte';
import { t } from '../strings';

type Change = (recipe: Recipe) => Recipe;

/** How to get past what stopped a run. Each holds for one run, and leaves the recipe as it is. */
export async function waysOn(run: FinishedRun): Promise<Action[]> {
  const { job, report } = run;
  if (report.status === 'done') return [];
  const way = report.error && wayPast(report.error);
  if (way) return [{ label: way.label, onclick: () => runAgain(run, way.change) }];
  return job.input.tab === 'rest' ? (await import('../rest/ways-on')).restWaysOn(run) : [];
}

function wayPast(error: Problem): { label: string; change: Change } | undefined {
  switch (error.code) {
    case 'tooManyDirty':
      return { label: t.shell.outcome.setAside, change: (recipe) => ({ ...recipe, maxDirty: null }) };
    case 'wouldEmptyTable':
      return { label: t.shell.outcome.force, change: (recipe) => forcing(recipe, error.details.table) };
    case 'notOurTable':
      return {
        label: t.shell.outcome.force,
        change: (recipe) => forcing(guardingChildren(recipe), error.details.table),
      };
  }
}

function forcing(recipe: Recipe, name: string): Recipe {
  const tables = recipe.tables.map((table) =>
    foldName(table.name) === foldName(name) ? { ...table, write: { ...table.write, force: true } } : table,
  );
  return { ...recipe, tables };
}

/** A linked table would inherit its parent's `force`, and a table that the person was not asked about would be lost. */
function guardingChildren(recipe: Recipe): Recipe {
  const tables = recipe.tables.map((table) =>
    table.parent === undefined ? table : { ...table, write: { force: false, ...table.write } },
  );
  return { ...recipe, tables };
}

/** A run that was itself a way on keeps its change, and pages that were fetched are not fetched again. */
function runAgain({ job, options }: FinishedRun, change: Change) {
  const earlier = options.overrides;
  const recipe: Change = (given) => change(earlier?.recipe?.(given) ?? given);
  return runs.run(job, { ...options, overrides: { recipe, request: { fetched: 'reuse', ...earlier?.request } } });
}
