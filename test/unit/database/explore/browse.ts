import fc from 'fast-check';
import { readValues } from '../../../../src/database/explore/cells';
import { Explorer } from '../../../../src/database/explore/explorer';
import type { Listing, RowSource } from '../../../../src/database/explore/listing';
import { databaseOf } from '../../../support/database';

export const anyValue = fc.oneof(
  fc.constant(null),
  fc.integer({ min: -3, max: 3 }),
  fc.constantFrom(2n ** 63n - 1n, 2n ** 63n - 2n, 2 ** 63, -(2n ** 63n), 2n ** 53n + 1n, 2n ** 53n, 2 ** 53),
  fc.double({ noNaN: true }).map((number) => number + 0),
  fc
    .tuple(
      fc.constantFrom('', '', 'alike', 'alike up to here'),
      fc.string({ unit: fc.constantFrom('a', 'B', "'", '\\', '\0', '京', '%'), maxLength: 4 }),
    )
    .map((parts) => parts.join('')),
  fc.uint8Array({ maxLength: 2 }),
);

export function explorerOf(sql: string): Explorer {
  return new Explorer(databaseOf(sql));
}

export function listingOf(source: string | RowSource | undefined, choices: Partial<Listing> = {}): Listing {
  if (!source) throw new Error('The script gave no result');
  return {
    source: typeof source === 'string' ? { kind: 'table', name: source } : source,
    search: '',
    filters: [],
    ...choices,
  };
}

export function rowsOf(explorer: Explorer, listing: Listing) {
  const { id, count } = explorer.open(listing);
  return readValues(explorer.order(id), {
    row: 0,
    rows: count,
    column: 0,
    columns: explorer.rowsOf(listing).columns.length,
  });
}

export function profileOf(explorer: Explorer, listing: Listing, column: number) {
  const soFar = explorer.profile(explorer.open(listing).id, column);
  if (!('whole' in soFar)) throw new Error('The profile is not whole');
  return soFar.whole;
}

/** The rows that an export of the listing reads. */
export function selectedRows(explorer: Explorer, listing: Listing) {
  const { database, sql } = explorer.select(listing);
  return database.run(sql).rows;
}

/** A query of the numbers from 1 to `last`, as `n`. */
export const series = (last: number) =>
  `(WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < ${last}) SELECT n FROM s)`;
