/** What an upsert does to the stored rows of a table that recurses, besides writing their values. */
import { DEPTH_COLUMN, ID_COLUMN, TREE_PARENT_COLUMN } from '../../recipe/names';
import { quoteName } from '../../sql/quote';
import type { Database } from '../database';
import { NO_PARENT } from './destination';
import { idList, IDS_IN_LIST } from './links';

export function isStoredTree(database: Database, table: string): boolean {
  const sql = `SELECT 1 FROM pragma_foreign_key_list(:table) WHERE "from" = :link AND "table" = :table COLLATE NOCASE`;
  return database.value(sql, { table, link: TREE_PARENT_COLUMN }) === 1;
}

/** Puts a row under another, unless it is that row or one above it. Says whether it moved. */
export function moveRow(database: Database, table: string, id: number, parent: number, depth: number): boolean {
  const from = quoteName(table);
  const sql = `WITH RECURSIVE _above (id) AS (
      SELECT :parent UNION SELECT ${TREE_PARENT_COLUMN} FROM ${from}, _above WHERE ${ID_COLUMN} = _above.id)
    UPDATE OR ABORT ${from} SET ${TREE_PARENT_COLUMN} = :parent, ${DEPTH_COLUMN} = :depth
    WHERE ${ID_COLUMN} = :id AND NOT EXISTS (SELECT 1 FROM _above WHERE _above.id = :id) RETURNING 1`;
  return database.value(sql, { id, depth, parent: parent === NO_PARENT ? null : parent }) === 1;
}

/** The `_id`s of all that is under these rows. */
export function descendantsOf(database: Database, table: string, ids: number[]): number[] {
  const sql = `WITH RECURSIVE _below (id) AS (
      ${IDS_IN_LIST} UNION SELECT ${ID_COLUMN} FROM ${quoteName(table)}, _below WHERE ${TREE_PARENT_COLUMN} = _below.id)
    SELECT id FROM _below`;
  const found = database.run(sql, [idList(ids)]).rows.map(([id]) => id as number);
  return found.filter((id) => !ids.includes(id));
}

export function deleteBranches(database: Database, table: string, ids: number[]): void {
  database.run(`DELETE FROM ${quoteName(table)} WHERE ${ID_COLUMN} IN (${IDS_IN_LIST})`, [idList(ids)]);
}

/** A row that moves takes along descendants that the input may not mention. */
export function setDepths(database: Database, table: string): void {
  const from = quoteName(table);
  database.run(`WITH RECURSIVE _level (id, depth) AS (
      SELECT ${ID_COLUMN}, 0 FROM ${from} WHERE ${TREE_PARENT_COLUMN} IS NULL UNION ALL
      SELECT ${ID_COLUMN}, _level.depth + 1 FROM ${from}, _level WHERE ${TREE_PARENT_COLUMN} = _level.id)
    UPDATE ${from} SET ${DEPTH_COLUMN} = _level.depth FROM _level
    WHERE ${ID_COLUMN} = _level.id AND ${DEPTH_COLUMN} IS NOT _level.depth`);
}
