import fs from 'node:fs';
import { createRequire } from 'node:module';
import { Database } from '../../src/database/database';
import { loadSqlite } from '../../src/database/sqlite';

const wasm = createRequire(import.meta.url).resolve('sql.js/dist/sql-wasm-browser.wasm');

export const sqlite = await loadSqlite(fs.readFileSync(wasm));

export const emptyDatabase = () => new Database(sqlite);

export function databaseOf(script: string): Database {
  const database = emptyDatabase();
  database.run(script);
  return database;
}
