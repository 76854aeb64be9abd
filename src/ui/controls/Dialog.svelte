<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import { t } from '../strings';
  import IconButton from './IconButton.svelte';

  interface Props {
    title: string;
    /** The dialog is open for as long as it is rendered: stop rendering it here. */
    onclose(): void;
    /** In pixels. */
    width?: number;
    children: Snippet;
    footer?: Snippet;
  }

  let { title, onclose, width = 460, children, footer }: Props = $props();
  const id = $props.id();

  function show(dialog: HTMLDialogElement) {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    return () => {
      dialog.close();
      opener?.focus();
    };
  }

  function oncancel(event: Event) {
    // A file input's own `cancel` bubbles up to here.
    if (event.target === event.currentTarget) onclose();
  }
</script>

<dialog aria-labelledby={id} style:width="{width}px" {@attach show} {oncancel}>
  <h2 {id}>{title}</h2>
  <div class="body">{@render children()}</div>
  {#if footer}<div class="footer">{@render footer()}</div>{/if}
  <div class="close"><IconButton icon={X} label={t.shell.close} onclick={onclose} /></div>
</dialog>

<style>
  dialog {
    max-width: calc(100vw - 24px);
    max-height: calc(100dvh - 48px);
    padding: 0;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--bg);
    box-shadow: var(--shadow);
    color: var(--text);
    font: var(--size) / 1.45 var(--font);
    white-space: normal;
  }

  dialog[open] {
    display: flex;
    flex-direction: column;
  }

  dialog::backdrop {
    background: #0b0c1070;
  }

  h2 {
    padding: 16px 52px 8px 20px;
    font-size: var(--size-large);
    overflow-wrap: anywhere;
  }

  .body {
    display: flex;
    flex-direction: column;
    gap: 12px;
    padding: 4px 20px 20px;
    overflow: auto;
  }

  .footer {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    align-items: center;
    justify-content: flex-end;
    padding: 12px 20px;
    border-top: 1px solid var(--border);
    background: var(--bg-subtle);
  }

  .close {
    position: absolute;
    top: 13px;
    right: 12px;
  }
</style>
