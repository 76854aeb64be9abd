import { Database } from '../database/database';
import type { FileImage } from '../database/segmented-file';
import { loadPatternsFor } from '../path/pattern';
import { Saver, type RunRecord, type SaveState } from '../storage/saver';
import type { Loads, SavePoint, SegmentStore } from '../storage/snapshot';
import type { Calls } from '../task/calls';
import { isCrash } from '../task/control';
import { createQueue } from '../task/pacing';
import type { Report } from './report';

/** The open database, the queue in which calls wait their turn at it, and its saving. */
export class Session {
  onState?: (state: SaveState) => void;
  readonly #queue = createQueue();
  readonly #onCrash: (error: unknown) => Promise<never>;
  #database!: Database;
  /** Absent in a session that is never attached, such as the command's, which has no use for undo or saving. */
  #saver?: Saver;

  /** After `onCrash` nothing in SQLite's memory can be trusted, so a worker's must never settle. */
  constructor(database: Promise<Database>, onCrash = (error: unknown): Promise<never> => Promise.reject(error)) {
    this.#onCrash = onCrash;
    void this.#queue(async () => (this.#database = await database.catch(onCrash)));
  }

  /** Runs a task when all earlier ones have ended. It must leave no transaction or cursor open. */
  use<Result>(task: (database: Database) => Result | Promise<Result>): Promise<Result> {
    return this.#queue(async () => {
      try {
        // A schema that cannot be read must not keep the database from being reset.
        await this.#database.loadFunctions().catch(() => {});
        return await task(this.#database);
      } catch (error) {
        if (isCrash(error)) await this.#onCrash(error);
        throw error;
      } finally {
        // A user's SQL may have turned to WAL, which keeps changes out of the file that is saved, or ended rollbacks.
        this.#database.run('PRAGMA main.journal_mode = MEMORY');
        this.#saver?.notice();
      }
    });
  }

  /** The same calls, each of which first loads what the recipe or SQL in its request needs. They keep their order. */
  readyFor<Offered extends Calls>(calls: Offered): Offered {
    const entries = Object.entries(calls).map(([name, call]): [string, typeof call] => [
      name,
      (request, control) => {
        // If the load fails, so does the SQL that needed it.
        this.#queue(() => loadPatternsFor(codeIn(request))).catch(() => {});
        return call(request, control);
      },
    ]);
    return Object.fromEntries(entries) as Offered;
  }

  /** As `use`, for a run that `undo` can take back. */
  run(
    task: (database: Database) => Promise<Report>,
    { dryRun, ...record }: { dryRun?: boolean } & RunRecord,
    signal?: AbortSignal,
  ): Promise<Report> {
    return this.use((database) =>
      dryRun || !this.#saver ? task(database) : this.#saver.undoable(() => task(database), record, signal),
    );
  }

  /** Swaps the database for the image that `read` gives, or an empty one. If that fails, the old one stays. */
  replace(read: () => Promise<FileImage | undefined>, loads?: Loads): Promise<void> {
    return this.use(async () => {
      const image = await read();
      if (this.#saver) this.#saver.replace(image, loads);
      else this.#open(image);
    });
  }

  /** Opens what a store holds, or an earlier session's checkpoint, and saves to the store from then on. */
  attach(openStore: () => Promise<SegmentStore | undefined>, checkpoint?: SavePoint): Promise<void> {
    return this.saving(async (saver) => saver.attach(await openStore(), checkpoint));
  }

  /** As `use`, for saving, undoing and checkpoints. */
  saving<Result>(task: (saver: Saver) => Promise<Result>): Promise<Result> {
    return this.use(() => {
      this.#saver ??= new Saver({
        image: () => this.#database.image(),
        open: (image) => this.#open(image),
        inTurn: this.#queue,
        onState: (state) => this.onState?.(state),
      });
      return task(this.#saver);
    });
  }

  #open(image?: FileImage): void {
    const old = this.#database;
    this.#database = new Database(old.sqlite, image);
    old.close();
  }
}

/** The parts of a request that are run. Its input and parameters are only data, and may be large. */
function codeIn(request: unknown): unknown[] {
  const { recipe, sql, script, query, listing } = Object(request);
  return [recipe, sql, script, query, listing?.source];
}
