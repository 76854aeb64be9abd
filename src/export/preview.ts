import type { Database } from '../database/database';
import type { RowCursor } from '../database/row-cursor';
import type { Control } from '../task/control';
import { writeExport } from './export';
import { Job } from './job';
import { withoutWrites } from './query-source';
import { TRAITS, type ExportPreview, type ExportProgress, type ExportRequest } from './request';
import { sourcesOf } from './sources';
import { kindOfCell, NULL } from './types/cell';
import { cellText } from './types/cell-text';

const MOST_BYTES = 16_000;
const [MOST_ROWS, MOST_COLUMNS, MOST_CHARACTERS] = [16, 20, 80];

/** How an export begins, from a trial on the first rows. */
export async function previewExport(
  database: Database,
  request: ExportRequest,
  control: Control<ExportProgress> = {},
): Promise<ExportPreview> {
  const job = new Job(database, request, control, true);
  // The database file has no first rows to try, and nothing to refuse or list.
  const trial = request.format === 'sqlite' ? new Blob() : await writeExport(job);
  if (!TRAITS[request.format].isText) return { firstRows: await firstRows(job), notices: job.notices };
  // Streaming holds back a character that the cut has split.
  const firstLines = new TextDecoder().decode(await trial.slice(0, MOST_BYTES).arrayBuffer(), { stream: true });
  return { firstLines, notices: job.notices };
}

async function firstRows(job: Job): Promise<string[][]> {
  const source = sourcesOf(job.database, job.request).at(0);
  if (!source) return [];
  const columns = source.columns.slice(0, MOST_COLUMNS);
  const rows = [columns.map(({ name }) => name)];
  const addRow = (row: RowCursor) =>
    rows.push(
      columns.map(({ hint }, column) => {
        const kind = kindOfCell(row, column, hint);
        return kind === NULL ? '' : cellText(row, column, kind).slice(0, MOST_CHARACTERS);
      }),
    );
  await withoutWrites(job.database, () => job.forEachRow(source, addRow, MOST_ROWS));
  return rows;
}
