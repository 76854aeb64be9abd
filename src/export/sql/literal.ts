import type { RowCursor } from '../../database/row-cursor';
import { fail } from '../../problem/problem';
import { writeDouble, writeInteger } from '../numbers';
import type { Output } from '../output';
import { placeOf, type ExportSource } from '../sources';
import * as cell from '../types/cell';
import type { SqlDialect } from './dialect';
import type { ScriptColumn } from './target';

export const APOSTROPHE = 0x27;
const QUOTES: [string, string] = ["'", "'"];

/** Writes a cell of that kind as a value of its column. */
type WriteLiteral = (row: RowCursor, column: ScriptColumn, kind: number) => void;

export function literalWriter(
  output: Output,
  { literals, isTyped, title }: SqlDialect,
  source: ExportSource,
): WriteLiteral {
  const refuse = (code: 'exportNul' | 'exportNotUtf8' | 'exportInfinity', row: RowCursor, at: number) =>
    fail(code, { ...placeOf(source, row, at), target: title });

  function writeHex(bytes: Uint8Array, [before, after]: [string, string]): void {
    output.ascii(before);
    output.hex(bytes);
    output.ascii(after);
  }

  function writeNumber(row: RowCursor, { at, survey }: ScriptColumn, kind: number): void {
    const number = row.numbers[at];
    const isText = isTyped && survey.kind === 'text';
    if (isText) output.byte(APOSTROPHE);
    if (kind === cell.INTEGER) writeInteger(output, number);
    else if (kind === cell.WIDE) output.copy(row.heap, row.starts[at], row.ends[at]);
    else if (kind === cell.BOOLEAN) {
      if (isText || survey.kind === 'boolean') output.ascii(number === 1 ? 'true' : 'false');
      else writeInteger(output, number);
    } else if (isText) writeDouble(output, number);
    else if (Number.isFinite(number)) literals.double(output, number);
    else output.ascii(literals.infinities?.[number > 0 ? 0 : 1] ?? refuse('exportInfinity', row, at));
    if (isText) output.byte(APOSTROPHE);
  }

  function writeOddText(row: RowCursor, at: number, kind: number): void {
    if (literals.hexText) return writeHex(row.bytes(at), literals.hexText);
    if (kind === cell.NOT_UTF8) refuse('exportNotUtf8', row, at);
    if (!literals.holdsNul) refuse('exportNul', row, at);
    literals.text(output, row.heap, row.starts[at], row.ends[at]);
  }

  return (row, column, kind) => {
    const { at, survey } = column;
    if (kind === cell.NULL) output.ascii('NULL');
    else if (kind < cell.DECIMAL) writeNumber(row, column, kind);
    else if (kind <= cell.TEXT) {
      const dropsZone = kind === cell.UTC_TIME && !literals.holdsZone && survey.kind === 'utc';
      literals.text(output, row.heap, row.starts[at], row.ends[at] - (dropsZone ? 1 : 0));
    } else if (kind === cell.BLOB) writeHex(row.bytes(at), isTyped && survey.kind === 'text' ? QUOTES : literals.blob);
    else writeOddText(row, at, kind);
  };
}
