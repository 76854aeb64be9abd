import { describe, type Language } from '../problem/describe';
import { fail, ProblemError, type Problem } from '../problem/problem';
import type { Recipe } from '../recipe/schema';
import type { EachRows, FetchProgress, FetchRequest, SourceRecipe } from '../rest/types';
import type { RunRecord } from '../storage/saver';
import type { Control } from '../task/control';
import type { Host } from './host';
import type { LoadRequest } from './load-input';
import { reportOfError, type Report, type RunProgress } from './report';

export interface RunRequest extends Omit<LoadRequest, 'pages'>, FetchRequest, RunRecord {
  /** Names the fetched pages, so that they are kept and a fetch that stopped can be resumed. */
  pagesKey?: string;
  /** The rows of the source's `each`, if they have just been read. */
  each?: EachRows;
}

/**
 * Runs a recipe on its input, or on its `source` if there is none: all or nothing. Pages are fetched before the database
 * is touched, so waiting on the network holds up no query. Bad input and a cancel are reported, not thrown.
 */
export async function run(host: Host, request: RunRequest, control: Control<RunProgress> = {}): Promise<Report> {
  const { secrets, fetched, pagesKey, each, ...loading } = request;
  const callLoad = holdsSql(request.recipe) ? host.callStoppable : host.callDatabase;
  let fetchReport: Partial<Report> = {};
  try {
    if (request.input !== undefined && request.input !== null) return await callLoad('load', loading, control);

    const recipe = await host.callDatabase('runnableRecipe', request.recipe);
    const state = await fetchPages(host, { ...request, recipe }, control);
    fetchReport = { pages: state.inputs.length, warnings: state.warnings };
    if (state.error) throw new ProblemError(state.error);
    const report = await callLoad('load', { ...loading, pages: state.inputs }, control);
    if (pagesKey && report.status === 'done' && !request.dryRun) {
      // The rows are in. To report a failure now would have them loaded twice.
      await host.callRest('markLoaded', { key: pagesKey }).catch(() => {});
    }
    return { ...report, warnings: [...state.warnings, ...report.warnings] };
  } catch (error) {
    return { ...reportOfError(error, control.signal), ...fetchReport };
  }
}

/** Fetches every page of a recipe's source. A fetch that failed has an `error`, beside the pages that it got. */
export async function fetchPages(
  host: Host,
  given: FetchRequest & Pick<RunRequest, 'pagesKey' | 'each'> & { recipe: SourceRecipe },
  control: Control<RunProgress>,
) {
  const { recipe, variables, secrets, fetched, pagesKey } = given;
  const each = given.each ?? (await eachRowsOf(host, recipe, control.signal));
  const request = { recipe, variables, secrets, fetched, each, key: pagesKey };
  const state = await host.callRest('fetch', request, asFetchControl(control));
  // A fetch also stops when another takes its place or its pages are forgotten. What it has by then is only a part.
  if (control.signal?.aborted || (state.status === 'stopped' && fetched !== 'partial')) fail('cancelled');
  return state;
}

/** The rows of the source's `each` query, if it has one. */
export async function eachRowsOf(host: Host, recipe: SourceRecipe, signal?: AbortSignal) {
  if (recipe.source?.each !== undefined) return host.callStoppable('eachRows', { recipe }, { signal });
}

export function asFetchControl({ signal, onProgress }: Control<RunProgress>): Control<FetchProgress> {
  const nothingLoaded = { bytes: 0, rows: 0, dirty: 0 };
  return {
    signal,
    onProgress: (fetch) => onProgress?.({ ...nothingLoaded, pages: fetch.pages, totalPages: fetch.totalPages, fetch }),
  };
}

/** A problem as scripts get it. Its fix is the recipe change that would let a stopped run go on. */
export function wordProblem(problem: Problem, language: Language) {
  const { code, fix } = problem;
  return {
    code,
    message: describe(problem, language),
    ...(fix && { fix: { label: describe(fix.label, language), changes: fix.changes } }),
    ...(problem.code === 'unexpected' && { stack: problem.details.stack }),
  };
}

/** The report of the page API and of `rowsmith run --json`. */
export function wordReport({ error, warnings, dirtyRows, ...counts }: Report, language: Language) {
  const worded = (problem: Problem) => wordProblem(problem, language);
  return { ...counts, ...(error && { error: worded(error) }), warnings: warnings.map(worded) };
}

/** Whether the recipe has a formula or a query. It has not been validated yet, so it may have any shape. */
function holdsSql(recipe: unknown): boolean {
  const listOf = <Item>(list?: Item[]) => (Array.isArray(list) ? list : []);
  const tables = listOf((recipe as Partial<Recipe> | undefined)?.tables);
  return tables.some((table) => table?.query || listOf(table?.columns).some((column) => column?.formula));
}
