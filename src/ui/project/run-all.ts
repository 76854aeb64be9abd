import { isBlank } from '../../storage/work';
import { toast } from '../controls/toast.svelte';
import { runs } from '../state/runs.svelte';
import { work } from '../state/work.svelte';
import { t } from '../strings';
import { jobName } from './job-name';

/** Runs the jobs in order. It stops at one that does not succeed, since later ones may read its tables. */
export async function runAll(): Promise<void> {
  const jobs = work.value.jobs.filter((job) => !isBlank(job));
  for (const job of jobs) {
    work.showJob(job.id);
    const { status } = await runs.run(job);
    if (status !== 'done') return toast(t.project.stoppedAt(jobName(job)), { tone: 'warning' });
  }
  toast(t.project.ranAll(jobs.length), { tone: 'success' });
}
