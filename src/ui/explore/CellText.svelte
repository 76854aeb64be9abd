<script lang="ts">
  import type { Cell } from '../../database/explore/cells';
  import type { Hint } from '../../database/explore/hints';
  import { shownValue } from '../../database/explore/spelling';
  import CellValue from '../controls/CellValue.svelte';
  import { formatBytes } from '../controls/format';

  let { cell, hint }: { cell: Cell; hint: Hint } = $props();

  const shown = $derived(shownValue(cell, hint));
</script>

{#if typeof shown === 'boolean'}
  <span class="mono boolean">{shown}</span>
{:else if typeof shown === 'string' && shown !== '' && hint.declared === 'decimal'}
  <span class="mono truncate decimal">{shown}</span>
{:else if shown === null || typeof shown !== 'object'}
  <CellValue value={shown} />
{:else if shown.kind === 'text'}
  <CellValue value="{shown.start}…" />
{:else}
  <span class="mono muted truncate">BLOB {formatBytes(shown.bytes)}</span>
{/if}

<style>
  .boolean {
    color: var(--data-literal);
  }

  .decimal {
    flex: 1;
    color: var(--data-number);
    text-align: right;
  }
</style>
