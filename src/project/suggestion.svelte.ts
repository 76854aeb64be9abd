import { getAbortSignal } from 'svelte';
import type { Problem } from '../problem/problem';
import { withOptions } from '../recipe/edit/change';
import { withChanges } from '../recipe/edit/fix';
import { inputOptionsOf } from '../recipe/input-options';
import type { Recipe } from '../recipe/schema';
import type { Host } from '../run/host';
import { choicesIn, followSurvey, ownInputOptions, withSuggestion, type Followed } from '../run/suggested-rules';
import { changesFor, type Decision, type Offer, type Suggestion, type SuggestOptions } from '../suggest/suggestion';
import { hashOf } from '../task/ids';
import type { SurveyReading, SurveySource, SurveyState } from './sample.svelte';
import type { ViewState } from './view.svelte';
import type { WorkState } from './work.svelte';

type Parts = Pick<Host, 'callSample'> & {
  work: WorkState;
  survey: SurveyState;
  view: ViewState;
  runs: { current?: { job: { id: string } }; whenIdle(): Promise<void> };
};

export interface Announcer {
  /** Tells the person of something that was done for them, or that went wrong in the background. */
  notify(notice: Problem, tone?: 'warning' | 'danger'): void;
  /** Resolves once what is on the page now has been drawn. */
  painted(): Promise<void>;
}

/** The suggestions made for one input, by a hash of the person's choices. */
interface Told {
  jobId?: string;
  input: unknown;
  byChoices: ReadonlyMap<string, Suggestion>;
}

const inputOf = (source?: SurveySource) =>
  source && ('input' in source.sample ? source.sample.input : source.sample.inputs);
const readAlike = (one: Recipe, other: Recipe) => hashOf(inputOptionsOf(one)) === hashOf(inputOptionsOf(other));

/** Gives new input its rules as it is read. What becomes of rules that exist is decided in `run/suggested-rules.ts`. */
export class SuggestionState {
  #told = $state.raw<Told>();
  /** The input that has had rules: if they are deleted, that is no reason to suggest again. */
  #served?: SurveySource;
  #followed = $state.raw<SurveyReading>();
  readonly #parts: Parts;
  readonly #announcer: Announcer;

  constructor(parts: Parts, announcer: Announcer) {
    this.#parts = parts;
    this.#announcer = announcer;
    $effect(() => {
      const [reading, signal] = [parts.survey.current, getAbortSignal()];
      if (!reading?.survey.profile.structure.count) return;
      // The tree is drawn first, as the two together would hold the page up. A recipe with a half-typed path cannot
      // gain fields, which is no fault: a run tries again.
      announcer
        .painted()
        .then(() => (signal.aborted ? undefined : this.#follow(reading)))
        .catch(() => {})
        .finally(() => signal.aborted || (this.#followed = reading));
    });
  }

  /** The rules have yet to meet what the survey has found. */
  get isBehind(): boolean {
    const { current } = this.#parts.survey;
    return Boolean(current?.survey.profile.structure.count) && current !== this.#followed;
  }

  /** The suggestion that the rules stem from, also after an undo. It is never that of an earlier input. */
  get shown(): Suggestion | undefined {
    const { work } = this.#parts;
    const suggestion = this.#current()?.byChoices.get(hashOf(work.job.suggested?.options ?? null));
    return suggestion && readAlike(suggestion.recipe, work.recipe) ? suggestion : undefined;
  }

  /** What the suggestion decided, and what it would have if the person had not switched that off. */
  get decisions(): (Decision & { isOn: boolean })[] {
    const { decisions = [], options: { off = [] } = {} } = this.shown ?? {};
    const all = [...(this.#current()?.byChoices.values() ?? [])].flatMap((suggestion) => suggestion.decisions);
    const switchedOff = off.flatMap((rule) => all.find((decision) => decision.rule === rule) ?? []);
    return [...decisions, ...switchedOff].map((decision) => ({ ...decision, isOn: !off.includes(decision.rule) }));
  }

  dismiss(): void {
    this.#told = undefined;
  }

  /** Replaces the tables with a suggestion made with these options. */
  async suggest(options: SuggestOptions = {}): Promise<void> {
    const { work, survey, view, callSample } = this.#parts;
    const reading = survey.current;
    if (!reading) return;
    const given = reading.request;
    const sample = 'input' in given ? { input: given.input } : { inputs: given.inputs };
    const request = { ...sample, ...ownInputOptions(work.job), ...choicesIn(options), taken: given.taken };
    const suggestion = await callSample('suggestFrom', { ...request, profile: reading.survey.profile });
    if (survey.source !== reading.source) return;
    work.editJob((job) => withSuggestion(job, suggestion, { ...reading, request }));
    this.#tell(suggestion);
    view.tableIndex = 0;
  }

  /** Suggests again with the choices made so far, and these. */
  vary(options: SuggestOptions): Promise<void> {
    return this.suggest({ ...this.#parts.work.job.suggested?.options, ...options });
  }

  switchDecision(rule: string, isOn: boolean): Promise<void> {
    const others = this.shown?.options.off?.filter((other) => other !== rule) ?? [];
    return this.vary({ off: isOn ? others : [...others, rule] });
  }

  async take(offer: Offer): Promise<void> {
    const { shown } = this;
    if (offer.options) return this.vary(offer.options);
    if (shown) this.#parts.work.editRecipe((recipe) => withChanges(recipe, changesFor(recipe, shown, offer)));
  }

  startFromNothing(): void {
    this.dismiss();
    this.#parts.work.editJob(({ suggested, ...job }) => ({
      ...job,
      recipe: withOptions(job.recipe, { tables: [], embedded: undefined, lists: undefined, unmatched: undefined }),
    }));
  }

  /** Takes up a job that was brought up to date with its input, here or before a run. */
  accept({ job, suggestion, notice }: Followed): void {
    const { work } = this.#parts;
    work.amendJob(job);
    if (suggestion && job.id === work.job.id) this.#tell(suggestion);
    if (notice) this.#announcer.notify(notice);
  }

  #tell(suggestion: Suggestion): void {
    const byChoices = new Map(this.#current()?.byChoices).set(hashOf(choicesIn(suggestion.options)), suggestion);
    const { source } = this.#parts.survey;
    this.#told = { jobId: source?.jobId, input: inputOf(source), byChoices };
  }

  #current(): Told | undefined {
    const { source } = this.#parts.survey;
    return source && this.#told?.jobId === source.jobId && this.#told.input === inputOf(source)
      ? this.#told
      : undefined;
  }

  async #follow(reading: SurveyReading): Promise<void> {
    const { work, survey, runs } = this.#parts;
    // Rules that are being run may be about to become the person's own, which new input must not replace.
    if (runs.current?.job.id === work.job.id && work.recipe.tables.length > 0) await runs.whenIdle();
    if (survey.current !== reading) return;
    const { job } = work;
    const { suggestion } = reading.survey;
    const isWanted = job.recipe.tables.length === 0 && this.#served !== reading.source;
    this.#served = reading.source;
    if (isWanted) return this.accept({ job: withSuggestion(job, suggestion, reading), suggestion });
    const followed = await followSurvey(this.#parts, job, reading);
    if (followed.job === job) return;
    if (work.jobWith(job.id) === job) this.accept(followed);
    else await this.#follow(reading);
  }
}
