import { decodeText } from '../json/byte-writer';
import type { Input, Variables } from '../json/input';
import { Locator } from '../json/faults';
import { ProblemError } from '../problem/problem';
import type { Recipe } from '../recipe/schema';
import { validRecipe } from '../recipe/validate';
import { planOf } from '../rows/plan';
import { extract } from './extract';
import { prefixOf, type Prefix } from './prefix';
import { TablePreviewBuilder } from './preview-table';
import type { Preview } from './preview-types';
import { Reading } from './stream/reading';
import type { SqliteLoader } from './formulas/load';

/** How much of the input a preview reads. */
export const PREVIEW_BYTES = 1 << 20;
/** Crossed arrays can make millions of rows of a small input. */
const MOST_BATCHES = 4;
/** Wide or many tables show fewer rows, so that handing them to the page takes it no time. */
const MOST_CELLS = 30_000;
const MOST_UNREADABLE = 200;

/**
 * The engine, stopped before the database, on the start of the input. The table named `shown` keeps as many rows as if
 * it were the only one. Throws if the recipe is not valid.
 */
export async function preview(
  recipe: Recipe,
  inputs: Input[],
  variables?: Variables,
  sqlite?: SqliteLoader,
  shown?: string,
): Promise<Preview> {
  const plan = planOf(validRecipe({ ...recipe, source: undefined }));
  const reading = new Reading(plan, { sqlite, keepsDirtyRows: true, whole: true, windowBytes: PREVIEW_BYTES + 1024 });
  const samples: TablePreviewBuilder[] = [];
  for (const table of plan.tables) {
    const cells = table.name === shown ? MOST_CELLS : MOST_CELLS / plan.tables.length;
    samples.push(new TablePreviewBuilder(table, cells, samples[table.parent ?? -1]));
  }
  const result: Omit<Preview, 'tables'> = { unreadable: [], complete: true };
  const known = {
    ...(recipe.source && unknownAsNull(recipe)),
    loadedAt: new Date().toISOString(),
    ...recipe.variables,
    ...variables,
  };
  let isCut = false;

  /** Returns whether all of the input was read. One that no table takes has no `size`, and is not scanned. */
  async function read(input: Input, size?: number): Promise<boolean> {
    const prefix: Prefix =
      size === undefined ? { bytes: input.bytes, isAll: true, isCut: false } : await prefixOf(input, size);
    isCut ||= prefix.isCut;
    let batches = 0;
    const isEmpty = prefix.bytes.size === 0 && (!prefix.isAll || input.variables);
    for await (const batch of isEmpty
      ? []
      : extract(reading, { ...input, bytes: prefix.bytes, truncated: false }, known)) {
      for (const rows of batch.tables) samples[rows.table].add(batch, rows);
      const lines = batch.dirty
        .filter(({ table }) => table === undefined)
        .slice(0, MOST_UNREADABLE - result.unreadable.length);
      for (const { faults, recordStart, recordEnd } of lines) {
        const record = decodeText(batch.text, recordStart, recordEnd) || input.name;
        result.unreadable.push({ reason: faults[0].reason, record });
      }
      if (++batches > MOST_BATCHES) return false;
    }
    if (prefix.fault) throw new ProblemError(await new Locator(input).locate(prefix.fault));
    return prefix.isAll;
  }

  try {
    // Tables that read other files have their own share, or the first large file would leave them without rows.
    const bytesLeft = new Map<string, number>();
    for (const input of inputs) {
      const readers = reading.tablesFor(input.name).join();
      const left = bytesLeft.get(readers) ?? PREVIEW_BYTES;
      // An empty, truncated input stands for those that were left out.
      if (input.bytes.size === 0 ? input.truncated : left <= PREVIEW_BYTES / 2 && left < input.bytes.size) {
        result.complete = false;
        bytesLeft.set(readers, 0);
        continue;
      }
      const isAll = await read(input, readers === '' ? undefined : left);
      result.complete &&= isAll;
      // However small an input is, reading it takes a moment.
      bytesLeft.set(readers, isAll ? left - Math.max(input.bytes.size, PREVIEW_BYTES / 50) : 0);
    }
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    Object.assign(result, { error: error.problem, complete: false });
  }
  const tables = samples.map((sample, table) => sample.finish(reading.totals[table], isCut && !result.error));
  const byName = new Map(tables.map((table) => [table.name, table]));
  return { ...result, tables: recipe.tables.flatMap(({ name }) => byName.get(name) ?? []) };
}

/** A sample reply has no paging variables or row of `each`, which a run would have. */
function unknownAsNull({ tables }: Recipe): Variables {
  const named = tables.flatMap(({ columns = [] }) => columns.flatMap(({ variable }) => variable ?? []));
  return Object.fromEntries(
    named.filter((name) => name !== 'source' && name !== 'position').map((name) => [name, null]),
  );
}
