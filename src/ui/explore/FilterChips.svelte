<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Filter } from '../../database/explore/listing';
  import { literal, shownValue } from '../../database/explore/spelling';
  import IconButton from '../controls/IconButton.svelte';
  import { t } from '../strings';
  import type { Browser } from './state/browser.svelte';

  let { browser }: { browser: Browser } = $props();

  const { filters } = $derived(browser.listing);

  function describe(filter: Filter): string {
    const { name, hint } = browser.columns[filter.column];
    if (filter.test === 'is') {
      const shown = shownValue(filter.value, hint);
      return `${name} = ${shown === filter.value ? literal(filter.value) : shown}`;
    }
    return `${name} ${t.explore.filter.tests[filter.test]} ${'text' in filter ? filter.text : ''}`.trimEnd();
  }

  function remove(filter: Filter) {
    browser.choose({ filters: filters.filter((other) => other !== filter) });
    browser.grid.focus();
  }
</script>

{#if filters.length > 0}
  <ul aria-label={t.explore.filter.list}>
    {#each filters as filter (filter)}
      {const text = $derived(describe(filter))}
      <li>
        <span class="mono truncate">{text}</span>
        <IconButton small icon={X} label={t.explore.filter.remove(text)} onclick={() => remove(filter)} />
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    margin: 0;
    padding: 6px 12px;
    border-bottom: 1px solid var(--border);
  }

  li {
    display: flex;
    align-items: center;
    max-width: min(360px, 100%);
    padding-left: 8px;
    border-radius: var(--radius);
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
