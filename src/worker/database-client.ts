import { fail, problem, ProblemError, problemOf, type Problem } from '../problem/problem';
import type { DatabaseCalls } from '../run/calls';
import type { storageCalls } from '../run/calls/storage';
import type { SaveState } from '../storage/saver';
import type { SavePoint } from '../storage/snapshot';
import type { Call } from '../task/calls';
import { createQueue } from '../task/pacing';
import { connect, type Connection, type Thread } from './channel';

export type StoredDatabaseCalls = DatabaseCalls & ReturnType<typeof storageCalls>;

export interface DatabaseEvents {
  /** A call changed the database, whoever made it, or a new worker opened it: after a Stop, `isAsBefore`. */
  onChange(isAsBefore: boolean): void;
  onState(state: SaveState): void;
  onCrash(why: Problem): void;
}

/** Keeps one worker running on one project's database, and replaces it when it crashes or must be stopped. */
export class DatabaseClient {
  readonly #startWorker: () => Thread;
  readonly #project: string | undefined;
  readonly #events: DatabaseEvents;
  /** Calls wait here, on the page, while one that may have to be stopped has the worker to itself. */
  readonly #queue = createQueue();
  #queued = 0;
  #worker?: Connection<StoredDatabaseCalls>;
  #isClosed = false;

  /** Without a `project`, the database is kept nowhere. */
  constructor(startWorker: () => Thread, project: string | undefined, events: DatabaseEvents) {
    this.#startWorker = startWorker;
    this.#project = project;
    this.#events = events;
  }

  /** Calls take effect in the order in which they are made. */
  readonly call: Call<StoredDatabaseCalls> = (name, request, control) => {
    if (this.#queued === 0) return this.#send(name, request, control);
    // The next call's turn comes as soon as this one is sent.
    return new Promise((resolve) => void this.#inTurn(() => resolve(this.#send(name, request, control))));
  };

  /**
   * As `call`, for work that cannot notice a cancel, such as a user's SQL. An abort ends the worker, and the next one
   * starts from the database as it was just before this call.
   */
  readonly callStoppable: Call<StoredDatabaseCalls> = (name, request, control) =>
    new Promise((resolve, reject) => {
      const signal = control?.signal;
      let restart: (() => void) | undefined;
      const stop = () => {
        restart?.();
        reject(new ProblemError(problem('cancelled')));
      };
      signal?.addEventListener('abort', stop);
      this.#inTurn(async () => {
        const checkpoint = await this.#send('checkpoint', undefined);
        if (signal?.aborted) fail('cancelled');
        restart = () => this.#restart(checkpoint);
        resolve(await this.#send(name, request, control));
      })
        .catch(reject)
        .finally(() => signal?.removeEventListener('abort', stop));
    });

  /** Resolves when no stoppable call has the worker. A run waits here, since there it can still be cancelled. */
  whenFree(): Promise<void> {
    return this.#inTurn(() => {});
  }

  /** Starts a worker on the last save, or on an earlier worker's checkpoint. */
  async open(checkpoint?: SavePoint): Promise<void> {
    if (this.#isClosed) fail('cancelled');
    this.release();
    let isOpen = false;
    const worker = connect<StoredDatabaseCalls>(this.#startWorker(), (why) => {
      this.#worker = undefined;
      this.#events.onCrash(why);
      // One that crashed while opening would do so again and again: it waits for the next call.
      if (isOpen) this.#restart();
    });
    this.#worker = worker;

    let revision: number | undefined;
    const onProgress = (state: SaveState) => {
      this.#events.onState(state);
      if (state.revision !== revision) this.#events.onChange(revision === undefined && checkpoint !== undefined);
      revision = state.revision;
    };
    worker.call('watch', undefined, { onProgress }).catch(() => {});
    await worker.call('attach', { project: this.#project, checkpoint });
    isOpen = true;
  }

  /** Frees the worker's memory. A later call starts another, from the last save. */
  release(): void {
    this.#worker?.end(problem('cancelled'));
    this.#worker = undefined;
  }

  close(): void {
    this.#isClosed = true;
    this.release();
  }

  readonly #send: Call<StoredDatabaseCalls> = (name, request, control) => {
    if (!this.#worker) this.#restart();
    return this.#worker?.call(name, request, control) ?? Promise.reject(new ProblemError(problem('cancelled')));
  };

  #inTurn<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    this.#queued++;
    return this.#queue(task).finally(() => this.#queued--);
  }

  #restart(checkpoint?: SavePoint): void {
    const opening = this.open(checkpoint);
    const worker = this.#worker;
    opening.catch((error) => {
      if (!worker || this.#worker !== worker) return;
      // Calls must not go on against an empty database that passes for the project's.
      worker.end(problemOf(error));
      this.#worker = undefined;
      this.#events.onCrash(problemOf(error));
    });
  }
}
