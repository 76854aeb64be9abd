<script lang="ts">
  import type { Value } from '../../rows/batch';
  import { t } from '../strings';
  import { formatBytes } from './format';

  let { value }: { value: Value } = $props();

  const SHOWN_CHARACTERS = 300;
  const TOOLTIP_CHARACTERS = 1000;
  const FITS_ANYWHERE = 16;

  function oneLine(text: string): string {
    const start = text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
    return start.replace(/\r\n?|\n/g, '↵').replaceAll('\0', '␀');
  }
</script>

{#if value === null}
  <span class="value mono absent">NULL</span>
{:else if value === ''}
  <span class="value mono muted" title={t.shell.emptyString}>""</span>
{:else if typeof value === 'string'}
  <span class="value mono" title={value.length > FITS_ANYWHERE ? value.slice(0, TOOLTIP_CHARACTERS) : undefined}>
    {oneLine(value)}
  </span>
{:else if value instanceof Uint8Array}
  <span class="value mono absent">BLOB {formatBytes(value.length)}</span>
{:else}
  <span class="value mono number">{value}</span>
{/if}

<style>
  .value {
    display: block;
    flex: 1;
    min-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: pre;
  }

  .absent {
    color: var(--text-muted);
    font-size: 11px;
    font-style: italic;
  }

  .number {
    color: var(--data-number);
    text-align: right;
  }
</style>
