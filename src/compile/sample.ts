import { extract } from '../extract/extract';
import { Reading, type ReadingOptions } from '../extract/stream/reading';
import { arrayOf, sliceOf, type Input, type Variables } from '../json/input';
import { isTreeStep } from '../path/steps';
import {
  CELL_KIND_BITS,
  CELL_KIND_MASK,
  cellValue,
  DEPTH,
  firstCell,
  ROW_FIELDS,
  TEXT_CELL,
  type Batch,
} from '../rows/batch';
import { loopsOf, type Plan, type TablePlan } from '../rows/plan';
import type { FileLayout } from './dialect';
import { pathText, type Steps } from './paths';

/** What a column held. */
export interface ColumnSample {
  /** A bit for each kind of cell. */
  kinds: number;
  /** For a timestamp: whether it had an instant, a time with no zone, and digits past the microsecond. */
  hasInstant?: boolean;
  hasLocal?: boolean;
  hasFineDigits?: boolean;
}

export interface TableSample {
  /** How deep its records were nested, if it recurses. */
  depth: number;
  columns: ColumnSample[];
  /** By column, what its formula was given as `value`. */
  inputs: ColumnSample[];
  /** Each key of each dynamic rule, in the order in which a run meets them. */
  keys: (ColumnSample & { rule: number; key: string })[];
}

export interface Sample {
  tables: TableSample[];
  layout: FileLayout;
  /** The inputs' names. */
  files: string[];
  /** The paths of the plural steps that met an object. */
  keyed: Set<string>;
}

/** The names of the probes' columns start with a character that no column of a recipe has. */
const PROBE = '\0';
const FIRST_LINE_BYTES = 1 << 20;

/** Reads the sample as a run would, and keeps only what a script must know in advance. Dirty rows do not count. */
export async function sampleOf(
  plan: Plan,
  inputs: () => AsyncIterable<Input>,
  variables: Variables,
  options: ReadingOptions,
): Promise<Sample> {
  const loops = loopsOf(plan.tables.flatMap(pathsOf)).filter((steps) => !steps.some(isTreeStep));
  const probing = { ...plan, tables: [...plan.tables.map(withProbes), ...loops.map(keyProbe)] };
  const reading = new Reading({ ...probing, unmatched: 'ignore' }, options);
  const found = probing.tables.map(() => new Map<string, ColumnSample>());
  const depths = probing.tables.map(() => 0);
  const files: Sample['files'] = [];
  let layout: FileLayout = 'single';
  for await (const input of inputs()) {
    const before = reading.documents;
    for await (const batch of extract(reading, input, variables)) addBatch(batch, probing, found, depths);
    files.push(input.name);
    const hasSeveral = reading.documents - before > 1;
    if (input.format === 'lines' || (hasSeveral && (await startsWithWholeLine(input)))) {
      if (layout === 'single') layout = 'lines';
    } else if (hasSeveral) layout = 'concatenated';
  }

  const hasNames = (_: Steps, index: number) =>
    (found[plan.tables.length + index].get('key')?.kinds ?? 0) & (1 << TEXT_CELL);
  const tables = plan.tables.map(({ columns }, table): TableSample => {
    const named = (name: string) => found[table].get(name) ?? { kinds: 0 };
    return {
      depth: depths[table],
      columns: columns.map(({ name }) => named(name)),
      inputs: columns.map((_, index) => named(PROBE + index)),
      keys: [...found[table]].flatMap(([name, sample]) => {
        const [, rule, key] = /^\0(\d+):([^]*)/.exec(name) ?? [];
        return rule === undefined ? [] : [{ ...sample, rule: Number(rule), key }];
      }),
    };
  });
  return { tables, layout, files, keyed: new Set(loops.filter(hasNames).map(pathText)) };
}

/** Adds a column for what each formula is given, and keeps the dynamic rules' keys apart. */
function withProbes(table: TablePlan): TablePlan {
  const probes = table.columns.flatMap(({ formula, path, variable, take, missing, steps, gather }, index) =>
    formula === undefined ? [] : [{ name: PROBE + index, path, variable, take, missing, steps, gather }],
  );
  const dynamic = table.dynamic.map((rule, index) => ({ ...rule, prefix: `${PROBE}${index}:` }));
  return { ...table, columns: [...table.columns, ...probes], dynamic };
}

function pathsOf({ rows, columns, dynamic }: TablePlan): Steps[] {
  return [
    rows,
    ...columns.map(({ steps = [], gather = [] }) => [...steps, ...gather]),
    ...dynamic.map(({ steps, pairs }) => [...steps, ...(pairs?.gather ?? [])]),
  ];
}

/** A table of the names or indexes that a plural step matches. */
function keyProbe(rows: Steps): TablePlan {
  const columns = [{ name: 'key', path: '@', take: 'key' as const, steps: rows }];
  const rest = { dynamic: [], files: [], links: [], zip: false, force: false, omitsMissing: false };
  return {
    name: pathText(rows),
    recipeIndex: 0,
    rows,
    loops: loopsOf([rows]),
    columns,
    mode: { kind: 'replace' },
    ...rest,
  };
}

function addBatch({ text, tables }: Batch, plan: Plan, found: Map<string, ColumnSample>[], depths: number[]): void {
  for (const batch of tables) {
    for (let row = 0; plan.tables[batch.table].recurse && row < batch.rowCount; row++)
      depths[batch.table] = Math.max(depths[batch.table], batch.rows[row * ROW_FIELDS + DEPTH]);
    const samples = batch.columns.map((name, column) => {
      const sample = found[batch.table].get(name) ?? { kinds: 0 };
      found[batch.table].set(name, sample);
      sample.kinds |= batch.kinds[column];
      return sample;
    });
    const isTime = plan.tables[batch.table].columns.map(({ type }) => type === 'timestamp');
    const cells = isTime.includes(true) ? firstCell(batch, batch.rowCount) : 0;
    for (let cell = 0; cell < cells; cell++) {
      const column = batch.tags[cell] >> CELL_KIND_BITS;
      if (!isTime[column] || (batch.tags[cell] & CELL_KIND_MASK) !== TEXT_CELL) continue;
      const time = cellValue(text, batch, cell) as string;
      samples[column][time.endsWith('Z') ? 'hasInstant' : 'hasLocal'] = true;
      if (/\.\d{7}/.test(time)) samples[column].hasFineDigits = true;
    }
  }
}

export async function startOfInput({ bytes }: Input): Promise<string> {
  return new TextDecoder().decode(await arrayOf(sliceOf(bytes, 0, FIRST_LINE_BYTES)));
}

async function startsWithWholeLine(input: Input): Promise<boolean> {
  const [line, next] = (await startOfInput(input)).trimStart().split('\n', 2);
  try {
    JSON.parse(line);
    return true;
  } catch {
    // No document that is laid out over lines starts with so long a one.
    return next === undefined && input.bytes.size > FIRST_LINE_BYTES;
  }
}
