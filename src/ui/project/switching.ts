import { ProblemError } from '../../problem/problem';
import { deleteProject, listProjects, newEntry } from '../../storage/catalog';
import { OpenProject } from '../../storage/open-project';
import type { ProjectCopy } from '../../storage/project-file';
import { openStores, storageProblem, type ProjectEntry } from '../../storage/stores';
import { holdDatabase } from '../../worker/client';
import type { DatabaseHost } from '../../worker/database-host';
import { confirm } from '../controls/confirm';
import { toast, toastError } from '../controls/toast.svelte';
import { runs } from '../state/runs.svelte';
import { t } from '../strings';
import { project } from './project.svelte';

/** Makes a project ready to be shown: locked, and with its contents. */
type Prepare = () => Promise<OpenProject>;

const THIS_TAB = 'rowsmith.project';
/** A page that is being reloaded or closed may take a moment to release its lock. */
const LOCK_WAIT_MS = { reload: 3000, usual: 600 };

/** Opens the project that this tab had, or else the one last used. Calls to the database wait for it. */
export function restoreProject(): Promise<void> {
  return holdDatabase(async (host) => {
    const entries = await findProjects();
    const own = entries.find(({ id }) => id === sessionStorage.getItem(THIS_TAB));
    const entry = own ?? entries.at(0);
    const enter = async (prepare: Prepare) => {
      show(await prepare());
      await host.open(project.stores && project.open?.entry.id);
    };
    try {
      await enter(entry ? stored(entry, own ? LOCK_WAIT_MS.reload : LOCK_WAIT_MS.usual) : blank);
    } catch (error) {
      if (entry) project.refused = { entry, problem: storageProblem(error) };
      await project.open?.close();
      await enter(blank).catch((error) => (project.crash = storageProblem(error)));
    }
    project.opening = false;
  });
}

interface SwitchOptions {
  /** A SQLite file for the new project. */
  database?: Blob;
  /** What becomes of the open one. It is saved by default, and `onlyIfSaved` gives up rather than ask. */
  leaving?: 'delete' | 'onlyIfSaved';
}

/** Says whether it switched. If it fails, the open project stays as it was. */
export async function switchProject(prepare: Prepare, { database, leaving }: SwitchOptions = {}): Promise<boolean> {
  if (runs.current) {
    toast(t.project.waitForRun, { tone: 'warning' });
    return false;
  }
  return holdDatabase(async (host) => {
    const { stores } = project;
    const old = project.open as OpenProject;
    project.opening = true;
    try {
      const next = await prepare();
      project.ready = false;
      const mayLeave = leaving === 'delete' || (await saveAll(host, old)) || (!leaving && (await askToDiscard()));
      if (!mayLeave) return await next.close().then(() => false);
      await exchangeDatabase(host, old, next, database);
      show(next);
      Object.assign(project, { refused: undefined, crash: undefined });
      if (stores && (next.isStored || !leaving)) next.change();
      await old.close(stores && leaving === 'delete' ? () => deleteProject(stores, old.entry.id) : undefined);
      return true;
    } finally {
      Object.assign(project, { ready: true, opening: false });
    }
  }).catch((error) => {
    toastError(new ProblemError(storageProblem(error)));
    return false;
  });
}

export const stored =
  (entry: ProjectEntry, waitMs = LOCK_WAIT_MS.usual): Prepare =>
  async () => {
    const open = new OpenProject(project.stores, entry);
    await open.open(waitMs).catch((error) => open.close().then(() => Promise.reject(error)));
    return open;
  };

export const fresh =
  ({ name, contents }: Pick<ProjectCopy, 'name'> & Partial<ProjectCopy>): Prepare =>
  async () => {
    const open = await stored(newEntry(name, project.stores ? await listProjects(project.stores) : []))();
    open.contents = contents ?? open.contents;
    return open;
  };

export const blank: Prepare = () => fresh({ name: t.project.untitled })();

async function findProjects(): Promise<ProjectEntry[]> {
  // Without locks, two tabs could overwrite each other's work.
  if (!navigator.locks) return [];
  try {
    const stores = await openStores();
    const entries = await listProjects(stores);
    project.stores = stores;
    return entries;
  } catch (error) {
    if (error instanceof DOMException) project.whyNoStores = storageProblem(error);
    return [];
  }
}

function show(open: OpenProject): void {
  let remembered = false;
  project.show(open, () => {
    if (remembered) return;
    remembered = true;
    sessionStorage.setItem(THIS_TAB, open.entry.id);
    void navigator.storage.persist();
  });
}

async function saveAll(host: DatabaseHost, open: OpenProject): Promise<boolean> {
  const saves = await Promise.allSettled([host.call('save', undefined).then(() => open.save()), open.save()]);
  return saves.every(({ status }) => status === 'fulfilled') && open.state.leftOut.length === 0;
}

function askToDiscard(): Promise<boolean> {
  return confirm({ ...t.project.discardQuestion(project.name), danger: true });
}

async function exchangeDatabase(host: DatabaseHost, old: OpenProject, next: OpenProject, file?: Blob): Promise<void> {
  const lent = project.database.saved ? undefined : await host.call('lend', undefined).catch(() => undefined);
  try {
    await host.open(project.stores && next.entry.id);
    if (file) await host.call('open', file);
  } catch (error) {
    await next.close();
    await host.open(project.stores && old.entry.id, lent);
    throw error;
  }
}
