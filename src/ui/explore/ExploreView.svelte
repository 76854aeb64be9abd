<script lang="ts">
  import Database from '@lucide/svelte/icons/database';
  import { useProject } from '../context';
  import Button from '../controls/Button.svelte';
  import EmptyState from '../controls/EmptyState.svelte';
  import Notice from '../controls/Notice.svelte';
  import { t, word } from '../strings';
  import { chooseDatabaseFile } from './actions';
  import Busy from './Busy.svelte';
  import Panes from './Panes.svelte';
  import Sidebar from './Sidebar.svelte';
  import { Queries } from './sql/queries.svelte';
  import SqlPane from './sql/SqlPane.svelte';
  import { Activity } from './state/activity.svelte';
  import { Catalog } from './state/catalog.svelte';
  import { Navigation } from './state/navigation.svelte';
  import TablePane from './TablePane.svelte';

  const project = useProject();
  const { view } = project;
  const queries = project.part(Queries);
  const activity = project.part(Activity);
  const catalog = project.part(Catalog);
  const navigation = project.part(Navigation);

  catalog.follow();
  navigation.follow();
</script>

<Panes name="explore" label={t.explore.tables} direction="row" initial={0.21}>
  {#snippet first()}<Sidebar />{/snippet}
  {#snippet second()}
    <div class="main">
      {#if catalog.problem}<Notice flush tone="danger">{word(catalog.problem)}</Notice>{/if}
      {#if navigation.showsSql}
        <SqlPane />
      {:else if navigation.table}
        <TablePane table={navigation.table} />
      {:else if catalog.overview}
        <EmptyState icon={Database} title={t.explore.noTables} hint={t.explore.noTablesHint}>
          <Button onclick={() => (view.screen = 'build')}>{t.explore.goToBuild}</Button>
          <Button onclick={() => chooseDatabaseFile(project)}>{t.explore.openFile}</Button>
        </EmptyState>
      {/if}
      {#if activity.isBusy && !(navigation.showsSql && queries.runningId === queries.current.id)}
        <Busy label={t.explore.working} onstop={() => activity.stop()} />
      {/if}
    </div>
  {/snippet}
</Panes>

<style>
  .main {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
</style>
