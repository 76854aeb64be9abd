import { getAbortSignal } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import type { Input } from '../../json/input';
import { problemOf } from '../../problem/problem';
import { ProjectPart } from '../../project/part';
import type { Project } from '../../project/project.svelte';
import { isFetchOf } from '../../rest/identity';
import type { FetchState, NextRun } from '../../rest/types';
import { fetchPages } from '../../run/run';
import { keepSecretsOut } from './edit-source';
import { Trials } from './trial.svelte';

/** A fetch worker that crashes as it starts is not started again at once. */
const AFTER_CRASH_MS = 2000;

const pagesIn = (state?: FetchState) => state?.inputs.filter(({ bytes }) => bytes.size > 0) ?? [];

/** The kept pages of the project's recipes, as their owner, the fetch worker, last told of them. */
export class Fetched extends ProjectPart {
  readonly #byKey = new SvelteMap<string, FetchState | undefined>();
  readonly #key = $derived(this.project.pagesKey(this.project.work.job.id));
  #now = $state(Date.now());

  /** Those of the job on screen, if its present requests made them. */
  readonly state = $derived.by(() => {
    const state = this.#byKey.get(this.#key);
    return isFetchOf(state, this.project.work.recipe) ? state : undefined;
  });
  readonly nextRun: NextRun = $derived(this.#now < (this.state?.reusedUntil ?? 0) ? 'reuse' : 'fresh');
  /** The outcome of this job's last run is on screen, with its own ways to go on. */
  readonly hasOutcome = $derived.by(() => {
    const { announced, standing } = this.project.runs;
    return standing !== undefined && standing.report.status !== 'done' && announced?.runs.at(-1) === standing;
  });

  constructor(project: Project) {
    super(project);
    $effect(() => {
      const onProgress = ({ key, state }: { key: string; state?: FetchState }) => this.#byKey.set(key, state);
      const [prefix, signal] = [project.pagesKey(''), getAbortSignal()];
      const watch = () =>
        project.callRest('watch', { prefix }, { signal, onProgress }).catch((error) => {
          if (problemOf(error).code === 'workerCrashed') setTimeout(() => signal.aborted || watch(), AFTER_CRASH_MS);
        });
      void watch();
      const clock = setInterval(() => (this.#now = Date.now()), 10_000);
      return () => clearInterval(clock);
    });

    // The tree and the preview show the kept pages, unless those are only a part and a reply is there already.
    let shown = '';
    $effect(() => {
      const { state } = this;
      const pages = pagesIn(state);
      const showing = `${this.#key} ${state?.fetchedAt} ${pages.length}`;
      if (pages.length === 0 || showing === shown) return;
      if (state?.status !== 'complete' && project.sample.inputs.length > 0) return;
      shown = showing;
      project.sample.supply(pages, project.work.job.id);
    });
  }

  /** The kept pages of any job, on screen or not. */
  pagesOf(jobId: string): Input[] {
    return pagesIn(this.#byKey.get(this.project.pagesKey(jobId)));
  }

  choose(nextRun: NextRun): void {
    void this.project.callRest('chooseNextRun', { key: this.#key, nextRun });
  }

  /** Fetches every page without a run, so that the rules can be made from all of them. */
  fetchAll(fetched: NextRun): Promise<void> {
    const { project } = this;
    keepSecretsOut(project);
    return project.part(Trials).attempt(async (signal) => {
      const request = { recipe: project.work.recipe, secrets: project.secrets.of(), fetched, pagesKey: this.#key };
      return { problem: (await fetchPages(project, request, { signal })).error };
    });
  }
}
