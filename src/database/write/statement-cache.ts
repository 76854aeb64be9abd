import type { Database } from '../database';
import type { Statement } from '../statement';

const MOST_KEPT = 64;
const MOST_PARAMETERS = 32_766;
/** Running a statement costs as much as adding several rows. */
const MOST_ROWS = 64;

/** The most rows, a power of two, for a statement with so many parameters to a row. */
export function rowsPerStatement(width: number, rows: number): number {
  return 1 << (31 - Math.clz32(Math.min(MOST_ROWS, rows, MOST_PARAMETERS / width)));
}

export class StatementCache {
  readonly #database: Database;
  readonly #statements = new Map<string | number, Statement>();

  constructor(database: Database) {
    this.#database = database;
  }

  /** The statement lasts until the next call. */
  get(key: string | number, sql: () => string): Statement {
    let statement = this.#statements.get(key);
    if (!statement) {
      if (this.#statements.size === MOST_KEPT) this.clear();
      this.#statements.set(key, (statement = this.#database.prepare(sql())));
    }
    return statement;
  }

  clear(): void {
    for (const statement of this.#statements.values()) statement.finalize();
    this.#statements.clear();
  }
}
