import { getAbortSignal, untrack } from 'svelte';
import type { Host } from '../run/host';
import type { PreviewState } from './preview.svelte';
import type { Runs } from './runs.svelte';
import type { SampleState, SurveyState } from './sample.svelte';
import type { ViewState } from './view.svelte';
import type { WorkState } from './work.svelte';

/** A run of less input is over before its code would have been optimized. */
const REHEARSE_FROM_BYTES = 2 << 20;

interface Parts extends Pick<Host, 'callDatabase'> {
  work: WorkState;
  view: ViewState;
  sample: SampleState;
  survey: SurveyState;
  preview: PreviewState;
  runs: Runs;
}

/** Gets the workers ready for a run while the person looks at the preview. An edit or a run interrupts that. */
export function warmWhenIdle({ work, view, sample, survey, preview, runs, callDatabase }: Parts): void {
  let isWarm = false;
  const hasPreview = $derived(preview.value !== undefined);
  const isLarge = $derived(
    Array.isArray(sample.given) && sample.given.reduce((sum, { size }) => sum + size, 0) > REHEARSE_FROM_BYTES,
  );
  // A rehearsal has the database's worker to itself, so Explore would wait for it.
  const isIdle = $derived(
    hasPreview && !preview.isBehind && !survey.isReading && !runs.current && view.screen === 'build',
  );

  $effect(() => {
    // Whatever fails here is reported by the run.
    if (hasPreview) void Promise.allSettled([callDatabase('warm', { isLarge }), import('../run/renames')]);
  });

  $effect(() => {
    if (isLarge && runs.loading) isWarm = true;
    if (isWarm || !isLarge || !isIdle) return;
    const signal = getAbortSignal();
    const request = untrack(() => ({ recipe: work.recipe, inputs: sample.inputs }));
    callDatabase('rehearse', request, { signal }).then(
      () => (isWarm ||= !signal.aborted),
      () => {},
    );
  });
}
