import type { FileImage } from '../database/segmented-file';
import { fail, ProblemError, type Problem } from '../problem/problem';
import { createQueue, type Queue } from '../task/pacing';
import { SegmentIndex } from './segment-index';
import { blocksIn, type Block, type Loads, type SavePoint, type SegmentStore, type Snapshot } from './snapshot';
import { storageProblem } from './stores';

export interface SaveState {
  /** Counts the changes to the database. */
  revision: number;
  saved: boolean;
  /** Why the last save failed. */
  problem?: Problem;
  /** How many runs can be undone. */
  undoSteps: number;
  loads: Loads;
}

export interface SavedDatabase {
  image(): FileImage;
  open(image?: FileImage): void;
  /** Runs a task between the calls that use the database. */
  inTurn: Queue;
  onState(state: SaveState): void;
}

/** What a run leaves behind besides its rows. */
export interface RunRecord {
  loads?: Loads;
  /** The run is undone together with the one before it, as the runs of "Run all" are. */
  joinsLast?: boolean;
}

/** How many segments may wait in memory as copies. Fewer than this are saved in a single transaction. */
const HELD_SEGMENTS = 8;
/** Changes that follow each other within this time share a save. */
const DELAY_MS = 200;
const MOST_UNDO_STEPS = 5;

/**
 * Saves a database a few segments at a time, letting other calls in between, and commits when none is left changed.
 * Its methods are to be called in turn.
 */
export class Saver {
  readonly #database: SavedDatabase;
  readonly #index = new SegmentIndex();
  readonly #writes = createQueue();
  #store?: SegmentStore;
  #undo: Snapshot[] = [];
  #loads: Loads = {};
  #latest?: { point: SavePoint; revision: number };
  #revision = 0;
  #savedRevision = 0;
  #problem?: Problem;
  #scheduled = false;

  constructor(database: SavedDatabase) {
    this.#database = database;
    this.#index.follow(database.image());
  }

  /** Opens the last saved file, or an earlier worker's checkpoint, and saves to `store` from then on. */
  async attach(store: SegmentStore | undefined, checkpoint?: SavePoint): Promise<void> {
    // A block of the checkpoint is gone only if that worker went on to commit something newer.
    const resumed = checkpoint && blocksIn(checkpoint).every(({ key, held }) => held ?? store?.has(key));
    const point = resumed ? checkpoint : store?.last();
    if (point) this.#database.open(await this.#index.read(point.current, store));
    this.#store = store;
    this.#undo = point?.undo ?? [];
    this.#loads = point?.current.loads ?? {};
    if (resumed) this.#changed();
    else this.#announce();
  }

  /** Looks for what the last call wrote, and has it saved soon. */
  notice(): void {
    if (this.#index.follow(this.#database.image())) this.#changed();
  }

  /** Resolves once the database as it stands is in storage. */
  async save(): Promise<void> {
    if (this.#savedRevision === this.#revision) return;
    await this.#snapshot();
    await this.#commit();
  }

  /** Does a run. If it is done, `undo` goes back to before it, unless that state was too big to keep. */
  async undoable<Result extends { status: string }>(
    run: () => Promise<Result>,
    { loads, joinsLast }: RunRecord,
    signal?: AbortSignal,
  ): Promise<Result> {
    const before = joinsLast ? undefined : await this.#snapshot(signal).catch(() => undefined);
    // Earlier changes need not wait for the end of a long run.
    const timer = setTimeout(() => this.#commit().catch(() => {}), DELAY_MS);
    const result = await run().finally(() => clearTimeout(timer));
    if (result.status !== 'done') return result;
    // With a step missing, the older ones would take back more than the person is told.
    const steps = before ? [before.current, ...this.#undo].slice(0, MOST_UNDO_STEPS) : [];
    this.#setHistory(joinsLast ? this.#undo : steps, { ...this.#loads, ...loads });
    return result;
  }

  async undo(): Promise<void> {
    const [before = fail('nothingToUndo'), ...earlier] = this.#undo;
    this.#database.open(await this.#index.read(before, this.#store));
    // Even with the same recipe and input, the tables now lack what the undone run fetched or appended.
    const loads = Object.entries(before.loads).map(([job, { stamp, ...load }]) => [
      job,
      load.at === this.#loads[job]?.at ? { ...load, stamp } : load,
    ]);
    this.#setHistory(earlier, Object.fromEntries(loads));
  }

  /** Puts another file, or an empty one, in the database's place. No run can be undone past that. */
  replace(image?: FileImage, loads: Loads = {}): void {
    this.#database.open(image);
    this.#setHistory([], loads);
  }

  /** The database in a form that outlives this worker, even where storage is full or missing. */
  async checkpoint(): Promise<SavePoint> {
    const copyAll = () => this.#copy(Infinity, (bytes) => new Blob([bytes])) as SavePoint;
    const point = await this.#snapshot().catch(copyAll);
    for (const block of blocksIn(point)) if (block.held instanceof Uint8Array) block.held = new Blob([block.held]);
    return point;
  }

  #setHistory(undo: Snapshot[], loads: Loads): void {
    [this.#undo, this.#loads] = [undo, loads];
    this.#index.follow(this.#database.image());
    this.#changed();
  }

  #changed(): void {
    this.#revision++;
    this.#announce();
    if (this.#scheduled || !this.#store) return;
    this.#scheduled = true;
    // A failure is announced as state, and the next change tries again.
    setTimeout(() => this.#saveBetweenCalls().catch(() => {}), DELAY_MS);
  }

  async #saveBetweenCalls(): Promise<void> {
    const copySome = () => {
      const point = this.#copySome();
      // Cleared within the turn, since the very next call may change the database again.
      if (point) this.#scheduled = false;
      return point;
    };
    try {
      while (!(await this.#database.inTurn(copySome))) await this.#spill();
    } catch (error) {
      this.#scheduled = false;
      throw error;
    }
    await this.#commit();
  }

  async #snapshot(signal?: AbortSignal): Promise<SavePoint> {
    for (;;) {
      signal?.throwIfAborted();
      const point = this.#copySome();
      if (point) return point;
      await this.#spill();
    }
  }

  #copySome(): SavePoint | undefined {
    this.notice();
    const point = this.#copy(HELD_SEGMENTS);
    if (point) this.#latest = { point, revision: this.#revision };
    return point;
  }

  #copy(...options: Parameters<SegmentIndex['copy']>): SavePoint | undefined {
    const file = this.#index.copy(...options);
    return file && { current: { ...file, loads: this.#loads }, undo: this.#undo };
  }

  #spill(): Promise<void> {
    return this.#write((store) => store.add(this.#index.blocks().filter(({ held }) => held)));
  }

  /** It takes the newest snapshot when its turn comes: the blocks of an older one may have been deleted by then. */
  #commit(): Promise<void> {
    return this.#write(async (store) => {
      if (!this.#latest || this.#latest.revision === this.#savedRevision) return;
      const { point, revision } = this.#latest;
      await store.commit(point, this.#inUse());
      this.#savedRevision = revision;
      this.#problem = undefined;
      this.#announce();
    });
  }

  #write(task: (store: SegmentStore) => Promise<void>): Promise<void> {
    const attempt = async (store: SegmentStore): Promise<void> => {
      // On its own, since full storage refuses a transaction that adds anything, however much it deletes.
      await store.sweep(this.#inUse());
      await task(store).catch((error) => {
        if (storageProblem(error).code !== 'storageFull' || this.#undo.length < 2) throw error;
        this.#dropOldestStep(store);
        return attempt(store);
      });
    };
    return this.#writes(() => attempt(this.#store ?? fail('noStorage'))).catch((error) => {
      this.#problem = storageProblem(error);
      this.#announce();
      throw new ProblemError(this.#problem);
    });
  }

  /** The present tables matter more than old ways back, so those give up their room. The last run's step stays. */
  #dropOldestStep(store: SegmentStore): void {
    this.#undo = this.#undo.slice(0, -1);
    const keysOf = ({ blocks }: Snapshot) => blocks.map(({ key }) => key).join();
    const kept = new Set(this.#undo.map(keysOf));
    const shortened = (point: SavePoint) => ({ ...point, undo: point.undo.filter((step) => kept.has(keysOf(step))) });
    if (this.#latest) this.#latest.point = shortened(this.#latest.point);
    const committed = store.last();
    if (committed) store.keepUndo(shortened(committed).undo);
    this.#announce();
  }

  #inUse(): Block[] {
    const latest = this.#latest ? blocksIn(this.#latest.point) : [];
    return [...this.#index.blocks(), ...this.#undo.flatMap(({ blocks }) => blocks), ...latest];
  }

  #announce(): void {
    this.#database.onState({
      revision: this.#revision,
      saved: this.#savedRevision === this.#revision,
      problem: this.#problem,
      undoSteps: this.#undo.length,
      loads: this.#loads,
    });
  }
}
