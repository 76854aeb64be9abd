import type { TypedColumn } from '../database/explore/hints';
import { hex, shownValue } from '../database/explore/spelling';
import { decodeText } from '../json/byte-writer';
import { fail } from '../problem/problem';
import { BLOB_CELL, NULL_CELL, TEXT_CELL, type Value } from '../rows/batch';
import { BlobSink, Escapes, Output, type Sink } from './output';
import type { ExportJob } from './job';
import type { ExportSource } from './sources';
import { writeNumber } from './types/cell';

const [QUOTE, APOSTROPHE, CR, LF] = [0x22, 0x27, 0x0d, 0x0a];
/** ASCII that no number, quote or line end needs. */
const SEPARATOR = /^[\t !#-&(-*,/:-@[-`{-~]$/;

/** Text that a spreadsheet would take for a formula. A signed number is none. */
const FORMULA = /^(?![+-](\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$)[=+\-@\t\r]/i;

/** By byte: 1 if a formula can start with it. */
const FORMULA_STARTS = Uint8Array.from({ length: 256 }, (_, byte) => Number(FORMULA.test(String.fromCharCode(byte))));

const encoder = new TextEncoder();

export async function writeCsv(job: ExportJob, [source]: ExportSource[]): Promise<Blob> {
  const sink = new BlobSink();
  await streamCsv(job, source, sink);
  return sink.blob();
}

export async function streamCsv(job: ExportJob, source: ExportSource, sink: Sink): Promise<void> {
  const { exact = false, separator = ',' } = job.request;
  if (!SEPARATOR.test(separator)) fail('exportBadSeparator', { separator });
  const output = new Output(sink);
  const hints = source.columns.map(({ hint }) => hint);
  const between = separator.charCodeAt(0);
  const escapes = new Escapes({ '"': '""', '\r': '\r', '\n': '\n', [separator]: separator });

  const writeText = (bytes: Uint8Array, start: number, end: number) => {
    const isFormula =
      !exact && end > start && FORMULA_STARTS[bytes[start]] && FORMULA.test(decodeText(bytes, start, end));
    if (!isFormula && end > start && output.copyIfPlain(bytes, start, end, escapes)) return;
    const isQuoted = !isFormula || bytes.subarray(start, end).some((byte) => escapes.isSpecial[byte]);
    if (isQuoted) output.byte(QUOTE);
    if (isFormula) output.byte(APOSTROPHE);
    output.escaped(bytes, start, end, escapes);
    if (isQuoted) output.byte(QUOTE);
  };

  if (!exact) output.text('\ufeff');
  source.columns.forEach(({ name }, column) => {
    const bytes = encoder.encode(name);
    if (column > 0) output.byte(between);
    writeText(bytes, 0, bytes.length);
  });
  output.ascii('\r\n');

  await job.forEachRow(source, (row) => {
    const { width, kinds, heap, starts, ends } = row;
    for (let column = 0; column < width; column++) {
      if (column > 0) output.byte(between);
      const kind = kinds[column];
      if (kind === TEXT_CELL) writeText(heap, starts[column], ends[column]);
      else if (kind === BLOB_CELL) {
        if (starts[column] === ends[column]) output.ascii('""');
        output.hex(row.bytes(column));
        job.notifyOfColumn('exportBlobsAsHex', source, column);
      } else if (kind !== NULL_CELL) writeNumber(output, row, column, hints[column]);
    }
    output.byte(CR);
    output.byte(LF);
  });
  output.flush();
}

/** For the clipboard: one value as it is shown; several as tab-separated lines that paste into a spreadsheet. */
export async function clipboardText(values: Value[][], columns: TypedColumn[]): Promise<string> {
  const rows = values.map((row) =>
    row.map((value, at) => (value instanceof Uint8Array ? hex(value) : shownValue(value, columns[at].hint))),
  );
  if (rows.length === 1 && rows[0].length === 1) return String(rows[0][0] ?? '');
  const { default: papa } = await import('papaparse');
  return papa.unparse(rows, { delimiter: '\t', newline: '\n', escapeFormulae: FORMULA });
}
