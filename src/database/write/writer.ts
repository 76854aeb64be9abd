import { fail, problem, type Problem } from '../../problem/problem';
import { foldName } from '../../recipe/names';
import type { Batch, DirtyEntry } from '../../rows/batch';
import type { Plan } from '../../rows/plan';
import { describeTable } from '../catalog';
import type { Database } from '../database';
import type { InputNote } from '../notes';
import { noCounts, rowsWritten, type TableCounts } from './counts';
import { DirtyTable } from './dirty-table';
import { checksForeignKeys } from './guard';
import { storedChildren } from './links';
import { createQueryTable } from './query-table';
import { renameColumns, type ColumnRename } from './renames';
import { dropToReplace, restoreAdditions, type Replaced } from './replaced';
import { TableWriter } from './table-writer';

/** An upsert goes to its index at random, and each page that has left the cache must be written out and read again. */
const UPSERT_CACHE_KIB = 128 * 1024;

export interface WriteOptions {
  /** The recipe's id in its project. A table remembers it, and another recipe then needs `force` to replace it. */
  owner?: string;
  /** The columns that have been renamed in the recipe since it last ran. */
  renames?: ColumnRename[];
}

/** One run's transaction. Always `close` it: without a `commit` before, the database is then as it was. */
export class Writer {
  /** By the name of each table of the recipe. They grow as the run goes. */
  readonly counts = new Map<string, TableCounts>();
  readonly #database: Database;
  readonly #plan: Plan;
  readonly #options: WriteOptions;
  readonly #tables: TableWriter[] = [];
  readonly #replaced = new Map<string, Replaced>();
  readonly #warnings: Problem[] = [];
  /** Statements that put back the settings that the run changed. */
  readonly #restoring: string[] = [];
  #dirty?: DirtyTable;

  constructor(database: Database, plan: Plan, options: WriteOptions = {}) {
    this.#database = database;
    this.#plan = plan;
    this.#options = options;
  }

  /** By table, whether it may refuse a row. */
  get mayRefuse(): boolean[] {
    return this.#tables.map(({ to }) => to.guards.mayRefuse);
  }

  countsOf(table: string): TableCounts {
    return this.counts.get(table) as TableCounts;
  }

  begin(): void {
    const [database, { tables, queries }, { owner, renames = [] }] = [this.#database, this.#plan, this.#options];
    for (const { name } of [...tables, ...queries]) {
      if (database.value('SELECT 1 FROM sqlite_temp_schema WHERE name = ? COLLATE NOCASE', [name]))
        fail('targetIsTemporary', { table: name });
      if (database.value(`SELECT 1 FROM sqlite_schema WHERE type = 'view' AND name = ? COLLATE NOCASE`, [name]))
        fail('targetIsView', { table: name });
    }
    const kept = tables.filter(({ mode }) => mode.kind !== 'replace');
    const dropped = [...tables.filter(({ mode }) => mode.kind === 'replace'), ...queries];
    const stored = (list: { name: string }[]) => list.flatMap(({ name }) => describeTable(database, name) ?? []);
    this.#set('foreign_keys', checksForeignKeys(database, stored(kept), stored(dropped)));
    if (tables.some(({ mode }) => mode.kind === 'upsert')) this.#set('cache_size', -UPSERT_CACHE_KIB);
    database.run('PRAGMA journal_mode = MEMORY; BEGIN');

    this.#dirty = new DirtyTable(database);
    for (const { name, columns } of kept) {
      const written = columns.map((column) => column.name);
      this.#warnings.push(...renameColumns(database, name, written, renames));
    }
    // Children go first, or a foreign key would keep their parent. Query tables go now, so that none reads an old result.
    for (const { name, force } of dropped.reverse()) {
      const table = describeTable(database, name);
      if (table) this.#replaced.set(name, dropToReplace(database, table, force, owner));
    }
    for (const table of tables) {
      const parent = table.parent === undefined ? undefined : this.#tables[table.parent];
      const writer = new TableWriter(database, table, describeTable(database, table.name), parent);
      this.#tables.push(writer);
      this.counts.set(table.name, writer.to.counts);
    }
    for (const { name } of queries) this.counts.set(name, noCounts());
    for (const [name, { rows }] of this.#replaced) this.countsOf(name).replaced = rows;
    for (const table of this.#tables) table.start();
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

  /** `source`, `position`, `table_name`, `column_name` and `reason`, and then the record in UTF-8. */
  setAside(values: (string | number | null)[], record: Uint8Array): void {
    this.#dirty?.add(values, record);
  }

  /** Completes the tables, makes those that have a query, and returns warnings. The arguments go into the tables' notes. */
  finish(filled: (boolean | undefined)[][] = [], inputs: InputNote[] = []): Problem[] {
    filled.forEach((columns, table) => this.#tables[table].to.target.noteFilled(columns));
    const hasRows = rowsWritten([...this.counts.values()]) > 0;
    for (const table of this.#tables) if (table.to.plan.parent === undefined) table.finishRows();
    for (const [index, { to }] of this.#tables.entries()) {
      const { name: table, force, parent } = to.plan;
      const { inserted, replaced: rows } = to.counts;
      const isEmptied = rows > 0 && inserted === 0 && !force;
      if (isEmptied && !hasRows) fail('wouldEmptyTable', { table, rows });
      to.target.finish(this.#options.owner, inputs[index]);
      if (!to.target.exists) this.#warnings.push(problem('noDynamicKeys', { table }));
      if (isEmptied && parent === undefined) this.#warnings.push(problem('tableEmptied', { table, rows }));
      this.#afterReplacing(table);
    }
    for (const { name, sql } of this.#plan.queries) {
      this.countsOf(name).inserted = createQueryTable(this.#database, name, sql, this.#options.owner);
      this.#afterReplacing(name);
    }
    return this.#warnings;
  }

  commit(): void {
    this.#dirty?.close();
    this.#database.run('COMMIT');
  }

  close(): void {
    for (const table of this.#tables) table.close();
    this.#dirty?.close();
    this.#database.rollBack();
    for (const sql of this.#restoring) this.#database.run(sql);
  }

  /** Changes a setting until `close`. */
  #set(pragma: string, value: number | boolean): void {
    this.#restoring.push(`PRAGMA ${pragma} = ${this.#database.value(`PRAGMA ${pragma}`)}`);
    this.#database.run(`PRAGMA ${pragma} = ${value}`);
  }

  #afterReplacing(table: string): void {
    const replaced = this.#replaced.get(table);
    if (!replaced) return;
    this.#warnings.push(...restoreAdditions(this.#database, table, replaced));
    const written = this.#plan.tables.map(({ name }) => foldName(name));
    for (const child of storedChildren(this.#database, table))
      if (!written.includes(foldName(child))) this.#warnings.push(problem('childrenLeft', { table, child }));
  }
}
