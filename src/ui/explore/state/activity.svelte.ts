import { untrack } from 'svelte';
import { problemOf } from '../../../problem/problem';
import { callStoppable } from '../../../worker/client';

/** Explore's work that may be slow. It all waits in one queue, so one Stop ends it, wherever it was started. */
class Activity {
  #pending = $state(0);
  #controller = new AbortController();

  readonly isBusy = $derived(this.#pending > 0);

  readonly call: typeof callStoppable = (name, request) => {
    // Untracked, so that an effect that starts work does not come to depend on the count.
    untrack(() => this.#pending++);
    return callStoppable(name, request, { signal: this.#controller.signal }).finally(() => this.#pending--);
  };

  stop(): void {
    this.#controller.abort();
    this.#controller = new AbortController();
  }
}

export const activity = new Activity();

export function wasStopped(error: unknown): boolean {
  return problemOf(error).code === 'cancelled';
}
