<script lang="ts">
  import Trash2 from '@lucide/svelte/icons/trash-2';
  import { tick, untrack } from 'svelte';
  import { VGrid, type VGridHandle } from 'virtua/svelte';
  import type { TablePreview } from '../../extract/preview-types';
  import { useProject } from '../context';
  import { FirstRows } from '../controls/first-rows.svelte';
  import { clamp } from '../controls/measure';
  import { ColumnEditor } from '../rules/column-editor.svelte';
  import { cellMenu } from '../rules/column-menu';
  import { t, word } from '../strings/build';
  import { columnWidth } from './column-width';
  import ColumnHeader from './ColumnHeader.svelte';
  import PreviewValue from './PreviewValue.svelte';

  const project = useProject();
  const { view } = project;
  const editor = project.part(ColumnEditor);
  const firstRows = project.part(FirstRows);
  const list = view.results === 'rules' ? 'previewUnderRules' : 'preview';

  interface Props {
    table: Pick<TablePreview, 'name' | 'columns' | 'rows'>;
    /** The columns have no rules to edit. */
    readonly?: boolean;
  }

  let { table, readonly }: Props = $props();
  let grid = $state<VGridHandle>();
  let box: HTMLElement;
  /** Which header the Tab key stops at. The arrow keys reach the others. */
  let tabStop = $state(1);

  const [HEADER_HEIGHT, ROW_HEIGHT] = [44, 26];
  const DWELL_MS = 250;
  const NUMBERS = { index: -1, name: '', width: 44 };

  const rows = $derived([
    { row: undefined, height: readonly ? ROW_HEIGHT : HEADER_HEIGHT },
    ...firstRows.of(list, table.rows).map((row) => ({ row, height: ROW_HEIGHT })),
  ]);
  const measured = $derived(
    table.columns.map(({ name }, index) => ({ index, name, width: columnWidth(table, index) })),
  );
  const columns = $derived([
    NUMBERS,
    ...measured.filter(({ name }) => editor.finds(name, editor.columns[editor.indexByName.get(name) ?? -1]?.path)),
  ]);
  const stop = $derived(Math.min(tabStop, columns.length - 1));
  const pointed = $derived(view.pointed?.table === table.name ? view.pointed.column : undefined);

  function bringIntoView(column?: string): boolean {
    const colIndex = columns.findIndex(({ name }) => name === column);
    if (colIndex > 0) grid?.scrollToIndex({ colIndex, colAlign: 'nearest' });
    return colIndex > 0;
  }

  $effect(() => void firstRows.grow(list));

  // A column that is pointed at from the tree or the rules comes into view, unless the pointer is just passing.
  $effect(() => {
    if (pointed === undefined || box.matches(':hover')) return;
    const timer = setTimeout(() => bringIntoView(pointed), DWELL_MS);
    return () => clearTimeout(timer);
  });

  // A column that was just added comes into view once the preview has it.
  $effect(() => {
    const name = view.results === 'preview' ? editor.columns[view.reveal?.index ?? -1]?.name : undefined;
    if (name === undefined || !columns.some((column) => column.name === name)) return;
    untrack(() => {
      view.reveal = undefined;
      void tick().then(() => bringIntoView(name));
    });
  });

  function point(event: PointerEvent) {
    const column = (event.target as HTMLElement).closest<HTMLElement>('[data-column]')?.dataset.column;
    if (column !== pointed) view.pointed = column === undefined ? undefined : { table: table.name, column };
  }

  function openCellMenu(event: MouseEvent) {
    const element = (event.target as HTMLElement).closest<HTMLElement>('[data-row]');
    const { row, column = '' } = element?.dataset ?? {};
    const cell = table.rows[Number(row)]?.cells[table.columns.findIndex(({ name }) => name === column)];
    // A drag that selects text ends in a click too.
    if (!element || !cell || (event.type === 'click' && getSelection()?.isCollapsed === false)) return;
    event.preventDefault();
    editor.toggleMenu(element, t.cleaning.menuOf(column), cellMenu(project, editor.indexByName.get(column), cell));
  }

  async function moveAmongHeaders(event: KeyboardEvent) {
    const wanted = { ArrowLeft: stop - 1, ArrowRight: stop + 1, Home: 1, End: columns.length }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    tabStop = clamp(wanted, 1, columns.length - 1);
    bringIntoView(columns[tabStop].name);
    await tick();
    box.querySelector<HTMLElement>('button[tabindex="0"]')?.focus({ preventScroll: true });
  }
</script>

<div
  class="box"
  role="presentation"
  bind:this={box}
  onpointerover={point}
  onpointerleave={point}
  onclick={openCellMenu}
  oncontextmenu={openCellMenu}
>
  <VGrid
    bind:this={grid}
    aria-label={t.shell.preview.of(table.name)}
    tabindex={0}
    {rows}
    cols={columns}
    rowHeight="height"
    bufferSize={ROW_HEIGHT}
    colWidth="width"
    headerRows={1}
    headerCols={1}
    keepMounted={[{ rowIndex: 0, colIndex: stop }]}
  >
    {#snippet children({ row }, column, { rowIndex, colIndex })}
      {#if column === NUMBERS}
        <div
          class={['cell number', { dirty: row?.dirty }]}
          title={row?.dirty ? word(row.dirty) : row?.deletes ? t.tables.deletes : undefined}
        >
          {#if row?.deletes}<Trash2 size={11} /><span class="visually-hidden">{t.tables.deletes}</span>{/if}
          {row ? (row.position ?? rowIndex) : '#'}
          {#if row?.dirty}
            <span class="visually-hidden">{row.withheld ? t.tables.withheld : t.shell.preview.dirtyRow}</span>
          {/if}
        </div>
      {:else if row}
        {const cell = $derived(row.cells[column.index])}
        <div
          class={[
            'cell',
            {
              lit: column.name === pointed || editor.isSelected(column.name),
              refused: cell?.kind === 'dirty',
              withheld: row.withheld,
            },
          ]}
          data-column={column.name}
          data-row={rowIndex - 1}
        >
          {#if !(row.deletes && cell?.kind === 'unset')}
            <PreviewValue {cell} isBoolean={table.columns[column.index]?.type === 'boolean'} />
          {/if}
        </div>
      {:else if readonly}
        <div class="cell head"><span class="mono truncate" title={column.name}>{column.name}</span></div>
      {:else if table.columns[column.index]}
        <ColumnHeader
          column={table.columns[column.index]}
          dirtyCells={table.rows.filter(({ cells }) => cells[column.index]?.kind === 'dirty').length}
          lit={column.name === pointed}
          tabindex={colIndex === stop ? 0 : -1}
          onfocus={() => (tabStop = colIndex)}
          onkeydown={moveAmongHeaders}
        />
      {/if}
    {/snippet}
  </VGrid>
</div>

<style>
  .box {
    flex: 1;
    min-height: 100px;
  }

  .cell {
    display: flex;
    gap: 6px;
    align-items: center;
    height: 100%;
    padding: 0 10px;
    overflow: hidden;
    border: solid var(--border);
    border-width: 0 1px 1px 0;
    cursor: default;
  }

  [data-row]:hover {
    box-shadow: inset 0 0 0 1px var(--border-strong);
  }

  .head,
  .number {
    background: var(--bg-subtle);
  }

  .head {
    font-weight: 600;
  }

  .number {
    gap: 3px;
    justify-content: flex-end;
    padding: 0 8px 0 0;
    color: var(--text-muted);
    font-size: 11px;
    font-variant-numeric: tabular-nums;
  }

  .lit {
    background: color-mix(in srgb, var(--accent-soft) 55%, var(--bg));
  }

  .dirty,
  .refused {
    background: var(--danger-soft);
    color: var(--danger);
  }

  .dirty {
    box-shadow: inset 2px 0 var(--danger);
  }

  .withheld :global(.value) {
    color: var(--text-muted);
    text-decoration: line-through;
  }

  @media (width < 760px) {
    .box {
      flex: none;
      height: 56dvh;
    }
  }
</style>
