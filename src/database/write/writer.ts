import { fail, problem, type Problem } from '../../problem/problem';
import { foldName } from '../../recipe/names';
import type { Batch, DirtyEntry } from '../../rows/batch';
import type { Plan } from '../../rows/plan';
import { describeTable } from '../catalog';
import type { Database } from '../database';
import { DirtyTable } from './dirty-table';
import { storedChildren } from './family';
import { checksForeignKeys } from './foreign-keys';
import { dropToReplace, restoreAdditions, type Replaced } from './replaced';
import { TableWriter } from './table-writer';

export interface TableCounts {
  inserted: number;
  updated: number;
  unchanged: number;
  /** The rows that the table held before a `replace`. */
  replaced: number;
}

/** One run's transaction. Always `close` it: without a `commit` before, the database is then as it was. */
export class Writer {
  readonly #database: Database;
  readonly #plan: Plan;
  readonly #tables: TableWriter[] = [];
  readonly #replaced: (Replaced | undefined)[] = [];
  #dirty?: DirtyTable;
  #hadForeignKeys?: unknown;

  constructor(database: Database, plan: Plan) {
    this.#database = database;
    this.#plan = plan;
  }

  /** By table, whether it may refuse a row. */
  get mayRefuse(): boolean[] {
    return this.#tables.map(({ guards }) => guards.mayRefuse);
  }

  get counts(): TableCounts[] {
    return this.#tables.map(({ counts }, index) => ({ ...counts, replaced: this.#replaced[index]?.rows ?? 0 }));
  }

  begin(): void {
    const [database, { tables }] = [this.#database, this.#plan];
    for (const { name } of tables) {
      if (database.value('SELECT 1 FROM sqlite_temp_schema WHERE name = ? COLLATE NOCASE', [name]))
        fail('targetIsTemporary', { table: name });
    }
    const stored = tables.map(({ name }) => describeTable(database, name));
    for (const table of stored) if (table?.kind === 'view') fail('targetIsView', { table: table.name });
    const isDropped = (index: number) => stored[index] !== undefined && tables[index].write.mode === 'replace';
    const kept = stored.flatMap((table, index) => (table && !isDropped(index) ? table : []));
    const dropped = stored.flatMap((table, index) => (table && isDropped(index) ? table : []));
    this.#hadForeignKeys = database.value('PRAGMA foreign_keys');
    database.run(`PRAGMA foreign_keys = ${checksForeignKeys(database, kept, dropped)}`);
    database.run('PRAGMA journal_mode = MEMORY; BEGIN');

    this.#dirty = new DirtyTable(database);
    // Children go first, or a foreign key would keep their parent.
    for (const [index, table] of [...stored.entries()].reverse()) {
      if (table && isDropped(index)) this.#replaced[index] = dropToReplace(database, tables[index], table);
    }
    for (const [index, table] of tables.entries()) {
      const parent = table.parent === undefined ? undefined : this.#tables[table.parent];
      this.#tables.push(new TableWriter(database, table, isDropped(index) ? undefined : stored[index], parent));
    }
    for (const table of this.#tables) table.link();
  }

  /** Returns the rows that the tables refused. */
  write({ text, tables }: Batch): DirtyEntry[] {
    const { sqlite } = this.#database;
    const address = sqlite.copyIn(text);
    try {
      return tables.flatMap((batch) => this.#tables[batch.table].write(batch, text, address));
    } finally {
      sqlite.api._free(address);
    }
  }

  /** `source`, `position`, `table_name`, `column_name`, `reason` and `record`. */
  setAside(values: (string | number | null)[]): void {
    this.#dirty?.add(values);
  }

  /** Completes the tables, and returns warnings. */
  finish(): Problem[] {
    const { counts } = this;
    const hasRows = counts.some(({ inserted, updated, unchanged }) => inserted + updated + unchanged > 0);
    return this.#plan.tables.flatMap(({ name: table, write, parent }, index) => {
      const { inserted, replaced: rows } = counts[index];
      const isEmptied = rows > 0 && inserted === 0 && !write.force;
      if (isEmptied && !hasRows) fail('wouldEmptyTable', { table, rows });
      const replaced = this.#replaced[index];
      this.#tables[index].finish();
      return [
        ...(this.#tables[index].target.exists ? [] : [problem('noDynamicKeys', { table })]),
        ...(isEmptied && parent === undefined ? [problem('tableEmptied', { table, rows })] : []),
        ...(replaced ? [...restoreAdditions(this.#database, table, replaced), ...this.#childrenLeft(table)] : []),
      ];
    });
  }

  commit(): void {
    this.#dirty?.close();
    this.#database.run('COMMIT');
  }

  close(): void {
    for (const table of this.#tables) table.close();
    this.#dirty?.close();
    this.#database.rollBack();
    if (this.#hadForeignKeys !== undefined) this.#database.run(`PRAGMA foreign_keys = ${this.#hadForeignKeys}`);
  }

  #childrenLeft(table: string): Problem[] {
    const written = this.#plan.tables.map(({ name }) => foldName(name));
    const left = storedChildren(this.#database, table).filter((child) => !written.includes(foldName(child)));
    return left.map((child) => problem('childrenLeft', { table, child }));
  }
}
