import type { Recipe } from '../../recipe/schema';
import type { Action } from '../controls/action';
import { runs, type FinishedRun, type RunOptions } from '../state/runs.svelte';
import { t } from '../strings';
import { fetchStateOf } from './fetched.svelte';
import { copyRelayCommand } from './relay-command';

/** The buttons to offer when a run of a REST source has failed or was cancelled. */
export async function restWaysOn({ job, options, report }: FinishedRun): Promise<Action[]> {
  const again = (label: string, overrides: RunOptions['overrides']): Action => ({
    label,
    onclick: () => runs.run(job, { ...options, overrides: { ...options.overrides, ...overrides } }),
  });
  if (report.error?.code === 'incompleteFetch') {
    const recipe = (given: Recipe) => allowingPartial(options.overrides?.recipe?.(given) ?? given);
    return [again(t.rest.waysOn.loadAnyway, { recipe, request: { fetched: 'reuse' } })];
  }

  let kept = await fetchStateOf(job);
  // A cancel is reported at once, while its requests are still being wound up.
  while (kept?.status === 'fetching' && !runs.current) {
    await new Promise((resume) => setTimeout(resume, 50));
    kept = await fetchStateOf(job);
  }
  const fetchWasCut = kept?.status === 'failed' || (kept?.status === 'stopped' && report.status === 'cancelled');
  const pages = fetchWasCut ? (kept?.inputs.length ?? 0) : 0;
  const onward = [
    again(t.rest.waysOn.resume(pages + 1), { request: { fetched: 'reuse' } }),
    again(t.rest.waysOn.loadKept(pages), { request: { fetched: 'partial' } }),
  ];
  return [...copyRelayCommand(report.error), ...(pages > 0 ? onward : [])];
}

function allowingPartial(recipe: Recipe): Recipe {
  const { source } = recipe;
  if (!source?.paging) return recipe;
  return { ...recipe, source: { ...source, paging: { ...source.paging, allowPartial: true } } };
}
