import { getAbortSignal, untrack } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import type { Input } from '../json/input';
import { problemOf, type Problem } from '../problem/problem';
import { inputOptionsOf } from '../recipe/input-options';
import type { SuggestRequest } from '../run/calls/suggest';
import type { Host } from '../run/host';
import { surveyOptions, type Surveyed } from '../run/suggested-rules';
import { givenInput, tablesOfOthers, type Job } from '../storage/work';
import type { Structure } from '../suggest/structure';
import type { Survey } from '../suggest/suggestion';
import type { Arrivals } from './arrivals.svelte';
import type { WorkState } from './work.svelte';

const NONE: Input[] = [];

/** The start of the active job's input, decoded: what the tree and the preview read. */
export class SampleState {
  /** The pasted text or the files; nothing on the REST tab. */
  readonly given: string | File[] | undefined;
  /** `given` has only the first of many files, while the rest are on their way. */
  readonly isPartial: boolean;
  /** `inputs` are still those of an earlier input. */
  readonly isBehind: boolean;
  readonly inputs: Input[];
  /** Why the input could not be decoded. */
  readonly problem: Problem | undefined;
  /** The recipe's input options as text, which stays the same while other options are edited. */
  readonly options: string;

  #decoded = $state.raw<{ jobId: string; request: unknown; inputs: Input[]; problem?: Problem }>();
  readonly #supplied = new SvelteMap<string, Input[]>();

  constructor(work: WorkState, arrivals: Arrivals, { callSample }: Pick<Host, 'callSample'>) {
    const activeId = $derived(work.job.id);
    // In a constructor, Svelte tracks a private field only when it is read inside a function, hence `$derived.by`.
    // A job's earlier input stands in while the next is decoded, but another job's never does.
    const own = $derived.by(() => (this.#decoded?.jobId === activeId ? this.#decoded : undefined));
    const all = $derived(givenInput(work.input));
    const firstAwaited = $derived(Array.isArray(all) ? all.findIndex((file) => arrivals.isAwaited(file)) : -1);
    this.isPartial = $derived(firstAwaited >= 0);
    this.given = $derived(this.isPartial ? all?.slice(0, firstAwaited) : all);
    this.inputs = $derived.by(() => (work.input.tab === 'rest' ? this.#supplied.get(activeId) : own?.inputs) ?? NONE);
    this.problem = $derived(own?.problem);
    this.options = $derived(JSON.stringify(inputOptionsOf(work.recipe)));
    // A table that reads only some files needs a few of those in its preview.
    const globs = $derived(JSON.stringify(work.recipe.tables.flatMap(({ files }) => files ?? [])));

    const wanted = $derived(
      this.given === undefined
        ? undefined
        : { input: this.given, ...JSON.parse(this.options), globs: JSON.parse(globs) },
    );
    this.isBehind = $derived(wanted !== own?.request);

    $effect(() => {
      const [request, jobId, signal] = [wanted, activeId, getAbortSignal()];
      if (!request) return void (this.#decoded = undefined);
      void callSample('decode', request, { signal }).then(
        (inputs) => signal.aborted || (this.#decoded = { jobId, request, inputs }),
        (error) => signal.aborted || (this.#decoded = { jobId, request, inputs: NONE, problem: problemOf(error) }),
      );
    });
  }

  /** Gives a job's REST tab its fetched pages or a sample reply. */
  supply(inputs: Input[], jobId: string): void {
    this.#supplied.set(jobId, inputs);
  }
}

/** A job's input as it stands. There is a new one whenever the input, the way to read it or the job changes. */
export interface SurveySource {
  jobId: string;
  sample: SuggestRequest;
  /** It has only the first of the files. */
  isPartial?: boolean;
}

export interface SurveyReading extends Surveyed {
  source: SurveySource;
  /** The reading has ended, at the end of the sample or at a fault in it. */
  final: boolean;
}

interface SurveyParts extends Pick<Host, 'callSample'> {
  runs: { loading?: Job };
  whenPreviewed(): Promise<void>;
}

/** What is known of the whole input, which is read in the background. */
export class SurveyState {
  /** Why the input could not be read at all. */
  problem = $state.raw<Problem>();
  readonly source: SurveySource | undefined;
  readonly current: SurveyReading | undefined;
  readonly isReading: boolean;
  /** The survey of the input before stays until the new one comes, so that the tree does not blink during typing. */
  readonly latest: Survey | undefined;
  readonly structure: Structure | undefined;
  /** What is wrong with the input, wherever that came to light. */
  readonly fault: Problem | undefined;

  #reading = $state.raw<SurveyReading>();
  #underWay?: { source: SurveySource; ended: Promise<SurveyReading> };

  constructor(work: WorkState, sample: SampleState, project: SurveyParts) {
    const { callSample } = project;
    const activeId = $derived(work.job.id);
    const isRest = $derived(work.input.tab === 'rest');
    let last: { source: SurveySource; input: unknown; options: string } | undefined;

    this.source = $derived.by(() => {
      const [jobId, options] = [activeId, sample.options];
      const input = sample.given ?? (isRest && sample.inputs.length > 0 ? sample.inputs : undefined);
      return untrack(() => {
        if (input === undefined) return (last = undefined);
        const isSame = last?.source.jobId === jobId && last.input === input;
        // A suggestion that writes the options which it chose into the recipe is no reason to read again.
        if (last && isSame && [last.options, this.#optionsReadWith(last.source)].includes(options)) {
          last.options = options;
          return last.source;
        }
        const given = sample.given === undefined ? { inputs: sample.inputs } : { input: sample.given };
        const source = {
          jobId,
          sample: { ...given, ...surveyOptions(work.job, tablesOfOthers(work.value, jobId)) },
          isPartial: sample.isPartial,
        };
        return (last = { source, input, options }).source;
      });
    });
    this.current = $derived.by(() => (this.#reading?.source === this.source ? this.#reading : undefined));
    this.isReading = $derived(this.source !== undefined && !this.current?.final && !this.problem);
    this.latest = $derived.by(() =>
      this.#reading?.source.jobId === this.source?.jobId ? this.#reading?.survey : undefined,
    );
    this.structure = $derived(this.latest?.profile.structure.count ? this.latest.profile.structure : undefined);
    this.fault = $derived(sample.problem ?? this.problem ?? this.current?.survey.error);

    $effect(() => {
      const [{ source }, signal] = [this, getAbortSignal()];
      this.problem = undefined;
      if (!source) return void (this.#reading = this.#underWay = undefined);
      const show = (final: boolean) => (survey: Survey) => {
        // A run may fetch more pages than the REST tab shows.
        const isWhole = final && !survey.error && 'input' in source.sample;
        const reading = { source, request: source.sample, survey, final, isWhole };
        if (!signal.aborted) this.#reading = reading;
        return reading;
      };
      // Reading all of the input would take the processor from the first preview, so it waits for that.
      const readAll = async () => {
        const start = await callSample('profileStart', source.sample, { signal });
        if (start) {
          show(false)(start);
          await project.whenPreviewed();
        }
        return callSample('profile', source.sample, { signal, onProgress: show(false) });
      };
      const ended = readAll().then(show(!source.isPartial));
      this.#underWay = { source, ended };
      ended.catch((error) => signal.aborted || (this.problem = problemOf(error)));
    });

    // The person is waiting for the run, not for this, and the two would share the processor.
    const givesWay = $derived.by(
      () => this.isReading && this.current !== undefined && project.runs.loading?.input === work.input,
    );
    $effect(() => {
      if (givesWay) callSample('pauseProfiles', undefined, { signal: getAbortSignal() }).catch(() => {});
    });
  }

  /** The end of the reading of this job's files or text, if there is one, so that a run need not read them twice. */
  ofJob(jobId: string): Promise<Surveyed> | undefined {
    const { source } = this;
    const isOwn =
      source?.jobId === jobId && this.#underWay?.source === source && 'input' in source.sample && !source.isPartial;
    return isOwn ? this.#underWay?.ended : undefined;
  }

  #optionsReadWith(source: SurveySource): string | undefined {
    if (this.#reading?.source === source) return JSON.stringify(inputOptionsOf(this.#reading.survey.suggestion.recipe));
  }
}
