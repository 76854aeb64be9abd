import { untrack } from 'svelte';
import type { Language } from '../problem/describe';
import type { Problem } from '../problem/problem';
import type { Host } from '../run/host';
import type { SavedQuery } from '../storage/contents';
import type { ProjectCopy } from '../storage/project-file';
import type { ContentsState, ProjectStore } from '../storage/project-store';
import type { SaveState } from '../storage/saver';
import type { Thread } from '../worker/channel';
import { DatabaseClient, type DatabaseEvents } from '../worker/database-client';
import { Arrivals } from './arrivals.svelte';
import { Originals } from './originals';
import { Mistakes, PreviewState } from './preview.svelte';
import { Runs } from './runs.svelte';
import { SampleState, SurveyState } from './sample.svelte';
import { Secrets } from './secrets.svelte';
import { SuggestionState, type Announcer } from './suggestion.svelte';
import { ViewState } from './view.svelte';
import { warmWhenIdle } from './warming.svelte';
import { WorkState } from './work.svelte';

/** What a project needs of the page around it. Tests give their own. */
export interface Platform extends Pick<Host, 'callSample' | 'callRest'>, Announcer {
  startDatabaseWorker(): Thread;
  language(): Language;
}

/** The way from a project to the one that takes its place. */
export interface ProjectOpener {
  create(copy?: Partial<ProjectCopy>): Promise<Project | undefined>;
  whenOpen(): Promise<Project>;
}

const KEPT_QUERIES = 100;

/**
 * The open project, with all the state that belongs to it. It is made when the project opens and dropped when it
 * closes, so nothing needs resetting in between. It is also the `Host` that the engine runs its recipes on.
 */
export class Project implements Host {
  readonly id: string;
  readonly workspace: ProjectOpener;
  readonly store: ProjectStore;
  readonly database: DatabaseClient;
  readonly callDatabase: DatabaseClient['call'];
  readonly callStoppable: DatabaseClient['call'];
  readonly callSample: Host['callSample'];
  readonly callRest: Host['callRest'];

  readonly work: WorkState;
  readonly view: ViewState;
  readonly secrets: Secrets;
  readonly notify: Announcer['notify'];
  readonly originals = new Originals();
  readonly arrivals: Arrivals;
  readonly sample: SampleState;
  readonly survey: SurveyState;
  readonly suggestion: SuggestionState;
  readonly preview: PreviewState;
  readonly mistakes: Mistakes;
  readonly runs: Runs;

  name = $state('');
  /** The SQL that was run, newest first and each once. */
  queries = $state.raw<string[]>([]);
  savedQueries = $state.raw<SavedQuery[]>([]);
  /** The names of inputs that were not in storage when it opened. */
  missingInputs = $state.raw<string[]>([]);
  crash = $state.raw<Problem>();
  databaseState = $state.raw<SaveState>({ revision: 0, saved: true, undoSteps: 0, loads: {} });
  #contents = $state.raw<ContentsState>({ saved: true, leftOut: [] });

  readonly isSaved = $derived(this.databaseState.saved && this.#contents.saved);
  readonly saveProblem = $derived(this.databaseState.problem ?? this.#contents.problem);
  /** The names of inputs that could not be saved. */
  readonly leftOut = $derived(this.#contents.leftOut);

  readonly #platform: Platform;
  readonly #parts = new Map<unknown, unknown>();
  readonly #changeListeners = new Set<DatabaseEvents['onChange']>();
  readonly #jobsWithPages = new Set<string>();
  #awaitingPreview = $state.raw<(() => void)[]>([]);
  readonly #cleanups: (() => void)[] = [];

  /** `store` is open: it has the project's lock and contents. */
  constructor(store: ProjectStore, platform: Platform, workspace: ProjectOpener) {
    this.id = store.entry.id;
    this.workspace = workspace;
    this.store = store;
    this.#platform = platform;
    this.database = new DatabaseClient(platform.startDatabaseWorker, store.canSave ? this.id : undefined, {
      onChange: (isAsBefore) => [...this.#changeListeners].forEach((listener) => listener(isAsBefore)),
      onCrash: (why) => (this.crash = why),
      onState: (state) => {
        this.databaseState = state;
        // Tables alone make a new project worth listing.
        if (!state.saved && !store.isStored) store.change();
      },
    });
    this.callDatabase = this.database.call;
    this.callStoppable = this.database.callStoppable;
    this.callSample = platform.callSample;
    this.callRest = platform.callRest;
    this.notify = platform.notify;

    ({ queries: this.queries, savedQueries: this.savedQueries } = store.contents);
    this.missingInputs = store.missing;
    store.onState = () => ([this.name, this.#contents] = [store.entry.name, store.state]);
    store.onState();

    const work = (this.work = new WorkState(store.contents.work));
    this.view = new ViewState(work);
    this.secrets = new Secrets(work);
    this.arrivals = new Arrivals(work, this.originals, () => this.whenPreviewed());
    store.whenWhole = () => this.arrivals.whenDone().then(() => this.#noteEdits());
    this.sample = this.own(() => new SampleState(work, this.arrivals, this));
    this.survey = this.own(() => new SurveyState(work, this.sample, this));
    this.suggestion = this.own(() => new SuggestionState(this, platform));
    this.preview = this.own(() => new PreviewState(this));
    this.mistakes = this.own(() => new Mistakes(work, this, platform.language));
    this.runs = new Runs(this, platform.language);
    this.own(() => {
      $effect(() => this.#noteEdits());
      $effect(() => this.#releaseOncePreviewed());
      warmWhenIdle(this);
      $effect(() => this.#forgetPagesOfDeleted());
    });
  }

  get canUndoRun(): boolean {
    return this.databaseState.undoSteps > 0 && !this.runs.current;
  }

  /** The project's one instance of a class, for state that a lazily loaded screen keeps: `project.part(Catalog)`. */
  part<Part>(Kind: new (project: Project) => Part): Part {
    if (!this.#parts.has(Kind)) {
      this.#parts.set(
        Kind,
        this.own(() => new Kind(this)),
      );
    }
    return this.#parts.get(Kind) as Part;
  }

  /** Makes something whose effects last until the project closes, whichever component asked for it. */
  own<Made>(make: () => Made): Made {
    let made!: Made;
    this.#cleanups.push(untrack(() => $effect.root(() => void (made = make()))));
    return made;
  }

  /** Calls `listener` after any call that changed the database, whoever made it. Returns the way to stop. */
  readonly onDatabaseChange = (listener: DatabaseEvents['onChange']): (() => void) => {
    this.#changeListeners.add(listener);
    return () => void this.#changeListeners.delete(listener);
  };

  /** Resolves once the start of the input has been drawn as rows, so that heavier work on it does not delay them. */
  async whenPreviewed(): Promise<void> {
    await new Promise<void>((release) => (this.#awaitingPreview = [...this.#awaitingPreview, release]));
    await this.#platform.painted();
  }

  /** The name under which a job's fetched pages are kept. */
  pagesKey(jobId: string): string {
    return `${this.id}/${jobId}`;
  }

  addToHistory(sql: string): void {
    this.queries = [sql, ...this.queries.filter((other) => other !== sql)].slice(0, KEPT_QUERIES);
  }

  /** Resolves once all that has been done so far would survive closing the tab. */
  async save(): Promise<void> {
    // The recipes need not wait for a run or a query that holds the database.
    const saveContents = () => (this.#noteEdits(), this.store.save());
    await Promise.all([saveContents(), this.callDatabase('save', undefined).then(saveContents)]);
  }

  /** All of it, for a download or a duplicate. */
  async copy(): Promise<ProjectCopy> {
    await this.arrivals.whenDone();
    const { blob: database } = await this.callDatabase('export', { format: 'sqlite' });
    this.#noteEdits();
    const { work, ...contents } = this.store.contents;
    // A browser refuses to read a file that was moved or changed after it was chosen.
    const copies = await this.store.copiesOfUnreadable(work.jobs.flatMap(({ input }) => input.files));
    const jobs = work.jobs.map(({ input, ...job }) => ({
      ...job,
      input: { ...input, files: input.files.map((file) => copies.get(file) ?? file) },
    }));
    return {
      name: this.name,
      contents: { ...contents, work: { ...work, jobs } },
      database,
      loads: this.databaseState.loads,
    };
  }

  /** Stops all that it has under way, drops what is unsaved, does `last`, and leaves the project to other tabs. */
  close(last?: () => Promise<void>): Promise<void> {
    this.runs.cancel();
    this.arrivals.close();
    for (const release of this.#awaitingPreview) release();
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
    this.database.close();
    return this.store.close(last);
  }

  #releaseOncePreviewed(): void {
    const { sample, survey, suggestion, preview, runs } = this;
    if (this.#awaitingPreview.length === 0) return;
    const isComing =
      sample.isBehind || (survey.isReading && !survey.current) || suggestion.isBehind || preview.isBehind;
    // A run needs the whole input now, and a preview may never end.
    if (isComing && !runs.current && !preview.isSlow) return;
    for (const release of this.#awaitingPreview) release();
    this.#awaitingPreview = [];
  }

  #forgetPagesOfDeleted(): void {
    const { jobs } = this.work.value;
    for (const id of this.#jobsWithPages) {
      if (jobs.some((job) => job.id === id)) continue;
      this.#jobsWithPages.delete(id);
      this.callRest('forget', { prefix: this.pagesKey(id) }).catch(() => {});
    }
    for (const { id, recipe } of jobs) if (recipe.source) this.#jobsWithPages.add(id);
  }

  #noteEdits(): void {
    const { queries, savedQueries } = this;
    const [work, stored] = [this.work.value, this.store.contents];
    if (work !== stored.work || queries !== stored.queries || savedQueries !== stored.savedQueries) {
      untrack(() => this.store.change({ contents: { work, queries, savedQueries } }));
    }
  }
}
