import type { Recipe } from '../../recipe/schema';
import type { Action } from '../controls/action';
import { runs, type FinishedRun } from '../state/runs.svelte';
import { view } from '../state/view.svelte';
import { t } from '../strings';

/** Where a person may want to go after a run. */
export function nextSteps({ report, options }: FinishedRun): Action[] {
  const words = t.shell.outcome;
  const [table] = Object.keys(report.tables);
  const done = report.status === 'done';
  const steps = [
    report.dirty > 0 && { label: words.showDirty, onclick: () => view.showResults('dirty') },
    report.warnings.length > 0 && {
      label: words.showWarnings(report.warnings.length),
      onclick: () => view.showResults('log'),
    },
    done && !options.dryRun && { label: words.explore, onclick: () => view.explore(table) },
  ];
  return steps.filter((step) => step !== false);
}

/** How to get past what stopped a run. Each holds for one run, and leaves the recipe as it is. */
export async function waysOn(run: FinishedRun): Promise<Action[]> {
  const { job, report } = run;
  if (report.status === 'done') return [];
  const own = ownWaysOn(run);
  return own.length > 0 || job.input.tab !== 'rest' ? own : (await import('../rest/ways-on')).restWaysOn(run);
}

function ownWaysOn(run: FinishedRun): Action[] {
  const words = t.shell.outcome;
  const again = (label: string, change: (recipe: Recipe) => Recipe) => [
    { label, onclick: () => runAgain(run, change) },
  ];
  const { error } = run.report;
  switch (error?.code as string) {
    case 'tooManyDirty':
      return again(words.setAside, (recipe) => ({ ...recipe, maxDirty: null }));
    default:
      return [];
  }
}

function runAgain({ job, options }: FinishedRun, change: (recipe: Recipe) => Recipe) {
  const earlier = options.overrides;
  const recipe = (given: Recipe) => change(earlier?.recipe?.(given) ?? given);
  return runs.run(job, { ...options, overrides: { recipe, request: { fetched: 'reuse', ...earlier?.request } } });
}
