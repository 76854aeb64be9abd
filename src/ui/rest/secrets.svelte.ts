import { SvelteMap } from 'svelte/reactivity';
import { originsOf } from '../../recipe/origins';
import { namesIn } from '../../recipe/template';
import type { Job } from '../../storage/work';
import { work } from '../state/work.svelte';

/**
 * The values of secrets, which are never saved. They belong to a job and its origins, so that an undo or an opened
 * recipe that brings another host does not send them there.
 */
class SecretsState {
  #given = new SvelteMap<string, Record<string, string>>();

  constructor() {
    work.subscribe((_, cause) => cause === 'load' && this.#given.clear());
  }

  of(job: Job = work.job): Record<string, string> {
    return this.#given.get(keyOf(job)) ?? {};
  }

  give(values: Record<string, string>, job: Job = work.job): void {
    this.#given.set(keyOf(job), { ...this.of(job), ...values });
  }

  /** Those that the job's source uses and that have no value yet. */
  missing(job: Job = work.job): string[] {
    const given = new SvelteMap(Object.entries(this.of(job)));
    return job.recipe.source ? namesIn(job.recipe.source).secrets.filter((name) => !given.get(name)) : [];
  }
}

export const secrets = new SecretsState();

function keyOf({ id, recipe }: Job): string {
  return [id, ...originsOf(recipe)].join(' ');
}
