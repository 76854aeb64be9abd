import { problem, problemOf, type Problem } from '../problem/problem';
import type { SaveState } from '../storage/saver';
import type { SavePoint } from '../storage/snapshot';
import type { Call } from './connect';
import type { DatabaseCalls } from './database.worker';
import { supervise, type Supervised } from './supervise';

export interface HostEvents {
  onChange(): void;
  onState(state: SaveState): void;
  onCrash(why: Problem): void;
}

/** Keeps one database worker running on one project, and replaces it when it crashes or must be stopped. */
export class DatabaseHost {
  readonly #events: HostEvents;
  #worker?: Supervised<DatabaseCalls>;
  #project?: string;

  constructor(events: HostEvents) {
    this.#events = events;
  }

  readonly call: Call<DatabaseCalls> = (name, request, control) => {
    if (!this.#worker) this.restart();
    return (this.#worker as Supervised<DatabaseCalls>).call(name, request, control);
  };

  /** Starts afresh on a project's saved database, or on one that is kept nowhere. */
  open(project: string | undefined, lent?: SavePoint): Promise<void> {
    this.#project = project;
    return this.#start(lent);
  }

  /** Starts afresh on the same project, from what the old worker lent or else from the last save. */
  restart(lent?: SavePoint): void {
    const opening = this.#start(lent);
    const worker = this.#worker;
    opening.catch((error) => {
      if (this.#worker !== worker) return;
      // Calls must not go on against an empty database that passes for the project's.
      worker?.end(problemOf(error));
      this.#worker = undefined;
      this.#events.onCrash(problemOf(error));
    });
  }

  async #start(lent?: SavePoint): Promise<void> {
    this.#worker?.end(problem('cancelled'));
    let isOpen = false;
    const script = new Worker(new URL('./database.worker.ts', import.meta.url), { type: 'module' });
    const worker = supervise<DatabaseCalls>(script, (why) => {
      this.#worker = undefined;
      this.#events.onCrash(why);
      // One that crashed while opening would do so again and again: it waits for the next call.
      if (isOpen) this.restart();
    });
    this.#worker = worker;

    let revision: number | undefined;
    const onProgress = (state: SaveState) => {
      this.#events.onState(state);
      if (state.revision !== revision) this.#events.onChange();
      revision = state.revision;
    };
    worker.call('watch', undefined, { onProgress }).catch(() => {});
    await worker.call('attach', { project: this.#project, lent });
    isOpen = true;
  }
}
