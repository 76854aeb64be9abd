import { transfer } from 'comlink';
import { Database } from '../database/database';
import type { Compressor } from '../export/gzip';
import type { StartedWorker, WorkerPool } from '../extract/worker-pool';
import { problem, ProblemError } from '../problem/problem';
import { databaseCalls } from '../run/calls/database';
import { storageCalls } from '../run/calls/storage';
import { Session } from '../run/session';
import { connect, serve } from './channel';
import { fetchSqlite } from './fetch-sqlite';
import { startSubworker } from './subworkers';

const session = new Session(
  fetchSqlite().then((sqlite) => new Database(sqlite)),
  crash,
);

let pool: WorkerPool | undefined;
async function tools() {
  const { createWorkerPool } = await import('../extract/worker-pool');
  return { pool: (pool ??= createWorkerPool(navigator.hardwareConcurrency, startExtractor)) };
}

serve({ ...databaseCalls(session, tools, { startCompressor }), ...storageCalls(session) });

function startExtractor(): StartedWorker {
  const worker = startSubworker('extract');
  const loss = new AbortController();
  worker.onerror = ({ message }) => {
    worker.terminate();
    // An error with no message means that the script could not be fetched.
    if (message) void crash(message);
    else loss.abort(new ProblemError(problem('workerNotLoaded')));
  };
  return { endpoint: worker, lost: loss.signal, terminate: () => worker.terminate() };
}

/** A browser compresses in the thread that asks, so an export hands that to a worker and meanwhile reads more rows. */
function startCompressor(): Compressor {
  // A crash rejects the calls under way, which fails the export.
  const { call, end } = connect<Pick<Compressor, 'write' | 'finish'>>(startSubworker('gzip'), () => {});
  return {
    write: (bytes) => call('write', transfer(bytes, [bytes.buffer])),
    finish: () => call('finish', undefined),
    close: () => end(problem('cancelled')),
  };
}

/** Has the page replace this worker. It never settles, so that no later call or save touches the wreck. */
function crash(error: unknown): Promise<never> {
  reportError(error);
  return new Promise(() => {});
}
