<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down';
  import ArrowUp from '@lucide/svelte/icons/arrow-up';
  import ChartColumn from '@lucide/svelte/icons/chart-no-axes-column';
  import { t } from '../../strings';
  import Distribution from '../column/Distribution.svelte';
  import type { Browser } from '../state/browser.svelte';
  import type { Rows } from '../state/rows.svelte';

  interface Props {
    id: string;
    browser: Browser;
    rows: Rows;
    column: number;
    onopen(): void;
  }

  let { id, browser, rows, column, onopen }: Props = $props();

  const { grid } = $derived(browser);
  const { name, type } = $derived(browser.columns[column]);
  const sort = $derived(browser.listing.sort?.column === column ? browser.listing.sort : undefined);
  const profile = $derived(rows.profiles.get(column));
  let cell: HTMLElement;

  function resize(event: PointerEvent & { currentTarget: HTMLElement }) {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    grid.resize(column, event.clientX - cell.getBoundingClientRect().left);
  }
</script>

<div
  {id}
  role="columnheader"
  class={{ cursor: grid.cursor.row < 0 && grid.cursor.column === column }}
  aria-label={name}
  aria-describedby="{id}-type"
  aria-colindex={column + 2}
  aria-sort={sort && (sort.descending ? 'descending' : 'ascending')}
  style:width="{grid.widths[column]}px"
  bind:this={cell}
>
  <button type="button" tabindex="-1" title={t.explore.sortBy(name)} onclick={() => browser.cycleSort(column)}>
    <span class="name truncate">{name}</span>
    {#if sort}
      {const Arrow = $derived(sort.descending ? ArrowDown : ArrowUp)}
      <Arrow size={13} />
    {/if}
  </button>
  <button
    type="button"
    class="muted"
    tabindex="-1"
    title={t.explore.profile.open(name)}
    aria-haspopup="dialog"
    onclick={onopen}
  >
    <span class="visually-hidden">{t.explore.profile.open(name)}</span>
    <span id="{id}-type" class="type truncate" aria-hidden="true">{type.toLowerCase()}</span>
    {#if profile}<Distribution {profile} />{:else}<ChartColumn size={13} />{/if}
  </button>
  <div
    class="edge"
    role="presentation"
    onpointerdown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
    onpointermove={resize}
  ></div>
</div>

<style>
  [role='columnheader'] {
    position: relative;
    display: flex;
    flex: none;
    flex-direction: column;
    border-right: 1px solid var(--border);
  }

  .cursor {
    outline: 1.5px solid var(--cursor);
    outline-offset: -1.5px;
  }

  button {
    display: flex;
    flex: 1;
    gap: 4px;
    align-items: center;
    justify-content: space-between;
    min-height: 0;
    padding: 0 8px;
    border: 0;
    background: none;
    cursor: pointer;

    &:hover {
      background: var(--bg-hover);
    }
  }

  .name {
    font-size: var(--size-small);
    font-weight: 600;
  }

  .type {
    font-size: 11px;
  }

  .edge {
    position: absolute;
    inset: 0 -4px 0 auto;
    z-index: 1;
    width: 7px;
    cursor: col-resize;
    touch-action: none;

    &:hover {
      background: linear-gradient(var(--accent), var(--accent)) center / 2px 100% no-repeat;
    }
  }
</style>
