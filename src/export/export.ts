import type { Database } from '../database/database';
import { fail } from '../problem/problem';
import type { Control } from '../task/control';
import { writeCsv } from './csv';
import { writeDatabaseFile } from './database-file';
import { Job } from './job';
import { withoutWrites } from './query-source';
import { checkRequest, TRAITS } from './request';
import type { Exported, ExportProgress, ExportRequest, Format } from './request';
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

export async function exportDatabase(
  database: Database,
  request: ExportRequest,
  control: Control<ExportProgress> = {},
): Promise<Exported> {
  const job = new Job(database, request, control, false);
  const blob = await writeExport(job);
  return { blob: new Blob([blob], { type: TRAITS[request.format].mediaType }), notices: job.notices };
}

export async function writeExport(job: Job): Promise<Blob> {
  const { database, request } = job;
  checkRequest(request);
  if (request.format === 'sqlite') return writeDatabaseFile(job);
  const writer = await WRITERS[request.format]();
  const sources = sourcesOf(database, request);
  if (sources.length === 0) fail('exportNoTables');
  return withoutWrites(database, () => writer(job, sources));
}
