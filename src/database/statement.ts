import { problem, ProblemError } from '../problem/problem';
import type { Value } from '../rows/batch';
import type { Sqlite, SqliteApi } from './sqlite';

/** SQLite's storage classes, as `Statement.type` gives them. */
export const INTEGER = 1;
export const FLOAT = 2;
export const TEXT = 3;
export const BLOB = 4;
export const NULL = 5;

const ROW = 100;
const DONE = 101;
const FULL = 13;
const NO_MEMORY = 7;
const COPY = -1;
const SCRATCH_BYTES = 4096;

export const DATABASE_LIMIT_BYTES = 2_000_000_000;

export type Parameters = readonly (Value | boolean)[] | Record<string, Value | boolean>;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** What SQLite refused, with its extended result code. */
export class SqlError extends ProblemError {
  readonly resultCode: number;
  readonly reason: string;

  constructor({ api }: Sqlite, connection: number) {
    const resultCode = api._sqlite3_extended_errcode(connection);
    const reason = api.UTF8ToString(api._sqlite3_errmsg(connection));
    const isFull = resultCode === FULL || resultCode === NO_MEMORY;
    super(isFull ? problem('databaseFull', { gigabytes: DATABASE_LIMIT_BYTES / 1e9 }) : problem('sql', { reason }));
    this.resultCode = resultCode;
    this.reason = reason;
  }
}

/** A prepared statement. Columns count from 0 and parameters from 1, as in SQLite. Always `finalize` it. */
export class Statement {
  readonly pointer: number;
  readonly #sqlite: Sqlite;
  readonly #api: SqliteApi;
  readonly #connection: number;
  #scratch?: Uint8Array;

  constructor(sqlite: Sqlite, connection: number, pointer: number) {
    this.pointer = pointer;
    this.#sqlite = sqlite;
    this.#api = sqlite.api;
    this.#connection = connection;
  }

  /** Names may be given with or without their `:`, `@` or `$`; those that the statement lacks are passed over. */
  bind(parameters: Parameters): this {
    if (Array.isArray(parameters)) {
      for (let index = 0; index < parameters.length; index++) this.bindValue(index + 1, parameters[index]);
    } else {
      for (const [name, value] of Object.entries(parameters))
        for (const place of this.#placesOf(name)) this.bindValue(place, value);
    }
    return this;
  }

  /** Binds text that is already in UTF-8. */
  bindUtf8(place: number, bytes: Uint8Array): void {
    if (this.#bindBytes(place, bytes, this.#api._sqlite3_bind_text)) throw new SqlError(this.#sqlite, this.#connection);
  }

  /** Moves to the next row; false when there is none. */
  step(): boolean {
    const result = this.#api._sqlite3_step(this.pointer);
    if (result === ROW) return true;
    const error = result === DONE ? undefined : new SqlError(this.#sqlite, this.#connection);
    this.reset();
    if (error) throw error;
    return false;
  }

  columnNames(): string[] {
    const length = this.#api._sqlite3_column_count(this.pointer);
    return Array.from({ length }, (_, at) => this.#api.UTF8ToString(this.#api._sqlite3_column_name(this.pointer, at)));
  }

  type(column: number): number {
    return this.#api._sqlite3_column_type(this.pointer, column);
  }

  number(column: number): number {
    return this.#api._sqlite3_column_double(this.pointer, column);
  }

  /** A text's UTF-8 or a blob's bytes, as a view that the next call into SQLite spoils. */
  bytes(column: number): Uint8Array {
    // For text, `column_blob` would give the bytes of the file's own encoding, which may be UTF-16.
    const read = this.type(column) === BLOB ? this.#api._sqlite3_column_blob : this.#api._sqlite3_column_text;
    const start = read(this.pointer, column);
    const length = this.#api._sqlite3_column_bytes(this.pointer, column);
    return this.#sqlite.heap.subarray(start, start + length);
  }

  value(column: number): Value {
    switch (this.type(column)) {
      case INTEGER: {
        const number = this.number(column);
        return Number.isSafeInteger(number) ? number : BigInt(decoder.decode(this.bytes(column)));
      }
      case FLOAT:
        return this.number(column);
      case TEXT:
        return decoder.decode(this.bytes(column));
      case BLOB:
        return this.bytes(column).slice();
      default:
        return null;
    }
  }

  row(): Value[] {
    const row: Value[] = [];
    const width = this.#api._sqlite3_column_count(this.pointer);
    for (let column = 0; column < width; column++) row.push(this.value(column));
    return row;
  }

  reset(): void {
    this.#api._sqlite3_reset(this.pointer);
  }

  finalize(): void {
    this.#api._sqlite3_finalize(this.pointer);
  }

  /** The bytes last until the next call. A new array for each short text would cost more than the rest of binding. */
  #encode(text: string): Uint8Array {
    if (3 * text.length > SCRATCH_BYTES) return encoder.encode(text);
    const scratch = (this.#scratch ??= new Uint8Array(SCRATCH_BYTES));
    return scratch.subarray(0, encoder.encodeInto(text, scratch).written);
  }

  #placesOf(name: string): number[] {
    return ['', ':', '@', '$']
      .map((sign) => {
        const pointer = this.#sqlite.copyIn(encoder.encode(sign + name));
        const place = this.#api._sqlite3_bind_parameter_index(this.pointer, pointer);
        this.#api._free(pointer);
        return place;
      })
      .filter((place) => place > 0);
  }

  #bindBytes(place: number, bytes: Uint8Array, bind: SqliteApi['_sqlite3_bind_text']): number {
    const pointer = this.#sqlite.copyIn(bytes);
    const failure = bind(this.pointer, place, pointer, bytes.length, COPY);
    this.#api._free(pointer);
    return failure;
  }

  bindValue(place: number, value: Value | boolean | undefined): void {
    const [api, statement] = [this.#api, this.pointer];
    let failure: number;
    if (value === null || value === undefined) {
      // sql.js exports no bind_null; a null pointer does the same.
      failure = api._sqlite3_bind_text(statement, place, 0, 0, 0);
    } else if (typeof value === 'string') {
      failure = this.#bindBytes(place, this.#encode(value), api._sqlite3_bind_text);
    } else if (value instanceof Uint8Array) {
      failure = this.#bindBytes(place, value, api._sqlite3_bind_blob);
    } else if (typeof value === 'number' && !Number.isSafeInteger(value)) {
      failure = api._sqlite3_bind_double(statement, place, value);
    } else if (BigInt.asIntN(64, BigInt(value)) === BigInt(value)) {
      failure = api._sqlite3_bind_int64(statement, place, BigInt(value));
    } else {
      return this.bindValue(place, String(value));
    }
    if (failure) throw new SqlError(this.#sqlite, this.#connection);
  }
}
