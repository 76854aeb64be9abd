import { SvelteSet } from 'svelte/reactivity';
import { bundled, LOOSE_FILES, opened, placeholderFor, type ListedFile } from '../input/bundle';
import type { Originals } from './originals';
import type { WorkState } from './work.svelte';

/**
 * Takes in any number of files without holding up the page. The first few go into the job at once, for the preview,
 * with a placeholder for the rest. Those are then read into bundles, which take its place.
 */
export class Arrivals {
  readonly #work: WorkState;
  readonly #originals: Originals;
  readonly #whenPreviewed: () => Promise<void>;
  readonly #placeholders = new SvelteSet<File>();
  readonly #underWay = new Set<Promise<void>>();
  readonly #closing = new AbortController();

  constructor(work: WorkState, originals: Originals, whenPreviewed: () => Promise<void>) {
    this.#work = work;
    this.#originals = originals;
    this.#whenPreviewed = whenPreviewed;
  }

  /** `place` puts the files into a job. If some cannot be opened, this rejects, and their placeholder stays. */
  async receive(files: ListedFile[], place: (files: File[]) => void): Promise<void> {
    const first = await this.#originals.take(files.slice(0, LOOSE_FILES), opened);
    const rest = files.slice(LOOSE_FILES);
    if (rest.length === 0) return place(first);
    const placeholder = placeholderFor(rest);
    this.#placeholders.add(placeholder);
    place([...first, placeholder]);
    const arrival = this.#fill(placeholder, rest).finally(() => {
      this.#placeholders.delete(placeholder);
      this.#underWay.delete(arrival);
    });
    this.#underWay.add(arrival);
    await arrival;
  }

  isAwaited(file: File): boolean {
    return this.#placeholders.has(file);
  }

  /** Resolves when no files are on their way. A run, a save and a download wait for this. */
  async whenDone(): Promise<void> {
    while (this.#underWay.size > 0) await Promise.allSettled(this.#underWay);
  }

  close(): void {
    this.#closing.abort();
  }

  async #fill(placeholder: File, files: ListedFile[]): Promise<void> {
    const { signal } = this.#closing;
    await this.#whenPreviewed();
    try {
      const arrived = await this.#originals.take(files, (all) => bundled(all, { signal }));
      this.#work.fillPlaceholder(placeholder, arrived);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }
}
