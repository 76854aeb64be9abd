import { getAbortSignal } from 'svelte';
import type { Preview, TablePreview } from '../extract/preview-types';
import { describe, type Language } from '../problem/describe';
import { problemOf, type Mistake, type Problem } from '../problem/problem';
import type { TableRule } from '../recipe/schema';
import type { Host } from '../run/host';
import { isBlank } from '../storage/work';
import { createLatest } from '../task/pacing';
import type { SampleState } from './sample.svelte';
import type { ViewState } from './view.svelte';
import type { WorkState } from './work.svelte';

/** After this long the screen says that the rows on show are not those of the present rules. */
const SLOW_MS = 500;

/** The rows that the recipe takes from the sample, kept in step with every edit. */
export class PreviewState {
  /** While the recipe is invalid this stays as it last was, and `problem` says why. */
  value = $state.raw<Preview>();
  problem = $state.raw<Problem>();
  /** The present rules are taking long, and `value` is still that of earlier ones. */
  isSlow = $state(false);
  /** The preview of the table on screen. Its place stands in for a name that is being typed. */
  readonly table: TablePreview | undefined;
  /** `value` is not yet that of the present rules and sample. */
  readonly isBehind: boolean;
  #answered = $state.raw<unknown>();
  #working?: AbortController;

  constructor(project: Host & { work: WorkState; view: ViewState; sample: SampleState }) {
    const { work, view, sample } = project;
    this.table = $derived.by(() => {
      const { tables = [] } = this.value ?? {};
      const previewed = work.recipe.tables.filter(({ query }) => query === undefined);
      const place = tables.length === previewed.length ? previewed.indexOf(view.table as TableRule) : -1;
      return tables.find(({ name }) => name === view.table?.name) ?? tables[place];
    });
    const whenFree = createLatest();
    const jobId = $derived(work.job.id);
    const wanted = $derived({ recipe: work.recipe, inputs: sample.inputs, shown: view.table?.name });
    this.isBehind = $derived.by(() => wanted !== this.#answered);
    let shownJobId: string | undefined;
    $effect(() => {
      const [request, id] = [wanted, jobId];
      const isWanted = request.inputs.length > 0 && request.recipe.tables.length > 0;
      this.stop();
      whenFree(async () => {
        if (id !== shownJobId) this.value = undefined;
        shownJobId = id;
        const { signal } = (this.#working = new AbortController());
        const timer = setTimeout(() => (this.isSlow = true), SLOW_MS);
        try {
          this.value = isWanted ? await project.callSample('preview', request, { signal }) : undefined;
          this.problem = undefined;
        } catch (error) {
          if (this.isSlow) this.value = undefined;
          if (this.isSlow || !signal.aborted) this.problem = problemOf(error);
        }
        clearTimeout(timer);
        this.isSlow = false;
        this.#answered = request;
      });
    });
  }

  /** Gives up the preview under way, which a formula can keep going for ever. The next edit starts another. */
  stop(): void {
    this.#working?.abort();
  }
}

/** What is wrong with the recipe. It is checked in a worker, as that takes long for thousands of columns. */
export class Mistakes {
  all = $state.raw<Mistake[]>([]);

  readonly #language: () => Language;

  constructor(work: WorkState, { callSample }: Pick<Host, 'callSample'>, language: () => Language) {
    this.#language = language;
    const whenFree = createLatest();
    const isEmpty = $derived(isBlank(work.job));
    $effect(() => {
      const [{ recipe }, signal] = [work, getAbortSignal()];
      if (isEmpty) return void (this.all = []);
      whenFree(async () => {
        if (!signal.aborted) this.all = await callSample('findMistakes', recipe).catch(() => this.all);
      });
    });
  }

  /** The first mistake in an option or beneath it, in words. */
  at(...option: Mistake['at']): string | undefined {
    return this.#wordFirst(this.all, option);
  }

  /** The mistake in an option itself, in words. */
  exactlyAt(...option: Mistake['at']): string | undefined {
    const sameDepth = this.all.filter(({ at }) => at.length === option.length);
    return this.#wordFirst(sameDepth, option);
  }

  #wordFirst(among: Mistake[], option: Mistake['at']): string | undefined {
    const found = among.find(({ at }) => option.every((key, depth) => at[depth] === key));
    return found && describe(found.problem, this.#language());
  }
}
