import type { Recipe } from '../recipe/schema';
import { freshId } from '../task/fresh-id';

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
}

/** Each tab keeps what it was given; `tab` says which of them a run reads. The REST source is in the recipe. */
export interface JobInput {
  tab: 'paste' | 'files' | 'rest';
  text: string;
  files: File[];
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
