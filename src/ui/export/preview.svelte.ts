import type { ExportPreview } from '../../export/request';
import { problemOf, type Problem } from '../../problem/problem';
import type { Project } from '../../project/project.svelte';
import { createLatest } from '../../task/pacing';
import { Exporter } from './exporter.svelte';

type PreviewOutcome = Partial<ExportPreview> & { problem?: Problem };

/** Follows the exporter's request with its preview, for as long as the calling component lives. */
export function followPreview(project: Project): { readonly outcome: PreviewOutcome } {
  const exporter = project.part(Exporter);
  const whenFree = createLatest();
  const closing = new AbortController();
  const { signal } = closing;
  let outcome = $state.raw<PreviewOutcome>({});

  $effect(() => () => closing.abort());
  $effect(() => {
    void exporter.request;
    whenFree(async () => {
      if (signal.aborted) return;
      outcome = await exporter.preview(signal).catch((error) => ({ problem: problemOf(error) }));
    });
  });

  return {
    get outcome() {
      return outcome;
    },
  };
}
