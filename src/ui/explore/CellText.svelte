<script lang="ts">
  import type { Cell } from '../../database/explore/cells';
  import CellValue from '../controls/CellValue.svelte';
  import { formatBytes } from '../controls/format';

  let { cell }: { cell: Cell } = $props();
</script>

{#if cell === null || typeof cell !== 'object'}
  <CellValue value={cell} />
{:else if cell.kind === 'text'}
  <CellValue value="{cell.start}…" />
{:else}
  <span class="mono muted truncate">BLOB {formatBytes(cell.bytes)}</span>
{/if}
