import type { RunRequest } from '../../run/run';
import type { Job } from '../../storage/work';

/** What a run of a job on the REST tab needs besides its recipe. */
export async function restRequest(job: Job): Promise<Partial<RunRequest>> {
  void job;
  return {};
}
