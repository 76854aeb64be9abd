import { streamCsv } from './csv';
import type { Job } from './job';
import { anyCase, byteLength, tableNamesFor, type NameRules } from './names';
import type { Source } from './sources';
import { ZipWriter } from './zip';

/** What Windows, macOS and Linux all take, and what cannot lead out of the folder. */
const FILE_NAMES: NameRules = {
  barred: /[\p{Cc}/\\:*?"<>|]|^\.|^$/gu,
  reserved: /^(con|prn|aux|nul|com\d|lpt\d)$/i,
  fits: (name) => byteLength(name) <= 240,
  fold: (name) => anyCase(name.normalize()),
};

export async function writeCsvZip(job: Job, sources: Source[]): Promise<Blob> {
  const zip = new ZipWriter();
  const tables = sources.map(({ name }) => name);
  const names = tableNamesFor(job, tables, FILE_NAMES, 'ZIP');
  for (const [at, source] of sources.entries()) await streamCsv(job, source, zip.begin(`${names[at]}.csv`));
  return zip.end();
}
