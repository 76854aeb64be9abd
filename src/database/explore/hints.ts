import { foldName } from '../../recipe/names';
import { inMain, quoteName } from '../../sql/quote';
import { describeTable, foldedWordsIn, type ColumnInfo, type TableInfo } from '../catalog';
import { Database } from '../database';
import { SqlError } from '../statement';
import { withStatement } from '../query';

/**
 * What a column's declaration says that its values stand for: that 1 is `true`, or that a text is a decimal.
 * SQLite holds no column to its declaration, so whoever uses a hint still checks each value.
 */
export interface Hint {
  /** The kind of a column that has no values. */
  declared: DeclaredKind;
  /** Whether 1 and 0 stand for true and false. */
  booleans: boolean;
  /** Whether runs wrote both booleans and integers, which can no longer be told apart. */
  hidesBooleans: boolean;
  /** What its texts stand for. `nested` is JSON objects and arrays; `maybeNested` has those beside plain text. */
  texts: 'text' | 'decimal' | 'date' | 'timestamp' | 'json' | 'nested' | 'maybeNested';
  /** The numbers in brackets: a text's length, or a decimal's precision and scale. */
  size?: number;
  scale?: number;
}

export type DeclaredKind = (typeof DECLARATIONS)[number][1] | 'text';

/** A column as Explore and exports see it. `type` is as declared, and empty if it has none. */
export interface TypedColumn {
  name: string;
  type: string;
  hint: Hint;
}

const DECLARATIONS = [
  [/^BOOL(EAN)?$/, 'boolean'],
  [/^(DECIMAL|NUMERIC)/, 'decimal'],
  [/^(TIMESTAMP|DATETIME)/, 'timestamp'],
  [/^DATE(_|$)/, 'date'],
  [/^JSON/, 'json'],
  [/INT/, 'integer'],
  [/REAL|FLOA|DOUB/, 'real'],
  [/BLOB/, 'blob'],
] as const;

function hintOf({ declaredType, note }: Pick<ColumnInfo, 'declaredType' | 'note'>): Hint {
  // A run may declare no type for a decimal, so that SQLite leaves its digits alone.
  const isDecimal = note?.type === 'decimal';
  const declaration = isDecimal ? 'DECIMAL' : declaredType.toUpperCase();
  const declared = DECLARATIONS.find(([pattern]) => pattern.test(declaration))?.[1] ?? 'text';
  const [size, scale] = isDecimal
    ? [note.precision, note.scale]
    : (declaredType.match(/(?<=[(,]\s*)\d+/g)?.map(Number) ?? []);
  const holds = new Set(note?.type === 'auto' ? note.holds : []);
  const hidesBooleans = holds.has('boolean') && holds.has('integer');
  const booleans = declared === 'boolean' || (holds.has('boolean') && !hidesBooleans);
  const hint = { declared, booleans, hidesBooleans, size, scale } as const;
  if (holds.has('json')) return { ...hint, texts: holds.has('text') ? 'maybeNested' : 'nested' };
  const isWrittenAsText =
    declared === 'decimal' || declared === 'date' || declared === 'timestamp' || declared === 'json';
  return { ...hint, texts: isWrittenAsText ? declared : 'text' };
}

/** The columns of a table or a view. */
export function columnsOfTable(database: Database, table: TableInfo): TypedColumn[] {
  if (table.kind === 'table') return table.columns.map((column) => typedColumn(column.name, column));
  const names = table.columns.map(({ name }) => name);
  return columnsOfQuery(database, `SELECT * FROM ${inMain(table.name)}`, names);
}

/** The columns of a SELECT. One that comes straight from a table has that column's type, under whatever name. */
export function columnsOfQuery(database: Database, select: string, names: string[]): TypedColumn[] {
  const origins = originsOf(database, select);
  return names.map((name, at) => typedColumn(name, origins[at]));
}

export function typedColumn(name: string, origin: Pick<ColumnInfo, 'declaredType' | 'note'> = { declaredType: '' }) {
  // These endings only choose SQLite's affinity, and would puzzle a reader.
  const type = origin.declaredType.replace(/^(DATE|TIMESTAMP|DECIMAL|JSON)_[A-Z]+/, '$1');
  return { name, type, hint: hintOf(origin) } satisfies TypedColumn;
}

/**
 * The stored column behind each column of a SELECT, where there is one. sql.js lacks `sqlite3_column_origin_name`, but
 * a view's column has the declared type of its origin. So the SELECT is made a view in a scratch database, over empty
 * copies of its tables in which every column has a type of its own: `origin_0`, `origin_1` and so on.
 */
function originsOf(database: Database, select: string): (ColumnInfo | undefined)[] {
  const scratch = new Database(database.sqlite);
  const origins: ColumnInfo[] = [];
  const uncopied = database
    .run(`SELECT name FROM sqlite_schema WHERE type IN ('table', 'view')`)
    .rows.flat() as string[];

  function copyTablesNamedIn(sql: string): void {
    const words = foldedWordsIn(sql);
    for (let at; (at = uncopied.findIndex((name) => words.has(foldName(name)))) >= 0;) {
      const table = describeTable(database, uncopied.splice(at, 1)[0]) as TableInfo;
      if (table.kind === 'view') copyTablesNamedIn(table.sql);
      const copy =
        table.kind === 'view' ? table.sql : `CREATE TABLE ${quoteName(table.name)}(${table.columns.map(tagged)})`;
      runOne(copy);
    }
  }

  /** A UNION keeps a type only if its arms agree in affinity, so booleans get another one than numbers. */
  function tagged(column: ColumnInfo): string {
    return `${quoteName(column.name)} origin_${origins.push(column) - 1}${hintOf(column).booleans ? '_text' : ''}`;
  }

  const runOne = (sql: string) => withStatement(scratch, sql, (statement) => statement.step());

  try {
    copyTablesNamedIn(select);
    runOne(`CREATE TEMP VIEW rowsmith_described AS ${select}`);
    const types = scratch.run(`SELECT type FROM pragma_table_info('rowsmith_described')`).rows.flat() as string[];
    return types.map((type) => origins[Number(/^origin_(\d+)/.exec(type)?.[1])]);
  } catch (error) {
    // The SELECT needs more than the copies give, such as a temporary table. Its columns then go by their values.
    if (error instanceof SqlError) return [];
    throw error;
  } finally {
    scratch.close();
  }
}
