<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children, end }: { children: Snippet; end?: Snippet } = $props();
</script>

<div class="bar">
  <div class="start">{@render children()}</div>
  {#if end}<div class="end">{@render end()}</div>{/if}
</div>

<style>
  div {
    display: flex;
    gap: 4px 8px;
    align-items: center;
    min-width: 0;
  }

  .bar {
    flex: none;
    flex-wrap: wrap;
    min-height: var(--bar-height);
    padding: 4px 12px;
    border-bottom: 1px solid var(--border);
  }

  .start {
    flex: 1 1 100px;
  }

  .end {
    flex-wrap: wrap;
  }
</style>
