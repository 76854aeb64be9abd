import { fail, problemOf } from '../../problem/problem';
import type { Recipe } from '../../recipe/schema';
import { emptyReport, type Report, type RunProgress } from '../../run/report';
import type { RunRequest } from '../../run/run';
import { givenInput, type Job } from '../../storage/work';
import { createQueue } from '../../task/queue';
import { callDatabase, holdDatabase, onDatabaseChange } from '../../worker/client';
import { preferences } from './preferences.svelte';
import { sample } from './sample.svelte';
import { view } from './view.svelte';
import { work } from './work.svelte';

export interface RunOptions {
  dryRun?: boolean;
  /** A change to the recipe, for this run only. */
  change?: (recipe: Recipe) => Recipe;
  /** What to do with kept pages, in place of what the REST tab shows. */
  fetched?: RunRequest['fetched'];
}

export interface StartedRun {
  job: Job;
  options: RunOptions;
  startedAt: number;
}

export interface FinishedRun extends StartedRun {
  report: Report;
  milliseconds: number;
}

const MOST_LOGGED = 50;
const unchanged = (recipe: Recipe) => recipe;

/** The run under way, and those that have ended. */
class RunsState {
  current = $state.raw<StartedRun>();
  progress = $state.raw<RunProgress>();
  /** Newest first. */
  log = $state.raw<FinishedRun[]>([]);
  /** The last run, until the person dismisses its outcome. */
  announced = $state.raw<FinishedRun>();

  readonly last: FinishedRun | undefined = $derived(this.log[0]);
  /** The last run, if it was of the rules and input that are on screen. */
  readonly standing = $derived(this.last && isOf(this.last, work.job) ? this.last : undefined);

  /** The recipe on screen has written its tables, and its rules or input have changed since. */
  readonly tablesAreOutdated = $derived.by(() => {
    const written = this.log.find((run) => run.job.id === work.job.id && hasWritten(run));
    return written !== undefined && isOutdated(written);
  });
  readonly canRun = $derived(
    !this.current &&
      work.recipe.tables.length > 0 &&
      (work.input.tab === 'rest' ? work.recipe.source : sample.given) !== undefined,
  );

  #preparations: ((job: Job, signal: AbortSignal) => Promise<void> | void)[] = [];
  #inTurn = createQueue();
  #controller?: AbortController;

  constructor() {
    // After any other change, such as an undo, the outcome no longer describes the database.
    onDatabaseChange(() => this.dismiss());
    // A query that never ends may hold the database, and a run can be cancelled only while it waits here.
    this.beforeRun(() => holdDatabase(() => {}));
    work.subscribe((_, cause) => {
      if (cause !== 'load') return;
      this.log = [];
      this.dismiss();
    });
  }

  /** Never rejects: whatever goes wrong is in the report, which the screen shows. */
  run(job: Job, options: RunOptions = {}): Promise<Report> {
    return this.#inTurn(async () => {
      const { signal } = (this.#controller = new AbortController());
      const onProgress = (progress: RunProgress) => (this.progress = progress);
      const startedAt = Date.now();
      this.current = { job, options, startedAt };
      let report: Report;
      try {
        job = await this.#prepared(job, signal);
        report = await callDatabase('run', await requestFor(job, options), { signal, onProgress });
      } catch (error) {
        report = reportOfError(error);
      }
      this.announced = { job, options, startedAt, report, milliseconds: Date.now() - startedAt };
      this.log = [this.announced, ...this.log].slice(0, MOST_LOGGED);
      this.current = this.progress = undefined;
      if (options.dryRun && report.status === 'done') view.results = 'log';
      return report;
    });
  }

  /** Goes on from a run that stopped. Its own change still holds, and pages that it fetched are not fetched again. */
  again({ job, options }: FinishedRun, { change = unchanged, fetched }: RunOptions): Promise<Report> {
    const earlier = options.change ?? unchanged;
    return this.run(job, {
      dryRun: options.dryRun,
      change: (recipe) => change(earlier(recipe)),
      fetched: fetched ?? options.fetched ?? 'reuse',
    });
  }

  cancel(): void {
    this.#controller?.abort();
  }

  dismiss(): void {
    this.announced = undefined;
  }

  /** Each run waits for this before it reads its job's recipe. */
  beforeRun(prepare: (job: Job, signal: AbortSignal) => Promise<void> | void): void {
    this.#preparations.push(prepare);
  }

  async #prepared(job: Job, signal: AbortSignal): Promise<Job> {
    const cancelled = new Promise((resolve) => signal.addEventListener('abort', resolve));
    await Promise.race([cancelled, Promise.all(this.#preparations.map((prepare) => prepare(job, signal)))]);
    if (signal.aborted) fail('cancelled');
    return work.jobWith(job.id) ?? job;
  }
}

export const runs = new RunsState();

export function hasWritten({ report, options }: FinishedRun): boolean {
  return report.status === 'done' && !options.dryRun;
}

/** The rules or the input of the run's job have changed since. */
export function isOutdated(run: FinishedRun): boolean {
  return !isOf(run, work.jobWith(run.job.id) ?? run.job);
}

function isOf({ job }: FinishedRun, { recipe, input }: Job): boolean {
  return job.recipe === recipe && givenInput(job.input) === givenInput(input);
}

export async function requestFor(
  job: Job,
  { dryRun, change = unchanged, fetched }: RunOptions,
): Promise<RunRequest & { recipe: Recipe }> {
  const source =
    job.input.tab === 'rest'
      ? await (await import('../rest/run-request')).restRequest(job, fetched)
      : { input: givenInput(job.input) ?? '' };
  return { ...source, recipe: change(job.recipe), dryRun, language: preferences.language };
}

function reportOfError(thrown: unknown): Report {
  const error = problemOf(thrown);
  const nothing = emptyReport();
  return error.code === 'cancelled' ? { ...nothing, status: 'cancelled' } : { ...nothing, status: 'failed', error };
}
