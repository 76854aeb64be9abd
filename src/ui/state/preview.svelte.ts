import type { Preview, TablePreview } from '../../extract/preview-types';
import { problemOf, type Problem } from '../../problem/problem';
import { callSample } from '../../worker/client';
import { createLatest } from './latest';
import { sample } from './sample.svelte';
import { view } from './view.svelte';
import { work } from './work.svelte';

/** The rows that the recipe takes from the sample. */
class PreviewState {
  /** While the recipe is invalid this stays as it last was, and `problem` says why. */
  value = $state.raw<Preview>();
  problem = $state.raw<Problem>();

  #jobId = $derived(work.job.id);

  /** The preview of the table on screen. Its place stands in for a name that is being typed. */
  readonly table: TablePreview | undefined = $derived(
    this.value?.tables.find(({ name }) => name === view.table?.name) ?? this.value?.tables[view.tableIndex],
  );

  /** Keeps the preview in step with every edit, for as long as the calling component lives. */
  follow(): void {
    const whenFree = createLatest();
    let shownJobId: string | undefined;
    $effect(() => {
      const request = { recipe: work.recipe, inputs: sample.inputs };
      const wanted = request.inputs.length > 0 && request.recipe.tables.length > 0;
      const jobId = this.#jobId;
      whenFree(async () => {
        if (jobId !== shownJobId) this.value = undefined;
        shownJobId = jobId;
        try {
          this.value = wanted ? await callSample('preview', request) : undefined;
          this.problem = undefined;
        } catch (error) {
          this.problem = problemOf(error);
        }
      });
    });
  }
}

export const preview = new PreviewState();
