import { Database } from '../database/database';
import type { Sqlite } from '../database/sqlite';
import type { WorkerPool } from '../extract/worker-pool';
import { shortened } from '../input/bytes';
import type { Input } from '../json/input';
import type { Recipe } from '../recipe/schema';
import { validRecipe } from '../recipe/validate';
import { isCrash } from '../task/control';
import { load } from './load';
import { emptyReport } from './report';

const BYTES = 12 << 20;
/** Short windows give every extract worker its turns. */
const WINDOW_BYTES = 512 << 10;
const MOST_ROWS = 100_000;
const LONGEST_MS = 700;

export interface Rehearsal {
  recipe: Recipe;
  /** The start of the input, as the preview has it. */
  inputs: Input[];
}

/**
 * Loads the start of the input into a database that is thrown away. JavaScript and WebAssembly are optimized only for
 * what they have been seen to do, so without this a page's first large run takes half as long again.
 */
export async function rehearse(
  sqlite: Sqlite,
  { recipe, inputs }: Rehearsal,
  { pool, signal }: { pool?: WorkerPool; signal?: AbortSignal },
): Promise<void> {
  const enough = new AbortController();
  const end = performance.now() + LONGEST_MS;

  function* repeated(): Generator<Input> {
    const starts = inputs.filter(({ bytes }) => bytes.size > 0);
    for (let left = BYTES, turn = 0; left > 0 && starts.length > 0; turn++) {
      const start = shortened(starts[turn % starts.length], left);
      left -= start.bytes.size;
      yield start;
    }
  }

  if (signal?.aborted) return;
  signal?.addEventListener('abort', () => enough.abort());
  const database = new Database(sqlite);
  try {
    await load(database, validRecipe(withoutSql(recipe)), repeated(), emptyReport(), {
      pool,
      windowBytes: WINDOW_BYTES,
      whole: false,
      dryRun: true,
      signal: enough.signal,
      onProgress: ({ rows, dirty }) => (rows + dirty > MOST_ROWS || performance.now() > end) && enough.abort(),
    });
  } catch (error) {
    // It mostly ends where the input was cut. Any other fault is for the real run to report.
    if (isCrash(error)) throw error;
  }
  database.close();
}

/** A formula or a query may never end, and nothing would stop it here. */
function withoutSql(recipe: Recipe): Recipe {
  const tables = recipe.tables
    .filter(({ query }) => query === undefined)
    .map((table) => ({ ...table, columns: table.columns?.filter(({ formula }) => formula === undefined) }));
  return { ...recipe, source: undefined, tables };
}
