import { fail, ProblemError, type Problem } from '../../problem/problem';
import type { Database } from '../database';
import { withUserSql } from '../query';
import { tokensOf, type Span } from '../../sql/lexer';
import { SqlError, type Statement } from '../statement';
import { columnsOfQuery, typedColumn } from './hints';
import { locateError, prepareErrorOf } from './locate-error';
import { queryRelation } from './relation';
import { takeSnapshot, type RowsSnapshot } from './snapshot';

export interface ScriptRun {
  /** The statements that ran to their end. */
  statements: number;
  /** Rows inserted, updated or deleted. */
  changes: number;
  /** Of the last statement that has columns. */
  result?: HeldResult;
  failure?: { problem: Problem; span?: Span };
}

export interface HeldResult {
  snapshot: RowsSnapshot;
  /** A SELECT that gives the result again. Absent if its statement is no SELECT, or others ran after it. */
  query?: string;
}

const RESULT_BUDGET = { bytes: 32e6, rows: 1 };

/** Runs a person's SQL. The caller closes the database of the result's snapshot. */
export function runScript(database: Database, script: string): ScriptRun {
  const run: ScriptRun = { statements: 0, changes: 0 };
  const totalChanges = () => Number(database.value('SELECT total_changes()'));
  const before = totalChanges();
  let span: Span | undefined;
  try {
    withUserSql(database, () => runStatements(database, script, run, (found) => (span = found)));
    if (run.statements === 0) fail('noStatement');
    return { ...run, changes: totalChanges() - before };
  } catch (error) {
    run.result?.snapshot.database.close();
    if (!(error instanceof ProblemError)) throw error;
    return { statements: run.statements, changes: 0, failure: { problem: error.problem, span } };
  }
}

function runStatements(database: Database, script: string, run: ScriptRun, mark: (span: Span) => void): void {
  const { api } = database.sqlite;
  let start = 0;
  let running: Span | undefined;
  try {
    for (const statement of database.statements(script)) {
      const text = api.UTF8ToString(api._sqlite3_sql(statement.pointer));
      const tokens = tokensOf(text);
      running = { from: start + tokens[0].from, to: start + tokens[tokens.length - 1].to };
      if (run.result) run.result.query = undefined;
      const result = runStatement(database, statement, script.slice(running.from, running.to));
      if (result) {
        run.result?.snapshot.database.close();
        run.result = result;
      }
      run.statements++;
      [start, running] = [start + text.length, undefined];
    }
  } catch (error) {
    // The error is located before the rollback, which may take away the tables that the statement names.
    if (running) mark(running);
    else if (error instanceof SqlError) {
      const { from, to } = locateError(database, script.slice(start), error.reason);
      mark({ from: start + from, to: start + to });
    }
    throw error;
  }
}

function runStatement(database: Database, statement: Statement, text: string): HeldResult | undefined {
  const names = statement.columnNames();
  if (names.length === 0) {
    while (statement.step());
    return undefined;
  }
  // Only a statement that writes nothing can stand inside another.
  const untyped = names.map((name) => typedColumn(name));
  const isSelect =
    prepareErrorOf(database, `SELECT * FROM ${queryRelation(database, text, untyped).from}`) === undefined;
  const columns = isSelect ? columnsOfQuery(database, text, names) : untyped;
  const snapshot = takeSnapshot(database, statement, columns, RESULT_BUDGET);
  if (!snapshot.isWhole && !isSelect) while (statement.step());
  return { snapshot, query: isSelect ? text : undefined };
}
