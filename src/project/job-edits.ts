import { unbundled } from '../input/bundle';
import { namePattern } from '../input/kinds';
import { originsOf } from '../recipe/origins';
import type { Recipe } from '../recipe/schema';
import { newJob, type Job, type Work } from '../storage/work';

export function addJob(work: Work, job = newJob()): Work {
  return { jobs: [...work.jobs, job], activeJob: job.id };
}

export function moveActiveJob(work: Work, by: -1 | 1): Work {
  const at = activeIndex(work);
  return { ...work, jobs: work.jobs.toSpliced(at, 1).toSpliced(at + by, 0, work.jobs[at]) };
}

export function removeActiveJob(work: Work): Work {
  const at = activeIndex(work);
  const jobs = work.jobs.toSpliced(at, 1);
  return { jobs, activeJob: jobs[Math.max(0, at - 1)].id };
}

/** Applies a recipe to the input on screen. Rules that are there already stay, as a job beside the new one. */
export function withRecipe(work: Work, recipe: Recipe, name: string): Work {
  const active = work.jobs[activeIndex(work)];
  const fileTab = active.input.text && active.input.tab !== 'files' ? 'paste' : 'files';
  const job: Job = { ...newJob(name), recipe, input: { ...active.input, tab: recipe.source ? 'rest' : fileTab } };
  if (active.recipe.tables.length > 0 || active.recipe.source) return addJob(work, job);
  const filled = { ...job, name: active.name || name };
  return { jobs: work.jobs.with(activeIndex(work), filled), activeJob: filled.id };
}

export function activeIndex({ jobs, activeJob }: Work): number {
  return Math.max(
    0,
    jobs.findIndex(({ id }) => id === activeJob),
  );
}

/** What to call a project after this job's input, once it has rules: its file, its API's host, or its first table. */
export function nameFromInput({ recipe, input }: Job): string | undefined {
  const [table] = recipe.tables;
  if (!table) return undefined;
  const [first, second] = unbundled(input.files.slice(0, 2));
  // One of many numbered files, such as a day's, does not name the whole.
  const isOneOfSeries = second && !first.name.includes('/') && namePattern(first.name) === namePattern(second.name);
  const file =
    input.tab === 'files' && !isOneOfSeries ? first?.name.replace(/\/.*|(?<=.)(\.\w{1,7}){1,2}$/, '') : undefined;
  const host =
    input.tab === 'rest'
      ? originsOf(recipe)
          .at(0)
          ?.replace(/^\w+:\/\//, '')
      : undefined;
  return file || host || table.name;
}
