import { decodeText } from '../json/byte-writer';
import { CELL_KIND_BITS, CELL_KIND_MASK, NULL_CELL, TEXT_CELL, WIDE_CELL } from '../rows/batch';
import type { BatchBuilder } from './batch-builder';

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/**
 * A hash of a column's value among the cells from `firstCell` on, equal for values that SQLite finds equal.
 * Undefined if the value cannot be a key: it is unset, NULL or empty.
 */
export function hashOfKey(
  { tags, numbers, spans, text, cellCount }: BatchBuilder,
  firstCell: number,
  column: number,
): number | undefined {
  let cell = cellCount - 1;
  while (cell >= firstCell && tags[cell] >> CELL_KIND_BITS !== column) cell--;
  const kind = cell < firstCell ? NULL_CELL : tags[cell] & CELL_KIND_MASK;
  if (kind === NULL_CELL) return undefined;

  const start = spans[2 * cell];
  const end = start + spans[2 * cell + 1];
  if (kind < TEXT_CELL) {
    double[0] = kind === WIDE_CELL ? Number(decodeText(text.bytes, start, end)) : numbers[cell] + 0;
    return mix(mix(0, halves[1]), halves[0]);
  }
  let hash = 0;
  for (let at = start; at < end; at++) hash = mix(hash, text.bytes[at]);
  return start === end ? undefined : hash;
}

export function mix(hash: number, word: number): number {
  hash = Math.imul(hash ^ word, 0x9e3779b1);
  return hash ^ (hash >>> 15);
}
