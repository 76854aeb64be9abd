<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import X from '@lucide/svelte/icons/x';
  import type { CellDetail } from '../../database/explore/cells';
  import { shownValue } from '../../database/explore/spelling';
  import { useProject } from '../context';
  import Button from '../controls/Button.svelte';
  import EmptyState from '../controls/EmptyState.svelte';
  import { download } from '../controls/files';
  import { formatBytes } from '../controls/format';
  import IconButton from '../controls/IconButton.svelte';
  import Notice from '../controls/Notice.svelte';
  import { toastError } from '../controls/toast.svelte';
  import CodeEditor from '../editor/CodeEditor.svelte';
  import { createLatest } from '../../task/pacing';
  import { t } from '../strings';
  import { copyCells, routeActions } from './actions';
  import type { Browser } from './state/browser.svelte';
  import type { Route } from './state/navigation.svelte';
  import type { Rows } from './state/rows.svelte';

  const project = useProject();

  let { browser, rows, routes }: { browser: Browser; rows: Rows; routes: Route[] } = $props();

  const latest = createLatest();
  const words = $derived(t.explore.cell);
  let shown = $state.raw<CellDetail & { id: string; row: number; column: number }>();

  // Derived, so that the cell is not read again each time that more rows are found.
  const id = $derived(rows.opened.id);
  const call = $derived(rows.call);
  const { row, column } = $derived(browser.grid.cursor);

  $effect(() => {
    const spot = { id, row, column };
    void rows.revision;
    latest(async () => {
      if (spot.row < 0) return void (shown = undefined);
      await call('readDetail', spot).then((detail) => (shown = { ...spot, ...detail }), browser.fail);
    });
  });

  function save({ id, row, column }: NonNullable<typeof shown>, kind: 'text' | 'blob') {
    const name = `${browser.columns[column].name}-${row + 1}.${kind === 'text' ? 'txt' : 'bin'}`;
    rows.call('readFile', { id, row, column }).then((blob) => download(blob, name), toastError);
  }

  function close() {
    browser.showCell(false);
    browser.grid.focus();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (Escape, from any control inside) -->
<section
  {@attach (panel) => panel.scrollIntoView({ block: 'nearest' })}
  aria-label={words.title}
  onkeydown={(event) => event.key === 'Escape' && close()}
>
  <div class="pane-bar">
    <h3 class="truncate">{shown ? browser.columns[shown.column].name : words.title}</h3>
    <span class="muted row">{shown && words.row(shown.row + 1)}</span>
    {#if shown}
      {const area = $derived({ row: shown.row, rows: 1, column: shown.column, columns: 1 })}
      <IconButton small icon={Copy} label={words.copy} onclick={() => copyCells(rows, area)} />
    {/if}
    <IconButton small icon={X} label={t.shell.close} onclick={close} />
  </div>
  {#each shown ? [shown] : [] as detail (detail)}
    {const { cell, json } = detail}
    {#if cell === null || cell === ''}
      <EmptyState title={cell === null ? 'NULL' : t.shell.emptyString} />
    {:else if typeof cell === 'object'}
      <Notice flush actions={[{ label: words.download, onclick: () => save(detail, cell.kind) }]}>
        {words[cell.kind](formatBytes(cell.bytes))}
      </Notice>
      <CodeEditor readonly language="text" label={words.value} value={cell.start} />
    {:else}
      <CodeEditor
        readonly
        language={json ? 'json' : 'text'}
        label={words.value}
        value={json ?? String(shownValue(cell, browser.columns[detail.column].hint))}
      />
    {/if}
  {:else}
    <EmptyState title={words.none} />
  {/each}
  {#if shown && routes.length > 0}
    <div class="links">
      {#each routeActions(project, routes, browser, shown.row) as { label, ...action }, index (index)}
        <Button small variant="ghost" {...action}><span class="truncate">{label}</span></Button>
      {/each}
    </div>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex: 0 0 36%;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
    border-left: 1px solid var(--border);

    @media (width < 760px) {
      flex-basis: 50%;
      border-top: 1px solid var(--border-strong);
      border-left: 0;
    }
  }

  .pane-bar {
    gap: 8px;
    padding: 0 12px;
  }

  .row {
    flex: 1 0 auto;
  }

  .links {
    display: flex;
    flex: none;
    flex-direction: column;
    align-items: start;
    max-height: 35%;
    padding: 6px;
    overflow-y: auto;
    border-top: 1px solid var(--border);
  }
</style>
