import * as z from 'zod/mini';
import { COLUMN_TYPES } from './names';
import { scalar, sourceSchema } from './source-schema';

const name = z.string().check(z.minLength(1));
const atLeast = (least: number) => z.int().check(z.minimum(least));

const column = z.strictObject({
  name,
  path: z.optional(z.string()),
  variable: z.optional(name),
  take: z.optional(z.enum(['value', 'key', 'first', 'all', 'count'])),
  formula: z.optional(name),
  missing: z.optional(z.union([z.enum(['null', 'unset', 'dirty']), z.strictObject({ value: z.json() })])),
  default: z.optional(scalar),
  update: z.optional(z.boolean()),
  type: z.optional(z.enum(COLUMN_TYPES)),
  length: z.optional(atLeast(1)),
  precision: z.optional(atLeast(1).check(z.maximum(1000))),
  scale: z.optional(atLeast(0).check(z.maximum(1000))),
  format: z.optional(name),
  timezone: z.optional(name),
});

const dynamic = z.strictObject({
  path: z.string(),
  key: z.optional(z.string()),
  value: z.optional(z.string()),
  prefix: z.optional(z.string()),
  type: z.optional(z.enum(['text', 'auto'])),
  missing: z.optional(z.enum(['ignore', 'dirty'])),
  clash: z.optional(z.enum(['error', 'overwrite', 'discard'])),
});

const write = z.strictObject({
  mode: z.optional(z.enum(['replace', 'append', 'upsert'])),
  keys: z.optional(z.array(name)),
  updates: z.optional(z.boolean()),
  newest: z.optional(name),
  delete: z.optional(name),
  force: z.optional(z.boolean()),
  storedKeys: z.optional(z.enum(['keep', 'remake'])),
});

const table = z.strictObject({
  name,
  rows: z.optional(z.string()),
  header: z.optional(z.union([z.boolean(), name])),
  where: z.optional(name),
  files: z.optional(name),
  recurse: z.optional(name),
  query: z.optional(name),
  parent: z.optional(name),
  combine: z.optional(z.enum(['cross', 'zip'])),
  columns: z.optional(z.array(column)),
  dynamic: z.optional(z.array(dynamic)),
  write: z.optional(write),
});

const csv = z.strictObject({
  separator: z.optional(name),
  header: z.optional(z.boolean()),
  quote: z.optional(z.union([z.boolean(), name])),
  skip: z.optional(atLeast(0)),
  skipLast: z.optional(atLeast(0)),
  skipRecords: z.optional(z.boolean()),
  ragged: z.optional(z.enum(['dirty', 'keep'])),
  totals: z.optional(z.boolean()),
  units: z.optional(z.boolean()),
});

export const recipeSchema = z.strictObject({
  $schema: z.optional(z.string()),
  version: z.literal(1),
  encoding: z.optional(name),
  format: z.optional(z.enum(['json', 'lines', 'csv', 'log'])),
  csv: z.optional(csv),
  repair: z.optional(z.boolean()),
  unwrap: z.optional(z.enum(['mongodb', 'dynamodb', 'firestore', 'otlp'])),
  keepWrappers: z.optional(z.boolean()),
  lists: z.optional(z.array(z.string())),
  unmatched: z.optional(z.enum(['ignore', 'dirty'])),
  embedded: z.optional(z.array(z.string())),
  maxDirty: z.optional(z.nullable(atLeast(0))),
  variables: z.optional(z.record(z.string(), scalar)),
  source: z.optional(sourceSchema),
  tables: z.array(table),
});

export type Recipe = z.infer<typeof recipeSchema>;
export type TableRule = z.infer<typeof table>;
export type ColumnRule = z.infer<typeof column>;
export type DynamicRule = z.infer<typeof dynamic>;
export type WriteRule = z.infer<typeof write>;
export type ColumnType = (typeof COLUMN_TYPES)[number];
