import { WIDE_INTEGER, type RowCursor } from '../../database/row-cursor';
import * as stored from '../../database/statement';
import { endOfMultibyteRun } from '../../json/tokens';
import type { Hint } from './hint';
import { isJsonText } from './json-text';
import { timeShape } from './times';

/** What a cell means. Each kind is a bit, so that the kinds in a column add up to one number. */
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
/** Only SQL or an opened file can bring this in. */
export const NOT_UTF8 = 1 << 12;
export const BLOB = 1 << 13;

const PLAIN_DECIMAL = /^-?(0|[1-9]\d*)(\.\d+)?$/;

export function kindOfCell(row: RowCursor, column: number, hint: Hint): number {
  switch (row.types[column]) {
    case stored.TEXT:
      return (hint.texts !== 'text' && hintedKind(row, column, hint)) || textKind(row, column);
    case stored.INTEGER:
      return hint.booleans && (row.numbers[column] === 0 || row.numbers[column] === 1) ? BOOLEAN : INTEGER;
    case stored.FLOAT:
      return REAL;
    case WIDE_INTEGER:
      return WIDE;
    case stored.BLOB:
      return BLOB;
    default:
      return NULL;
  }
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
