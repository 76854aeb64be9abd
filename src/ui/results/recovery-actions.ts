import type { Project } from '../../project/project.svelte';
import type { FinishedRun } from '../../project/runs.svelte';
import type { Action } from '../controls/action';
import { chooseAndReceiveFiles } from '../input/receive';
import { t, word } from '../strings';

/** How to get past what stopped a run: the fix that its problem carries, and the ways to go on with a fetch. */
export async function recoveryActions(project: Project, run: FinishedRun): Promise<Action[]> {
  const { job, report } = run;
  if (report.status === 'done') return [];
  if (report.error?.code === 'changedOnDisk') {
    const { chooseAgain, useCopies } = t.shell.outcome;
    const isOnlyFile = job.input.files.length === 1;
    return [
      { label: chooseAgain, onclick: () => chooseAndReceiveFiles(project, isOnlyFile ? 'replace' : 'add') },
      { label: useCopies, onclick: () => project.runs.again(run, { useCopies: true }) },
    ].map(({ label, onclick }) => ({ label, onclick: () => (project.work.showJob(job.id), onclick()) }));
  }
  const fixes: Action[] = [];
  for (let fix = report.error?.fix; fix; fix = fix.or) {
    const { label, changes, once } = fix;
    fixes.push({ label: word(label), onclick: () => project.runs.again(run, { changes, once }) });
  }
  if (job.input.tab !== 'rest') return fixes;
  const { restRecoveryActions } = await import('../rest/recovery-actions');
  return [...(await restRecoveryActions(project, run)), ...fixes];
}
