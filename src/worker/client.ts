import { fail, problem, ProblemError, type Problem } from '../problem/problem';
import type { SaveState } from '../storage/saver';
import { createQueue } from '../task/queue';
import type { Call } from './connect';
import { DatabaseHost } from './database-host';
import type { DatabaseCalls } from './database.worker';
import type { SampleCalls } from './sample.worker';
import { supervise, type Supervised } from './supervise';

const changes = createListeners<undefined>();
const states = createListeners<SaveState>();
const crashes = createListeners<Problem>();
const host = new DatabaseHost({ onChange: () => changes.tell(undefined), onState: states.tell, onCrash: crashes.tell });

/** Calls `listener` after any call that changed the database, whoever made it. Returns the way to stop. */
export const onDatabaseChange: (listener: () => void) => () => void = changes.add;
export const onSaveState = states.add;
export const onDatabaseCrash = crashes.add;

const queue = createQueue();
let queued = 0;

/** Gives a task the database worker to itself: calls made meanwhile wait, in order, until it has ended. */
export function holdDatabase<Result>(task: (host: DatabaseHost) => Result | Promise<Result>): Promise<Result> {
  queued++;
  return queue(() => task(host)).finally(() => queued--);
}

/** Calls take effect in the order in which they are made, on the project that is open or being opened. */
export const callDatabase: Call<DatabaseCalls> = (name, request, control) => {
  if (queued === 0) return host.call(name, request, control);
  const asGiven = structuredClone(request);
  // The next call's turn comes as soon as this one is sent.
  return new Promise((resolve) => void holdDatabase(() => resolve(host.call(name, asGiven, control))));
};

/**
 * As `callDatabase`, for work that cannot notice a cancel, such as a user's SQL. An abort ends the worker, and the
 * next one starts from the database as it was just before this call.
 */
export const callStoppable: Call<DatabaseCalls> = (name, request, control) =>
  new Promise((resolve, reject) => {
    const signal = control?.signal;
    let stopWorker: (() => void) | undefined;
    const stop = () => {
      stopWorker?.();
      reject(new ProblemError(problem('cancelled')));
    };
    signal?.addEventListener('abort', stop);
    holdDatabase(async () => {
      const lent = await host.call('lend', undefined);
      if (signal?.aborted) fail('cancelled');
      stopWorker = () => host.restart(lent);
      resolve(await host.call(name, request, control));
    })
      .catch(reject)
      .finally(() => signal?.removeEventListener('abort', stop));
  });

let sampler: Supervised<SampleCalls> | undefined;

export const callSample: Call<SampleCalls> = (name, request, control) => {
  sampler ??= supervise<SampleCalls>(
    new Worker(new URL('./sample.worker.ts', import.meta.url), { type: 'module' }),
    () => (sampler = undefined),
  );
  return sampler.call(name, request, control);
};

function createListeners<Value>() {
  const listeners = new Set<(value: Value) => void>();
  return {
    add(listener: (value: Value) => void): () => void {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    tell: (value: Value) => [...listeners].forEach((listener) => listener(value)),
  };
}
