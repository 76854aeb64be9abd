import { describeTable, tableNames, type TableInfo } from '../database/catalog';
import type { Database } from '../database/database';
import { columnsOfQuery, columnsOfTable, type TypedColumn } from '../database/explore/hints';
import { prepareErrorOf } from '../database/explore/locate-error';

import type { RowCursor } from '../database/row-cursor';
import { withStatement } from '../database/query';
import { fail } from '../problem/problem';
import { DIRTY_TABLE, isSameName } from '../recipe/names';
import { startsSelect, tokensOf } from '../sql/lexer';
import { inMain } from '../sql/quote';
import type { Exportable } from './request';

/** Rows to export: a table, a view, a query, or what Explore lists. */
export interface ExportSource {
  name: string;
  /** A SELECT of the rows, and the database to run it in. */
  sql: string;
  database: Database;
  columns: TypedColumn[];
  /** Present only for a whole table. */
  table?: TableInfo;
}

const TRIAL_VIEW = 'rowsmith_exported_query';

/** The endings of the tables in which FTS5 and R*Tree keep a virtual table's index. */
const INDEX_TABLE = /^(.*)_(data|idx|content|docsize|config|node|rowid|parent)$/s;

/** Every table of the user's, parents first. */
export function allSources(database: Database): ExportSource[] {
  const tables = ownTableNames(database).flatMap((name) => describeTable(database, name) ?? []);
  return parentsFirst(tables).map((table) => sourceOf(database, table));
}

export function tableSource(database: Database, table: string): ExportSource {
  return sourceOf(database, describeTable(database, table) ?? fail('exportNoSuchTable', { table }));
}

export function querySource(database: Database, name: string, sql: string): ExportSource {
  checkIsOneSelect(database, sql);
  const names = withStatement(database, sql, (statement) => statement.columnNames());
  return { name, sql, database, columns: columnsOfQuery(database, sql, names) };
}

/** The user's tables: no views, no bookkeeping, and none of the tables in which a virtual table keeps its index. */
export function ownTableNames(database: Database): string[] {
  const sql = `SELECT name FROM pragma_table_list WHERE schema = 'main' AND type IN ('view', 'shadow')`;
  const unreadable = unreadableTables(database).map(({ name }) => name);
  const others = new Set([DIRTY_TABLE, ...unreadable, ...database.run(sql).rows.flat()]);
  // SQLite marks a table as a shadow only if it has the virtual table's module.
  const isIndexOfUnreadable = (name: string) => unreadable.some((table) => table === INDEX_TABLE.exec(name)?.[1]);
  return tableNames(database).filter((name) => !others.has(name) && !isIndexOfUnreadable(name));
}

/** The virtual tables of an opened file whose modules sql.js lacks. */
export function unreadableTables(database: Database): { name: string }[] {
  const virtual = database.run(`SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage = 0`)
    .rows as string[][];
  return virtual
    .filter(([name]) => prepareErrorOf(database, `SELECT * FROM ${inMain(name)}`))
    .map(([name]) => ({ name }));
}

/** What can be exported by name. */
export function exportable(database: Database): Exportable {
  const views = database.run(`SELECT name FROM sqlite_schema WHERE type = 'view'`).rows.flat() as string[];
  return { tables: ownTableNames(database), views };
}

/** Finds a table or a column as SQLite does, without regard to ASCII case. */
export function named<Item extends { name: string }>(items: Item[], name: string): Item | undefined {
  return items.find((item) => isSameName(item.name, name));
}

/** Where a cell is, for a refusal. */
export function placeOf(source: ExportSource, row: RowCursor, column: number) {
  return { table: source.name, column: source.columns[column].name, row: row.position };
}

function sourceOf(database: Database, info: TableInfo): ExportSource {
  const source = { name: info.name, database, columns: columnsOfTable(database, info) };
  const sql = `SELECT * FROM ${inMain(info.name)}`;
  // An index that covers every column would otherwise change the order of the rows.
  return info.kind === 'table' ? { ...source, sql: `${sql} NOT INDEXED`, table: info } : { ...source, sql };
}

/** Only a SELECT can be made a view, and making one prepares none of it, where a PRAGMA would act on being prepared. */
function checkIsOneSelect(database: Database, sql: string): void {
  if (!startsSelect(tokensOf(sql).at(0)?.text)) fail('exportNotASelect');
  withStatement(database, `CREATE TEMP VIEW ${TRIAL_VIEW} AS ${sql}`, (creation) => creation.step());
  const stored = String(database.value(`SELECT sql FROM sqlite_temp_schema WHERE name = '${TRIAL_VIEW}'`));
  database.run(`DROP VIEW temp.${TRIAL_VIEW}`);
  const rest = `CREATE VIEW ${TRIAL_VIEW} AS ${sql}`.slice(stored.length);
  if (tokensOf(rest).length > 0) fail('exportNotASelect');
}

function parentsFirst(tables: TableInfo[]): TableInfo[] {
  const met = new Set<TableInfo>();
  const withAncestors = (table: TableInfo): TableInfo[] => {
    if (met.has(table)) return [];
    met.add(table);
    const parents = table.foreignKeys.flatMap(({ parent }) => named(tables, parent) ?? []);
    return [...parents.flatMap(withAncestors), table];
  };
  return tables.flatMap(withAncestors);
}
