<script lang="ts">
  import { t } from '../strings';

  let { lines, rows }: { lines?: string; rows?: string[][] } = $props();

  const id = $props.id();
</script>

<div class="preview">
  <span {id} class="muted">{rows ? t.export.firstRows : t.export.firstLines}</span>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard scrolls it) -->
  <div class="box mono" role="region" aria-labelledby={id} tabindex="0">
    {#if rows}
      <table>
        <tbody>
          {#each rows as row, at (at)}
            <tr>
              {#each row as value, column (column)}
                <svelte:element this={at === 0 ? 'th' : 'td'} class="truncate">{value}</svelte:element>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    {:else}
      <pre>{lines}</pre>
    {/if}
  </div>
</div>

<style>
  .preview {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 4px;
    min-height: 160px;
  }

  span {
    font-size: var(--size-small);
    font-weight: 500;
  }

  .box {
    flex: 1 1 0;
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--bg-subtle);
  }

  pre {
    margin: 0;
    padding: 8px 10px;
    font: inherit;
  }

  table {
    min-width: 100%;
    border-collapse: collapse;
  }

  .truncate {
    max-width: 220px;
    padding: 3px 10px;
    border-bottom: 1px solid var(--border);
    text-align: left;
  }
</style>
