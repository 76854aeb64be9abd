import { fail, ProblemError, type Problem } from '../../problem/problem';
import { dynamicName, foldName, isSameName } from '../../recipe/names';
import type { Plan } from '../../rows/plan';
import { TOKEN } from '../../sql/lexer';
import { backquoteName, quoteName, unquoteName } from '../../sql/quote';
import { describeTable, foldedWordsIn, tableNames, type ColumnInfo, type TableInfo } from '../catalog';
import type { Database, QueryResult } from '../database';
import { noteComment, type ColumnNote, type HeldKind } from '../notes';
import { SqlError } from '../statement';
import { withStatement } from '../query';
import { ensureColumns, redeclare } from './alter';
import { declaredType, surveyKinds } from './declared-type';

const VIEW = 'rowsmith: query';
const PREVIEW_ROWS = 100;

/**
 * Makes a view of a recipe's query. As the body of a view, a query can only read, and only the database that the view
 * is in. Whatever follows the first statement is never prepared.
 */
function createView(database: Database, name: string, query: string): void {
  withStatement(database, `CREATE VIEW main.${quoteName(name)} AS ${query}`, (statement) => statement.step());
  // A misspelt "name" would fill a column with that word. This copy, which is never run, makes it an error.
  const strict = query.replace(TOKEN, (token) =>
    /^"./s.test(token) ? ` ${backquoteName(unquoteName(token))} ` : token,
  );
  if (strict !== query) database.prepare(strict).finalize();
}

/** Does work on a table's query, and reports SQLite's refusal as that table's. */
function forQueryOf<Result>(table: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof SqlError) || error.problem.code !== 'sql') throw error;
    return fail('queryFailed', { table, reason: error.reason.replace('no such table: main.', 'no such table: ') });
  }
}

/** SQLite tells a view's second `id` from its first as `id:1`; a table has it as `id_2`. */
function resultNames(viewColumns: string[]): string[] {
  const taken = new Set<string>();
  return viewColumns.map((column) => {
    const stem = column.replace(/:\d+$/, '');
    const name = dynamicName(taken.has(foldName(stem)) ? stem : column, taken);
    taken.add(foldName(name));
    return name;
  });
}

/** Creates the table, which must not exist, from the query's result. Returns its number of rows. */
export function createQueryTable(database: Database, table: string, query: string, owner?: string): number {
  return forQueryOf(table, () => {
    createView(database, VIEW, query);
    const { columns } = describeTable(database, VIEW) as TableInfo;
    const names = resultNames(columns.map(({ name }) => name));
    // The columns have no type while they are filled, so that no affinity alters a value.
    const definitions = names.map((name) => `${quoteName(name)} ${noteComment({ type: 'auto' })}`);
    database.run(`CREATE TABLE ${quoteName(table)} ${noteComment({ owner })} (\n  ${definitions.join(',\n  ')}\n)`);
    const rows = database.value(`INSERT INTO ${quoteName(table)} SELECT * FROM ${quoteName(VIEW)}; SELECT changes()`);
    database.run(`DROP VIEW ${quoteName(VIEW)}`);
    const sources = columnsNamedIn(database, query);
    redeclare(database, table, (name) => {
      const column = columns[names.indexOf(name)];
      const holds = surveyKinds(database, table, name, likelyKinds(column, sources));
      const note = noteFor(column.declaredType, holds);
      return { type: declaredType(note), note };
    });
    return Number(rows);
  });
}

/** The columns of the tables that a query names. */
function columnsNamedIn(database: Database, query: string): ColumnInfo[] {
  const words = foldedWordsIn(query);
  const tables = tableNames(database).filter((name) => words.has(foldName(name)));
  const sql = `SELECT 1 FROM pragma_table_list(?) WHERE type = 'table'`;
  return tables.flatMap((name) => (database.value(sql, [name]) && describeTable(database, name)?.columns) || []);
}

/**
 * SQLite tells a result column's declared type but not its source, whose note tells JSON from text. A column of the
 * same name and type is taken for the source.
 */
function likelyKinds({ name, declaredType }: ColumnInfo, sources: ColumnInfo[]): HeldKind[] {
  if (/^BOOLEAN$/i.test(declaredType)) return ['boolean'];
  const isAlike = (source: ColumnInfo) => isSameName(source.name, name) && source.declaredType === declaredType;
  return sources.filter(isAlike).flatMap(({ note }) => note?.holds ?? []);
}

/** A column taken straight from a table keeps that column's type, `sourceType`, if its values still fit it. */
function noteFor(sourceType: string, holds: HeldKind[]): ColumnNote {
  const [word, ...sizes] = sourceType.toLowerCase().match(/[a-z]+|\d+/g) ?? [];
  const areAll = (...kinds: HeldKind[]) => holds.every((kind) => kinds.includes(kind));
  if ((word === 'date' || word === 'timestamp' || word === 'json') && areAll('text', 'json'))
    return { type: word, holds };
  if (word === 'decimal' && (areAll('integer', 'wide', 'real') || areAll('text'))) {
    const [precision, scale = 0] = sizes.map(Number).filter(Number.isInteger);
    if (precision !== undefined) return { type: word, precision, scale, holds };
  }
  return { type: 'auto', holds };
}

export interface QueryPreview extends QueryResult {
  /** The recipe's tables that no run has made yet. The query was tried on empty ones. */
  notLoaded: string[];
  /** Why there is no result. */
  problem?: Problem;
}

/** Tries a table's query on what is stored, with the tables and columns that a run would add. Changes nothing. */
export function previewQuery(database: Database, { tables, queries }: Plan, table: string): QueryPreview {
  const notLoaded = tables.filter(({ name }) => !describeTable(database, name)).map(({ name }) => name);
  const last = queries.findIndex(({ name }) => isSameName(name, table));
  database.run('BEGIN');
  try {
    // Dynamic columns are known only once a run has made them.
    for (const { name, links, columns } of tables)
      forQueryOf(table, () => ensureColumns(database, name, [...links, ...columns.map((column) => column.name)]));
    for (const { name } of queries)
      forQueryOf(name, () => database.run(`DROP TABLE IF EXISTS main.${quoteName(name)}`));
    for (const { name, sql } of queries.slice(0, last + 1)) forQueryOf(name, () => createView(database, name, sql));
    const sql = `SELECT * FROM main.${quoteName(table)} LIMIT ${PREVIEW_ROWS}`;
    const { columns, rows } = forQueryOf(table, () => database.run(sql));
    return { columns: resultNames(columns), rows, notLoaded };
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    return { columns: [], rows: [], notLoaded, problem: error.problem };
  } finally {
    database.rollBack();
  }
}
