import { foldName, PARENT_ID_COLUMN } from '../../recipe/names';
import type { TableInfo } from '../catalog';
import type { Database } from '../database';

/**
 * Whether a run that adds to the `kept` tables and replaces the `dropped` ones should have SQLite check foreign keys.
 * A user's are constraints to respect; but while they are checked, a DROP cascades to the tables that refer to it.
 */
export function checksForeignKeys(database: Database, kept: TableInfo[], dropped: TableInfo[]): boolean {
  const hasUsersKeys = ({ note, foreignKeys }: TableInfo) =>
    foreignKeys.some(({ columns }) => !note || String(columns) !== PARENT_ID_COLUMN);
  if (!kept.some(hasUsersKeys)) return false;
  const isDropped = (table: string) => dropped.some(({ name }) => foldName(name) === foldName(table));
  const { rows } = database.run(`SELECT child.name, link."table"
    FROM sqlite_schema AS child, pragma_foreign_key_list(child.name) AS link WHERE child.type = 'table'`);
  return (rows as string[][]).every(([child, parent]) => isDropped(child) || !isDropped(parent));
}
