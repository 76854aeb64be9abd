import { problem } from '../../problem/problem';
import type { ExportJob } from '../job';
import { anyCase, tableNamesFor, type NameRules } from '../names';
import type { Sink } from '../output';
import type { ExportSource } from '../sources';
import { writeZip } from '../zip';
import { sheetPath, workbookParts } from './parts';
import { Sheet } from './sheet';

const SHEET_NAMES: NameRules = {
  barred: /[\p{Cc}[\]:*?/\\]|^'|'$|^$/gu,
  reserved: /^history$/i,
  fits: (name) => name.length <= 31,
  fold: anyCase,
};

export function writeWorkbook(job: ExportJob, sources: ExportSource[]): Promise<Blob> {
  return writeZip(job, (begin) => writeParts(job, sources, begin));
}

/** A sheet for each source, and further ones for rows that it cannot hold. */
async function writeParts(job: ExportJob, sources: ExportSource[], begin: (path: string) => Sink): Promise<void> {
  const names: string[] = [];

  for (const source of sources) {
    job.notifyOfHiddenBooleans(source);
    let sheets = 0;
    const beginSheet = () => {
      const sink = begin(`xl/${sheetPath(names.length)}`);
      names.push(++sheets === 1 ? source.name : `${source.name} (${sheets})`);
      return new Sheet(job, source, sink);
    };
    let sheet = beginSheet();
    await job.forEachRow(source, (row) => {
      if (sheet.isFull) {
        sheet.end();
        sheet = beginSheet();
      }
      sheet.write(row);
    });
    sheet.end();
    if (sheets > 1) job.notify(problem('exportSheetsSplit', { table: source.name, sheets }));
  }

  for (const [path, xml] of workbookParts(tableNamesFor(job, names, SHEET_NAMES, 'Excel'))) {
    begin(path).add(new TextEncoder().encode(xml));
  }
}
