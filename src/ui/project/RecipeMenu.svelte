<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Link from '@lucide/svelte/icons/link';
  import Plus from '@lucide/svelte/icons/plus';
  import type { MenuItem } from '../controls/action';
  import Menu from '../controls/Menu.svelte';
  import { view } from '../state/view.svelte';
  import { work } from '../state/work.svelte';
  import { t } from '../strings';
  import { addJob } from './job-edits';
  import { recipeAction } from './lazy-actions';
  import LinkDialog from './LinkDialog.svelte';
  import { project } from './project.svelte';

  let link = $state<string>();

  function add() {
    work.edit(addJob);
    view.screen = 'build';
  }

  const disabled = $derived(work.recipe.tables.length === 0 && !work.recipe.source);
  const items: MenuItem[] = $derived([
    { label: t.project.openRecipe, icon: FolderOpen, onclick: recipeAction((actions) => actions.chooseRecipeFile()) },
    {
      label: t.project.downloadRecipe,
      icon: Download,
      disabled,
      onclick: recipeAction((actions) => actions.downloadRecipe()),
    },
    {
      label: t.project.shareRecipe,
      icon: Link,
      disabled,
      onclick: recipeAction((actions) => (link = actions.linkToRecipe())),
    },
    'separator',
    { label: t.project.addRecipe, description: t.project.addRecipeHint, icon: Plus, onclick: add },
  ]);
</script>

<Menu variant="ghost" label={t.project.recipe} {items} disabled={!project.ready} />
{#if link}<LinkDialog {link} onclose={() => (link = undefined)} />{/if}
