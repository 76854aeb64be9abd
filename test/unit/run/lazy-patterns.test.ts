import { beforeEach, expect, test, vi } from 'vitest';
import { sqlite } from '../../support/database';

beforeEach(() => void vi.resetModules());

/** An engine that has not loaded RE2 yet. */
async function freshEngine() {
  const { Database } = await import('../../../src/database/database');
  const { loadedRe2 } = await import('../../../src/path/pattern');
  const { localHost } = await import('../../../src/run/local-host');
  const database = new Database(sqlite);
  const host = localHost({ database });
  const query = async (sql) => (await host.callDatabase('query', { sql, parameters: [] })).rows;
  return { database, host, query, loadedRe2 };
}

test('RE2 is loaded by the first query that calls for it', async () => {
  const { query, loadedRe2 } = await freshEngine();
  expect(await query('select 1')).toEqual([[1]]);
  expect(loadedRe2).toThrow();
  expect(await query(`select 'abc' REGEXP 'b'`)).toEqual([[1]]);
});

test('RE2 is loaded for a stored view that calls for it', async () => {
  const { query, database } = await freshEngine();
  database.run(`create view v as select regexp_extract('a1', '\\d')`);
  expect(await query('select * from v')).toEqual([['1']]);
});

test('RE2 is not loaded for a word in the data', async () => {
  const { host, loadedRe2 } = await freshEngine();
  const recipe = { version: 1, tables: [{ name: 't', columns: [{ name: 'a', path: '$.a' }] }] };
  expect((await host.callDatabase('load', { recipe, input: '{"a": "regexp"}' })).status).toBe('done');
  await host.callDatabase('query', { sql: 'select ?', parameters: ['match(regexp)'] });
  expect(loadedRe2).toThrow();
  await host.callDatabase('runScript', { script: `select 'a' regexp 'a'`, tab: '1' });
  expect(loadedRe2).not.toThrow();
});
