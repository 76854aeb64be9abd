import { Database } from '../database';
import { BLOB, FLOAT, INTEGER, type Statement } from '../statement';
import type { TypedColumn } from './hints';
import { columnList, numberedColumns, type Relation } from './relation';

/** Rows copied into a database of their own, so that holding them leaves the user's file alone. Rowids count from 1. */
export interface RowsSnapshot extends Relation {
  rowid: string;
  count: number;
  /** Whether the statement had no more rows. */
  isWhole: boolean;
}

/** Copying stops once it has at least this many bytes and this many rows. */
interface Budget {
  bytes: number;
  rows: number;
}

const CELL_BYTES = 16;
/** The source statement does not move until the row is inserted, so SQLite need not copy its text. */
const STATIC = 0;

/** Copies a statement's next rows. The caller closes the snapshot's database. */
export function takeSnapshot(
  source: Database,
  statement: Statement,
  typed: TypedColumn[],
  budget: Budget,
): RowsSnapshot {
  const database = new Database(source.sqlite);
  const columns = numberedColumns(typed);
  database.run(`CREATE TABLE held(${columnList(columns)}); BEGIN`);
  const insert = database.prepare(`INSERT INTO held VALUES (${columns.map(() => '?').join()})`);
  try {
    let [count, bytes] = [0, 0];
    let hasRow = statement.step();
    for (; hasRow && (bytes < budget.bytes || count < budget.rows); count++) {
      bytes += bindRow(database, statement, insert, columns.length);
      insert.step();
      hasRow = statement.step();
    }
    database.run('COMMIT');
    insert.finalize();
    return { database, from: 'held', columns, rowid: 'rowid', count, isWhole: !hasRow };
  } catch (error) {
    insert.finalize();
    database.close();
    throw error;
  }
}

/** Passes values from one statement to the other inside SQLite's memory, and returns their rough size. */
function bindRow({ sqlite: { api } }: Database, from: Statement, to: Statement, width: number): number {
  let size = width * CELL_BYTES;
  for (let column = 0; column < width; column++) {
    const type = from.type(column);
    if (type === INTEGER) {
      api._sqlite3_bind_int64(to.pointer, column + 1, BigInt(from.value(column) as number | bigint));
    } else if (type === FLOAT) {
      api._sqlite3_bind_double(to.pointer, column + 1, from.number(column));
    } else {
      const start = (type === BLOB ? api._sqlite3_column_blob : api._sqlite3_column_text)(from.pointer, column);
      const length = api._sqlite3_column_bytes(from.pointer, column);
      // A null pointer binds NULL, but it is also what SQLite gives for an empty blob.
      if (type === BLOB) api._sqlite3_bind_blob(to.pointer, column + 1, start || from.pointer, length, STATIC);
      else api._sqlite3_bind_text(to.pointer, column + 1, start, length, STATIC);
      size += length;
    }
  }
  return size;
}
