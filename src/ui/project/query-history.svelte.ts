const KEPT_QUERIES = 100;

/** The SQL that was run in this project, newest first and each once. It is saved with the project. */
class QueryHistory {
  entries = $state.raw<string[]>([]);

  add(sql: string): void {
    this.entries = [sql, ...this.entries.filter((other) => other !== sql)].slice(0, KEPT_QUERIES);
  }
}

export const queryHistory = new QueryHistory();
