import type { InputOptions } from '../recipe/input-options';
import type { Recipe } from '../recipe/schema';
import type { SuggestOptions } from '../suggest/suggestion';
import { freshId, hashOf } from '../task/ids';

/** Everything in a project but its database. It is never changed in place. */
export interface Work {
  jobs: Job[];
  /** The id of the job on screen. */
  activeJob: string;
}

/** A recipe and the input that it runs on. */
export interface Job {
  id: string;
  /** Empty until the job is given one. */
  name: string;
  recipe: Recipe;
  input: JobInput;
  /** The paths that its input has been seen to hold, so that a new one can be pointed out. */
  seenPaths?: string[];
  /** Present while the rules stem from a suggestion. */
  suggested?: Suggested;
}

/** What a run must know about suggested rules, in order to bring them up to date with the whole input first. */
export interface Suggested {
  /** The person's choices, such as `splitBy`. */
  options?: SuggestOptions;
  /** The input options that the suggestion set by itself. */
  read?: InputOptions;
  /** A hash of the input that they were suggested for. */
  input: string;
  /** A hash of the rules as suggested, until they are run. While the recipe still matches it, new input gets new rules. */
  rules?: string;
  /** They were made from the start of the input, or from one page, and may lack fields that come later. */
  partial?: boolean;
  /** The variables of `each` that have been given a column. The person may have removed it since. */
  each?: string[];
}

/** Each tab keeps what it was given; `tab` says which of them a run reads. The REST source is in the recipe. */
export interface JobInput {
  tab: 'paste' | 'files' | 'rest';
  text: string;
  files: File[];
  /** Stands for this list of files, since asking a browser for each one's size and date holds up the page. */
  filesId?: string;
}

export function newWork(): Work {
  const job = newJob();
  return { jobs: [job], activeJob: job.id };
}

export function newJob(name = ''): Job {
  return { id: freshId(), name, recipe: { version: 1, tables: [] }, input: { tab: 'paste', text: '', files: [] } };
}

export function isBlank({ recipe, input }: Job): boolean {
  return recipe.tables.length === 0 && !recipe.source && input.text === '' && input.files.length === 0;
}

/** The text or files that a run of the job reads: none if it has a REST source. */
export function givenInput({ tab, text, files }: JobInput): string | File[] | undefined {
  if (tab === 'paste' && text !== '') return text;
  if (tab === 'files' && files.length > 0) return files;
}

const stamps = new WeakMap<JobInput, string>();

/** A short stand-in for the text or files that a run reads, which is the same after a reload. */
export function inputStamp(input: JobInput): string {
  const given = givenInput(input) ?? '';
  if (typeof given !== 'string') return input.filesId ?? '';
  if (!stamps.has(input)) stamps.set(input, hashOf(given));
  return stamps.get(input) as string;
}

/** A hash of all that decides what a run of the job writes. */
export function jobStamp({ recipe, input }: Job): string {
  return hashOf([recipe, inputStamp(input)]);
}

/** The names of the tables that the project's other recipes write. */
export function tablesOfOthers({ jobs }: Work, jobId: string): string[] {
  return jobs.flatMap(({ id, recipe }) => (id === jobId ? [] : recipe.tables.map(({ name }) => name)));
}
