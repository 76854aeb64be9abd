import { parsePath } from '../../path/parse';
import type { Literal } from '../../path/steps';
import { nameFrom } from '../../recipe/edit/names';
import { keysOf } from '../../recipe/edit/steps';
import { valuesIn } from '../structure';
import type { Split } from '../suggestion';
import { currentStateOf } from './current-state';
import { dropMinorTables } from './fit';
import { recordsOf } from './lay-out';
import { lineageOf, literalOf, partsOf, type Plan, type Planning, type Table } from './plan';
import { reshape } from './reshape';

/** Puts a table for each type of record in the place of the main table. */
export function splitMain(plan: Plan, split: Split, planning: Planning, isCurrentState = false): Plan {
  const [main, parent] = lineageOf(plan.root, plan.mains[0]);
  const keyParts = main.parts.filter(({ takesKey }) => takesKey);
  // A tree's nodes are not split: only its top was read by type.
  const withoutTrees = { ...planning, off: new Set([...planning.off, 'tree']) };

  const mains = split.variants.map(({ value, structure }): Table => {
    const records = reshape(structure, main.rows, planning);
    const site = { keys: [], steps: main.rows, isOuter: false, inputs: 1, planning: withoutTrees };
    const table: Table = {
      kind: main.kind,
      rows: main.rows,
      keys: main.keys,
      count: records.count,
      values: valuesIn(records),
      name: variantName(split.by, value),
      way: [...(main.way ?? []), { keys: [], steps: main.rows, structure: records }],
      where: [variantTest(split.by, value)],
      parts: [...keyParts, ...recordsOf(records, site).parts],
    };
    dropMinorTables(table, table);
    return (isCurrentState && value !== undefined && currentStateOf(table, records, planning)) || table;
  });

  const parts = mains.map((table) => ({ keys: table.keys, steps: main.rows, table }));
  if (!parent) return { ...plan, mains, root: { ...main, parts, recurse: undefined } };
  const holder = partsOf(parent.parts).find(({ table }) => table === main);
  Object.assign(holder ?? {}, { table: undefined, inner: parts });
  return { ...plan, mains };
}

export const variantTest = (by: string, value: Literal | undefined) =>
  value === undefined ? `!${by}` : `${by} == ${literalOf(value)}`;

export function variantName(by: string, value: Literal | undefined): string {
  if (value === undefined) return 'other';
  const field = keysOf(parsePath(by).steps).at(-1) ?? 'type';
  return typeof value === 'string' && /\p{L}/u.test(value) ? nameFrom([value]) : nameFrom([field, String(value)]);
}
