<script lang="ts">
  import type { ColumnProfile } from '../../../database/explore/profile';

  let { profile, large }: { profile: ColumnProfile; large?: boolean } = $props();

  const { histogram, top, rows, nulls } = $derived(profile);
  const tallest = $derived(Math.max(...(histogram ?? [])));
  const shareOf = (count: number) => `${(100 * count) / Math.max(1, rows)}%`;
</script>

<!-- Bars for numbers. Otherwise a strip: the most frequent values, then the rest, and an empty end for NULL. -->
{#if histogram}
  <span class={['histogram', { large }]} aria-hidden="true">
    {#each histogram as count, bin (bin)}
      <span style:height={count === 0 ? 0 : `max(1px, ${(100 * count) / tallest}%)`}></span>
    {/each}
  </span>
{:else}
  <span class="strip" aria-hidden="true">
    {#each top as { count }, rank (rank)}
      <span style:width={shareOf(count)} style:opacity={rank % 2 === 0 ? 0.9 : 0.6}></span>
    {/each}
    <span class="rest" style:width={shareOf(top.reduce((rest, { count }) => rest - count, rows - nulls))}></span>
  </span>
{/if}

<style>
  .histogram,
  .strip {
    display: flex;
    flex: 0 0 40px;

    > span {
      background: var(--accent-solid);
    }
  }

  .histogram {
    align-items: end;
    height: 14px;
    border-bottom: 1px solid var(--border-strong);

    > span {
      flex: 1;
      opacity: 0.8;
    }
  }

  .large {
    gap: 1px;
    height: 64px;
  }

  .strip {
    height: 6px;
    overflow: hidden;
    border-radius: 2px;
    box-shadow: inset 0 0 0 1px var(--border-strong);
  }

  .rest {
    opacity: 0.35;
  }
</style>
