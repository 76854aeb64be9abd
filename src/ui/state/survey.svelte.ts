import { getAbortSignal } from 'svelte';
import type { Input } from '../../json/input';
import { problemOf, type Problem } from '../../problem/problem';
import type { Survey } from '../../suggest/suggestion';
import { callSample } from '../../worker/client';
import { sample } from './sample.svelte';
import { work } from './work.svelte';

/** A job's input as it stands. There is a new one whenever the input or the job changes. */
export interface Source {
  jobId: string;
  sample: { input: string | Blob[]; encoding?: string } | { inputs: Input[] };
}

export interface Reading {
  source: Source;
  survey: Survey;
  /** The reading has ended, at the end of the input or at a fault in it. */
  final: boolean;
}

/** What is known of the whole input, which is read in the background. */
class SurveyState {
  #reading = $state.raw<Reading>();
  #jobId = $derived(work.job.id);
  #isRest = $derived(work.input.tab === 'rest');
  #encoding = $derived(work.recipe.encoding);

  /** Why the input could not be read at all. */
  problem = $state.raw<Problem>();
  /** Settles when the reading under way does, and rejects if that fails or is superseded. */
  finished: Promise<unknown> = Promise.resolve();

  readonly source: Source | undefined = $derived.by(() => {
    const jobId = this.#jobId;
    if (sample.given !== undefined) return { jobId, sample: { input: sample.given, encoding: this.#encoding } };
    return this.#isRest && sample.inputs.length > 0 ? { jobId, sample: { inputs: sample.inputs } } : undefined;
  });
  readonly current = $derived(this.#reading?.source === this.source ? this.#reading : undefined);
  readonly isReading = $derived(this.source !== undefined && !this.current?.final && !this.problem);
  /** The survey of the input before stays until the new one comes, so that the tree does not blink during typing. */
  readonly latest = $derived(this.#reading?.source.jobId === this.source?.jobId ? this.#reading?.survey : undefined);
  readonly structure = $derived(this.latest?.profile.structure.count ? this.latest.profile.structure : undefined);

  /** What is wrong with the input, wherever that came to light. */
  readonly fault = $derived(sample.problem ?? this.problem ?? this.current?.survey.error);

  /** Reads each new input, for as long as the calling component lives. */
  follow(): void {
    $effect(() => {
      const { source } = this;
      this.problem = undefined;
      if (!source) {
        this.#reading = undefined;
        this.finished = Promise.resolve();
        return;
      }
      const signal = getAbortSignal();
      const show = (final: boolean) => (survey: Survey) => {
        if (!signal.aborted) this.#reading = { source, survey, final };
      };
      this.finished = callSample('profile', source.sample, { signal, onProgress: show(false) }).then(show(true));
      this.finished.catch((error) => {
        if (!signal.aborted) this.problem = problemOf(error);
      });
    });
  }
}

export const survey = new SurveyState();
