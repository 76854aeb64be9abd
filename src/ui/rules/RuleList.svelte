<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { Virtualizer, type VirtualizerHandle } from 'virtua/svelte';
  import { moveColumn } from '../../recipe/edit/columns';
  import { rowsOf } from '../../recipe/edit/steps';
  import type { TableRule } from '../../recipe/schema';
  import { useProject } from '../context';
  import EmptyState from '../controls/EmptyState.svelte';
  import { FirstRows } from '../controls/first-rows.svelte';
  import type { Reveal } from '../../project/view.svelte';
  import { t } from '../strings/build';
  import { ColumnEditor } from './column-editor.svelte';
  import ColumnRow from './ColumnRow.svelte';
  import DynamicRow from './DynamicRow.svelte';
  import { editTable } from './editing';

  const project = useProject();
  const { view, survey } = project;
  const editor = project.part(ColumnEditor);
  const firstRows = project.part(FirstRows);

  let { table }: { table: TableRule } = $props();

  const ROW_HEIGHT = 29;

  let element = $state<HTMLElement>();
  let list = $state<VirtualizerHandle>();
  /** The places of the rules that are expanded, have the focus, are dragged and are dragged over. */
  let expanded = $state<number>();
  let focused = $state<number>();
  let dragged = $state<number>();
  let target = $state<number>();

  const { columns = [], dynamic = [] } = $derived(table);
  const rows = $derived(rowsOf(table) ?? []);
  const shown = $derived([
    ...columns.flatMap(({ name, path }, index) => (index === focused || editor.finds(name, path) ? index : [])),
    ...dynamic.flatMap(({ path }, index) => (editor.finds('', path) ? columns.length + index : [])),
  ]);
  const selectedFinds = $derived(editor.found.filter((index) => editor.isSelected(columns[index].name)).length);
  const held = $derived([focused, dragged].map((index) => shown.indexOf(index ?? -1)).filter((at) => at >= 0));

  $effect(() => {
    if (list) void firstRows.grow('rules');
  });

  // The rule with the focus stays while its name is typed, but not through another search.
  $effect(() => {
    if (editor.search) focused = undefined;
  });

  $effect(() => {
    const asked = view.reveal;
    if (asked) untrack(() => void reveal(asked));
  });

  async function reveal({ index, control }: Reveal) {
    view.reveal = undefined;
    firstRows.showAll('rules');
    if (!shown.includes(index)) editor.search = '';
    if (control) focused = index;
    if (control === 'options') expanded = index;
    await tick();
    list?.scrollToIndex(shown.indexOf(index), { align: 'nearest' });
    if (!control) return;
    // A row is hidden, and takes no focus, until it has been measured.
    await new Promise((measured) => requestAnimationFrame(() => requestAnimationFrame(measured)));
    const found = element?.querySelector<HTMLElement>(`[data-rule="${index}"] [data-control="${control}"]`);
    found?.focus({ preventScroll: true });
    if (control === 'name' && found instanceof HTMLInputElement) found.select();
  }

  function move(from: number, to: number) {
    if (to < 0 || to >= columns.length) return;
    editTable(project, (edited) => moveColumn(edited, from, to));
    expanded = undefined;
    element?.querySelector<HTMLElement>(`[data-rule="${to}"] [data-control="grip"]`)?.focus();
    list?.scrollToIndex(shown.indexOf(to), { align: 'nearest' });
  }

  function startDrag(event: DragEvent, index: number) {
    dragged = index;
    event.dataTransfer?.setData('application/x-rowsmith-column', String(index));
    event.dataTransfer?.setDragImage((event.target as Element).closest('[data-rule]') as Element, 12, 15);
  }

  function dragOver(event: DragEvent, index: number) {
    if (dragged === undefined) return;
    event.preventDefault();
    target = Math.min(index, columns.length - 1);
  }

  function drop(event: DragEvent) {
    if (dragged === undefined || target === undefined) return;
    event.preventDefault();
    move(dragged, target);
  }
</script>

<div class="rules">
  {#if columns.length + dynamic.length === 0}
    <EmptyState title={t.rules.noColumns} hint={survey.structure ? t.rules.clickHint : t.rules.typeHint} />
  {:else}
    <div class="heads muted">
      <input
        type="checkbox"
        aria-label={t.tables.selectAll}
        title={t.tables.selectAll}
        indeterminate={selectedFinds > 0 && selectedFinds < editor.found.length}
        bind:checked={
          () => selectedFinds > 0 && selectedFinds === editor.found.length,
          (isOn) => editor.setSelected(editor.found, isOn)
        }
      />
      {#each [t.rules.name, t.rules.path, t.rules.type, t.rules.ifMissing] as head (head)}
        <span aria-hidden="true">{head}</span>
      {/each}
    </div>
    {#if shown.length === 0}<EmptyState title={t.tables.noneFound} />{/if}
    <div class="list" bind:this={element}>
      <Virtualizer
        bind:this={list}
        data={firstRows.of('rules', shown)}
        getKey={(index) => index}
        itemSize={ROW_HEIGHT}
        bufferSize={ROW_HEIGHT}
        keepMounted={held}
      >
        {#snippet children(index)}
          <div
            role="presentation"
            data-rule={index}
            class={[
              dragged !== undefined && index === target && index !== dragged && (index < dragged ? 'before' : 'after'),
            ]}
            onfocusin={() => (focused = index)}
            ondragover={(event) => dragOver(event, index)}
            ondrop={drop}
            ondragend={() => (dragged = target = undefined)}
          >
            {#if columns[index]}
              <ColumnRow
                {table}
                {rows}
                {index}
                column={columns[index]}
                bind:expanded={() => expanded === index, (open) => (expanded = open ? index : undefined)}
                onmove={(to) => move(index, to)}
                ondragstart={(event) => startDrag(event, index)}
              />
            {:else if dynamic[index - columns.length]}
              <DynamicRow {rows} rule={dynamic[index - columns.length]} index={index - columns.length} />
            {/if}
          </div>
        {/snippet}
      </Virtualizer>
    </div>
  {/if}
</div>

<style>
  .rules {
    --cells: 38px minmax(0, 4fr) minmax(0, 5fr) 128px 88px 72px;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 120px;
    container-type: inline-size;
  }

  .heads,
  .list {
    overflow: hidden auto;
    scrollbar-gutter: stable;
  }

  .heads {
    display: grid;
    flex: none;
    grid-template-columns: var(--cells);
    gap: 2px;
    align-items: center;
    padding: 3px 6px 3px 2px;
    border-bottom: 1px solid var(--border);
    background: var(--bg-subtle);
    font-size: var(--size-small);
    text-indent: 9px;
  }

  .rules :global([type='checkbox']) {
    flex: none;
    margin: 0;
    outline-offset: 1px;
  }

  .rules .heads > [type='checkbox'] {
    justify-self: start;
    margin-left: 22px;
  }

  .list {
    flex: 1 1 0;
  }

  .before {
    box-shadow: 0 2px var(--accent) inset;
  }

  .after {
    box-shadow: 0 -3px var(--accent) inset;
  }

  @media (width < 760px) {
    .rules:has(.list) {
      min-height: 56dvh;
    }

    .rules :global([type='checkbox']) {
      width: 18px;
      height: 18px;
    }
  }

  @container (width < 560px) {
    .heads > span {
      display: none;
    }
  }
</style>
