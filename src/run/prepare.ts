import { fail, ProblemError, type Fix, type Problem } from '../problem/problem';
import { withChanges } from '../recipe/edit/fix';
import type { Recipe, TableRule } from '../recipe/schema';
import type { Source } from '../recipe/source-schema';
import type { EachRows, FetchRequest } from '../rest/types';
import { givenInput, type Job } from '../storage/work';
import { applySuggestion, type Suggestion, type SuggestOptions } from '../suggest/suggestion';
import { unlessCancelled, type Control } from '../task/control';
import type { CompileRequest } from './calls/compile';
import type { GivenInput } from './calls/input';
import type { Host } from './host';
import type { RunProgress } from './report';
import { asFetchControl, eachRowsOf, fetchPages, type RunRequest } from './run';
import { followSurvey, needsSurvey, surveyOptions, type Followed, type Surveyed } from './suggested-rules';

/** What a project knows about one of its jobs, besides the job itself. */
export interface Circumstances extends Pick<RunRequest, 'dryRun' | 'secrets' | 'fetched' | 'pagesKey'> {
  /** Changes to the recipe, for this run only. */
  changes?: Fix['changes'];
  /** The names of the tables that other recipes write. */
  taken: string[];
  /** The tables of the recipe as it was when it last wrote them. */
  lastTables?: TableRule[];
  /** A reading of the job's files or text that has been started already. */
  surveyed?: Promise<Surveyed>;
}

/** Makes a project's job ready to run: gives the job as it should be kept, and the request for `run`. */
export async function prepareRun(
  host: Host,
  given: Job,
  { changes = [], taken, lastTables = [], surveyed, ...options }: Circumstances,
  control: Control<RunProgress> = {},
): Promise<Followed & { request: RunRequest }> {
  const { signal } = control;
  const isFetched = given.input.tab === 'rest';
  const input = isFetched ? undefined : (givenInput(given.input) ?? '');
  const eachOf = eachReader(host, signal);
  let followed: Followed = { job: given };

  // 1. Rules suggested from the start of a file, or from one page, meet the whole input, or they would lose late fields.
  if (needsSurvey(given)) {
    const how = surveyOptions(given, taken);
    if (input === undefined) {
      const recipe = withChanges(given.recipe, changes);
      const state = await fetchPages(host, { ...options, recipe, each: await eachOf(recipe) }, control);
      if (state.error) throw new ProblemError(state.error);
      const whole = await survey(host, { inputs: state.inputs, ...how }, signal);
      followed = await followSurvey(host, given, whole, control);
      if (options.fetched === 'partial') followed.job = stillPartial(followed.job);
      else options.fetched = 'reuse';
    } else {
      const whole = await unlessCancelled(
        surveyed?.then(unlessFaulty) ?? survey(host, { input, ...how }, signal),
        signal,
      );
      followed = await followSurvey(host, given, whole, control);
    }
  }

  // 2. Suggested rules get the columns that tie each fetched row to its row of `each`.
  const hasSuggestedRules = isFetched && followed.job.suggested !== undefined;
  if (hasSuggestedRules)
    followed.job = await fittedToEach(followed.job, await eachOf(withChanges(followed.job.recipe, changes)));

  // 3. A column that was renamed since the last run is renamed in the stored table too.
  const { id, recipe: kept } = followed.job;
  const renames = (await import('./renames')).renamesBetween(lastTables, kept.tables);

  const recipe = withChanges(kept, changes);
  const each = hasSuggestedRules ? await eachOf(recipe) : undefined;
  return { ...followed, request: { ...options, recipe, input, each, owner: id, renames } };
}

export type SuggestOrder = SuggestOptions &
  (
    | (GivenInput & { source?: undefined })
    | ({ source: Source } & Pick<Recipe, 'variables'> & Pick<FetchRequest, 'secrets'>)
  );

/** A whole recipe for text, files or a source. A source's paging is found and tried, and all its pages are read. */
export async function suggest(
  host: Host,
  order: SuggestOrder,
  control: Control<RunProgress> = {},
): Promise<{ recipe: Recipe; notices: Problem[] }> {
  const { signal } = control;
  if (!order.source) {
    const { suggestion } = (await survey(host, order.input === undefined ? fail('noInput') : order, signal)).survey;
    return { recipe: suggestion.recipe, notices: decisionsOf(suggestion) };
  }
  const { source: asked, variables, secrets, ...options } = order;
  const recipe = { source: asked, variables };
  const each = await eachRowsOf(host, recipe, signal);
  const found = await host.callRest('discover', { recipe, secrets, each }, asFetchControl(control));
  const { suggestion } = (
    await survey(host, { inputs: found.state.inputs, records: found.records, ...options }, signal)
  ).survey;
  const suggested = applySuggestion(
    { version: 1, ...(variables && { variables }), source: found.source, tables: [] },
    suggestion.recipe,
  );
  const tables = each ? (await import('../rest/each')).withEach(suggested.tables, each) : suggested.tables;
  return { recipe: { ...suggested, tables }, notices: [...found.notices, ...decisionsOf(suggestion)] };
}

/** One SQL script that makes the recipe's tables in DuckDB or Spark. */
export function compile(host: Host, request: CompileRequest, control?: Control): Promise<string> {
  return host.callSample('compile', request, control);
}

/** Reads all of the input, and fails if it cannot. */
async function survey(host: Host, sample: Surveyed['request'], signal?: AbortSignal): Promise<Surveyed> {
  // A reply with no body, such as a 204 after the last page, is no document.
  const request =
    'inputs' in sample ? { ...sample, inputs: sample.inputs.filter(({ bytes }) => bytes.size > 0) } : sample;
  return unlessFaulty({ request, survey: await host.callSample('profile', request, { signal }), isWhole: true });
}

function unlessFaulty(surveyed: Surveyed): Surveyed {
  if (surveyed.survey.error) throw new ProblemError(surveyed.survey.error);
  return surveyed;
}

const decisionsOf = ({ decisions }: Suggestion) => decisions.map(({ message }) => message);

function stillPartial(job: Job): Job {
  return job.suggested ? { ...job, suggested: { ...job.suggested, partial: true } } : job;
}

/**
 * Reads the rows of `each` once, as each reading costs a checkpoint. They are read again only for other tables or write
 * modes, since a query must not read a table that its recipe replaces.
 */
function eachReader(host: Host, signal?: AbortSignal) {
  let last: { key: string; rows: EachRows | undefined } | undefined;
  return async (recipe: Recipe) => {
    const key = JSON.stringify(recipe.tables.map(({ name, parent, write }) => [name, parent, write]));
    if (last?.key !== key) last = { key, rows: await eachRowsOf(host, recipe, signal) };
    return last.rows;
  };
}

async function fittedToEach(job: Job, each: EachRows | undefined): Promise<Job> {
  const { recipe, suggested } = job;
  if (!each || !suggested || each.columns.every((name) => suggested.each?.includes(name))) return job;
  const tables = (await import('../rest/each')).withEach(recipe.tables, each);
  return { ...job, recipe: { ...recipe, tables }, suggested: { ...suggested, each: each.columns } };
}
