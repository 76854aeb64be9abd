import type { Problem } from '../problem/problem';
import type { ColumnType } from '../recipe/schema';
import type { Value } from '../rows/batch';

/** The rows that a recipe takes from the start of the input. */
export interface Preview {
  /** In the recipe's order, without those that a `query` makes. */
  tables: TablePreview[];
  /** Lines of JSON Lines that hold no readable value, and files that no table takes if that is dirty. */
  unreadable: { reason: Problem; record: string }[];
  /** What would fail a run; the rows read before it are still there. */
  error?: Problem;
  /** All the input was read, so the counts are final. */
  complete: boolean;
}

export interface TablePreview {
  name: string;
  /** Fixed columns in the rule's order, then dynamic ones. */
  columns: PreviewColumn[];
  rows: PreviewRow[];
  /** Matches of `rows`, and the rows that they make, in all that was read. */
  recordCount: number;
  rowCount: number;
  /** The records that pass `where`, which is all of them if there is none, and those of them that pass `delete`. */
  passedCount: number;
  deleteCount: number;
  /** The rows that are dirty, and those that are left out because a row above them is. */
  dirtyCount: number;
  withheldCount: number;
  /** The table has two unrelated plural steps, which are crossed or zipped. */
  combines: boolean;
}

export interface PreviewColumn {
  name: string;
  dynamic: boolean;
  /** The rows in which the path matched. */
  matches: number;
  /** The column's type, or what `auto` comes to. Absent if `auto` has met no value. */
  type?: Exclude<ColumnType, 'auto'> | 'mixed';
  /** In all the rows that were read, it is NULL, unset or the empty string. */
  isEmpty: boolean;
}

export interface PreviewRow {
  /** Only for a dirty row from further on than the first rows: its number in the table, from 1. */
  position?: number;
  cells: PreviewCell[];
  /** Why the row is dirty, if it is. */
  dirty?: Problem;
  /** The row is good, but is left out with its dirty parent. `dirty` says so. */
  withheld?: boolean;
  /** The row deletes the stored one with its keys. */
  deletes?: boolean;
}

export type PreviewCell =
  | { kind: 'value'; value: Value }
  | { kind: 'unset' }
  /** An outer value that may stand further on than the preview reads. */
  | { kind: 'later' }
  | { kind: 'dirty'; reason: Problem };
