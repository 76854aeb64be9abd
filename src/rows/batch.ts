import { decodeText } from '../json/byte-writer';
import type { Problem } from '../problem/problem';

/** A cell's kind. The first three have a number, and the rest a span of the batch's text. */
export const BOOLEAN_CELL = 0;
export const INTEGER_CELL = 1;
export const REAL_CELL = 2;
/** An integer past 2^53, as digits. */
export const WIDE_CELL = 3;
export const TEXT_CELL = 4;
/** An object or array, as JSON text. */
export const JSON_CELL = 5;
export const NULL_CELL = 6;
/** Only a stored table has these. */
export const BLOB_CELL = 7;
export const CELL_KIND_BITS = 3;
export const CELL_KIND_MASK = 7;

/** The offsets of a row's fields in `TableBatch.rows`. A row's cells begin where those of the row before end. */
export const CELLS_END = 0;
/** The record that made the row, and the parent's record, counted from 0 within the stretch of input. */
export const RECORD = 1;
export const PARENT_RECORD = 2;
export const POSITION = 3;
/** Equal for equal keys, such as 1 and "1". Different keys may share a hash. */
export const KEY_HASH = 4;
/** An independent hash. Different keys all but never share both. */
export const SECOND_KEY_HASH = 5;
/** The record's JSON text, kept if the database may yet refuse the row. */
export const RECORD_START = 6;
export const RECORD_END = 7;
/** 1 if the record passed the `delete` test. The row then has cells only for its keys and `newest`. */
export const IS_DELETE = 8;
/** Only in a table that recurses: the record that this one is nested in (-1 at the top), and how deep it is. */
export const TREE_PARENT_RECORD = 9;
export const DEPTH = 10;
export const ROW_FIELDS = 11;

/** A RECORD that marks no row. It says that the parent record has this table's list, which replaces its stored children. */
export const LIST_MARK = -1;

/** Rows on their way to the database, in flat arrays over one buffer, which crosses between workers without a copy. */
export interface Batch {
  text: Uint8Array<ArrayBuffer>;
  tables: TableBatch[];
  dirty: DirtyEntry[];
}

export interface TableBatch {
  /** The table's index in the plan. */
  table: number;
  /** This is the table's first batch from a stretch of input, so RECORD counts from 0 again. */
  isFirst: boolean;
  rowCount: number;
  rows: Int32Array<ArrayBuffer>;
  /**
   * Each cell's column and kind. An unset column has no cell, nor has a missing value if the plan `omitsMissing`.
   * Of two cells for one column, the later counts.
   */
  tags: Int32Array<ArrayBuffer>;
  /** Two views of one buffer: a cell's number, or the start and length of its text. */
  numbers: Float64Array<ArrayBuffer>;
  spans: Int32Array<ArrayBuffer>;
  /** The columns' names: the fixed ones, then a prefix and key for each dynamic one. */
  columns: string[];
  /** For each column, a bit for each kind of cell that it has. */
  kinds: Uint8Array;
}

export interface DirtyEntry {
  /** Absent for an unreadable line, and for a file that no table takes. */
  table?: number;
  position: number;
  faults: { column: string | null; reason: Problem }[];
  /** Where the record's JSON, or the unreadable line, is in the batch's text. */
  recordStart: number;
  recordEnd: number;
  /** For an unreadable line, where its fault is. */
  offset?: number;
  /** In a preview the row stays in the batch, here. */
  row?: number;
}

export function firstCell({ rows }: TableBatch, row: number): number {
  return row === 0 ? 0 : rows[(row - 1) * ROW_FIELDS + CELLS_END];
}

export function cellValue(
  text: Uint8Array,
  { tags, numbers, spans }: TableBatch,
  cell: number,
): Exclude<Value, Uint8Array> {
  const kind = tags[cell] & CELL_KIND_MASK;
  if (kind === NULL_CELL) return null;
  if (kind < WIDE_CELL) return numbers[cell];
  const written = decodeText(text, spans[2 * cell], spans[2 * cell] + spans[2 * cell + 1]);
  return kind === WIDE_CELL ? BigInt(written) : written;
}

/** A value as SQLite holds it. Integers past 2^53 are bigint. */
export type Value = null | number | bigint | string | Uint8Array;
