import { ByteWriter } from '../json/byte-writer';
import { CELL_KIND_BITS, CELL_KIND_MASK, CELLS_END, ROW_FIELDS, type Batch, type TableBatch } from '../rows/batch';
import type { Tape } from '../json/tape';
import type { Refusal } from '../problem/messages/values';

const FIRST_CAPACITY = 256;
/** Builders are kept for the next batch, as new memory is slow to fill; but not after an outsize one. */
const MOST_KEPT_BYTES = 16 << 20;

export type BatchHeader = Pick<TableBatch, 'table' | 'isFirst' | 'columns'>;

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

  addNumber(column: number, kind: number, number: number): undefined {
    const cell = this.#addCell(column, kind);
    this.numbers[cell] = number;
  }

  /** Adds a cell for what has been written to `text` since it was `start` long. */
  addWritten(column: number, kind: number, start: number): undefined {
    const cell = this.#addCell(column, kind);
    this.spans[2 * cell] = start;
    this.spans[2 * cell + 1] = this.text.length - start;
  }

  addText(column: number, kind: number, text: string): undefined {
    const start = this.text.length;
    this.text.text(text);
    this.addWritten(column, kind, start);
  }

  repeat(earlier: number): void {
    const cell = this.#addCell(0, this.tags[earlier]);
    const { spans } = this;
    spans[2 * cell] = spans[2 * earlier];
    spans[2 * cell + 1] = spans[2 * earlier + 1];
  }

  /** Drops the cells from `firstCell` on that belong to other columns. */
  keepOnly(columns: number[], firstCell: number): void {
    const end = this.cellCount;
    this.cellCount = firstCell;
    for (let cell = firstCell; cell < end; cell++) {
      const tag = this.tags[cell];
      if (!columns.includes(tag >> CELL_KIND_BITS)) continue;
      const to = this.cellCount++;
      this.tags[to] = tag;
      this.spans.copyWithin(2 * to, 2 * cell, 2 * cell + 2);
    }
  }

  /** Ends a row, and returns the offset of its fields in `rows` for the caller to fill in. */
  endRow(): number {
    const at = this.rowCount++ * ROW_FIELDS;
    if (at === this.rows.length) this.rows = enlarged(this.rows);
    this.rows[at + CELLS_END] = this.cellCount;
    return at;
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

/** One thread's builders, which serve batch after batch. */
export class BatchBuilders {
  text = new ByteWriter();
  #kept: BatchBuilder[] = [];

  /** Empty builders for a batch, which must be packed before the next is begun. */
  begin(count: number): BatchBuilder[] {
    const bytes = this.#kept.reduce((sum, { numbers }) => sum + numbers.byteLength, this.text.bytes.length);
    if (bytes > MOST_KEPT_BYTES) [this.text, this.#kept] = [new ByteWriter(), []];
    this.text.length = 0;
    while (this.#kept.length < count) this.#kept.push(new BatchBuilder(this.text));
    for (const builder of this.#kept) builder.rowCount = builder.cellCount = 0;
    return this.#kept.slice(0, count);
  }
}

/** Copies the builders' rows into one buffer: `spare`, if that is large enough. */
export function pack(
  text: ByteWriter,
  builders: BatchBuilder[],
  headers: BatchHeader[],
  spare?: ArrayBuffer,
): Omit<Batch, 'dirty'> {
  const aligned = (bytes: number) => Math.ceil(bytes / 8) * 8;
  const sizeOf = ({ cellCount, rowCount }: BatchBuilder) => aligned(12 * cellCount + 4 * ROW_FIELDS * rowCount);
  let at = aligned(text.length);
  const size = builders.reduce((bytes, builder) => bytes + sizeOf(builder), at);
  const buffer = spare && spare.byteLength >= size ? spare : new ArrayBuffer(Math.ceil(size * 1.1));
  new Uint8Array(buffer).set(text.bytes.subarray(0, text.length));

  const tables = builders.map((builder, index) => {
    const { cellCount, rowCount } = builder;
    const copied = (from: Int32Array, offset: number, length: number) => {
      const to = new Int32Array(buffer, at + offset, length);
      to.set(from.subarray(0, length));
      return to;
    };
    const spans = copied(builder.spans, 0, 2 * cellCount);
    const tags = copied(builder.tags, 8 * cellCount, cellCount);
    const rows = copied(builder.rows, 12 * cellCount, ROW_FIELDS * rowCount);
    const numbers = new Float64Array(buffer, at, cellCount);
    at += sizeOf(builder);
    return {
      ...headers[index],
      rowCount,
      rows,
      tags,
      numbers,
      spans,
      kinds: kindsOf(tags, headers[index].columns.length),
    };
  });
  return { text: new Uint8Array(buffer, 0, text.length), tables };
}

function kindsOf(tags: Int32Array, columns: number): Uint8Array {
  const isUsed = new Uint8Array(columns << CELL_KIND_BITS);
  for (let cell = 0; cell < tags.length; cell++) isUsed[tags[cell]] = 1;
  const kinds = new Uint8Array(columns);
  isUsed.forEach((used, tag) => (kinds[tag >> CELL_KIND_BITS] |= used << (tag & CELL_KIND_MASK)));
  return kinds;
}

function enlarged(array: Int32Array): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(array.length * 2);
  larger.set(array);
  return larger;
}

/** Adds the cell for a node that is not null, or says why its column's type cannot take it. */
export type Converter = (tape: Tape, node: number, out: BatchBuilder, column: number) => Refusal | undefined;
