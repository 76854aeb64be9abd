import type { Database } from './database';
import type { Statement } from './statement';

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
