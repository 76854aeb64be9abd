import type { RunRequest } from '../../run/run';
import type { Job } from '../../storage/work';
import { fetched, fetchStateOf } from './fetched.svelte';
import { secrets } from './secrets.svelte';

/** What a run of a job on the REST tab needs besides its recipe. */
export async function restRequest(job: Job, asked: RunRequest['fetched']): Promise<Partial<RunRequest>> {
  const kept = await fetchStateOf(job);
  return { secrets: secrets.of(job), fetched: asked ?? (kept ? fetched.nextRun(kept) : 'fresh') };
}
