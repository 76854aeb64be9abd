import { decodeText } from '../../json/byte-writer';
import { fail } from '../../problem/problem';
import type { Value } from '../../rows/batch';
import { BLOB, TEXT, type Statement } from '../statement';
import { hex } from './spelling';
import type { Order } from './order';
import { columnList, type Relation } from './relation';

/** A value as it crosses to the page: a blob or a long text is only its start, with its whole size. */
export type Cell = Exclude<Value, Uint8Array> | { kind: 'text' | 'blob'; start: string; bytes: number };

/** A rectangle of cells. Its first row and column count from 0. */
export interface Area {
  row: number;
  rows: number;
  column: number;
  columns: number;
}

export interface CellDetail {
  cell: Cell;
  /** Present if the text is a JSON object or array: the same tokens, indented. */
  json?: string;
}

const GRID_BYTES = 400;
const DETAIL_BYTES = 500_000;
const INDENTED_BYTES = 4 * DETAIL_BYTES;
const COPY_LIMIT = { cells: 200_000, megabytes: 10 };

export function readCells(order: Order, area: Area): Cell[][] {
  return readArea(order, area, (row, column) => cellOf(row, column));
}

/** Whole values, for the clipboard or for following a link. */
export function readValues(order: Order, area: Area): Value[][] {
  if (area.rows * area.columns > COPY_LIMIT.cells) fail('tooLargeToCopy', COPY_LIMIT);
  let bytes = 0;
  return readArea(order, area, (row, column) => {
    if (hasBytes(row, column)) bytes += row.bytes(column).length;
    if (bytes > COPY_LIMIT.megabytes * 1e6) fail('tooLargeToCopy', COPY_LIMIT);
    return row.value(column);
  });
}

export function readDetail(order: Order, row: number, column: number): CellDetail {
  const cell = readCell(order, row, column, (found) => cellOf(found, 0, DETAIL_BYTES)) ?? null;
  if (typeof cell !== 'string' || !/^\s*[[{]/.test(cell)) return { cell };
  // SQLite only moves white space: numbers stay as written, and keys in their order.
  const sql = `SELECT json_pretty(?1, '  ') WHERE json_valid(?1)`;
  const json = order.locate(row).relation.database.value(sql, [cell]) as string | undefined;
  return json !== undefined && json.length <= INDENTED_BYTES ? { cell, json } : { cell };
}

/** A text or a blob of any size, as a file's contents. */
export function readFile(order: Order, row: number, column: number): Blob {
  return readCell(order, row, column, (found) => new Blob([found.bytes(0) as Uint8Array<ArrayBuffer>])) ?? new Blob();
}

export function cellOf(row: Statement, column: number, limit = GRID_BYTES): Cell {
  if (!hasBytes(row, column)) return row.value(column) as Cell;
  return cellOfBytes(row.type(column), row.bytes(column), limit);
}

/** `type` is TEXT or BLOB. */
export function cellOfBytes(type: number, bytes: Uint8Array, limit = GRID_BYTES): Cell {
  if (type === BLOB) return { kind: 'blob', start: hex(bytes.subarray(0, limit / 8)), bytes: bytes.length };
  if (bytes.length <= limit) return decodeText(bytes);
  // As a stream, the decoder holds back a character that the cut splits.
  const start = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes.subarray(0, limit), { stream: true });
  return { kind: 'text', start, bytes: bytes.length };
}

function hasBytes(row: Statement, column: number): boolean {
  const type = row.type(column);
  return type === TEXT || type === BLOB;
}

function readCell<Read>(order: Order, row: number, column: number, read: (row: Statement) => Read): Read | undefined {
  return readArea(order, { row, rows: 1, column, columns: 1 }, read)[0]?.[0];
}

function readArea<Read>(order: Order, area: Area, read: (row: Statement, column: number) => Read): Read[][] {
  const rows: Read[][] = [];
  let seek: { relation: Relation; statement: Statement; columns: Relation['columns'] } | undefined;
  try {
    for (let position = area.row; position < Math.min(area.row + area.rows, order.count); position++) {
      const { relation, rowid } = order.locate(position);
      if (seek?.relation !== relation) {
        const columns = relation.columns.slice(area.column, area.column + area.columns);
        const sql = `SELECT ${columnList(columns)} FROM ${relation.from} WHERE ${relation.rowid} = ?`;
        const statement = relation.database.prepare(sql);
        seek?.statement.finalize();
        seek = { relation, statement, columns };
      }
      const { statement, columns } = seek;
      // A query that picks rows by chance may give fewer than were counted.
      if (!statement.bind([rowid]).step()) break;
      rows.push(columns.map((_, column) => read(statement, column)));
      statement.reset();
    }
  } finally {
    seek?.statement.finalize();
  }
  return rows;
}
