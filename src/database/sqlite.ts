import initSqlJs from 'sql.js/dist/sql-wasm-browser.js';

/** The part of SQLite's C API that sql.js exports but does not document. The version is pinned, and tests hold it. */
export interface SqliteApi {
  _malloc(bytes: number): number;
  _free(pointer: number): void;
  _sqlite3_prepare_v2(connection: number, sql: number, bytes: number, statement: number, tail: number): number;
  _sqlite3_step(statement: number): number;
  _sqlite3_sql(statement: number): number;
  _sqlite3_reset(statement: number): number;
  _sqlite3_clear_bindings(statement: number): number;
  _sqlite3_finalize(statement: number): number;
  _sqlite3_errmsg(connection: number): number;
  _sqlite3_extended_errcode(connection: number): number;
  _sqlite3_bind_parameter_index(statement: number, name: number): number;
  _sqlite3_bind_int(statement: number, place: number, value: number): number;
  _sqlite3_bind_int64(statement: number, place: number, value: bigint): number;
  _sqlite3_bind_double(statement: number, place: number, value: number): number;
  _sqlite3_bind_text(statement: number, place: number, pointer: number, bytes: number, free: number): number;
  _sqlite3_bind_blob(statement: number, place: number, pointer: number, bytes: number, free: number): number;
  _sqlite3_column_count(statement: number): number;
  _sqlite3_column_name(statement: number, column: number): number;
  _sqlite3_column_type(statement: number, column: number): number;
  _sqlite3_column_double(statement: number, column: number): number;
  _sqlite3_column_text(statement: number, column: number): number;
  _sqlite3_column_blob(statement: number, column: number): number;
  _sqlite3_column_bytes(statement: number, column: number): number;
  UTF8ToString(pointer: number): string;
  Database: new (file: object) => Connection;
}

export interface Connection {
  /** The `sqlite3*` pointer. */
  db: number;
  close(): void;
}

export class Sqlite {
  readonly api: SqliteApi;
  readonly #memory: WebAssembly.Memory;
  #heap = new Uint8Array();

  constructor(api: SqliteApi, memory: WebAssembly.Memory) {
    this.api = api;
    this.#memory = memory;
  }

  /** SQLite's memory. Any call into SQLite may grow it, which empties older views: do not keep one. */
  get heap(): Uint8Array {
    if (this.#heap.length === 0) this.#heap = new Uint8Array(this.#memory.buffer);
    return this.#heap;
  }

  /** Copies bytes into SQLite's memory, with a NUL after them. The caller frees the pointer. */
  copyIn(bytes: Uint8Array): number {
    const pointer = this.api._malloc(bytes.length + 1);
    if (pointer === 0) throw new RangeError('out of memory');
    this.heap.set(bytes, pointer);
    this.heap[pointer + bytes.length] = 0;
    return pointer;
  }
}

/** Starts sql.js from the bytes of its `sql-wasm-browser.wasm`. Call it once. */
export async function loadSqlite(wasm: BufferSource): Promise<Sqlite> {
  const module = await WebAssembly.compile(wasm);
  let memory: WebAssembly.Memory | undefined;
  const api = await initSqlJs({
    instantiateWasm(imports, ready) {
      keepFilesWhole(imports.a);
      void WebAssembly.instantiate(module, imports).then((instance) => {
        memory = Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory);
        ready(instance);
      });
    },
  });
  return new Sqlite(api as SqliteApi, memory as WebAssembly.Memory);
}

/**
 * Shortening a file, as a rollback does, makes sql.js swap its SegmentedFile for a flat copy. SQLite takes the size
 * from the file's header and ignores a longer tail, so `ftruncate` (minified to `J`) may do nothing.
 */
function keepFilesWhole(systemCalls: WebAssembly.ModuleImports): void {
  const truncate = systemCalls.J as (file: number, length: bigint) => number;
  systemCalls.J = (file: number, length: bigint) => (length === 0n ? truncate(file, length) : 0);
}
