import { expect } from 'vitest';
import { nodeHttp } from '../../src/cli/http-host';
import { thisThread } from '../../src/extract/worker-pool';
import { describe } from '../../src/problem/describe';
import { withChanges } from '../../src/recipe/edit/fix';
import { run as runOn } from '../../src/run';
import { localHost } from '../../src/run/local-host';
import { loadInput } from '../../src/run/load-input';
import { emptyDatabase } from './database';

/** Starts stretches at guessed places, as other workers would. */
export const guessingPool = { ...thisThread, lookahead: 3 };

export const lines = (...records) => records.map((record) => JSON.stringify(record)).join('\n');

/** `{ id: '$.id', n: { path: '$.n', type: 'integer' } }` as a list of column rules. */
export const columns = (byName) =>
  Object.entries(byName).map(([name, rule]) => ({ name, ...(typeof rule === 'string' ? { path: rule } : rule) }));

/** A recipe with one table, `t`. */
export const recipe = (byName, table = {}, rest = {}) => ({
  version: 1,
  tables: [{ name: 't', columns: columns(byName), ...table }],
  ...rest,
});

/** The recipe with a problem's fix applied. */
export const withFix = (rules, fix) => withChanges(rules, fix.changes);

/** An empty database and the ways to run recipes on it. */
export function bench(control = {}) {
  const database = emptyDatabase();
  const host = localHost({ database, http: nodeHttp });
  // Only the load itself can be given a window size.
  const run = (recipe, input, request = {}) =>
    input === undefined && recipe?.source
      ? runOn(host, { recipe, ...request }, control)
      : loadInput(database, { recipe, input, ...request }, control);
  return {
    database,
    host,
    run,
    sql: (text = 'select * from t order by rowid') => database.run(text).rows,
    async done(...request) {
      const report = await run(...request);
      expect(report.error ? describe(report.error) : report.status).toBe('done');
      return report;
    },
    /** The message of the run's error. */
    async fails(...request) {
      const report = await run(...request);
      expect(report.status).toBe('failed');
      return describe(report.error);
    },
  };
}
