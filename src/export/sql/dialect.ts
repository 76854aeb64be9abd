import type { RowCursor } from '../../database/row-cursor';
import type { Output } from '../bytes/output';
import type { Job } from '../job';
import type { NameRules } from '../names';
import type { Index, TargetColumn, TargetTable } from './target';

/** How one database's SQL differs from the others'. */
export interface Dialect {
  title: string;
  /** Whether a column has one type, to which all its values must be brought. */
  isTyped: boolean;
  /** Whether CREATE and DROP take part in a transaction rather than end it. */
  isSchemaTransactional: boolean;
  /** Statements that open and close a script, and that begin its transaction. */
  opening: string[];
  closing: string[];
  begin: string[];

  quote(name: string): string;
  tableNames: NameRules;
  columnNames: NameRules;
  /** How many of these columns a table can have. */
  mostColumns(names: string[]): number;
  /** The longest statement that a server takes unless it is told otherwise. */
  mostStatementBytes?: number;
  /** For a table that may be too wide, a test of whether a row fits. */
  rowTest?(table: TargetTable): ((row: RowCursor, kinds: Int32Array) => boolean) | undefined;

  literals: Literals;
  schema(job: Job, tables: TargetTable[]): Schema;

  /** Sets columns of `table`, called `t`, from the rows of `stage`, called `s`, that meet `match`. */
  update(table: string, stage: string, columns: string[], match: string): string;
  /** The test that a key of `t` is that of `s`. */
  sameKey(column: TargetColumn): string;
}

interface Literals {
  text(output: Output, bytes: Uint8Array, start: number, end: number): void;
  double(output: Output, double: number): void;
  /** What stands around a blob's hexadecimal digits. */
  blob: [string, string];
  /** The same for a text, if that is how odd bytes get in. */
  hexText?: [string, string];
  /** The positive and the negative one. */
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
export interface Layout {
  typeOf(column: TargetColumn): string;
  canIndex(index: Index): boolean;
  hasForeignKeys: boolean;
  /** What follows the list of columns. */
  options: string;
}

/** What `typedSchema` needs to know of a database. */
export interface Storage {
  /** `keyed` are the columns that an index or a foreign key is wanted on. */
  layOut(job: Job, table: TargetTable, keyed: Set<TargetColumn>): Layout;
  defaultClause(literal: string, type: string): string;
  addIndex(table: string, columns: string): string;
}

/** `Dialect.update` in SQLite and PostgreSQL. */
export function updateFrom(table: string, stage: string, columns: string[], match: string): string {
  return `UPDATE ${table} AS t SET ${columns.map((name) => `${name} = s.${name}`).join(', ')}\n  FROM ${stage} AS s WHERE ${match}`;
}
