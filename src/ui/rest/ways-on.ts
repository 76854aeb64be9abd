import type { Action } from '../controls/action';
import type { FinishedRun } from '../state/runs.svelte';

/** The buttons to offer when a run of a REST source has failed or was cancelled. */
export function restWaysOn(run: FinishedRun): Action[] | Promise<Action[]> {
  void run;
  return [];
}
