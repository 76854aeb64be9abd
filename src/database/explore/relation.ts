import { fail } from '../../problem/problem';
import { inMain, quoteName } from '../../sql/quote';
import { describeTable, rowidOf } from '../catalog';
import type { Database } from '../database';
import { columnsOfTable, type TypedColumn } from './hints';

/** Rows that can be selected from: a table, a view, a query, or a copy of one. */
export interface Relation {
  database: Database;
  /** What follows FROM. */
  from: string;
  columns: RelationColumn[];
  /** The SQL for the rowid. Without one, a row can be reached only by passing all those before it. */
  rowid?: string;
}

export interface RelationColumn extends TypedColumn {
  /** How a query over the relation names it. */
  sql: string;
  /** Absent for a column of a table or a view, which has its own: see `collationOf`. */
  collation?: Collation;
}

export type Collation = 'BINARY' | 'NOCASE' | 'RTRIM';

/** Those rows of a relation that a WHERE clause leaves. An empty `where` leaves all. */
export interface FilteredRelation extends Relation {
  where: string;
}

export function tableRelation(database: Database, name: string): Relation {
  const table = describeTable(database, name) ?? fail('tableGone', { table: name });
  const columns = columnsOfTable(database, table).map((column) => ({ ...column, sql: quoteName(column.name) }));
  return { database, from: inMain(name), columns, rowid: rowidOf(database, table) };
}

/** `query` has no semicolon or comment at its end. */
export function queryRelation(database: Database, query: string, typed: TypedColumn[]): Relation {
  const columns = numberedColumns(typed);
  const from = `(WITH rowsmith_result(${columnList(columns)}) AS (${query}) SELECT * FROM rowsmith_result)`;
  return { database, from, columns };
}

/** A result's names may repeat, so its columns go by number. */
export function numberedColumns(columns: TypedColumn[]): RelationColumn[] {
  return columns.map((column, index) => ({ collation: 'BINARY', ...column, sql: `column${index + 1}` }));
}

export function columnList(columns: RelationColumn[]): string {
  return columns.map(({ sql }) => sql).join();
}

/** Whether any row passes `test`. It stops at the first that does. */
export function hasRow({ database, from }: Relation, test: string): boolean {
  return database.value(`SELECT 1 FROM ${from} WHERE ${test} LIMIT 1`) !== undefined;
}

/** Whether the column has values, and every one passes `test`. */
export function holdsOnly(relation: Relation, { sql }: RelationColumn, test: string): boolean {
  return !hasRow(relation, `${sql} NOT NULL AND NOT ${test}`) && hasRow(relation, `${sql} NOT NULL`);
}
