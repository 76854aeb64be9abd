import type { RowCursor } from '../../database/row-cursor';

/** Small, since the footer keeps each row group's least and greatest value, and so their blocks. */
const BLOCK_BYTES = 4096;

/** Copies a column's cells out of SQLite's memory, many to a block: a buffer for each costs more than writing it. */
export function bytesReader(): (row: RowCursor, column: number) => Uint8Array {
  let block = new Uint8Array(0);
  let used = 0;
  return ({ heap, starts, ends }, column) => {
    const start = starts[column];
    const length = ends[column] - start;
    if (used + length > block.length) {
      block = new Uint8Array(Math.max(length, BLOCK_BYTES));
      used = 0;
    }
    for (let at = 0; at < length; at++) block[used + at] = heap[start + at];
    return block.subarray(used, (used += length));
  };
}
