import { foldName } from '../recipe/names';
import { tokensOf } from '../sql/lexer';
import { unquoteName } from '../sql/quote';
import type { Database } from './database';
import { readNotes, type ColumnNote, type TableNote } from './notes';

export interface TableInfo {
  name: string;
  kind: 'table' | 'view';
  /** The CREATE statement, notes included. */
  sql: string;
  /** Present if a run created the table. */
  note?: TableNote;
  columns: ColumnInfo[];
  foreignKeys: ForeignKey[];
}

export interface ColumnInfo {
  name: string;
  declaredType: string;
  notNull: boolean;
  /** The DEFAULT, as SQL. */
  defaultSql: string | null;
  /** The column's place in the primary key, from 1, or 0. */
  primaryKey: number;
  generated: boolean;
  /** Present if a run created the column. */
  note?: ColumnNote;
}

export interface ForeignKey {
  columns: string[];
  parent: string;
  /** Null stands for the parent's primary key. */
  parentColumns: (string | null)[];
}

/** Every table and view in the order made, `_dirty` included, but not SQLite's own. */
export function tableNames(database: Database): string[] {
  const sql = `SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\'`;
  return database.run(sql).rows.map(([name]) => name as string);
}

/** Names are matched as SQLite matches them, without regard to ASCII case. */
export function describeTable(database: Database, table: string): TableInfo | undefined {
  const { rows } = database.run(
    `SELECT name, type, sql FROM sqlite_schema WHERE type IN ('table', 'view') AND name = ? COLLATE NOCASE`,
    [table],
  );
  if (rows.length === 0) return undefined;
  const [name, kind, sql] = rows[0] as [string, TableInfo['kind'], string];
  const notes = readNotes(sql);
  const columns = database
    .run('SELECT name, type, "notnull", dflt_value, pk, hidden FROM pragma_table_xinfo(?) WHERE hidden <> 1', [name])
    .rows.map(([column, type, notNull, defaultSql, primaryKey, hidden], index) => ({
      name: column as string,
      declaredType: type as string,
      notNull: notNull === 1,
      defaultSql: defaultSql as string | null,
      primaryKey: primaryKey as number,
      generated: hidden !== 0,
      note: notes.columns.get(index)?.note,
    }));
  return { name, kind, sql, note: notes.table?.note, columns, foreignKeys: foreignKeysOf(database, name) };
}

/** A name by which SQL can reach the table's rowid, if it has one that no column hides. */
export function rowidOf(database: Database, { name, columns }: TableInfo): string | undefined {
  const lacksRowid = `SELECT wr OR type = 'view' FROM pragma_table_list(?) WHERE schema = 'main'`;
  const isFree = (alias: string) => !columns.some((column) => column.name.toLowerCase() === alias);
  return database.value(lacksRowid, [name]) ? undefined : ['rowid', '_rowid_', 'oid'].find(isFree);
}

/** The words of some SQL, unquoted and folded. Among them are the tables and columns that it names. */
export function foldedWordsIn(sql: string): Set<string> {
  return new Set(tokensOf(sql).map(({ text }) => foldName(unquoteName(text))));
}

function foreignKeysOf(database: Database, table: string): ForeignKey[] {
  const sql = `SELECT "table", json_group_array("from" ORDER BY seq), json_group_array("to" ORDER BY seq)
    FROM pragma_foreign_key_list(?) GROUP BY id`;
  return (database.run(sql, [table]).rows as string[][]).map(([parent, columns, parentColumns]) => ({
    parent,
    columns: JSON.parse(columns),
    parentColumns: JSON.parse(parentColumns),
  }));
}
