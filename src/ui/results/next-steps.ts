import type { Project } from '../../project/project.svelte';
import { hasWritten, type FinishedRun, type Outcome } from '../../project/runs.svelte';
import type { Action } from '../controls/action';
import { Exporter } from '../export/exporter.svelte';
import { projectAction } from '../project/lazy-actions';
import { t } from '../strings';

/** Where a person may want to go after one recipe's run. */
export function stepsAfterRun({ runs, view, work }: Project, run: FinishedRun): Action[] {
  const { job, options, report } = run;
  const words = t.shell.outcome;
  const show = (tab: 'dirty' | 'log') => () => (work.showJob(job.id), view.showResults(tab));
  const steps: Action[] = [];
  if (options.dryRun && report.status === 'done' && run === runs.standing) {
    steps.push({ label: words.runForReal, onclick: () => runs.run(job, { ...options, dryRun: false }) });
  }
  if (report.dirty > 0 && !runs.isOutdated(run)) steps.push({ label: words.showDirty, onclick: show('dirty') });
  if (report.warnings.length > 0)
    steps.push({ label: words.showWarnings(report.warnings.length), onclick: show('log') });
  return steps;
}

/** What can be done with the tables that an outcome's runs wrote. */
export function stepsAfterWriting(project: Project, outcome: Outcome): Action[] {
  const { view } = project;
  const words = t.shell.outcome;
  const written = outcome.runs.filter(hasWritten).flatMap(({ report }) => Object.keys(report.tables));
  const table = written.find((name) => name === view.table?.name) ?? written.at(0);
  if (table === undefined) return [];
  const undo = projectAction((actions) => actions.undoRun(project));
  return [
    ...(view.screen === 'build' ? [{ label: words.explore, onclick: () => view.explore(table) }] : []),
    { label: words.export, onclick: () => project.part(Exporter).open({ table }) },
    ...(project.canUndoRun ? [{ label: words.undo, onclick: undo }] : []),
  ];
}
