import type { Database } from '../database/database';
import { previewQuery, type QueryPreview } from '../database/write/query-table';
import { runnableRecipe } from '../extract/formulas/load';
import { streamedOrWhole } from '../extract/stream/duplicates';
import { readInputs, unwrapped, type ReadControl } from '../input/read';
import type { Input } from '../json/input';
import { fail, ProblemError, problemOf } from '../problem/problem';
import { inputOptionsOf } from '../recipe/input-options';
import type { Recipe } from '../recipe/schema';
import { validRecipe } from '../recipe/validate';
import { planOf, type Plan } from '../rows/plan';
import { isCrash, type Control } from '../task/control';
import { throttle } from '../task/pacing';
import { load, type LoadOptions } from './load';
import { emptyReport, reportOfError, type Report, type RunProgress } from './report';

const PROGRESS_EVERY_MS = 50;

export interface LoadRequest extends Pick<LoadOptions, 'variables' | 'dryRun' | 'language' | 'owner' | 'renames'> {
  recipe: unknown;
  input?: string | Blob | Blob[];
  /** In place of `input`: the replies of the recipe's source. */
  pages?: Input[];
}

export type LoadControl = Control<RunProgress> &
  Pick<LoadOptions, 'pool' | 'windowBytes'> &
  Pick<ReadControl, 'storePart'>;

/** Reads files or fetched pages into the database, all or nothing. Bad input and a cancel are reported, not thrown. */
export async function loadInput(database: Database, request: LoadRequest, control: LoadControl = {}): Promise<Report> {
  let report = emptyReport();
  try {
    const recipe = await runnableRecipe(request.recipe, async () => database.sqlite);
    await streamedOrWhole((whole) => attempt(database, recipe, request, control, (report = emptyReport()), whole));
    return report;
  } catch (error) {
    if (isCrash(error)) throw error;
    return reportOfError(error, control.signal, report);
  }
}

/** Checks the query of the table with this name and gives its first rows. A mistake comes back as `problem`. */
export function previewQueryTable(
  database: Database,
  { recipe, table }: { recipe: unknown; table: string },
): QueryPreview {
  let plan: Plan;
  try {
    plan = planOf(validRecipe(recipe));
  } catch (error) {
    return { columns: [], rows: [], notLoaded: [], problem: problemOf(error) };
  }
  return previewQuery(database, plan, table);
}

async function attempt(
  database: Database,
  recipe: Recipe,
  { input, pages, ...options }: LoadRequest,
  control: LoadControl,
  report: Report,
  whole: boolean,
): Promise<void> {
  const { signal, storePart } = control;
  const progress: RunProgress = { bytes: 0, pages: 0, rows: 0, dirty: 0 };
  const telling = throttle(() => control.onProgress?.({ ...progress }), PROGRESS_EVERY_MS);

  async function* fromFiles(): AsyncGenerator<Input> {
    const given = [input ?? []].flat();
    if (given.length === 0 || !given.every((item) => typeof item === 'string' || item instanceof Blob)) fail('noInput');
    yield* readInputs(input ?? [], inputOptionsOf(recipe), {
      signal,
      storePart,
      canStream: true,
      onNotice: (notice) => report.warnings.push(notice),
      onDoubt(doubt) {
        throw new ProblemError(doubt);
      },
      onTotalBytes: (total) => (progress.totalBytes = total),
    });
  }

  async function* fromPages(all: Input[]): AsyncGenerator<Input> {
    progress.totalPages = all.length;
    for (const page of all) {
      progress.pages = ++report.pages;
      if (page.bytes.size > 0) yield await unwrapped(page, inputOptionsOf(recipe), { signal });
    }
  }

  signal?.throwIfAborted();
  await load(database, recipe, pages ? fromPages(pages) : fromFiles(), report, {
    ...options,
    ...control,
    whole,
    onProgress(news) {
      Object.assign(progress, news);
      telling.soon();
    },
  }).finally(telling.stop);
}
