import { fail } from '../problem/problem';
import type { Database, QueryResult } from './database';
import type { Parameters, Statement } from './statement';

/** Does work that runs a user's SQL. A transaction left open would swallow later runs and spoil saves, so it is undone. */
export function withUserSql<Result>(database: Database, work: () => Result): Result {
  let result: Result;
  try {
    result = work();
  } catch (error) {
    database.rollBack();
    throw error;
  }
  if (database.rollBack()) fail('openTransaction');
  return result;
}

export function query(database: Database, sql: string, parameters?: Parameters): QueryResult {
  return withUserSql(database, () => database.run(sql, parameters));
}

export function withStatement<Result>(database: Database, sql: string, use: (statement: Statement) => Result): Result {
  const statement = database.prepare(sql);
  try {
    return use(statement);
  } finally {
    statement.finalize();
  }
}

/** Visits a query's rows without gathering them. */
export function eachRow(database: Database, sql: string, visit: (row: Statement) => void): void {
  withStatement(database, sql, (statement) => {
    while (statement.step()) visit(statement);
  });
}
