<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    hint?: string;
    error?: string;
    /** Puts the label beside the control rather than above it. */
    inline?: boolean;
    /** One control, which the label names. */
    children: Snippet;
  }

  let { label, hint, error, inline, children }: Props = $props();
</script>

<div class="field">
  <label class={{ inline }}><span>{label}</span>{@render children()}</label>
  {#if error}
    <p class="mistake" role="alert">{error}</p>
  {:else if hint}
    <p class="muted">{hint}</p>
  {/if}
</div>

<style>
  .field,
  label {
    display: flex;
    flex-direction: column;
    gap: 4px;
    min-width: 0;
  }

  .inline {
    flex-direction: row;
    gap: 8px;
    align-items: center;
  }

  span {
    flex: none;
    color: var(--text-muted);
    font-size: var(--size-small);
    font-weight: 500;
  }

  p {
    font-size: var(--size-small);
    overflow-wrap: anywhere;
  }
</style>
