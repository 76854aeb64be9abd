import type { RowCursor } from '../../database/row-cursor';
import { decodeText } from '../../json/byte-writer';
import { doubleText } from '../bytes/numbers';
import { hexDigits } from '../bytes/output';
import * as cell from './cell';

/** A cell that is not NULL, for a place that takes only text. */
export function cellText(row: RowCursor, column: number, kind: number): string {
  if (kind === cell.BOOLEAN) return String(row.numbers[column] === 1);
  if (kind === cell.INTEGER || kind === cell.REAL) return doubleText(row.numbers[column]);
  return kind === cell.BLOB ? decodeText(hexDigits(row.bytes(column))) : row.text(column);
}
