<script lang="ts">
  import type { Placement } from '@floating-ui/dom';
  import { getAbortSignal } from 'svelte';
  import type { HTMLAttributes } from 'svelte/elements';

  interface Props extends HTMLAttributes<HTMLDivElement> {
    /** The popover shows beside this for as long as it is rendered. */
    anchor: HTMLElement;
    placement?: Placement;
    /** Escape was pressed, or there was a click elsewhere. */
    onclose(): void;
  }

  let { anchor, placement = 'bottom-start', onclose, children, ...rest }: Props = $props();

  /** The code that places it is no part of the first screen, so the first popover may have to wait for it. */
  let isWaiting = $state(true);

  function show(popover: HTMLElement) {
    const [beside, side, signal] = [anchor, placement, getAbortSignal()];
    popover.showPopover();
    import('./place-popover')
      .then(({ keepPlaced }) => signal.aborted || signal.addEventListener('abort', keepPlaced(popover, beside, side)))
      // Out of place, it can still be used.
      .catch(() => {})
      .finally(() => (isWaiting = false));
  }

  let element: HTMLElement;

  function closeIfOutside(event: PointerEvent) {
    const path = event.composedPath();
    if (!path.includes(element) && !path.includes(anchor)) onclose();
  }

  function closeOnEscape(event: KeyboardEvent) {
    // A submenu or a list of completions inside it closes first.
    if (event.key !== 'Escape' || element.querySelector(':popover-open, .cm-tooltip-autocomplete')) return;
    event.preventDefault();
    event.stopPropagation();
    if (element.contains(document.activeElement)) anchor.focus();
    onclose();
  }
</script>

<!-- A manual popover: an automatic one would close on a press of its own button, whose click would open it again. -->
<svelte:window onpointerdowncapture={closeIfOutside} onkeydowncapture={closeOnEscape} />

<div
  popover="manual"
  bind:this={element}
  {@attach show}
  {...rest}
  style:opacity={isWaiting ? 0 : undefined}
  style:pointer-events={isWaiting ? 'none' : undefined}
>
  {@render children?.()}
</div>

<style>
  div {
    inset: 0 auto auto 0;
    width: max-content;
    max-width: calc(100vw - 16px);
    max-height: calc(100dvh - 16px);
    margin: 0;
    padding: 4px;
    border: 1px solid var(--border);
    border-radius: 8px;
    background: var(--bg-raised);
    box-shadow: var(--shadow);
    color: var(--text);
    font: var(--size) / 1.45 var(--font);
    text-align: left;
    white-space: normal;
    cursor: auto;
    overscroll-behavior: contain;
  }
</style>
