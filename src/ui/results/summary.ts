import type { TableCounts } from '../../database/write/writer';
import type { Tone } from '../controls/Notice.svelte';
import type { FinishedRun } from '../state/runs.svelte';
import { t } from '../strings';

/** How a run ended, in a sentence or two. */
export function headlineOf({ report, options }: FinishedRun): string {
  const words = t.shell.outcome;
  if (report.status === 'cancelled') return words.cancelled;
  if (report.status === 'failed') return options.dryRun ? words.dryRunFailed : words.failed;
  const tables = Object.values(report.tables);
  const total = (count: keyof TableCounts) => tables.reduce((sum, counts) => sum + counts[count], 0);
  const counts = [
    words.inserted(total('inserted'), tables.length),
    ...(['updated', 'unchanged', 'replaced'] as const).filter(total).map((count) => words[count](total(count))),
    ...(report.dirty > 0 ? [words.dirty(report.dirty)] : []),
  ];
  return options.dryRun ? words.dryRunDone(counts) : words.done(counts);
}

export function toneOf({ report, options }: FinishedRun): Tone {
  if (report.status !== 'done') return report.status === 'failed' ? 'danger' : 'info';
  if (report.dirty > 0 || report.warnings.length > 0) return 'warning';
  return options.dryRun ? 'info' : 'success';
}
