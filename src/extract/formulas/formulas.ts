import { Database } from '../../database/database';
import { HeapBuffer, type Sqlite } from '../../database/sqlite';
import { FLOAT, INTEGER, NULL as SQL_NULL, SqlError, TEXT, type Statement } from '../../database/statement';
import { decodeText } from '../../json/byte-writer';
import { BROKEN, NULL, type Tape } from '../../json/tape';
import { fail, problem, ProblemError, type Problem } from '../../problem/problem';
import { OWN_VALUE } from '../../recipe/formula-references';
import type { ColumnRule } from '../../recipe/schema';
import {
  CELL_KIND_BITS,
  CELL_KIND_MASK,
  INTEGER_CELL,
  JSON_CELL,
  NULL_CELL,
  REAL_CELL,
  WIDE_CELL,
} from '../../rows/batch';
import type { BatchBuilder } from '../batch-builder';
import type { Column, Row } from '../row';
import { toAuto } from '../types/convert';
import { expressionOf, formulaProblem, type FormulaStatement } from './expression';
import { Result, RESULT_NODE } from './result';

/**
 * Adds a column's cell to the row, or makes the row dirty. `node` is what the column's path gave, or 0 for NULL, and
 * the row's earlier cells are those from `firstCell` on.
 */
export type Formula = (row: Row, tape: Tape, node: number, firstCell: number) => void;

/** The longest text that a formula may take or make, even on the way to its result. */
const MOST_BYTES = 32 << 20;
/** Every edit of a formula prepares a statement, so the oldest are let go. */
const MOST_STATEMENTS = 4000;
const ROW = 100;
/** Bound text stays where it is until the statement has run. */
const STATIC = 0;

interface Prepared {
  /** Undefined once it has been let go. */
  statement: Statement | undefined;
}

/** Evaluates formulas on an empty database of its own. */
export class Formulas {
  readonly #sqlite: Sqlite;
  readonly #database: Database;
  readonly #prepared = new Map<string, Prepared>();
  /** How EXPLAIN names json_each and json_tree, the only tables that a formula may read. */
  readonly #jsonTables: Set<string>;
  /** By parameter, the place in SQLite's memory of its text. */
  readonly #buffers: HeapBuffer[] = [];
  readonly #result = new Result();

  constructor(sqlite: Sqlite) {
    this.#sqlite = sqlite;
    this.#database = new Database(sqlite);
    this.#database.run('PRAGMA query_only = ON');
    this.#jsonTables = new Set(this.#tablesOpenedBy("SELECT 1 FROM json_each('1'), json_tree('1')"));
    sqlite.limitLength(this.#database.pointer, MOST_BYTES);
  }

  /** What is wrong with the formula of the column at `index`, if anything. */
  check(columns: readonly ColumnRule[], index: number): Problem | undefined {
    try {
      const expression = expressionOf(columns, index);
      this.#prepare(expression, columns[index]);
      return undefined;
    } catch (error) {
      if (error instanceof ProblemError) return error.problem;
      throw error;
    }
  }

  /** `columns` are all the table's fixed columns. Throws a ProblemError if the formula is wrong. */
  compile(columns: readonly ColumnRule[], column: Column): Formula {
    const { api } = this.#sqlite;
    const { rule } = column;
    const expression = expressionOf(columns, column.index);
    const { inputs, makesJson } = expression;
    // A price that happens to be whole must not be divided as an integer is.
    const isFractional = inputs.map((input) => input !== OWN_VALUE && hasFractions(columns[input]));
    let prepared = this.#prepare(expression, rule);

    return (row, tape, node, firstCell) => {
      const kind = node === 0 ? NULL : tape.kind(node);
      if (kind === BROKEN) return row.add(column, tape, node);
      if (!prepared.statement) prepared = this.#prepare(expression, rule);
      const statement = prepared.statement as Statement;
      const { out } = row;
      const { cellCount } = out;
      const textLength = out.text.length;
      let hasJson = makesJson;
      let failure = 0;
      for (let input = 0; input < inputs.length && failure === 0; input++) {
        let cell = cellCount - 1;
        if (inputs[input] !== OWN_VALUE) {
          while (cell >= firstCell && out.tags[cell] >> CELL_KIND_BITS !== inputs[input]) cell--;
        } else if (kind === NULL) cell = -1;
        else {
          toAuto(tape, node, out, column.index);
          cell = cellCount;
        }
        const cellKind = cell < firstCell ? NULL_CELL : out.tags[cell] & CELL_KIND_MASK;
        hasJson ||= cellKind === JSON_CELL;
        failure = this.#bind(
          statement.pointer,
          input,
          out,
          cell,
          cellKind === INTEGER_CELL && isFractional[input] ? REAL_CELL : cellKind,
        );
      }
      // The cell for `value` was made only to be bound.
      out.cellCount = cellCount;
      out.text.length = textLength;

      if (failure === 0 && api._sqlite3_step(statement.pointer) === ROW) {
        this.#addResult(statement, row, column, hasJson);
      } else {
        const { reason } = new SqlError(this.#sqlite, this.#database.pointer);
        row.refuse(rule.name, problem('formulaFailed', { reason }));
      }
      api._sqlite3_reset(statement.pointer);
    };
  }

  /** Returns SQLite's result code. */
  #bind(statement: number, input: number, out: BatchBuilder, cell: number, kind: number): number {
    const { api } = this.#sqlite;
    const parameter = input + 1;
    if (kind === NULL_CELL) return api._sqlite3_bind_text(statement, parameter, 0, 0, STATIC);
    if (kind === REAL_CELL) return api._sqlite3_bind_double(statement, parameter, out.numbers[cell]);
    if (kind < REAL_CELL) {
      const integer = out.numbers[cell];
      return (integer | 0) === integer
        ? api._sqlite3_bind_int(statement, parameter, integer)
        : api._sqlite3_bind_int64(statement, parameter, BigInt(integer));
    }
    const start = out.spans[2 * cell];
    const length = out.spans[2 * cell + 1];
    const { bytes } = out.text;
    if (kind === WIDE_CELL)
      return api._sqlite3_bind_int64(statement, parameter, BigInt(decodeText(bytes, start, start + length)));
    const address = (this.#buffers[input] ??= new HeapBuffer(this.#sqlite)).copy(bytes, start, length);
    return api._sqlite3_bind_text(statement, parameter, address, length, STATIC);
  }

  #addResult(statement: Statement, row: Row, column: Column, mayBeJson: boolean): void {
    const { api } = this.#sqlite;
    const { pointer } = statement;
    const { name, type = 'auto' } = column.rule;
    const result = this.#result;
    const storage = api._sqlite3_column_type(pointer, 0);
    if (storage === SQL_NULL) return row.out.addNumber(column.index, NULL_CELL, 0);
    if (storage === TEXT) {
      const start = api._sqlite3_column_text(pointer, 0);
      const end = start + api._sqlite3_column_bytes(pointer, 0);
      const { heap } = this.#sqlite;
      const isSet =
        (mayBeJson && result.setJson(heap, start, end, type === 'json')) || result.setText(heap, start, end);
      if (!isSet) return row.refuse(name, problem('formulaResult', { gave: 'blob' }));
    } else if (storage === INTEGER) {
      const integer = api._sqlite3_column_double(pointer, 0);
      if (Number.isSafeInteger(integer) && (type === 'auto' || type === 'integer'))
        return row.out.addNumber(column.index, INTEGER_CELL, integer);
      result.setNumber(String(statement.value(0)));
    } else if (storage === FLOAT) {
      const real = api._sqlite3_column_double(pointer, 0);
      if (!Number.isFinite(real)) return row.refuse(name, problem('formulaResult', { gave: 'infinity' }));
      if (type === 'auto' || type === 'real') return row.out.addNumber(column.index, REAL_CELL, real);
      // SQLite goes over to doubles when integer arithmetic overflows, and the last digits are then lost.
      if (type === 'integer' && Math.abs(real) > Number.MAX_SAFE_INTEGER)
        return row.refuse(name, problem('formulaResult', { gave: 'inexact' }));
      result.setNumber(String(real));
    } else return row.refuse(name, problem('formulaResult', { gave: 'blob' }));
    row.add(column, result.tape, RESULT_NODE);
  }

  #prepare({ sql }: FormulaStatement, { formula = '' }: ColumnRule): Prepared {
    const known = this.#prepared.get(sql);
    if (known) return known;
    try {
      if (!this.#tablesOpenedBy(sql).every((table) => this.#jsonTables.has(table)))
        fail('badFormula', { fault: 'table', text: '', from: 0, to: formula.length });
      const prepared = { statement: this.#database.prepare(sql) };
      if (this.#prepared.size >= MOST_STATEMENTS) this.#dropOldest();
      this.#prepared.set(sql, prepared);
      return prepared;
    } catch (error) {
      throw error instanceof SqlError ? new ProblemError(formulaProblem(formula, error.reason)) : error;
    }
  }

  #dropOldest(): void {
    const [[sql, oldest]] = this.#prepared;
    oldest.statement?.finalize();
    oldest.statement = undefined;
    this.#prepared.delete(sql);
  }

  /** Read from the statement's bytecode, since there are many ways to spell a table's name and sql.js has no authorizer. */
  #tablesOpenedBy(sql: string): string[] {
    const { rows } = this.#database.run(`EXPLAIN ${sql}`);
    return rows
      .filter(([, opcode]) => opcode === 'VOpen' || opcode === 'OpenRead')
      .map(([, opcode, , , , table]) => `${opcode} ${table}`);
  }
}

function hasFractions({ type, precision, scale = precision === undefined ? 1 : 0 }: ColumnRule): boolean {
  return type === 'decimal' && scale > 0;
}
