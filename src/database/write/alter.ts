import { foldName } from '../../recipe/names';
import type { Value } from '../../rows/batch';
import { describeTable, rowidOf, type TableInfo } from '../catalog';
import type { Database } from '../database';
import { noteComment, readNotes, type ColumnNote, type TableNote } from '../notes';
import { quoteName } from '../../sql/quote';
import { eachRow, withStatement } from '../query';

const PLACEHOLDER = '"rowsmith: new columns go here" ANY';

export interface Declaration {
  type: string;
  note: ColumnNote;
}

/**
 * Changes the declared types and notes of columns that runs made, with no rewrite of the rows. The caller sees to it
 * that the stored values fit. See sqlite.org/lang_altertable.html, "making other kinds of table schema changes".
 */
export function redeclare(
  database: Database,
  table: string,
  declare: (column: string, note: ColumnNote) => Declaration,
  tableNote?: TableNote,
): void {
  const { name, sql, columns } = describeTable(database, table) as TableInfo;
  const notes = readNotes(sql);
  const edits = [...notes.columns].flatMap(([index, located]) => {
    if (index >= columns.length) return [];
    const { type, note } = declare(columns[index].name, located.note);
    return { ...located, text: `${type && ` ${type}`} ${noteComment(note)}` };
  });
  const tableEdits = notes.table && tableNote ? [{ ...notes.table, text: noteComment(tableNote) }] : [];
  let [changed, copied] = ['', 0];
  for (const { start, end, text } of [...tableEdits, ...edits]) {
    changed += sql.slice(copied, start) + text;
    copied = end;
  }
  changed += sql.slice(copied);
  if (changed !== sql) rewriteSchema(database, name, changed);
}

/** Adds columns that have no default or constraint. Each ALTER TABLE rereads the schema, so one only makes room. */
export function addColumns(database: Database, table: string, definitions: string[]): void {
  database.run(`ALTER TABLE ${quoteName(table)} ADD ${PLACEHOLDER}`);
  const sql = database.value(`SELECT sql FROM sqlite_schema WHERE type = 'table' AND name = ? COLLATE NOCASE`, [
    table,
  ]) as string;
  rewriteSchema(
    database,
    table,
    sql.replace(PLACEHOLDER, () => definitions.join(',\n  ')),
  );
}

/**
 * Makes the table if it is not there, and gives it these columns with no type, so that a query can be tried before a
 * run has made them. Says whether any was new.
 */
export function ensureColumns(database: Database, table: string, columns: string[]): boolean {
  const stored = describeTable(database, table);
  if (stored?.kind === 'view') return false;
  const present = new Set(stored?.columns.map(({ name }) => foldName(name)));
  const lacking = columns.filter((column) => !present.has(foldName(column))).map(quoteName);
  // A table of only dynamic columns has none yet, and SQLite wants one.
  if (!stored) database.run(`CREATE TABLE ${quoteName(table)} (${lacking.join(', ') || '_'})`);
  else if (lacking.length > 0) addColumns(database, table, lacking);
  return lacking.length > 0;
}

/** The columns, quoted, that tell one stored row from every other. */
export function rowIdentity(database: Database, table: string): string[] {
  const stored = describeTable(database, table) as TableInfo;
  const rowid = rowidOf(database, stored);
  return rowid ? [rowid] : stored.columns.flatMap(({ name, primaryKey }) => (primaryKey ? quoteName(name) : []));
}

/**
 * Stores a column's values in another form, such as a number as its text. Their meaning stays, so the user's triggers
 * are taken off meanwhile.
 */
export function respell(database: Database, table: string, column: string, change: (value: Value) => Value): void {
  const triggerSql = `SELECT name, sql FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE`;
  const triggers = database.run(triggerSql, [table]).rows as string[][];
  for (const [name] of triggers) database.run(`DROP TRIGGER ${quoteName(name)}`);
  const [from, name, identity] = [quoteName(table), quoteName(column), rowIdentity(database, table)];
  withStatement(
    database,
    `UPDATE ${from} SET ${name} = ? WHERE (${identity}) = (${identity.map(() => '?')})`,
    (update) =>
      eachRow(database, `SELECT ${name}, ${identity} FROM ${from} NOT INDEXED WHERE ${name} NOT NULL`, (row) => {
        const [value, ...key] = row.row();
        const changed = change(value);
        if (changed !== value) update.bind([changed, ...key]).step();
      }),
  );
  for (const [, sql] of triggers) database.run(sql);
}

export function withWritableSchema(database: Database, work: () => void): void {
  database.run('PRAGMA writable_schema = ON');
  try {
    work();
  } finally {
    database.run('PRAGMA writable_schema = RESET');
  }
}

function rewriteSchema(database: Database, table: string, sql: string): void {
  const version = Number(database.value('PRAGMA schema_version'));
  withWritableSchema(database, () => {
    database.run(`UPDATE sqlite_schema SET sql = ? WHERE type = 'table' AND name = ? COLLATE NOCASE`, [sql, table]);
    database.run(`PRAGMA schema_version = ${version + 1}`);
  });
}
