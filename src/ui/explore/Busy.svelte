<script lang="ts">
  import Square from '@lucide/svelte/icons/square';
  import Button from '../controls/Button.svelte';
  import { formatShare } from '../controls/format';
  import ProgressBar from '../controls/ProgressBar.svelte';
  import { t } from '../strings';

  /** `share` is how much of the work is done, from 0 to 1, if that is known. */
  let { label, share, onstop }: { label: string; share?: number; onstop(): void } = $props();

  /** Work that ends sooner than this would only make the notice flicker. */
  const PATIENCE_MS = 300;

  let isSlow = $state(false);

  $effect(() => {
    const timer = setTimeout(() => (isSlow = true), PATIENCE_MS);
    return () => clearTimeout(timer);
  });
</script>

{#if isSlow}
  <div class="busy" role="status">
    <div class="progress">
      <span>
        {label}
        {#if share !== undefined}<span class="muted" aria-hidden="true">{formatShare(share)}</span>{/if}
      </span>
      <ProgressBar {label} value={share} />
    </div>
    <Button small variant="danger" icon={Square} onclick={onstop}>{t.explore.stop}</Button>
  </div>
{/if}

<style>
  .busy {
    position: absolute;
    bottom: 24px;
    left: 50%;
    z-index: 6;
    display: flex;
    gap: 16px;
    align-items: center;
    padding: 10px 12px;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--bg-raised);
    box-shadow: var(--shadow);
    translate: -50%;
  }

  .progress {
    display: grid;
    gap: 4px;
    width: 160px;
    font-variant-numeric: tabular-nums;
  }
</style>
