import { problem, type Problem } from '../problem/problem';
import { unlessEmpty } from '../recipe/edit/change';
import { inputOptionsOf, type InputOptions } from '../recipe/input-options';
import type { Recipe } from '../recipe/schema';
import { inputStamp, type Job } from '../storage/work';
import { placesSeen } from '../suggest/seen';
import type { Structure } from '../suggest/structure';
import { applySuggestion, type Suggestion, type SuggestOptions, type Survey } from '../suggest/suggestion';
import type { Control } from '../task/control';
import { hashOf } from '../task/ids';
import type { SuggestRequest } from './calls/suggest';
import type { Host } from './host';

// Suggested rules follow their input until the person edits or runs them. All that this needs to remember is in
// `Job.suggested`, so it holds after a reload and for a job that is not on screen.

/** One reading of a job's input. */
export interface Surveyed {
  request: SuggestRequest;
  survey: Survey;
  /** It covers all that a run will read, not just the start of a file or one page. */
  isWhole: boolean;
}

/** A job brought up to date, and what the person should hear of that. */
export interface Followed {
  job: Job;
  suggestion?: Suggestion;
  notice?: Problem;
}

/** The rules are as they were suggested, and have not been run. */
export function isUntouched({ suggested, recipe }: Job): boolean {
  return suggested?.rules !== undefined && suggested.rules === rulesHash(recipe);
}

/** The rules must see the whole input before they run: they know only its start, or they were made for other input. */
export function needsSurvey(job: Job): boolean {
  if (!job.suggested || job.recipe.tables.length === 0) return false;
  return job.suggested.partial || (isUntouched(job) && job.suggested.input !== suggestionStamp(job));
}

/** How to read a job's input for a survey. What an untouched suggestion chose for earlier input is chosen afresh. */
export function surveyOptions(job: Job, taken: string[]): InputOptions & SuggestOptions & { readBy?: Recipe } {
  if (job.recipe.tables.length > 0 && !isUntouched(job))
    return { ...inputOptionsOf(job.recipe), asGiven: true, readBy: job.recipe, taken };
  return { ...ownInputOptions(job), ...chosenOptions(job), taken };
}

/** Untouched rules are suggested again. Edited ones are kept, but gain the fields that came later in the input. */
export async function followSurvey(
  { callSample }: Pick<Host, 'callSample'>,
  job: Job,
  surveyed: Surveyed,
  { signal }: Control = {},
): Promise<Followed> {
  const { request, survey, isWhole } = surveyed;
  const { profile } = survey;
  if (!job.suggested || !needsSurvey(job) || profile.structure.count === 0) return { job };
  if (isUntouched(job)) {
    const options = chosenOptions(job);
    const suggestion =
      hashOf(options) === hashOf(choicesIn(request))
        ? survey.suggestion
        : await callSample('suggestFrom', { ...request, ...options, profile }, { signal });
    return { job: withSuggestion(job, suggestion, surveyed), suggestion };
  }
  if (!isWhole) return { job };

  const asked = { structure: profile.structure, recipe: job.recipe, seen: job.seenPaths };
  const count = (await callSample('unreadFields', asked, { signal })).length;
  const recipe = count > 0 ? await callSample('addUnreadFields', asked, { signal }) : job.recipe;
  return {
    job: withSeen({ ...job, recipe, suggested: { ...job.suggested, partial: false } }, profile.structure),
    notice: count > 0 ? problem('lateFieldsAdded', { count }) : undefined,
  };
}

/** The job with a suggestion's rules in place of its own. */
export function withSuggestion(job: Job, suggestion: Suggestion, { request, survey, isWhole }: Surveyed): Job {
  const recipe = applySuggestion(job.recipe, suggestion.recipe);
  const options = choicesIn(suggestion.options);
  const read = inputOptionsWhere(recipe, (key, value) => hashOf([value]) !== hashOf([(request as InputOptions)[key]]));
  // A choice such as "a table for each type" is an edit, which a suggestion for the next input must not undo.
  const isChosen = isWhole && Object.keys(options).length > 0;
  const suggested = { options, read, input: '', rules: isChosen ? undefined : rulesHash(recipe), partial: !isWhole };
  const { structure } = survey.profile;
  const seen = { ...structure, subsets: [...(structure.subsets ?? []), ...(suggestion.types ?? [])] };
  const next = withSeen({ ...job, recipe, seenPaths: [], suggested }, seen);
  return { ...next, suggested: { ...suggested, input: suggestionStamp(next) } };
}

/** The job, with every place of the structure among those that it has seen. */
export function withSeen<Seeing extends Partial<Pick<Job, 'seenPaths' | 'recipe'>>>(
  job: Seeing,
  structure: Structure,
): Seeing {
  const known = new Set(job.seenPaths);
  const paths = new Set([...known, ...placesSeen(structure, job.recipe)]);
  return paths.size === known.size ? job : { ...job, seenPaths: [...paths] };
}

/** Rules that have written tables are the person's own: next week's input must meet the same ones. */
export function afterRun(job: Job): Job {
  return job.suggested?.rules ? { ...job, suggested: { ...job.suggested, rules: undefined } } : job;
}

function rulesHash({ tables, embedded, lists, unmatched }: Recipe): string {
  return hashOf([tables, embedded, lists, unmatched]);
}

/** What a suggestion depends on. A source is known by its URL alone, so that paging or a new token changes nothing. */
function suggestionStamp(job: Job): string {
  const input = job.input.tab === 'rest' ? job.recipe.source?.url.split('?')[0] : inputStamp(job.input);
  return hashOf([input, ownInputOptions(job)]);
}

/** The recipe's input options, less those that are still as a suggestion set them. */
export function ownInputOptions({ recipe, suggested }: Job): InputOptions {
  return inputOptionsWhere(recipe, (key, value) => hashOf([value]) !== hashOf([suggested?.read?.[key]]));
}

function inputOptionsWhere(recipe: Recipe, test: (key: keyof InputOptions, value: unknown) => boolean): InputOptions {
  const options = Object.entries(inputOptionsOf(recipe)) as [keyof InputOptions, unknown][];
  return Object.fromEntries(options.filter(([key, value]) => value !== undefined && test(key, value)));
}

/** The person's choices hold for the input that they were made on. */
function chosenOptions(job: Job): SuggestOptions {
  return job.suggested?.input === suggestionStamp(job) ? choicesIn(job.suggested.options ?? {}) : {};
}

/** The options that a person chose, without those that are not set. */
export function choicesIn({ records, splitBy, layout, off, open, currentState }: SuggestOptions): SuggestOptions {
  return JSON.parse(JSON.stringify({ records, splitBy, layout, off: unlessEmpty(off), open, currentState }));
}
