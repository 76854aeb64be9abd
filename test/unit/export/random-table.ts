import fc from 'fast-check';
import type { Database } from '../../../src/database/database';
import { emptyDatabase } from '../../support/database';

const PIECES = [...`ab '"\\\`;,%_$?:<&=\t\r\n\x1a\x01é绿🍎\uffff`, '\r\n', '--', '/*', '\\.', '\\r', '\\b', '_x0041_'];
const text = (maxLength: number) => fc.string({ unit: fc.constantFrom(...PIECES), maxLength });
const time = fc
  .date({ min: new Date('0001-01-01T00:00Z'), max: new Date('9999-12-31T00:00Z'), noInvalidDate: true })
  .map((date) => date.toISOString());
const decimal = (digits: number, scale: number) =>
  fc.bigInt(1n - 10n ** BigInt(digits), 10n ** BigInt(digits) - 1n).map((scaled) => {
    const padded = String(scaled < 0 ? -scaled : scaled).padStart(scale + 1, '0');
    return `${scaled < 0 ? '-' : ''}${padded.slice(0, -scale)}.${padded.slice(-scale)}`;
  });
const double = fc.oneof(
  fc.double({ noNaN: true, noDefaultInfinity: true }),
  fc.integer().map((digits) => digits / 1e7),
  fc.maxSafeInteger().map((digits) => digits / 3),
);

/** By name, a column of each type that runs declare, and its values. */
export const COLUMNS = {
  words: ['TEXT', text(12)],
  short: ['VARCHAR(12)', text(1)],
  whole: ['INTEGER', fc.oneof(fc.integer(), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n))],
  fraction: ['REAL', double.map((value) => value + 0)],
  flag: ['BOOLEAN', fc.constantFrom(0, 1)],
  price: ['DECIMAL(15,4)', decimal(15, 4)],
  precise: ['DECIMAL_TEXT(38,10)', decimal(38, 10)],
  day: ['DATE', time.map((iso) => iso.slice(0, 10))],
  clock: ['TIMESTAMP', time.map((iso) => iso.slice(0, -1))],
  instant: ['TIMESTAMP', time],
  nested: ['JSON_TEXT', fc.tuple(text(5), fc.integer()).map(([z, a]) => JSON.stringify({ z, a: [a, null] }))],
  bytes: ['BLOB', fc.uint8Array()],
  mixed: ['', fc.oneof(fc.integer(), text(3))],
} as const;

export type ColumnName = keyof typeof COLUMNS;
export type RandomRow = Record<ColumnName, string | number | bigint | Uint8Array | null>;

/** A database whose table `t` has an `id` and those columns. */
export function randomTable(seed: number, count: number): { database: Database; rows: RandomRow[] } {
  const entries = Object.entries(COLUMNS);
  const row = fc.record(
    Object.fromEntries(entries.map(([name, [, values]]) => [name, fc.option(values, { freq: 12 })])),
  );
  const rows = fc.sample(row, { seed, numRuns: count }) as RandomRow[];
  const database = emptyDatabase();
  database.run(`BEGIN; CREATE TABLE t (id INTEGER PRIMARY KEY, ${entries.map(([name, [type]]) => `${name} ${type}`)})`);
  for (const values of rows)
    database.run(`INSERT INTO t VALUES (NULL, ${entries.map(() => '?')})`, Object.values(values));
  database.run('COMMIT');
  return { database, rows };
}
