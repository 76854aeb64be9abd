import type { Recipe } from '../recipe/schema';
import { newWork, type Job, type JobInput, type Work } from '../storage/work';
import { freshId } from '../task/ids';
import { record, redo, rewrite, startHistory, undo } from './history';

/** The open project's work: one immutable value, and the only way to change it. */
export class WorkState {
  #history = $state.raw(startHistory(newWork()));
  #pending: Promise<unknown> = Promise.resolve();

  readonly value: Work = $derived(this.#history.present);
  readonly job: Job = $derived(this.jobWith(this.value.activeJob) ?? this.value.jobs[0]);
  readonly recipe: Recipe = $derived(this.job.recipe);
  readonly input: JobInput = $derived(this.job.input);
  readonly canUndo = $derived(this.#history.past.length > 0);
  readonly canRedo = $derived(this.#history.future.length > 0);

  constructor(work: Work) {
    this.#history = startHistory(work);
  }

  jobWith(id: string): Job | undefined {
    return this.value.jobs.find((job) => job.id === id);
  }

  /** An undoable change. Changes with one `coalesceKey` in quick succession are undone together. */
  edit(change: (work: Work) => Work, coalesceKey?: string): void {
    const next = change(this.value);
    if (next !== this.value) this.#history = record(this.#history, next, { key: coalesceKey, time: Date.now() });
  }

  /** A change that is no step of its own: it is undone with the edit before it. */
  amend(change: (work: Work) => Work): void {
    this.#history = { ...this.#history, present: change(this.value) };
  }

  editJob(change: (job: Job) => Job, coalesceKey?: string): void {
    let next = change(this.job);
    if (next.input.files !== this.input.files) next = { ...next, input: { ...next.input, filesId: freshId() } };
    if (next !== this.job) this.edit((work) => withJob(work, next), coalesceKey);
  }

  /** Puts the job in place of the one with its id, on screen or not. */
  amendJob(job: Job): void {
    if (job !== this.jobWith(job.id)) this.amend((work) => withJob(work, job));
  }

  /** Changes a job in a way that no undo takes back. */
  amendJobForGood(id: string, change: (job: Job) => Job): void {
    this.#history = rewrite(this.#history, (work) => {
      const job = work.jobs.find((other) => other.id === id);
      const next = job && change(job);
      return next && next !== job ? withJob(work, next) : work;
    });
  }

  /** Puts files that have arrived where their placeholder is, also in the steps to undo. The lists keep their ids. */
  fillPlaceholder(placeholder: File, arrived: File[]): void {
    // Steps that shared an input share it still, so that an undo does not have it read again.
    const lists = new Map<File[], File[]>();
    const filled = (job: Job): Job => {
      const { files } = job.input;
      if (!files.includes(placeholder)) return job;
      const whole = lists.get(files) ?? files.flatMap((file) => (file === placeholder ? arrived : file));
      lists.set(files, whole);
      return { ...job, input: { ...job.input, files: whole } };
    };
    this.#history = rewrite(this.#history, (work) => ({ ...work, jobs: work.jobs.map(filled) }));
  }

  editRecipe(change: (recipe: Recipe) => Recipe, coalesceKey?: string): void {
    const recipe = change(this.recipe);
    if (recipe !== this.recipe) this.editJob((job) => ({ ...job, recipe }), coalesceKey);
  }

  editInput(change: Partial<JobInput>, coalesceKey?: string): void {
    this.editJob((job) => ({ ...job, input: { ...job.input, ...change } }), coalesceKey);
  }

  showTab(tab: JobInput['tab']): void {
    this.amendJob({ ...this.job, input: { ...this.input, tab } });
  }

  showJob(id: string): void {
    this.amend((work) => ({ ...work, activeJob: id }));
  }

  undo(): void {
    this.#history = undo(this.#history);
  }

  redo(): void {
    this.#history = redo(this.#history);
  }

  /** Announces an edit that is still being worked out, such as typed JSON that a worker is checking. */
  expect(edit: Promise<unknown>): void {
    this.#pending = Promise.allSettled([this.#pending, edit]);
  }

  /** Resolves once the announced edits are made, so that a run reads what the person typed. */
  async settled(): Promise<void> {
    await this.#pending;
  }
}

function withJob(work: Work, job: Job): Work {
  return { ...work, jobs: work.jobs.map((other) => (other.id === job.id ? job : other)) };
}
