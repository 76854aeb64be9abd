<script lang="ts">
  import { onMount } from 'svelte';
  import type { TableSummary } from '../../database/explore/tables';
  import { writeModeOf } from '../../recipe/links';
  import { foldName } from '../../recipe/names';
  import { createLatest } from '../../task/pacing';
  import { hasWritten } from '../../project/runs.svelte';
  import { useProject } from '../context';
  import { t } from '../strings';

  const { work, runs, callDatabase, onDatabaseChange } = useProject();

  let stored = $state.raw<TableSummary[]>([]);

  onMount(() => {
    const whenFree = createLatest();
    // A database that cannot be read is reported by the project's own notice.
    const count = async () => void (stored = (await callDatabase('overview', undefined).catch(() => {}))?.tables ?? []);
    whenFree(count);
    return onDatabaseChange(() => whenFree(count));
  });

  const replaced = $derived.by(() => {
    const names = work.recipe.tables
      .filter((table) => writeModeOf(work.recipe, table) === 'replace')
      .map(({ name }) => foldName(name));
    return stored.filter(({ name, rows }) => rows && names.includes(foldName(name)));
  });
  const rows = $derived(replaced.reduce((sum, table) => sum + (table.rows ?? 0), 0));
  const names = $derived(replaced.map(({ name }) => name));
  /** To replace what this very run wrote loses nothing. */
  const isRepeat = $derived(runs.standing !== undefined && hasWritten(runs.standing));
</script>

{#if rows > 0 && !isRepeat}<span title={names.join(', ')}>{t.shell.willReplace(rows, names)}</span>{/if}

<style>
  span {
    color: var(--warning);
  }
</style>
