<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { Snippet } from 'svelte';

  interface Props {
    icon?: LucideIcon;
    title: string;
    hint?: string;
    /** Buttons. */
    children?: Snippet;
  }

  let { icon: Icon, title, hint, children }: Props = $props();
</script>

<div class="empty muted">
  {#if Icon}<Icon size={22} strokeWidth={1.5} />{/if}
  <p class="title">{title}</p>
  {#if hint}<p>{hint}</p>{/if}
  {#if children}<div class="buttons">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 4px;
    align-items: center;
    justify-content: center;
    padding: 20px;
    text-align: center;
  }

  p {
    max-width: 400px;
    text-wrap: balance;
  }

  .title {
    margin-top: 4px;
    color: var(--text);
    font-weight: 500;
  }

  .buttons {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    justify-content: center;
    margin-top: 8px;
  }
</style>
