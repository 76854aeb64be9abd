import { problem } from '../../problem/problem';
import { onAskedForProject } from '../../storage/locks';
import { onDatabaseCrash, onSaveState } from '../../worker/client';
import { toast, toastError } from '../controls/toast.svelte';
import { runs } from '../state/runs.svelte';
import { t } from '../strings';
import { useStoredFiles } from './moved-files';
import { keepOffline } from './offline';
import { project } from './project.svelte';
import { blank, restoreProject, switchProject } from './switching';

const LINK_PREFIX = '#recipe=';

/** Restores the last project and keeps it saved. Call it before anything uses the database. */
export function startProjects(): void {
  onSaveState((state) => {
    project.database = state;
    // Tables alone make a new project worth listing.
    if (!state.saved && !project.opening && !project.open?.isStored) project.open?.change();
  });
  onDatabaseCrash((why) => (project.crash = why));
  onAskedForProject(handOver);
  runs.beforeRun(useStoredFiles);
  $effect.root(() => {
    $effect(() => project.noteEdits());
  });
  addEventListener('beforeunload', guardUnsavedWork);
  addEventListener('hashchange', openLink);

  void restoreProject().then(async () => {
    await openLink();
    if (import.meta.env.PROD) await keepOffline();
  });
}

function guardUnsavedWork(event: BeforeUnloadEvent): void {
  const isWriting = runs.current !== undefined && !runs.current.options.dryRun;
  if (project.saved && project.leftOut.length === 0 && !isWriting) return;
  event.preventDefault();
  project.save().catch(() => {});
}

async function handOver(id: string): Promise<void> {
  const entry = project.open?.entry;
  if (entry?.id !== id || !(await switchProject(blank, { leaving: 'onlyIfSaved' }))) return;
  project.refused = { entry, problem: problem('openElsewhere', { name: entry.name }) };
}

async function openLink(): Promise<void> {
  if (!project.ready || !location.hash.startsWith(LINK_PREFIX)) return;
  const encoded = location.hash.slice(LINK_PREFIX.length);
  // Or each reload would add the recipe again.
  history.replaceState(null, '', location.pathname + location.search);
  const actions = await import('./recipe-actions').catch(() => toast(t.shell.partNotLoaded, { tone: 'danger' }));
  await actions?.openRecipeLink(encoded).catch(toastError);
}
