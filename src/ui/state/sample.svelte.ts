import { getAbortSignal } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import type { Input } from '../../json/input';
import { problemOf, type Problem } from '../../problem/problem';
import { givenInput } from '../../storage/work';
import { callSample } from '../../worker/client';
import { work } from './work.svelte';

const NONE: Input[] = [];

/** The start of the active job's input, decoded: what the tree and the preview read. */
class SampleState {
  #decoded = $state.raw<{ jobId: string; inputs: Input[]; problem?: Problem }>();
  #supplied = new SvelteMap<string, Input[]>();
  #jobId = $derived(work.job.id);
  #encoding = $derived(work.recipe.encoding);
  /** A job's earlier input stands in while the next is decoded, but another job's never does. */
  #own = $derived(this.#decoded?.jobId === this.#jobId ? this.#decoded : undefined);

  /** All the pasted text, or all the files; nothing on the REST tab. */
  readonly given = $derived(givenInput(work.input));
  readonly inputs: Input[] = $derived(
    (work.input.tab === 'rest' ? this.#supplied.get(this.#jobId) : this.#own?.inputs) ?? NONE,
  );
  /** Why the input could not be decoded. */
  readonly problem = $derived(this.#own?.problem);

  /** Gives a job's REST tab its fetched pages or a sample reply. */
  supply(inputs: Input[], jobId: string): void {
    this.#supplied.set(jobId, inputs);
  }

  /** Keeps the sample in step with the input, for as long as the calling component lives. */
  follow(): void {
    $effect(() => {
      const [given, jobId] = [this.given, this.#jobId];
      if (given === undefined) {
        this.#decoded = undefined;
        return;
      }
      const signal = getAbortSignal();
      void callSample('decode', { input: given, encoding: this.#encoding }, { signal })
        .then(
          (inputs) => ({ inputs }),
          (error) => ({ inputs: NONE, problem: problemOf(error) }),
        )
        .then((decoded) => {
          if (!signal.aborted) this.#decoded = { jobId, ...decoded };
        });
    });
  }
}

export const sample = new SampleState();
