import type { RowCursor } from '../../database/row-cursor';
import type { Output } from '../output';
import type { ExportJob } from '../job';
import type { Index, TableRules, ScriptColumn, ScriptTable } from './target';

/** Statements without their semicolons, and Blobs of whole statements. */
export type Script = (string | Blob)[];

/** How one database's SQL differs from the others'. */
export interface SqlDialect extends TableRules {
  /** Whether CREATE and DROP take part in a transaction rather than end it. */
  isSchemaTransactional: boolean;
  /** Statements that open and close a script, and that begin its transaction. */
  opening: string[];
  closing: string[];
  begin: string[];

  /** The longest statement that a server takes unless it is told otherwise. */
  mostStatementBytes?: number;
  /** For a table that may be too wide, a test of whether a row fits. */
  rowTest?(table: ScriptTable): ((row: RowCursor, kinds: Int32Array) => boolean) | undefined;

  literals: Literals;
  schema(job: ExportJob, tables: ScriptTable[]): Schema;

  /** Sets columns of `table`, called `t`, from the rows of `stage`, called `s`, that meet `match`. */
  update(table: string, stage: string, columns: string[], match: string): string;
  /** The test that a key of `t` is that of `s`. */
  sameKey(column: ScriptColumn): string;
}

interface Literals {
  text(output: Output, bytes: Uint8Array, start: number, end: number): void;
  double(output: Output, double: number): void;
  /** What stands around a blob's hexadecimal digits. */
  blob: [string, string];
  /** What stands around a text's hexadecimal digits, if that is how a NUL or bad UTF-8 is written. */
  hexText?: [string, string];
  /** How positive and negative infinity are written, if the database has them. */
  infinities?: [string, string];
  holdsNul: boolean;
  holdsZone: boolean;
}

/** Statements that come before the rows, and those that are best left until after. */
export interface Schema {
  drop: string[];
  before: string[];
  after: string[];
}

/** How a typed database stores one table. */
export interface TableLayout {
  typeOf(column: ScriptColumn): string;
  canIndex(index: Index): boolean;
  hasForeignKeys: boolean;
  /** What follows the list of columns. */
  options: string;
}

/** What `typedSchema` needs to know of a database. */
export interface Storage {
  /** `keyed` are the columns that an index or a foreign key is wanted on. */
  layOut(job: ExportJob, table: ScriptTable, keyed: Set<ScriptColumn>): TableLayout;
  defaultClause(literal: string, type: string): string;
  addIndex(table: string, columns: string): string;
}

/** `SqlDialect.update` in SQLite and PostgreSQL. */
export function updateFrom(table: string, stage: string, columns: string[], match: string): string {
  return `UPDATE ${table} AS t SET ${columns.map((name) => `${name} = s.${name}`).join(', ')}\n  FROM ${stage} AS s WHERE ${match}`;
}
