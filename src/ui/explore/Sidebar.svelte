<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import SquareTerminal from '@lucide/svelte/icons/square-terminal';
  import { useProject } from '../context';
  import { moveFocus } from '../controls/arrow-keys';
  import Button from '../controls/Button.svelte';
  import IconButton from '../controls/IconButton.svelte';
  import { t } from '../strings';
  import { chooseDatabaseFile } from './actions';
  import { Catalog, nestTables, type TableNode } from './state/catalog.svelte';
  import { Navigation } from './state/navigation.svelte';
  import TableEntry from './TableEntry.svelte';

  const project = useProject();
  const catalog = project.part(Catalog);
  const navigation = project.part(Navigation);

  const roots = $derived(nestTables(catalog.tables, catalog.links));
  /** On a phone the list is folded away, to leave the screen to the rows. */
  let isUnfolded = $state(false);

  function showSql() {
    navigation.showSql();
    isUnfolded = false;
  }
</script>

{#snippet entries(nodes: TableNode[])}
  {#each nodes as { table, children } (table.name)}
    <TableEntry {table} onchoose={() => (isUnfolded = false)}>
      {#if children.length > 0}<ul>{@render entries(children)}</ul>{/if}
    </TableEntry>
  {/each}
{/snippet}

<nav aria-label={t.explore.tables}>
  <div class="pane-bar">
    <span class="unfold">
      <Button aria-expanded={isUnfolded} onclick={() => (isUnfolded = !isUnfolded)}>
        {t.explore.tables}<ChevronDown size={13} />
      </Button>
    </span>
    <Button class="sql" variant="ghost" icon={SquareTerminal} aria-pressed={navigation.showsSql} onclick={showSql}>
      {t.explore.sql.title}
    </Button>
    <IconButton icon={FolderOpen} label={t.explore.openFile} onclick={() => chooseDatabaseFile(project)} />
  </div>
  <!-- svelte-ignore a11y_no_noninteractive_element_interactions (the keys are those of the buttons inside) -->
  <ul class={{ folded: !isUnfolded }} onkeydown={(event) => moveFocus(event, 'column')}>
    {@render entries(roots)}
  </ul>
</nav>

<style>
  nav {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    background: var(--bg-subtle);
  }

  .pane-bar {
    gap: 4px;
    padding: 4px 6px;

    > :global(.sql) {
      flex: 1;
      justify-content: start;
      min-width: 0;
      overflow: hidden;
    }
  }

  nav > ul {
    margin: 0;
    padding: 6px;
    overflow-y: auto;
    list-style: none;
  }

  @media (width >= 760px) {
    .unfold {
      display: none;
    }
  }

  @media (width < 760px) {
    .pane-bar {
      border: 0;
    }

    nav > ul {
      max-height: 50dvh;
    }

    .folded {
      display: none;
    }
  }
</style>
