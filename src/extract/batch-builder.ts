import type { ByteWriter } from '../json/byte-writer';
import { CELL_KIND_BITS, CELL_KIND_MASK, CELLS_END, ROW_FIELDS, type TableBatch } from '../rows/batch';

const FIRST_CAPACITY = 256;

/** Collects one table's rows, cell by cell. The tables of a batch share their `text`. */
export class BatchBuilder {
  readonly text: ByteWriter;
  rowCount = 0;
  cellCount = 0;
  rows = new Int32Array(FIRST_CAPACITY * ROW_FIELDS);
  tags = new Int32Array(FIRST_CAPACITY);
  numbers = new Float64Array(FIRST_CAPACITY);
  spans = new Int32Array(this.numbers.buffer);

  constructor(text: ByteWriter) {
    this.text = text;
  }

  addNumber(column: number, kind: number, number: number): void {
    const cell = this.#addCell(column, kind);
    this.numbers[cell] = number;
  }

  /** Adds a cell for what has been written to `text` since it was `start` long. */
  addWritten(column: number, kind: number, start: number): void {
    const cell = this.#addCell(column, kind);
    this.spans[2 * cell] = start;
    this.spans[2 * cell + 1] = this.text.length - start;
  }

  addText(column: number, kind: number, text: string): void {
    const start = this.text.length;
    this.text.text(text);
    this.addWritten(column, kind, start);
  }

  /** Ends a row, and returns the offset of its fields in `rows` for the caller to fill in. */
  endRow(): number {
    const at = this.rowCount++ * ROW_FIELDS;
    if (at === this.rows.length) this.rows = enlarged(this.rows);
    this.rows[at + CELLS_END] = this.cellCount;
    return at;
  }

  finish(about: Pick<TableBatch, 'table' | 'isFirst' | 'columns'>): TableBatch {
    const { rowCount, cellCount, rows, tags, numbers, spans } = this;
    const kinds = new Uint8Array(about.columns.length);
    for (let cell = 0; cell < cellCount; cell++)
      kinds[tags[cell] >> CELL_KIND_BITS] |= 1 << (tags[cell] & CELL_KIND_MASK);
    return { ...about, rowCount, rows, tags, numbers, spans, kinds };
  }

  #addCell(column: number, kind: number): number {
    const cell = this.cellCount++;
    if (cell === this.tags.length) this.#grow();
    this.tags[cell] = (column << CELL_KIND_BITS) | kind;
    return cell;
  }

  #grow(): void {
    this.tags = enlarged(this.tags);
    this.spans = enlarged(this.spans);
    this.numbers = new Float64Array(this.spans.buffer);
  }
}

function enlarged(array: Int32Array): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(array.length * 4);
  larger.set(array);
  return larger;
}
