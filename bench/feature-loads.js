import { CUSTOMER, customers, table } from './loads.js';
import * as records from './records.js';

/**
 * Loads that are set beside each other, not beside sql.js. They have a `count` of records, so that two spellings of
 * the same data give the same rows. `options` go into the recipe. The table must end with `rows(count)` rows, by
 * default one for each record, of all of which the SQL test `holds` is true.
 */
const COUNT = 200_000;

const plain = { record: records.customer, count: COUNT, tables: [customers('$[*]')] };
const withColumns = (changed, more) => [
  table('t', '$[*]', { ...Object.fromEntries(CUSTOMER.map((key) => [key, `@.${key}`])), ...changed }, more),
];
const typed = { ...plain, tables: withColumns({ orders: { path: '@.orders', type: 'integer' } }) };
const changes = (write, holds, share = 1) => ({
  record: records.change,
  count: COUNT,
  tables: [customers('$[*]', { write: { mode: 'upsert', keys: ['id'], ...write } })],
  rows: (count) => (count / 2) * share,
  holds,
});
const sessions = (write) => ({
  record: records.session,
  count: 2_000_000,
  tables: [table('t', '$[*]', { id: '@.id', token: '@.token' }, { write })],
});
const sparse = { record: records.sparse, count: 100_000, columns: { t: ['id', 'c0', 'c7', 'c1499'] } };
/** Seven customers make a file of 2 kB. */
const files = (count) => ({ ...plain, count: 7 * count, perFile: 7 });
const csvTypes = { verified: 'boolean', id: 'integer', orders: 'integer', points: 'integer', balance: 'real' };

export const FEATURE_LOADS = {
  plain,
  'plain lines': { ...plain, layout: 'lines', tables: [customers('$')] },
  typed,
  dirty: {
    ...typed,
    record: records.miscounted,
    options: { maxDirty: null },
    rows: (count) => count / 10,
    holds: 'id % 10 = 0 and (select count(*) from _dirty) = 9 * (select count(*) from t)',
  },
  formulas: {
    ...plain,
    tables: withColumns({
      email: { path: '@.email', formula: 'upper(value)' },
      orders: { path: '@.orders', formula: 'value + 1000' },
      points: { path: '@.points', formula: "iif(balance > 5000, 'high', 'low')" },
    }),
    holds: "email glob 'C*.ORG' and orders >= 1000 and (points = 'high') = (balance > 5000)",
  },
  upsert: changes({}, 'points = iif(id % 2, 1, 3)'),
  newest: changes({ newest: 'points' }, 'points = iif(id % 2, 2, 3)'),
  delete: changes({ delete: '@.gone == true' }, 'id % 10 > 0', 0.9),
  'long keys, replace': sessions(),
  'long keys, upsert': sessions({ mode: 'upsert', keys: ['token'] }),
  '1,500 columns': {
    ...sparse,
    tables: [table('t', '$[*]', Object.fromEntries(['id', ...records.SPARSE_COLUMNS].map((key) => [key, `@.${key}`])))],
  },
  '1,500 dynamic': { ...sparse, tables: [table('t', '$[*]', {}, { dynamic: [{ path: '@', type: 'auto' }] })] },
  CSV: {
    ...plain,
    layout: 'csv',
    options: { format: 'csv' },
    tables: withColumns(
      Object.fromEntries(
        Object.entries({ ...csvTypes, x: 'real', y: 'real' }).map(([key, type]) => [key, { path: `@.${key}`, type }]),
      ),
      { rows: '$' },
    ),
  },
  GBK: { ...plain, layout: 'gbk', options: { encoding: 'gbk' } },
  gzip: { ...plain, packedAs: 'gz' },
  zip: { ...plain, packedAs: 'zip' },
  unwrap: { ...plain, record: records.mongoCustomer, options: { unwrap: 'mongodb' } },
  recurse: {
    record: records.family,
    count: COUNT / 5,
    tables: [customers('$[*]', { recurse: '@.children[*]' })],
    rows: (count) => 5 * count,
  },
  log: { ...plain, layout: 'log', options: { format: 'log' }, tables: [customers('$', {}, '@.data')] },
  '5,000 files': files(5000),
  '20,000 files': files(20_000),
  'folder of 5,000': { ...files(5000), isFolder: true },
  'folder of 20,000': { ...files(20_000), isFolder: true },
  'zip of 5,000': { ...files(5000), packedAs: 'zip' },
  '3 million rows': {
    record: (id) => ({ id, score: ((id + 1) * 7919) % 1_000_003 }),
    count: 3_000_000,
    tables: [table('t', '$[*]', { id: '@.id', score: '@.score' })],
  },
  'group of 300 MB': { ...plain, count: 1_100_000, layout: 'group', tables: [customers('$.groups[*].items[*]')] },
};
