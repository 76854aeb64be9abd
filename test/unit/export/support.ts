import fs from 'node:fs';
import os from 'node:os';
import { describe as suite, onTestFinished } from 'vitest';
import type { Database } from '../../../src/database/database';
import { noteComment } from '../../../src/database/notes';
import { exportDatabase } from '../../../src/export/export';
import type { ExportRequest } from '../../../src/export/request';
import { describe } from '../../../src/problem/describe';
import { problemOf } from '../../../src/problem/problem';
import { emptyDatabase } from '../../support/database';

export function databaseOf(script: string): Database {
  const database = emptyDatabase();
  database.run(script);
  return database;
}

export interface Order {
  code: string;
  total: number;
  items: { sku: number; parts: number[] }[];
}

/** Three linked tables, as an upsert by `code` leaves them. */
export function ordersDatabase(orders: Order[]): Database {
  const [integer, table] = [`INTEGER ${noteComment({ type: 'integer' })}`, noteComment({})];
  const database = databaseOf(`
    CREATE TABLE parts ${table} (_parent_id INTEGER REFERENCES items (_id), part ${integer});
    CREATE TABLE items ${table} (_id INTEGER PRIMARY KEY, _parent_id INTEGER REFERENCES orders (_id), sku ${integer});
    CREATE TABLE orders ${noteComment({ keys: ['code'] })} (_id INTEGER PRIMARY KEY, code TEXT, total ${integer});
    CREATE INDEX items_parent ON items (_parent_id); CREATE TABLE _dirty (reason)`);
  for (const { code, total, items } of orders) {
    const order = database.value('INSERT INTO orders VALUES (NULL, ?, ?) RETURNING _id', [code, total]);
    for (const { sku, parts } of items) {
      const item = database.value('INSERT INTO items VALUES (NULL, ?, ?) RETURNING _id', [order, sku]);
      for (const part of parts) database.run('INSERT INTO parts VALUES (?, ?)', [item, part]);
    }
  }
  return database;
}

/** An export's bytes and text, with its notices as codes and in words. */
export async function exported(database: Database, request: ExportRequest) {
  const { blob, notices } = await exportDatabase(database, request);
  const bytes = Buffer.from(await blob.arrayBuffer());
  return {
    bytes,
    text: bytes.toString(),
    codes: notices.map(({ code }) => code),
    notices: notices.map((notice) => describe(notice)),
  };
}

/** The words in which an export is refused. */
export function refusal(database: Database, request: ExportRequest): Promise<string> {
  return exportDatabase(database, request).then(
    () => 'It was not refused.',
    (error) => describe(problemOf(error)),
  );
}

/** The path of a file that is deleted when the test ends. */
export function temporaryFile(name: string, bytes: Buffer): string {
  const folder = fs.mkdtempSync(`${os.tmpdir()}/rowsmith-export-`);
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  fs.writeFileSync(`${folder}/${name}`, bytes);
  return `${folder}/${name}`;
}

/** Tests that need another program. Without it they are skipped, except in CI, where they fail. */
export function withProgram(name: string, isInstalled: boolean, tests: () => void): void {
  const isSkipped = !isInstalled && process.env.CI !== 'true';
  if (isSkipped)
    console.warn(`${name} is not installed, so the exports that it reads back are not tested: see .ci/run.`);
  suite.skipIf(isSkipped)(`read back by ${name}`, tests);
}
