import { WIDE_INTEGER } from '../database/row-cursor';
import { BLOB, FLOAT, INTEGER, TEXT } from '../database/statement';
import { decodeText } from '../json/byte-writer';
import { fail } from '../problem/problem';
import { Escapes } from './bytes/escapes';
import { writeDouble, writeInteger } from './bytes/numbers';
import { Output } from './bytes/output';
import { BlobSink, type Sink } from './bytes/sink';
import { FORMULA, FORMULA_STARTS } from './formula';
import type { Job } from './job';
import type { Source } from './sources';

const [QUOTE, APOSTROPHE, CR, LF] = [0x22, 0x27, 0x0d, 0x0a];
/** ASCII that no number, quote or line end needs. */
const SEPARATOR = /^[\t !#-&(-*,/:-@[-`{-~]$/;

const encoder = new TextEncoder();

export async function writeCsv(job: Job, [source]: Source[]): Promise<Blob> {
  const sink = new BlobSink();
  await streamCsv(job, source, sink);
  return sink.blob();
}

export async function streamCsv(job: Job, source: Source, sink: Sink): Promise<void> {
  const { exact = false, separator = ',' } = job.request;
  if (!SEPARATOR.test(separator)) fail('exportBadSeparator', { separator });
  const output = new Output(sink);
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
    const { width, types, numbers, heap, starts, ends } = row;
    for (let column = 0; column < width; column++) {
      if (column > 0) output.byte(between);
      const type = types[column];
      if (type === TEXT) writeText(heap, starts[column], ends[column]);
      else if (type === INTEGER) writeInteger(output, numbers[column]);
      else if (type === FLOAT) writeDouble(output, numbers[column]);
      else if (type === WIDE_INTEGER) output.copy(heap, starts[column], ends[column]);
      else if (type === BLOB) {
        if (starts[column] === ends[column]) output.ascii('""');
        output.hex(row.bytes(column));
        job.notifyOfColumn('exportBlobsAsHex', source, column);
      }
    }
    output.byte(CR);
    output.byte(LF);
  });
  output.flush();
}
