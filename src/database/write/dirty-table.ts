import { fail } from '../../problem/problem';
import { DIRTY_TABLE } from '../../recipe/names';
import type { Value } from '../../rows/batch';
import { describeTable } from '../catalog';
import type { Database } from '../database';
import { noteComment } from '../notes';
import type { Statement } from '../statement';

const COLUMNS = 'source TEXT, position INTEGER, table_name TEXT, column_name TEXT, reason TEXT, record TEXT';

/** Holds the last run's dirty rows. It is made when there first are any. */
export class DirtyTable {
  readonly #database: Database;
  readonly #isUsers: boolean;
  #insert?: Statement;
  /** What the statement has bound. Most values are those of the row before, and need no binding again. */
  #bound: Value[] = [];

  constructor(database: Database) {
    const stored = describeTable(database, DIRTY_TABLE);
    this.#database = database;
    this.#isUsers = stored !== undefined && !stored.note;
    if (stored?.note) database.run(`DELETE FROM ${DIRTY_TABLE}`);
  }

  /** `values` are those of the columns before `record`. */
  add(values: Value[], record: Uint8Array): void {
    if (!this.#insert) {
      if (this.#isUsers) fail('dirtyTableTaken', { table: DIRTY_TABLE });
      this.#database.run(`CREATE TABLE IF NOT EXISTS ${DIRTY_TABLE} ${noteComment({})} (${COLUMNS})`);
      const names = COLUMNS.replace(/ [A-Z]+/g, '');
      this.#insert = this.#database.prepare(`INSERT INTO ${DIRTY_TABLE} (${names}) VALUES (?, ?, ?, ?, ?, ?)`);
    }
    for (let index = 0; index < values.length; index++)
      if (values[index] !== this.#bound[index]) this.#insert.bindValue(index + 1, values[index]);
    this.#bound = values;
    this.#insert.bindUtf8(values.length + 1, record);
    this.#insert.step();
  }

  close(): void {
    this.#insert?.finalize();
    this.#insert = undefined;
    this.#bound = [];
  }
}
