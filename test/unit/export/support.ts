import fs from 'node:fs';
import os from 'node:os';
import { describe as suite, onTestFinished } from 'vitest';
import type { Database } from '../../../src/database/database';
import { exportDatabase } from '../../../src/export/export';
import type { ExportRequest } from '../../../src/export/request';
import { describe } from '../../../src/problem/describe';
import { problemOf } from '../../../src/problem/problem';
import { bench } from '../../support/runs';

export interface Order {
  code: string;
  total: number;
  items: { sku: number; parts: number[] }[];
}

/** The tables that a run of these table rules leaves. */
async function loadedDatabase(tables: object[], input: string): Promise<Database> {
  const { database, done } = bench();
  await done({ version: 1, tables }, input);
  return database;
}

/** Three linked tables, children listed first, loaded by an upsert on `code`. */
export function ordersDatabase(orders: Order[]): Promise<Database> {
  const integer = (name: string, path = `@.${name}`) => ({ name, path, type: 'integer' });
  const tables = [
    { name: 'parts', parent: 'items', rows: '$[*].items[*].parts[*]', columns: [integer('part', '@')] },
    { name: 'items', parent: 'orders', rows: '$[*].items[*]', columns: [integer('sku')] },
    {
      name: 'orders',
      rows: '$[*]',
      columns: [{ name: 'code', path: '@.code' }, integer('total')],
      write: { mode: 'upsert', keys: ['code'] },
    },
  ];
  return loadedDatabase(tables, JSON.stringify(orders));
}

/** A table `t` of two rows, with the types whose declarations say least. */
export function typedDatabase(): Promise<Database> {
  const types = { amount: 'decimal', any: 'json', nested: 'auto', odd: 'auto' };
  const columns = Object.entries(types).map(([name, type]) => ({ name, path: `$.${name}`, type }));
  return loadedDatabase(
    [{ name: 't', columns }],
    `{"amount":1.5e-7,"any":1.0,"nested":{"2":1,"1":[]},"odd":true}
     {"amount":12345678901234567890.25,"any":"s","nested":[],"odd":"no"}`,
  );
}

export const columnsOf = (count: number, column: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => column(at));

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
