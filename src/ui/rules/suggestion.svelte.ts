import { untrack } from 'svelte';
import { withOptions } from '../../recipe/edit/change';
import type { Recipe, TableRule } from '../../recipe/schema';
import { givenInput, type Job } from '../../storage/work';
import type { Suggestion, Survey } from '../../suggest/suggestion';
import { callSample } from '../../worker/client';
import { painted } from '../controls/painted';
import { toast } from '../controls/toast.svelte';
import { hasWritten, runs } from '../state/runs.svelte';
import { survey, type Source } from '../state/survey.svelte';
import { view } from '../state/view.svelte';
import { work } from '../state/work.svelte';
import { t } from '../strings';
import { withSeen } from './seen-paths';

/** Gives new input its rules, and keeps them in step with the input until the person edits or runs them. */
class SuggestionState {
  /** The suggestion to tell the person about. */
  shown = $state.raw<{ jobId: string; suggestion: Suggestion }>();

  /** Suggested tables that are as they were suggested, with their survey and `embedded`. An edit makes a new list. */
  readonly #untouched = new WeakMap<TableRule[], { found: Survey; embedded?: string[] }>();
  /** The jobs whose rules were suggested from the start of their input alone. */
  #unfinished: string[] = [];
  /** The input that has had rules: if they are deleted, that is no reason to suggest again. */
  #served?: Source;

  constructor() {
    runs.beforeRun((job) => this.#finish(job));
  }

  /** For as long as the calling component lives. */
  follow(): void {
    $effect(() => {
      void [survey.current, work.recipe.tables];
      // A recipe with a half-typed path cannot gain fields: the next edit tries again, and so does a run.
      // The tree is drawn first, as the two together would hold the page up.
      painted()
        .then(() => this.takeCurrent())
        .catch(() => {});
    });
    $effect(() => {
      const run = runs.last;
      if (!run || !hasWritten(run)) return;
      untrack(() => this.#untouched.delete(work.jobWith(run.job.id)?.recipe.tables ?? []));
    });
  }

  /** Replaces the tables with a suggestion, for the likeliest records or for those given. */
  async suggest(records?: string): Promise<void> {
    const reading = survey.current;
    if (!reading) return;
    const { source, survey: found, final } = reading;
    const chosen = records ? await callSample('suggestFrom', { profile: found.profile, records }) : found.suggestion;
    if (survey.source !== source) return;
    work.editJob((job) => this.#suggested(job, found, chosen, final));
    // Choosing the records is an edit, which the suggestion for the next input must not undo.
    if (records) this.#untouched.delete(work.recipe.tables);
    view.tableIndex = 0;
  }

  startFromNothing(): void {
    this.#markFinished(work.job.id);
    this.shown = undefined;
    work.editRecipe((recipe) => withOptions(recipe, { tables: [], embedded: undefined }));
  }

  async takeCurrent(): Promise<void> {
    const reading = survey.current;
    if (!reading?.survey.profile.structure.count) return;
    const isWanted = work.recipe.tables.length === 0 && this.#served !== reading.source;
    this.#served = reading.source;
    await this.#take(work.job, reading.survey, reading.final, isWanted);
  }

  async #take(job: Job, found: Survey, final: boolean, isWanted = false): Promise<void> {
    const from = this.#untouched.get(job.recipe.tables);
    const isOutdated = from && from.found !== found && from.embedded === job.recipe.embedded;
    if (isWanted || isOutdated) work.amendJob(this.#suggested(job, found, found.suggestion, final));
    else if (final && this.#unfinished.includes(job.id)) {
      await addLateFields(job.id, found);
      this.#markFinished(job.id);
    }
  }

  #suggested(job: Job, found: Survey, suggestion: Suggestion, final: boolean): Job {
    const tables = [...suggestion.recipe.tables];
    this.#untouched.set(tables, { found, embedded: suggestion.recipe.embedded });
    this.#markFinished(job.id);
    if (!final) this.#unfinished.push(job.id);
    this.shown = { jobId: job.id, suggestion };
    const recipe = withOptions<Recipe>(job.recipe, { embedded: suggestion.recipe.embedded, tables });
    return withSeen({ ...job, recipe, seenPaths: [] }, found.profile.structure);
  }

  /** A run waits for the rest of the input to be read, if its rules are yet to take account of it. */
  async #finish({ id, recipe, input }: Job): Promise<void> {
    const isUnfinished = this.#unfinished.includes(id);
    if (id === work.job.id) {
      if (isUnfinished || recipe.tables.length === 0 || this.#untouched.has(recipe.tables)) await survey.finished;
      await this.takeCurrent();
    } else if (isUnfinished) {
      const given = givenInput(input);
      const found = given && (await callSample('profile', { input: given, encoding: recipe.encoding }));
      const job = work.jobWith(id);
      if (found && job) await this.#take(job, found, true);
    }
  }

  #markFinished(jobId: string): void {
    this.#unfinished = this.#unfinished.filter((other) => other !== jobId);
  }
}

export const suggestion = new SuggestionState();

/** An early suggestion that was edited is not replaced, but it still gains the fields that came later in the input. */
export async function addLateFields(jobId: string, found: Survey): Promise<void> {
  const before = work.jobWith(jobId);
  if (!before?.recipe.tables.length) return;
  const request = { structure: found.profile.structure, recipe: before.recipe, seen: before.seenPaths };
  const late = await callSample('unreadFields', request);
  if (late.length === 0) return;
  const recipe = await callSample('addUnreadFields', request);
  const job = work.jobWith(jobId);
  if (job?.recipe !== before.recipe) return addLateFields(jobId, found);
  work.amendJob(withSeen({ ...job, recipe }, request.structure));
  toast(t.rules.lateFieldsAdded(late.length));
}
