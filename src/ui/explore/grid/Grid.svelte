<script lang="ts">
  import { tick } from 'svelte';
  import { isNarrowed } from '../../../database/explore/listing';
  import { useProject } from '../../context';
  import type { MenuAction } from '../../controls/action';
  import EmptyState from '../../controls/EmptyState.svelte';
  import MenuList from '../../controls/MenuList.svelte';
  import { t } from '../../strings';
  import { routeActions } from '../actions';
  import ColumnPanel from '../column/ColumnPanel.svelte';
  import type { Browser } from '../state/browser.svelte';
  import type { Route } from '../state/navigation.svelte';
  import type { Rows } from '../state/rows.svelte';
  import { contains, type Spot } from './grid-state.svelte';
  import GridRow from './GridRow.svelte';
  import HeaderCell from './HeaderCell.svelte';
  import { pressKey } from './keys';
  import { HEADER_HEIGHT, ROW_HEIGHT } from './layout';
  import { scrolling } from './scrolling.svelte';

  const project = useProject();

  let { browser, rows, routes, label }: { browser: Browser; rows: Rows; routes: Route[]; label: string } = $props();

  const id = $props.id();
  const { grid } = $derived(browser);
  const { row: firstRow, rows: rowCount, column: firstColumn, columns: columnCount } = $derived(grid.visible);
  const columns = $derived(Array.from({ length: columnCount }, (_, at) => firstColumn + at));
  const idOf = ({ row, column }: Spot) => `${id}-${row + 1}-${column}`;
  const showsCursor = $derived(
    contains(grid.visible, grid.cursor) || (grid.cursor.row < 0 && columns.includes(grid.cursor.column)),
  );
  const routesAt = (column: number) => routes.filter(({ ownColumns }) => ownColumns[0] === column);

  let panel = $state.raw<{ column: number; anchor: HTMLElement }>();
  let menu = $state.raw<{ items: MenuAction[]; anchor: HTMLElement }>();

  $effect(() => rows.show({ row: firstRow, rows: rowCount, column: firstColumn, columns: columnCount }, browser.fail));

  async function togglePanel(column: number) {
    await tick();
    const anchor = document.getElementById(idOf({ row: -1, column }));
    panel = anchor && panel?.column !== column ? { column, anchor } : undefined;
  }

  function followLink({ row, column }: Spot, anchor: HTMLElement) {
    const items = routeActions(project, routesAt(column), browser, row);
    if (items.length === 1) items[0].onclick();
    else menu = { items, anchor };
  }

  function closePopover() {
    panel = menu = undefined;
    grid.focus();
  }

  /** The grid keeps the focus itself: a cell that had it might be scrolled out of the page. */
  function keepFocus(event: MouseEvent) {
    if (event.target === event.currentTarget) return;
    event.preventDefault();
    grid.focus();
  }
</script>

<div class="holder">
  <div
    role="grid"
    tabindex="0"
    aria-label={label}
    aria-readonly="true"
    aria-busy={rows.isProvisional && !browser.isPaused}
    aria-multiselectable="true"
    aria-rowcount={rows.isPartial ? -1 : grid.count + 1}
    aria-colcount={grid.widths.length + 1}
    aria-activedescendant={showsCursor ? idOf(grid.cursor) : undefined}
    style:--gutter="{grid.gutter}px"
    style:--indent="{grid.edges[firstColumn]}px"
    style:--row-height="{ROW_HEIGHT}px"
    onkeydown={(event) => pressKey(event, browser, togglePanel) && event.preventDefault()}
    onmousedown={keepFocus}
    {@attach scrolling(grid)}
  >
    <div
      class="canvas"
      style:width="{grid.gutter + grid.edges[grid.widths.length]}px"
      style:height="calc(100% + {grid.scrollRange}px)"
    >
      <div class="frame" style:height="{grid.size.height}px">
        <div role="row" aria-rowindex="1" style:height="{HEADER_HEIGHT}px">
          <div role="columnheader" aria-colindex="1"><span class="visually-hidden">{t.explore.rowNumber}</span></div>
          {#each columns as column (column)}
            <HeaderCell id={idOf({ row: -1, column })} {browser} {rows} {column} onopen={() => togglePanel(column)} />
          {/each}
        </div>
        <div role="rowgroup" style:translate="0 {-Math.round(grid.top % ROW_HEIGHT)}px">
          <!-- Not keyed by row: a long jump then rewrites the cells in place, which is quicker than making new ones. -->
          {#each { length: rowCount }, at}
            <GridRow
              {browser}
              {rows}
              {columns}
              {idOf}
              row={firstRow + at}
              isLink={(column) => routesAt(column).length > 0}
              onfollow={followLink}
            />
          {/each}
        </div>
      </div>
    </div>
  </div>
  {#if grid.count === 0}
    {const title = $derived(isNarrowed(rows.listing) ? t.explore.noMatches : t.explore.noRows)}
    <div class="empty"><EmptyState title={rows.isPartial ? t.explore.noMatchYet : title} /></div>
  {/if}
</div>
{#each panel ? [panel] : [] as { column, anchor } (column)}
  <ColumnPanel {browser} {rows} {column} {anchor} onclose={closePopover} />
{/each}
{#if menu}<MenuList label={t.explore.links} {...menu} onclose={closePopover} />{/if}

<style>
  .holder {
    position: relative;
    flex: 1;
    min-width: 0;
  }

  [role='grid'],
  .empty {
    position: absolute;
    inset: 0;
  }

  [role='grid'] {
    --cursor: var(--border-strong);
    isolation: isolate;
    overflow: auto;
    overflow-anchor: none;
    outline: none;
    user-select: none;

    &:focus {
      --cursor: var(--accent);
    }
  }

  [aria-busy='true'] [role='rowgroup'] {
    opacity: 0.55;
  }

  .empty {
    display: flex;
    pointer-events: none;
  }

  .canvas {
    min-width: 100%;
  }

  .frame {
    position: sticky;
    top: 0;
    max-height: 100%;
    overflow: clip;
  }

  [role='row'] {
    position: relative;
    z-index: 2;
    display: flex;
    border-bottom: 1px solid var(--border-strong);
    background: var(--bg-subtle);
  }

  [role='columnheader'] {
    position: sticky;
    left: 0;
    z-index: 2;
    flex: 0 0 var(--gutter);
    margin-right: var(--indent);
    border-right: 1px solid var(--border);
    background: inherit;
  }
</style>
