import { decimalText } from '../../database/explore/spelling';
import type { RowCursor } from '../../database/row-cursor';
import { decodeText } from '../../json/byte-writer';
import { endOfMultibyteRun } from '../../json/tokens';
import { BLOB_CELL, INTEGER_CELL, REAL_CELL, TEXT_CELL, WIDE_CELL } from '../../rows/batch';
import { doubleText, writeDecimal, writeDouble, writeInteger } from '../numbers';
import { hexDigits, type Output } from '../output';
import type { Hint } from '../../database/explore/hints';
import { isJsonText } from './json-text';
import { timeShape } from '../../extract/types/calendar';

// What a stored cell stands for, once its column's hint is taken into account: a text may be a date, and 1 may be true.
// Each is a bit, so that those in a column add up to one number. From DECIMAL on, a cell has bytes.

export const NULL = 1 << 0;
export const BOOLEAN = 1 << 1;
export const INTEGER = 1 << 2;
/** An integer past 2^53, as digits. */
export const WIDE = 1 << 3;
export const REAL = 1 << 4;
/** An exact decimal, as digits. */
export const DECIMAL = 1 << 5;
export const DATE = 1 << 6;
export const LOCAL_TIME = 1 << 7;
export const UTC_TIME = 1 << 8;
export const JSON_TEXT = 1 << 9;
export const TEXT = 1 << 10;
export const TEXT_WITH_NUL = 1 << 11;
/** Text that is not valid UTF-8. Runs never write it, but SQL or an opened file can. */
export const NOT_UTF8 = 1 << 12;
export const BLOB = 1 << 13;

const PLAIN_DECIMAL = /^-?(0|[1-9]\d*)(\.\d+)?$/;

export function kindOfCell(row: RowCursor, column: number, hint: Hint): number {
  switch (row.kinds[column]) {
    case TEXT_CELL:
      return (hint.texts !== 'text' && hintedKind(row, column, hint)) || textKind(row, column);
    case INTEGER_CELL:
      return hint.booleans && (row.numbers[column] === 0 || row.numbers[column] === 1) ? BOOLEAN : INTEGER;
    case REAL_CELL:
      return REAL;
    case WIDE_CELL:
      return WIDE;
    case BLOB_CELL:
      return BLOB;
    default:
      return NULL;
  }
}

/** A cell that is not NULL, for a place that takes only text. */
export function cellText(row: RowCursor, column: number, kind: number): string {
  if (kind === BOOLEAN) return String(row.numbers[column] === 1);
  if (kind === INTEGER || kind === REAL) return doubleText(row.numbers[column]);
  return kind === BLOB ? decodeText(hexDigits(row.bytes(column))) : row.text(column);
}

/** Writes a cell that SQLite holds as a number. In a decimal column it has the column's scale: `20.00`. */
export function writeNumber(output: Output, row: RowCursor, column: number, hint: Hint): void {
  const stored = row.kinds[column];
  if (hint.declared === 'decimal') {
    if (stored === WIDE_CELL) output.ascii(decimalText(row.text(column), hint.scale ?? 0));
    else writeDecimal(output, row.numbers[column], hint.scale ?? 0);
  } else if (stored === INTEGER_CELL) writeInteger(output, row.numbers[column]);
  else if (stored === REAL_CELL) writeDouble(output, row.numbers[column]);
  else output.copy(row.heap, row.starts[column], row.ends[column]);
}

/** 0 if the text is not what the hint says. */
function hintedKind(row: RowCursor, column: number, { texts }: Hint): number {
  const start = row.starts[column];
  const end = row.ends[column];
  if (texts === 'decimal') return PLAIN_DECIMAL.test(row.text(column)) ? DECIMAL : 0;
  if (texts !== 'date' && texts !== 'timestamp') {
    return isJsonText(row.heap, start, end, texts !== 'json') ? JSON_TEXT : 0;
  }
  const shape = timeShape(row.heap, start, end);
  return shape === 'utc' ? UTC_TIME : shape === 'local' ? LOCAL_TIME : shape === 'date' ? DATE : 0;
}

function textKind({ heap, starts, ends }: RowCursor, column: number): number {
  let kind = TEXT;
  for (let at = starts[column]; ;) {
    let byte = heap[at];
    while (byte > 0 && byte < 0x80) byte = heap[++at];
    if (at >= ends[column]) return kind;
    if (byte === 0) kind = TEXT_WITH_NUL;
    at = byte === 0 ? at + 1 : endOfMultibyteRun(heap, at);
    if (at < 0) return NOT_UTF8;
  }
}
