<script lang="ts">
  interface Props {
    label: string;
    /** From 0 to 1; leave it out while the end is unknown. */
    value?: number;
  }

  let { label, value }: Props = $props();
  const percent = $derived(value === undefined ? undefined : Math.round(Math.min(1, value) * 100));
</script>

<div class="track" role="progressbar" aria-label={label} aria-valuenow={percent}>
  <div class={['fill', { endless: percent === undefined }]} style:width="{percent ?? 30}%"></div>
</div>

<style>
  .track {
    flex: none;
    width: 100%;
    height: 4px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--border);
  }

  .fill {
    height: 100%;
    border-radius: inherit;
    background: var(--accent-solid);
  }

  @media (prefers-reduced-motion: no-preference) {
    .fill {
      transition: width 0.15s linear;
    }

    .endless {
      animation: slide 1.2s ease-in-out infinite;
    }
  }

  @keyframes slide {
    from {
      translate: -100%;
    }

    to {
      translate: 340%;
    }
  }
</style>
