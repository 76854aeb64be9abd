import { describeTable, type TableInfo } from '../catalog';
import type { Database } from '../database';
import { noteComment, readNotes, type ColumnNote, type TableNote } from '../notes';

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
  const edits = [...notes.columns].map(([index, located]) => {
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
  if (changed === sql) return;

  const version = Number(database.value('PRAGMA schema_version'));
  try {
    database.run('PRAGMA writable_schema = ON');
    database.run(`UPDATE sqlite_schema SET sql = ? WHERE type = 'table' AND name = ?`, [changed, name]);
    database.run(`PRAGMA schema_version = ${version + 1}`);
  } finally {
    database.run('PRAGMA writable_schema = RESET');
  }
}
