import type { RowCursor } from '../../database/row-cursor';
import { doubleText } from '../bytes/numbers';
import * as cell from './cell';

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0').toUpperCase());

/** A cell that is not NULL, for a place that takes only text. */
export function cellText(row: RowCursor, column: number, kind: number): string {
  if (kind === cell.BOOLEAN) return String(row.numbers[column] === 1);
  if (kind === cell.INTEGER || kind === cell.REAL) return doubleText(row.numbers[column]);
  return kind === cell.BLOB ? Array.from(row.bytes(column), (byte) => HEX[byte]).join('') : row.text(column);
}
