<script lang="ts">
  import { TRAITS, type Format } from '../../export/request';
  import { t } from '../strings';

  let { format, text }: { format: Format; text?: string } = $props();

  const id = $props.id();
  /** Other formats are previewed as rows with tabs between their values. */
  const isVerbatim = $derived(TRAITS[format].isText || format === 'zip');
</script>

<div class="preview">
  <span {id} class="muted">{isVerbatim ? t.export.firstLines : t.export.firstRows}</span>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard scrolls it) -->
  <pre class={['mono', { rows: !isVerbatim }]} role="region" aria-labelledby={id} tabindex="0">{text}</pre>
</div>

<style>
  .preview {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 4px;
    min-height: 140px;
  }

  span {
    font-size: var(--size-small);
    font-weight: 500;
  }

  pre {
    flex: 1 1 0;
    margin: 0;
    padding: 8px 10px;
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--bg-subtle);
  }

  .rows {
    tab-size: 16;
  }
</style>
