<script lang="ts">
  import type { Hint } from '../../../database/explore/hints';
  import type { ColumnProfile } from '../../../database/explore/profile';
  import { shownValue } from '../../../database/explore/spelling';
  import type { Value } from '../../../rows/batch';
  import { formatNumber } from '../../controls/format';
  import { t } from '../../strings';
  import CellText from '../CellText.svelte';
  import Distribution from './Distribution.svelte';

  let { profile, hint, onpick }: { profile: ColumnProfile; hint: Hint; onpick(value: Value): void } = $props();

  /** A longer value gets a line of its own, so that its digits stay together. */
  const SHORT_VALUE = 13;

  const words = $derived(t.explore.profile);
  const { rows, nulls, distinct, numbers, histogram, top } = $derived(profile);
  const facts = $derived([
    [words.rows, formatNumber(rows)],
    [words.nulls, formatNumber(nulls)],
    [words.distinct, formatNumber(distinct)],
    ...(numbers
      ? [
          [words.min, String(shownValue(numbers.min, hint))],
          [words.mean, String(numbers.mean)],
          [words.max, String(shownValue(numbers.max, hint))],
        ]
      : []),
  ]);
</script>

<dl>
  {#each facts as [label, value] (label)}
    <div class={{ long: value.length > SHORT_VALUE }}>
      <dt class="muted">{label}</dt>
      <dd class="mono">{value}</dd>
    </div>
  {/each}
</dl>
{#if histogram}
  <div role="img" aria-label={words.histogram}><Distribution {profile} large /></div>
{:else if top.length > 0}
  <ul aria-label={words.top}>
    {#each top as { cell, count }, rank (rank)}
      <li>
        <button
          type="button"
          style:--share="{(100 * count) / rows}%"
          title={words.pick}
          disabled={typeof cell === 'object'}
          onclick={() => typeof cell !== 'object' && onpick(cell)}
        >
          <span class="value"><CellText {cell} {hint} /></span>
          <span class="mono muted">{formatNumber(count)}</span>
        </button>
      </li>
    {/each}
  </ul>
{/if}

<style>
  dl,
  dd,
  ul {
    margin: 0;
    padding: 0;
  }

  dl {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 8px;
    font-size: var(--size-small);
    overflow-wrap: anywhere;
  }

  .long {
    grid-column: 1 / -1;
  }

  ul {
    list-style: none;
  }

  button {
    display: flex;
    gap: 12px;
    align-items: center;
    justify-content: space-between;
    width: 100%;
    height: 24px;
    margin-top: 2px;
    padding: 0 6px;
    border: 0;
    border-radius: 4px;
    background: linear-gradient(to right, var(--accent-soft) var(--share), transparent 0);

    &:enabled:hover {
      background-color: var(--bg-hover);
      cursor: pointer;
    }
  }

  .value {
    display: flex;
    min-width: 0;
  }
</style>
