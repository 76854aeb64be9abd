import type { Problem } from '../../problem/problem';
import { allowDirtyRows, allowEmptying, allowReplacing } from '../../recipe/edit/allow';
import type { Action } from '../controls/action';
import { runs, type FinishedRun, type RunOptions } from '../state/runs.svelte';
import { t } from '../strings';

/** How to get past what stopped a run. Each holds for one run, and leaves the recipe as it is. */
export async function waysOn(run: FinishedRun): Promise<Action[]> {
  const { job, report } = run;
  if (report.status === 'done') return [];
  const way = report.error && wayPast(report.error);
  if (way) return [{ label: way.label, onclick: () => runs.again(run, { change: way.change }) }];
  return job.input.tab === 'rest' ? (await import('../rest/ways-on')).restWaysOn(run) : [];
}

function wayPast({ code, details }: Problem): { label: string; change: RunOptions['change'] } | undefined {
  const { setAside, force } = t.shell.outcome;
  if (code === 'tooManyDirty') return { label: setAside, change: allowDirtyRows };
  if (code === 'wouldEmptyTable') return { label: force, change: (recipe) => allowEmptying(recipe, details.table) };
  if (code === 'notOurTable') return { label: force, change: (recipe) => allowReplacing(recipe, details.table) };
}
