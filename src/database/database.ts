import { loadPatternsFor } from '../path/pattern';
import { fail } from '../problem/problem';
import type { Value } from '../rows/batch';
import { addFunctions, guardCaseFunctions } from './functions';
import { SEGMENT_BYTES, SegmentedFile, type FileImage } from './segmented-file';
import type { Connection, Sqlite } from './sqlite';
import { DATABASE_LIMIT_BYTES, SqlError, Statement, type Parameters } from './statement';

export interface QueryResult {
  columns: string[];
  rows: Value[][];
}

const PAGE_BYTES = 16_384;
export const SIGNATURE = 'SQLite format 3\0';

/** One SQLite database in memory. */
export class Database {
  readonly sqlite: Sqlite;
  readonly #file: SegmentedFile;
  readonly #connection: Connection;

  /** Opens `image`, which it then owns, or else an empty database. Refuses an image that is no database. */
  constructor(sqlite: Sqlite, image: FileImage = emptyImage()) {
    prepareHeader(image);
    this.sqlite = sqlite;
    this.#file = new SegmentedFile(image.segments);
    this.#connection = new sqlite.api.Database(this.#file.asInitialContents(image.byteLength));
    try {
      // A journal file would be copied whole each time that it grew.
      this.run('PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; SELECT count(*) FROM sqlite_schema');
      const caseSql = `SELECT sql FROM sqlite_schema WHERE sql LIKE '%upper%' OR sql LIKE '%lower%'`;
      addFunctions(sqlite, this.pointer, this.run(caseSql).rows.flat().map(String));
      // What is deleted within a page must not leave in an export; for whole pages, see free-pages.ts.
      this.run('PRAGMA secure_delete = FAST');
      this.run(`PRAGMA max_page_count = ${Math.floor(DATABASE_LIMIT_BYTES / Number(this.value('PRAGMA page_size')))}`);
    } catch (error) {
      this.close();
      if (error instanceof SqlError) fail('damagedDatabase', { reason: error.reason });
      throw error;
    }
  }

  /** The `sqlite3*` pointer. */
  get pointer(): number {
    return this.#connection.db;
  }

  /** Await this before running SQL: it loads what the functions need that the views, triggers and indexes call. */
  async loadFunctions(): Promise<void> {
    await loadPatternsFor(this.value(`SELECT sql FROM sqlite_schema WHERE sql LIKE '%regexp%'`));
  }

  /** Prepares a script's statements one at a time; each is finalized when the next is asked for. */
  *statements(script: string): Generator<Statement> {
    const text = this.sqlite.copyIn(new TextEncoder().encode(script));
    try {
      for (let next = this.#prepareAt(text); next; next = this.#prepareAt(next.tail)) {
        try {
          yield next.statement;
        } finally {
          next.statement.finalize();
        }
      }
    } finally {
      this.sqlite.api._free(text);
    }
  }

  /** Prepares the first statement of `sql`. */
  prepare(sql: string): Statement {
    const text = this.sqlite.copyIn(new TextEncoder().encode(sql));
    try {
      return this.#prepareAt(text)?.statement ?? fail('noStatement');
    } finally {
      this.sqlite.api._free(text);
    }
  }

  /** Runs a script, and returns the result of the last statement that has columns. */
  run(script: string, parameters: Parameters = []): QueryResult {
    let result: QueryResult = { columns: [], rows: [] };
    for (const statement of this.statements(script)) {
      const rows: Value[][] = [];
      statement.bind(parameters);
      while (statement.step()) rows.push(statement.row());
      const columns = statement.columnNames();
      if (columns.length > 0) result = { columns, rows };
    }
    return result;
  }

  /** The first column of the first row. */
  value(sql: string, parameters?: Parameters): Value | undefined {
    return this.run(sql, parameters).rows[0]?.[0];
  }

  /** sql.js does not export `sqlite3_get_autocommit`. */
  isInTransaction(): boolean {
    try {
      this.run('BEGIN; COMMIT');
      return false;
    } catch (error) {
      if (error instanceof SqlError && error.reason.includes('within a transaction')) return true;
      throw error;
    }
  }

  /** Rolls back the open transaction, and says whether there was one. */
  rollBack(): boolean {
    if (!this.isInTransaction()) return false;
    this.run('ROLLBACK');
    return true;
  }

  /** The file as it stands, not a copy. Ask for it outside transactions. It also frees what lies past the end. */
  image(): FileImage {
    const byteLength = Number(this.value('PRAGMA page_count')) * Number(this.value('PRAGMA page_size'));
    this.#file.segments.splice(Math.ceil(byteLength / SEGMENT_BYTES));
    return { byteLength, segments: this.#file.segments };
  }

  close(): void {
    this.#connection.close();
  }

  #prepareAt(text: number): { statement: Statement; tail: number } | undefined {
    const { api } = this.sqlite;
    const results = api._malloc(8);
    try {
      const failure = api._sqlite3_prepare_v2(this.pointer, text, -1, results, results + 4);
      if (failure) throw new SqlError(this.sqlite, this.pointer);
      const [pointer, tail] = new Uint32Array(this.sqlite.heap.buffer, results, 2);
      if (pointer === 0) return undefined;
      guardCaseFunctions(this.sqlite, this.pointer, pointer);
      return { statement: new Statement(this.sqlite, this.pointer, pointer), tail };
    } finally {
      api._free(results);
    }
  }
}

/** One page with a header and an empty schema (sqlite.org/fileformat2.html): sql.js takes no empty file from us. */
function emptyImage(): FileImage {
  const bytes = new Uint8Array(SEGMENT_BYTES);
  const header = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode(SIGNATURE));
  header.setUint16(16, PAGE_BYTES);
  bytes.set([1, 1, 0, 64, 32, 32], 18); // Journal format, reserved bytes and payload fractions
  header.setUint32(28, 1); // Pages
  header.setUint32(44, 4); // Schema format
  header.setUint32(56, 1); // UTF-8
  bytes[100] = 13; // A table's leaf page...
  header.setUint16(105, PAGE_BYTES); // ...with no cells
  return { byteLength: PAGE_BYTES, segments: [{ bytes, changed: true }] };
}

function prepareHeader({ byteLength, segments }: FileImage): void {
  const header = segments[0]?.bytes;
  if (!header || String.fromCharCode(...header.subarray(0, SIGNATURE.length)) !== SIGNATURE) fail('notADatabase');
  if (byteLength > DATABASE_LIMIT_BYTES) fail('databaseFull', { gigabytes: DATABASE_LIMIT_BYTES / 1e9 });
  // A file last used in WAL mode needs shared memory, which sql.js lacks.
  header.set([1, 1], 18);
}
