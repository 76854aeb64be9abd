import { unbundled } from '../input/bundle';
import { fail, ProblemError, type Problem } from '../problem/problem';
import { createQueue } from '../task/pacing';
import { InputStore, type StoredInput } from './input-store';
import { lockProject, type Patience } from './locks';
import { contentsOf, givenIn, toStored, versionOf, type Contents, type StoredContents } from './contents';
import { BUNDLES_VERSION, refuseNewer, storageProblem, write, type ProjectEntry, type Stores } from './stores';
import { newWork } from './work';

export interface ContentsState {
  saved: boolean;
  /** Why the last save failed. */
  problem?: Problem;
  /** The names of inputs that the last save had to leave out; pasted text has an empty one. */
  leftOut: string[];
}

/** Edits that follow each other within this time share a save, and new input is drawn before it is copied. */
const DELAY_MS = 500;

/** Pasted text has an empty name. */
const namesOf = (file = { name: '' }) => unbundled([file]).map(({ name }) => name);

/** A project that this tab has to itself. It saves all but the database, which its worker saves. */
export class ProjectStore {
  entry: ProjectEntry;
  contents: Contents = { work: newWork(), queries: [], savedQueries: [] };
  /** A new project is written only once it holds something. */
  isStored = false;
  /** The names of inputs that were not there when it was opened. */
  readonly missing: string[] = [];
  state: ContentsState = { saved: true, leftOut: [] };
  onState?: () => void;
  /** Called when it has been saved for the first time, or under a new name. */
  onListed?: () => void;
  /** Resolves when no input is still arriving. Until then, the last save stays as it is. */
  whenWhole?: () => Promise<void>;

  readonly #stores?: Stores;
  readonly #inputs?: InputStore;
  readonly #saves = createQueue();
  #unlock?: () => void;
  #timer?: ReturnType<typeof setTimeout>;
  #changes = 0;
  #listedAs?: string;
  #isClosed = false;

  /** Without `stores`, the project lives in memory alone. */
  constructor(stores: Stores | undefined, entry: ProjectEntry) {
    this.entry = entry;
    this.#stores = stores;
    this.#inputs = stores && new InputStore(stores, entry.id);
  }

  get canSave(): boolean {
    return this.#stores !== undefined;
  }

  /** Takes its lock, and reads what is stored of it, which is nothing if it is new or another tab has deleted it. */
  async open(patience: Patience): Promise<void> {
    const [stores, inputs] = [this.#stores, this.#inputs];
    if (!stores || !inputs) return;
    this.#unlock = await lockProject(this.entry, patience);
    const [entry, stored] = await Promise.all([
      stores.get('projects', this.entry.id),
      stores.get('work', this.entry.id),
    ]);
    if (!entry || !stored) return;
    refuseNewer(entry);
    refuseNewer(stored, BUNDLES_VERSION);
    this.entry = entry;
    this.isStored = true;
    this.contents = await contentsOf(stored as typeof stored & StoredContents<StoredInput>, async (part, file) => {
      const given = await inputs.read(part, file);
      if (given === undefined) this.missing.push(...namesOf(file));
      return given;
    });
  }

  /** Has it saved soon. */
  change({ entry, contents = this.contents }: { entry?: Partial<ProjectEntry>; contents?: Contents } = {}): void {
    if (this.#isClosed) return;
    this.entry = { ...this.entry, ...entry, usedAt: Date.now() };
    this.contents = contents;
    this.#changes++;
    this.#announce({ saved: false });
    // A failure is announced as state, and the next change tries again.
    this.#timer ??= setTimeout(() => this.save().catch(() => {}), DELAY_MS);
  }

  save(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return this.#saves(async () => {
      try {
        while (!this.state.saved) await this.#saveSome();
      } catch (error) {
        const problem = storageProblem(error);
        this.#announce({ problem });
        throw new ProblemError(problem);
      }
    });
  }

  /** Saves, trying again the inputs that were left out. */
  async retry(): Promise<void> {
    await this.#saves(() => this.#inputs?.forgetFailures());
    this.change();
    await this.save();
  }

  /** The stored copies of those files that can no longer be read. */
  async copiesOfUnreadable(files: File[]): Promise<Map<File, File>> {
    const copies = new Map<File, File>();
    const findCopy = async (file: File) => {
      const copy = await this.#saves(() => this.#inputs?.storedCopyOf(file));
      if (copy) copies.set(file, copy);
    };
    const tryReading = (file: File) => file.slice(0, 1).arrayBuffer();
    await Promise.all([...new Set(files)].map((file) => tryReading(file).catch(() => findCopy(file))));
    return copies;
  }

  /** Drops what is unsaved, does `last` when no save is under way, and leaves the project to other tabs. */
  close(last?: () => Promise<void>): Promise<void> {
    this.onState = undefined;
    this.#isClosed = true;
    return this.#saves(async () => {
      this.#announce({ saved: true });
      await last?.();
    }).finally(this.#unlock);
  }

  async #saveSome(): Promise<void> {
    const [stores, inputs] = [this.#stores, this.#inputs];
    if (!stores || !inputs) fail('noStorage');
    await this.whenWhole?.();
    if (this.#isClosed) return this.#announce({ saved: true });
    const [entry, contents, changes] = [this.entry, this.contents, this.#changes];
    const allCopied = await inputs.copySome(givenIn(contents.work));
    const stored = await toStored(contents, (given) => inputs.partOf(given));
    const unused = await inputs.unusedKeys();
    await write(stores, ['projects', 'work', 'inputs'], (transaction) => [
      ...unused.map((key) => transaction.objectStore('inputs').delete(key)),
      transaction.objectStore('projects').put(entry),
      transaction.objectStore('work').put({ version: versionOf(contents), ...stored }, entry.id),
    ]);
    this.isStored = true;
    if (entry.name !== this.#listedAs) this.onListed?.();
    this.#listedAs = entry.name;
    const leftOut = inputs.failed().flatMap((given) => namesOf(given instanceof File ? given : undefined));
    this.#announce({ saved: allCopied && changes === this.#changes, problem: undefined, leftOut });
  }

  #announce(state: Partial<ContentsState>): void {
    this.state = { ...this.state, ...state };
    this.onState?.();
  }
}
