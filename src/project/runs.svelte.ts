import type { Language } from '../problem/describe';
import type { Fix } from '../problem/problem';
import { withChanges } from '../recipe/edit/fix';
import { prepareRun, reportOfError, run, type Host, type Report, type RunProgress, type RunRequest } from '../run';
import { afterRun } from '../run/suggested-rules';
import type { SaveState } from '../storage/saver';
import type { Load } from '../storage/snapshot';
import { givenInput, isBlank, jobStamp, tablesOfOthers, type Job } from '../storage/work';
import { unlessCancelled } from '../task/control';
import type { DatabaseClient, DatabaseEvents } from '../worker/database-client';
import type { Arrivals } from './arrivals.svelte';
import { freshenFiles, type FileKeepers } from './fresh-files';
import type { SurveyState } from './sample.svelte';
import type { Secrets } from './secrets.svelte';
import type { SuggestionState } from './suggestion.svelte';
import type { ViewState } from './view.svelte';

export interface RunOptions {
  dryRun?: boolean;
  /** Changes to the recipe, for this run only. */
  changes?: Fix['changes'];
  /** What to do with pages that an earlier fetch kept. */
  fetched?: RunRequest['fetched'];
  /** Files that have changed on disk are read as the project stored them. */
  useCopies?: boolean;
}

export interface StartedRun {
  job: Job;
  options: RunOptions;
  startedAt: number;
}

export interface FinishedRun extends StartedRun {
  report: Report;
  milliseconds: number;
  /** Some of its files were the project's own copies, which may be older than those on disk. */
  isFromCopies: boolean;
}

/** What one press of Run or Run all came to. */
export interface Outcome {
  runs: FinishedRun[];
  /** The jobs after one that did not succeed. They may read its tables, so they were left. */
  notRun: Job[];
}

interface Parts extends Host, FileKeepers {
  view: ViewState;
  secrets: Secrets;
  arrivals: Arrivals;
  survey: SurveyState;
  suggestion: SuggestionState;
  database: DatabaseClient;
  databaseState: SaveState;
  onDatabaseChange(listener: DatabaseEvents['onChange']): unknown;
  pagesKey(jobId: string): string;
}

const MOST_LOGGED = 50;

/** The run under way, and those that have ended. */
export class Runs {
  current = $state.raw<StartedRun>();
  /** The job whose input is being loaded, once the run has all that it needs of the survey. */
  loading = $state.raw<Job>();
  progress = $state.raw<RunProgress>();
  /** Newest first. */
  log = $state.raw<FinishedRun[]>([]);
  /** The last outcome, until the person dismisses it or the database changes. */
  announced = $state.raw<Outcome>();

  readonly last: FinishedRun | undefined = $derived(this.log[0]);
  /** The last run, if it was of the rules and input that are on screen. */
  readonly standing: FinishedRun | undefined;
  /** The recipe on screen has written its tables, but with other rules or input, or that run was undone. */
  readonly tablesAreOutdated: boolean;
  readonly canRun: boolean;

  readonly #project: Parts;
  readonly #language: () => Language;
  /** The rules as the project was opened, which stand in for a last load that was saved without a record of it. */
  readonly #atOpening: Job[];
  #controller?: AbortController;
  #ended: Promise<unknown> = Promise.resolve();

  constructor(project: Parts, language: () => Language) {
    const { work } = project;
    this.#project = project;
    this.#language = language;
    this.#atOpening = work.value.jobs;
    this.standing = $derived(this.last?.job.id === work.job.id && !this.isOutdated(this.last) ? this.last : undefined);
    this.tablesAreOutdated = $derived.by(() => {
      const load = this.#loadOf(work.job.id);
      return load !== undefined && load.stamp !== jobStamp(work.job);
    });
    this.canRun = $derived(
      !this.current &&
        work.recipe.tables.length > 0 &&
        (work.input.tab === 'rest' ? work.recipe.source : givenInput(work.input)) !== undefined,
    );
    // After any other change, such as an undo, the outcome no longer describes the database.
    project.onDatabaseChange((isAsBefore) => {
      if (!isAsBefore && !this.current) this.dismiss();
    });
  }

  /** These three never reject: whatever goes wrong is in the outcome. While a run is under way they do nothing. */
  run(job: Job, options: RunOptions = {}): Promise<void> {
    return this.#start([job], options);
  }

  /** Runs the jobs in order, as one step to undo. */
  runAll(): Promise<void> {
    return this.#start(
      this.#project.work.value.jobs.filter((job) => !isBlank(job)),
      {},
    );
  }

  /** Goes on from a run that stopped, and then with the jobs that it left. Its pages are not fetched again. */
  again(
    stopped: FinishedRun,
    { changes = [], once, fetched, useCopies }: RunOptions & Pick<Fix, 'once'>,
  ): Promise<void> {
    const { work } = this.#project;
    const { job, options } = stopped;
    if (this.current || !work.jobWith(job.id)) return Promise.resolve();
    if (!once && changes.length > 0) {
      work.showJob(job.id);
      work.editRecipe((recipe) => withChanges(recipe, changes));
    }
    const { runs = [], notRun = [] } = this.announced?.runs.at(-1) === stopped ? this.announced : {};
    const next = {
      dryRun: options.dryRun,
      changes: [...(options.changes ?? []), ...(once ? changes : [])],
      fetched: fetched ?? options.fetched ?? 'reuse',
      useCopies,
    };
    return this.#start([job, ...notRun], next, runs.slice(0, -1));
  }

  cancel(): void {
    this.#controller?.abort();
  }

  dismiss(): void {
    this.announced = undefined;
  }

  async whenIdle(): Promise<void> {
    while (this.current) await this.#ended;
  }

  /** The rules or the input of the run's job have changed since, or it has been deleted. */
  isOutdated({ job }: FinishedRun): boolean {
    const now = this.#project.work.jobWith(job.id);
    return !now || (now !== job && jobStamp(now) !== jobStamp(job));
  }

  isUndone(run: FinishedRun): boolean {
    return hasWritten(run) && (this.#loadOf(run.job.id)?.at ?? 0) < run.startedAt;
  }

  #start(jobs: Job[], firstOptions: RunOptions, earlier: FinishedRun[] = []): Promise<void> {
    if (this.current || jobs.length === 0) return Promise.resolve();
    return (this.#ended = this.#runInOrder(jobs, firstOptions, [...earlier]));
  }

  async #runInOrder(jobs: Job[], firstOptions: RunOptions, runs: FinishedRun[]): Promise<void> {
    const { work, view, originals } = this.#project;
    const { signal } = (this.#controller = new AbortController());
    let notRun: Job[] = [];
    for (const [index, job] of jobs.entries()) {
      if (index > 0 && !work.jobWith(job.id)) continue;
      const started = { job, options: index === 0 ? firstOptions : {}, startedAt: Date.now() };
      [this.current, this.progress] = [started, undefined];
      const attempt = () => this.#runOne(started, runs.some(hasWritten), signal);
      let ended = await attempt();
      // A file may change while it is being read.
      if (ended.report.error?.code === 'unreadableFile') ended = await attempt();
      const { tab, files } = ended.job.input;
      const isFromCopies = tab === 'files' && !files.every((file) => originals.has(file));
      const finished = { ...started, ...ended, isFromCopies, milliseconds: Date.now() - started.startedAt };
      runs.push(finished);
      this.log = [finished, ...this.log].slice(0, MOST_LOGGED);
      if (finished.report.status === 'done') continue;
      notRun = jobs.slice(index + 1);
      if (jobs.length + runs.length > 2 && work.jobWith(job.id)) work.showJob(job.id);
      break;
    }
    this.announced = { runs, notRun };
    this.current = this.progress = undefined;
    if (firstOptions.dryRun && this.last?.report.status === 'done') view.results = 'log';
  }

  async #runOne(started: StartedRun, joinsLast: boolean, signal: AbortSignal): Promise<{ job: Job; report: Report }> {
    const project = this.#project;
    const { work } = project;
    const control = { signal, onProgress: (progress: RunProgress) => (this.progress = progress) };
    let { job } = started;
    let report: Report;
    try {
      // A query that never ends may hold the database, and a run can be cancelled only while it waits here.
      await unlessCancelled(Promise.all([work.settled(), project.database.whenFree()]), signal);
      // The runs before this one are announced as done, so a crash in this one must not take their rows.
      if (joinsLast) await unlessCancelled(Promise.allSettled([project.database.call('save', undefined)]), signal);
      const { useCopies, ...options } = started.options;
      // Files that are still arriving are as fresh as can be, so only the others are looked at.
      await freshenFiles(project, (job = work.jobWith(job.id) ?? job), { useCopies, signal });
      await unlessCancelled(project.arrivals.whenDone(), signal);
      const before = (job = work.jobWith(job.id) ?? job);
      const { request, ...followed } = await prepareRun(
        project,
        job,
        {
          ...options,
          secrets: project.secrets.of(job),
          pagesKey: project.pagesKey(job.id),
          taken: tablesOfOthers(work.value, job.id),
          lastTables: (this.#loadOf(job.id) ?? this.#atOpening.find(({ id }) => id === job.id)?.recipe)?.tables,
          surveyed: project.survey.ofJob(job.id),
        },
        control,
      );
      // The rules were edited meanwhile, by the person or by the end of the survey, so the run is of those.
      if (followed.job !== before && work.jobWith(job.id) !== before && work.jobWith(job.id)) {
        return await this.#runOne(started, joinsLast, signal);
      }
      if (followed.job !== before) project.suggestion.accept(followed);
      job = followed.job;
      const loads = { [job.id]: { at: started.startedAt, stamp: jobStamp(job), tables: job.recipe.tables } };
      this.loading = job;
      report = await run(project, { ...request, language: this.#language(), loads, joinsLast }, control);
    } catch (error) {
      report = reportOfError(error, signal);
    }
    this.loading = undefined;
    if (hasWritten({ ...started, report })) work.amendJobForGood(job.id, afterRun);
    return { job, report };
  }

  #loadOf(jobId: string): Load | undefined {
    const { loads } = this.#project.databaseState;
    return Object.hasOwn(loads, jobId) ? loads[jobId] : undefined;
  }
}

export function hasWritten({ report, options }: Pick<FinishedRun, 'report' | 'options'>): boolean {
  return report.status === 'done' && !options.dryRun;
}
