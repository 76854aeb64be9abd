import type { Database } from '../database/database';
import { fail } from '../problem/problem';
import type { Control } from '../task/control';
import { writeCsv } from './csv';
import { writeDatabaseFile } from './database-file';
import { Job } from './job';
import { withoutWrites } from './query-source';
import { checkRequest, TRAITS } from './request';
import type { Exported, ExportPreview, ExportProgress, ExportRequest, Format } from './request';
import { sourcesOf, type Source } from './sources';

type Writer = (job: Job, sources: Source[]) => Promise<Blob>;

const WRITERS: Record<Exclude<Format, 'sqlite'>, () => Promise<Writer>> = {
  csv: async () => writeCsv,
  zip: async () => (await import('./csv-zip')).writeCsvZip,
  sql: async () => (await import('./sql/script')).writeScript,
  xlsx: async () => (await import('./xlsx/workbook')).writeWorkbook,
  parquet: async () => (await import('./parquet/file')).writeParquet,
  jsonl: async () => (await import('./json-lines')).writeJsonLines,
};

const PREVIEW_BYTES = 16_000;

export async function exportDatabase(
  database: Database,
  request: ExportRequest,
  control: Control<ExportProgress> = {},
): Promise<Exported> {
  const job = new Job(database, request, control, false);
  const blob = await write(job);
  return { blob: new Blob([blob], { type: TRAITS[request.format].mediaType }), notices: job.notices };
}

/** How an export begins. For a format that is not text, the first rows of its first table stand in. */
export async function previewExport(
  database: Database,
  request: ExportRequest,
  control: Control<ExportProgress> = {},
): Promise<ExportPreview> {
  if (request.format === 'sqlite') return { firstLines: '', notices: [] };
  const job = new Job(database, request, control, true);
  let blob = await write(job);
  if (!TRAITS[request.format].isText) {
    const asCsv = request.format === 'zip' ? request : { ...request, exact: true, separator: '\t' };
    blob = await write(new Job(database, { ...asCsv, format: 'csv' }, control, true), request);
  }
  // Streaming holds back a character that the cut has split.
  const firstLines = new TextDecoder().decode(await blob.slice(0, PREVIEW_BYTES).arrayBuffer(), { stream: true });
  return { firstLines, notices: job.notices };
}

async function write(job: Job, asked = job.request): Promise<Blob> {
  checkRequest(asked);
  const { database, request } = job;
  if (request.format === 'sqlite') return writeDatabaseFile(job);
  const writer = await WRITERS[request.format]();
  const sources = sourcesOf(database, request);
  if (sources.length === 0) fail('exportNoTables');
  return withoutWrites(database, () => writer(job, sources));
}
