import wasmUrl from 'sql.js/dist/sql-wasm-browser.wasm?url';
import { loadSqlite } from '../database/sqlite';
import { Session } from '../run/session';
import { databaseCalls } from './calls/database';
import { exploreCalls } from './calls/explore';
import { exportCalls } from './calls/export';
import { proposeCalls } from './calls/propose';
import { restCalls } from './calls/rest';
import { storageCalls } from './calls/storage';
import { serve } from './serve';

const session = new Session(fetch(wasmUrl).then(async (reply) => loadSqlite(await reply.arrayBuffer())));

const calls = {
  ...databaseCalls(session),
  ...restCalls(session),
  ...proposeCalls(session),
  ...exportCalls(session),
  ...exploreCalls(session),
  ...storageCalls(session),
};
export type DatabaseCalls = typeof calls;

serve(calls);
