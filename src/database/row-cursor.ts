import { decodeText } from '../json/byte-writer';
import type { Database } from './database';
import type { Sqlite } from './sqlite';
import { BLOB, FLOAT, INTEGER, TEXT, type Statement } from './statement';

/** Stands beside SQLite's storage classes: an integer past 2^53, which is read as its digits. */
export const WIDE_INTEGER = 6;

/** Reads a query's rows without making a string or an object for any value. Always `close` it. */
export class RowCursor {
  readonly width: number;
  readonly types: Uint8Array;
  /** The values of INTEGER and FLOAT cells. */
  readonly numbers: Float64Array;
  /** Where the bytes of TEXT, BLOB and WIDE_INTEGER cells lie in `heap`, until SQLite's next call. A NUL ends a text. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  heap: Uint8Array;
  /** The current row's number, from 1. */
  position = 0;
  readonly #sqlite: Sqlite;
  readonly #statement: Statement;

  constructor(database: Database, sql: string) {
    this.#sqlite = database.sqlite;
    this.#statement = database.prepare(sql);
    this.width = this.#statement.columnNames().length;
    this.types = new Uint8Array(this.width);
    this.numbers = new Float64Array(this.width);
    this.starts = new Int32Array(this.width);
    this.ends = new Int32Array(this.width);
    this.heap = this.#sqlite.heap;
  }

  /** Moves to the next row; false when there is none. */
  next(): boolean {
    if (!this.#statement.step()) return false;
    const { api } = this.#sqlite;
    const { pointer } = this.#statement;
    const { width, types, numbers, starts, ends } = this;
    for (let column = 0; column < width; column++) {
      let type = api._sqlite3_column_type(pointer, column);
      if (type === INTEGER || type === FLOAT) {
        const number = api._sqlite3_column_double(pointer, column);
        numbers[column] = number;
        if (type === INTEGER && Math.abs(number) > Number.MAX_SAFE_INTEGER) type = WIDE_INTEGER;
      }
      if (type === TEXT || type === BLOB || type === WIDE_INTEGER) {
        const start =
          type === BLOB ? api._sqlite3_column_blob(pointer, column) : api._sqlite3_column_text(pointer, column);
        starts[column] = start;
        ends[column] = start + api._sqlite3_column_bytes(pointer, column);
      }
      types[column] = type;
    }
    this.heap = this.#sqlite.heap;
    this.position++;
    return true;
  }

  bytes(column: number): Uint8Array {
    return this.heap.subarray(this.starts[column], this.ends[column]);
  }

  text(column: number): string {
    return decodeText(this.heap, this.starts[column], this.ends[column]);
  }

  close(): void {
    this.#statement.finalize();
  }
}
