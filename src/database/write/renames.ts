import { problem, type Problem } from '../../problem/problem';
import { isSameName } from '../../recipe/names';
import { quoteName } from '../../sql/quote';
import { describeTable } from '../catalog';
import type { Database } from '../database';
import { withWritableSchema } from './alter';

/** A column that was called `from` when its recipe last ran, and is called `to` in the recipe now. */
export interface ColumnRename {
  table: string;
  from: string;
  to: string;
}

/**
 * Renames a stored table's columns, all at once so that two can swap names, and returns warnings. `written` names the
 * recipe's columns. A column made by hand keeps its name: there the rule is being pointed at another column.
 */
export function renameColumns(database: Database, table: string, written: string[], all: ColumnRename[]): Problem[] {
  const wanted = all.filter(
    (rename) => isSameName(rename.table, table) && written.some((name) => isSameName(name, rename.to)),
  );
  const columns = wanted.length > 0 ? (describeTable(database, table)?.columns ?? []) : [];
  const stored = (name: string) => columns.find((column) => isSameName(column.name, name));
  const possible = wanted.filter(({ from }) => stored(from)?.note);

  // A name is free if its column is renamed too, and that rename may be blocked in its turn.
  let renames = possible;
  const isBlocked = ({ to }: ColumnRename) => stored(to) && !renames.some(({ from }) => isSameName(from, to));
  while (renames.some(isBlocked)) renames = renames.filter((rename) => !isBlocked(rename));

  const rename = (from: string, to: string) =>
    database.run(`ALTER TABLE ${quoteName(table)} RENAME COLUMN ${quoteName(from)} TO ${quoteName(to)}`);
  const passingName = (index: number) => `rowsmith: renaming ${index}`;
  if (renames.length > 0) {
    // Otherwise SQLite refuses any rename while some view, however unrelated, names a table that has been dropped.
    withWritableSchema(database, () => {
      renames.forEach(({ from }, index) => rename(from, passingName(index)));
      renames.forEach(({ to }, index) => rename(passingName(index), to));
    });
  }
  return possible.filter((each) => !renames.includes(each)).map((each) => problem('renameTaken', each));
}
