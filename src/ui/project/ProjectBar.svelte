<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Database from '@lucide/svelte/icons/database';
  import Download from '@lucide/svelte/icons/download';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash-2';
  import Undo from '@lucide/svelte/icons/undo-2';
  import { listProjects } from '../../storage/catalog';
  import type { ProjectEntry } from '../../storage/stores';
  import type { MenuItem } from '../controls/action';
  import Menu from '../controls/Menu.svelte';
  import { t } from '../strings';
  import { projectAction } from './lazy-actions';
  import NameDialog from './NameDialog.svelte';
  import { project } from './project.svelte';
  import RecipeMenu from './RecipeMenu.svelte';
  import SaveStatus from './SaveStatus.svelte';

  let entries = $state.raw<ProjectEntry[]>([]);
  let renaming = $state(false);

  /** Other tabs change the list too, so it is read again whenever the menu may be about to open. */
  async function refresh() {
    if (project.stores) entries = await listProjects(project.stores).catch(() => entries);
  }

  $effect(() => {
    if (!project.opening) void refresh();
  });

  const others = $derived(entries.filter(({ id }) => id !== project.open?.entry.id));
  const items: MenuItem[] = $derived([
    { label: t.project.create, icon: Plus, onclick: projectAction((actions) => actions.createProject()) },
    { label: t.project.openFile, icon: FolderOpen, onclick: projectAction((actions) => actions.chooseProjectFile()) },
    'separator',
    { label: t.project.renameProject, icon: Pencil, onclick: () => (renaming = true) },
    { label: t.project.duplicate, icon: Copy, onclick: projectAction((actions) => actions.duplicateProject()) },
    { label: t.project.download, icon: Download, onclick: projectAction((actions) => actions.downloadProject()) },
    { label: t.project.undoRun, icon: Undo, disabled: !project.canUndoRun, onclick: () => project.undoRun() },
    {
      label: t.project.deleteProject,
      icon: Trash,
      danger: true,
      onclick: projectAction((actions) => actions.deleteOpenProject()),
    },
    ...(others.length > 0 ? (['separator'] as const) : []),
    ...others.map((entry) => ({
      label: entry.name,
      icon: Database,
      description: t.project.lastUsed(new Date(entry.usedAt)),
      onclick: projectAction((actions) => actions.openProject(entry)),
    })),
  ]);
</script>

<div class="project">
  {#if project.open}
    <Menu
      variant="ghost"
      class="name"
      label={project.name}
      aria-label={t.project.menu(project.name)}
      {items}
      onfocus={refresh}
      onpointerenter={refresh}
    />
    <RecipeMenu />
  {/if}
  <SaveStatus />
</div>

{#if renaming}
  <NameDialog
    title={t.project.renameProjectTitle}
    name={project.name}
    onrename={(name) => project.open?.change({ name })}
    onclose={() => (renaming = false)}
  />
{/if}

<style>
  .project {
    display: flex;
    gap: 2px;
    align-items: center;
    min-width: 0;
  }

  .project > :global(.name) {
    flex: 0 1 auto;
    min-width: 48px;
    max-width: 220px;
  }
</style>
