import type { Action } from '../controls/action';
import { openExport } from '../export/open';
import { project } from '../project/project.svelte';
import { runs, type FinishedRun } from '../state/runs.svelte';
import { view } from '../state/view.svelte';
import { t } from '../strings';

/** Where a person may want to go after a run. */
export function nextSteps(run: FinishedRun): Action[] {
  const { report } = run;
  const words = t.shell.outcome;
  const steps = report.status === 'done' ? stepsAfterSuccess(run) : [];
  if (report.dirty > 0 && run === runs.standing) {
    steps.push({ label: words.showDirty, onclick: () => view.showResults('dirty') });
  }
  if (report.warnings.length > 0) {
    steps.push({ label: words.showWarnings(report.warnings.length), onclick: () => view.showResults('log') });
  }
  return steps;
}

function stepsAfterSuccess(run: FinishedRun): Action[] {
  const { job, options, report } = run;
  const words = t.shell.outcome;
  if (options.dryRun) {
    const forReal = { label: words.runForReal, onclick: () => runs.run(job, { ...options, dryRun: false }) };
    return run === runs.standing ? [forReal] : [];
  }
  const shown = view.table?.name;
  const table = shown !== undefined && Object.hasOwn(report.tables, shown) ? shown : job.recipe.tables[0].name;
  return [
    ...(view.screen === 'build' ? [{ label: words.explore, onclick: () => view.explore(table) }] : []),
    { label: words.export, onclick: () => openExport({ table }) },
    ...(project.canUndoRun ? [{ label: words.undo, onclick: () => project.undoRun() }] : []),
  ];
}
