<script lang="ts">
  import type { PreviewCell } from '../../extract/preview-types';
  import CellValue from '../controls/CellValue.svelte';
  import { t, word } from '../strings';

  let { cell = { kind: 'unset' } }: { cell?: PreviewCell } = $props();
</script>

{#if cell.kind === 'value'}
  <CellValue value={cell.value} />
{:else if cell.kind === 'dirty'}
  <span class="reason truncate" title={word(cell.reason)}>{word(cell.reason)}</span>
{:else}
  <span class={['tag truncate', cell.kind]} title={t.shell.preview[cell.kind].hint}>
    {t.shell.preview[cell.kind].title}
  </span>
{/if}

<style>
  .reason {
    font-size: var(--size-small);
  }

  .tag {
    padding: 0 5px;
    border: 1px dashed var(--border-strong);
    border-radius: 4px;
    color: var(--text-muted);
    font-size: 11px;
    line-height: 15px;
  }

  .later {
    border-color: transparent;
    background: var(--accent-soft);
    color: var(--accent);
  }
</style>
