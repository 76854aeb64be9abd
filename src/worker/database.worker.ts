import { Database } from '../database/database';
import type { WorkerPool } from '../extract/worker-pool';
import { databaseCalls } from '../run/calls/database';
import { storageCalls } from '../run/calls/storage';
import { Session } from '../run/session';
import { serve } from './channel';
import { fetchSqlite } from './fetch-sqlite';

const session = new Session(
  fetchSqlite().then((sqlite) => new Database(sqlite)),
  crash,
);

let pool: WorkerPool | undefined;
async function tools() {
  const { extractPool } = await import('./extract-pool');
  return { pool: (pool ??= extractPool()) };
}

const startCompressor = async () => (await import('./gzip-in-worker')).gzipInWorker();

serve({ ...databaseCalls(session, tools, { startCompressor }), ...storageCalls(session) });

/** Has the page replace this worker. It never settles, so that no later call or save touches the wreck. */
function crash(error: unknown): Promise<never> {
  reportError(error);
  return new Promise(() => {});
}
