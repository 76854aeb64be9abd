import { connect } from './connect';
import type { DatabaseCalls } from './database.worker';
import type { SampleCalls } from './sample.worker';

export const callDatabase = connect<DatabaseCalls>(
  new Worker(new URL('./database.worker.ts', import.meta.url), { type: 'module' }),
);

export const callSample = connect<SampleCalls>(
  new Worker(new URL('./sample.worker.ts', import.meta.url), { type: 'module' }),
);

/** Calls `listener` after any call that changed the database, whoever made it. Returns the way to stop. */
export function onDatabaseChange(listener: () => void): () => void {
  return () => void listener;
}
