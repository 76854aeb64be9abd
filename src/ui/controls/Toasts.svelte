<script lang="ts">
  import Notice from './Notice.svelte';
  import { toasts } from './toast.svelte';
</script>

<div class="toasts" aria-live="polite">
  {#each toasts as toast (toast)}
    {const { action } = toast}
    {const dismiss = () => toasts.delete(toast)}
    <div class="toast">
      <Notice
        tone={toast.tone}
        actions={action && [{ ...action, onclick: () => (dismiss(), action.onclick()) }]}
        ondismiss={dismiss}
      >
        {toast.message}
      </Notice>
    </div>
  {/each}
</div>

<style>
  .toasts {
    position: fixed;
    right: 16px;
    bottom: 52px;
    z-index: 20;
    display: grid;
    gap: 8px;
    width: min(440px, 100vw - 32px);
  }

  .toast {
    border-radius: var(--radius);
    box-shadow: var(--shadow);
  }
</style>
