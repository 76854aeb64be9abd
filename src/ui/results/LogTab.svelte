<script lang="ts">
  import ScrollText from '@lucide/svelte/icons/scroll-text';
  import EmptyState from '../controls/EmptyState.svelte';
  import Lazy from '../controls/Lazy.svelte';
  import { runs } from '../state/runs.svelte';
  import { work } from '../state/work.svelte';
  import { t } from '../strings';
  import LoggedRun from './LoggedRun.svelte';

  const fetches = $derived(work.input.tab === 'rest');
</script>

{#if runs.log.length === 0 && !fetches}
  <EmptyState icon={ScrollText} {...t.shell.log.none} />
{:else}
  <div class="log">
    {#each runs.log.slice(0, 1) as run (run)}<LoggedRun {run} open />{/each}
    {#if fetches}<Lazy load={() => import('../rest/RequestLog.svelte')} />{/if}
    {#each runs.log.slice(1) as run (run)}<LoggedRun {run} />{/each}
  </div>
{/if}

<style>
  .log {
    flex: 1;
    overflow: auto;
  }
</style>
