import { fail, problem, type Problem } from '../problem/problem';
import { deleteProject, freeName, listProjects, newEntry } from '../storage/catalog';
import { isAwaited, listenToTabs, lockProject, tellTabs, type Patience, type TabNews } from '../storage/locks';
import type { ProjectCopy } from '../storage/project-file';
import { ProjectStore } from '../storage/project-store';
import { openStores, storageProblem, type ProjectEntry, type Stores } from '../storage/stores';
import { unlessCancelled } from '../task/control';
import { createQueue } from '../task/pacing';
import { nameFromInput } from './job-edits';
import { Project, type Platform } from './project.svelte';

export interface WorkspacePlatform extends Platform {
  /** Remembers this tab's project across a reload. */
  tabStorage(): Pick<Storage, 'getItem' | 'setItem'>;
  /** What a new project is called until it has input. */
  untitled(): string;
  /** Asks whether to leave a project that could not be saved. */
  confirmDiscard(name: string): Promise<boolean>;
}

/** How the open project is left: saved if it can be, else with the person's word; only if saved; or deleted. */
type Leaving = 'ask' | 'onlyIfSaved' | 'delete';

const THIS_TAB = 'rowsmith.project';
/** A query may never end, and the project cannot be saved and left while it runs. */
const QUERY_WAIT_MS = 5000;
/** A page that is being reloaded or closed may take a moment to release its lock. */
const PATIENCE = {
  reload: { waitMs: 3000 },
  usual: { waitMs: 600 },
  handover: { waitMs: 10_000, asks: true },
} satisfies Record<string, Patience>;

/** The projects in this browser, and the one that this tab has open. */
export class Workspace {
  /** Absent until the first one has been read. */
  project = $state.raw<Project>();
  /** True while a project's database is being read, or one project is being exchanged for another. */
  isOpening = $state(true);
  /** The open project has taken the place of another. */
  hasSwitched = false;
  /** The stored projects, the most recently used first. */
  entries = $state.raw<ProjectEntry[]>([]);
  /** Set where the browser lets nothing be stored. */
  whyNoStorage = $state.raw<Problem>();
  /** The browser has not promised to keep what is stored. */
  mayBeCleared = $state(false);
  /** A project that could not be opened here, or that another tab took. */
  refused = $state.raw<{ entry: ProjectEntry; problem: Problem }>();

  readonly #platform: WorkspacePlatform;
  readonly #inTurn = createQueue();
  readonly #stopListening: () => void;
  #stores?: Stores;

  /** Opens the project that this tab had, or else the one last used. */
  constructor(platform: WorkspacePlatform) {
    this.#platform = platform;
    this.#stopListening = listenToTabs((news) => void this.#hear(news));
    void this.#inTurn(() => this.#restore()).finally(() => (this.isOpening = false));
  }

  /** The open project, once any opening or switching has ended. */
  whenOpen(): Promise<Project> {
    return this.#inTurn(() => this.project as Project);
  }

  /** Switches to a new project, which it gives. If a switch fails, the open project stays as it was. */
  create(copy?: Partial<ProjectCopy>): Promise<Project | undefined> {
    return this.#switchTo(() => this.#fresh(copy), 'ask', copy);
  }

  /** If another tab has the project, that one saves it and moves on to a new one. */
  open(entry: ProjectEntry): Promise<Project | undefined> {
    return this.#switchTo(() => this.#stored(entry, PATIENCE.handover), 'ask');
  }

  /** Deletes a project, open or not. The one last used, or a new one, takes an open one's place. */
  async delete(entry: ProjectEntry): Promise<void> {
    const open = await this.whenOpen();
    if (entry.id === open.id) {
      if (open.runs.current) return this.#platform.notify(problem('waitForRun'), 'warning');
      const next = (await this.#list()).find(({ id }) => id !== entry.id);
      const openNext = next && (() => this.#stored(next, PATIENCE.usual).catch(() => this.#fresh()));
      if (!openNext || !(await this.#switchTo(openNext, 'delete'))) await this.#switchTo(() => this.#fresh(), 'delete');
    } else {
      const unlock = await lockProject(entry, PATIENCE.handover);
      await this.#erase(entry.id).finally(unlock);
    }
  }

  async rename(project: Project, wanted: string): Promise<void> {
    const others = (await this.#list()).filter(({ id }) => id !== project.id);
    project.store.change({ entry: { name: freeName(wanted, others), untitled: undefined } });
  }

  /** Lets go of the open project, as closing the tab does. */
  async close(): Promise<void> {
    this.#stopListening();
    await (await this.whenOpen()).close();
  }

  async #restore(): Promise<void> {
    try {
      // Without locks, two tabs could overwrite each other's work.
      this.#stores = navigator.locks ? await openStores() : fail('noStorage');
    } catch (error) {
      this.whyNoStorage = error instanceof DOMException ? storageProblem(error) : problem('noStorage');
    }
    const entries = await this.#list();
    const own = entries.find(({ id }) => id === this.#platform.tabStorage().getItem(THIS_TAB));
    const entry = own ?? entries.at(0);
    // The recipes are shown while the database is still being read.
    const enter = (store: ProjectStore) => this.#show(new Project(store, this.#platform, this)).database.open();
    try {
      await enter(await (entry ? this.#stored(entry, own ? PATIENCE.reload : PATIENCE.usual) : this.#fresh()));
    } catch (error) {
      if (entry) this.refused = { entry, problem: storageProblem(error) };
      // The screen reads a project's state for as long as it shows it, so the next one is shown before this one closes.
      const failed = this.project;
      const entering = enter(await this.#fresh()).catch(
        (error) => ((this.project as Project).crash = storageProblem(error)),
      );
      await Promise.all([entering, failed?.close()]);
    }
  }

  #switchTo(
    openStore: () => Promise<ProjectStore>,
    leaving: Leaving,
    copy?: Partial<ProjectCopy>,
  ): Promise<Project | undefined> {
    return this.#inTurn(async () => {
      const old = this.project as Project;
      let next: Project | undefined;
      try {
        if (old.runs.current) fail('waitForRun');
        this.isOpening = true;
        await unlessCancelled(old.database.whenFree(), AbortSignal.timeout(QUERY_WAIT_MS)).catch(() =>
          fail('waitForQuery'),
        );
        next = new Project(await openStore(), this.#platform, this);
        if (!(await this.#mayLeave(old, leaving))) return await next.close().then(() => undefined);
        // Two large databases might not fit in memory. If the next fails to open, the old one is read again.
        if (old.databaseState.saved && !old.runs.current) old.database.release();
        await next.database.open();
        if (copy?.database) await next.callDatabase('open', { file: copy.database, loads: copy.loads });
        // The old one could still be used while the next opened, and what was done there is kept too.
        if (leaving !== 'delete') await (old.databaseState.saved ? old.store.save() : old.save()).catch(() => {});
        if (old.runs.current) fail('waitForRun');
      } catch (error) {
        await next?.close();
        const why = storageProblem(error);
        this.#platform.notify(why, why.code === 'waitForRun' || why.code === 'waitForQuery' ? 'warning' : 'danger');
        return undefined;
      } finally {
        this.isOpening = false;
      }
      this.hasSwitched = true;
      this.#show(next);
      this.refused = undefined;
      if (this.#stores && (next.store.isStored || leaving === 'ask')) next.store.change();
      await old.close(leaving === 'delete' ? () => this.#erase(old.id) : undefined);
      return next;
    });
  }

  async #mayLeave(project: Project, leaving: Leaving): Promise<boolean> {
    if (leaving === 'delete') return true;
    const isKept = await project.save().then(
      () => project.leftOut.length === 0,
      () => false,
    );
    return isKept || (leaving === 'ask' && this.#platform.confirmDiscard(project.name));
  }

  async #stored(entry: ProjectEntry, patience: Patience): Promise<ProjectStore> {
    const store = new ProjectStore(this.#stores, entry);
    try {
      await store.open(patience);
      return store.isStored ? store : fail('projectDeleted', { name: entry.name });
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  async #fresh({ name, contents }: Partial<ProjectCopy> = {}): Promise<ProjectStore> {
    const entry = newEntry(freeName(name ?? this.#platform.untitled(), await this.#list()));
    const store = new ProjectStore(this.#stores, name === undefined ? { ...entry, untitled: true } : entry);
    await store.open(PATIENCE.usual);
    store.contents = contents ?? store.contents;
    return store;
  }

  #show(project: Project): Project {
    const { store } = project;
    const remember = () => {
      this.#platform.tabStorage().setItem(THIS_TAB, project.id);
      tellTabs({ project: project.id, is: 'listed' });
      void this.#askToPersist();
    };
    store.onListed = remember;
    if (store.isStored) remember();
    project.own(() => {
      const name = $derived(nameFromInput(project.work.job));
      $effect(() => {
        if (name && store.entry.untitled) void this.rename(project, name);
      });
    });
    return (this.project = project);
  }

  async #askToPersist(): Promise<void> {
    // Some browsers have no `navigator.storage`, and others refuse unless the site is used often or installed.
    this.mayBeCleared = true;
    this.mayBeCleared = !(await navigator.storage?.persist?.().catch(() => false));
  }

  async #list(): Promise<ProjectEntry[]> {
    return (this.entries = this.#stores ? await listProjects(this.#stores).catch(() => this.entries) : []);
  }

  async #erase(project: string): Promise<void> {
    if (this.#stores) await deleteProject(this.#stores, project);
    await this.#platform.callRest('forget', { prefix: `${project}/` }).catch(() => {});
    tellTabs({ project, is: 'deleted' });
  }

  async #hear({ project: id, is }: TabNews): Promise<void> {
    if (is === 'deleted' && this.refused?.entry.id === id) this.refused = undefined;
    if (is === 'listed' || is === 'deleted') await this.#list();
    if (is === 'wanted' && this.project?.id === id) await this.#handOver(this.project);
  }

  async #handOver(project: Project): Promise<void> {
    await project.runs.whenIdle();
    if (this.project !== project || !(await isAwaited(project.id))) return;
    tellTabs({ project: project.id, is: 'leaving' });
    const { entry } = project.store;
    if (await this.#switchTo(() => this.#fresh(), 'onlyIfSaved')) {
      this.refused = { entry, problem: problem('openElsewhere', { name: entry.name }) };
    } else tellTabs({ project: project.id, is: 'kept' });
  }
}
