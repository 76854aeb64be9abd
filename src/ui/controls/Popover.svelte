<script lang="ts">
  import type { HTMLAttributes } from 'svelte/elements';

  interface Props extends HTMLAttributes<HTMLDivElement> {
    /** The popover shows beside this for as long as it is rendered. */
    anchor: HTMLElement;
    /** Escape was pressed, or there was a click elsewhere. */
    onclose(): void;
  }

  let { anchor, onclose, children, ...rest }: Props = $props();

  const GAP = 4;
  const MARGIN = 8;

  function show(popover: HTMLElement) {
    popover.showPopover();
    place(popover);
    const observer = new ResizeObserver(() => place(popover));
    observer.observe(popover);
    return () => observer.disconnect();
  }

  function place(popover: HTMLElement) {
    const { left, right, top, bottom } = anchor.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = popover;
    const x = left + width + MARGIN > innerWidth ? right - width : left;
    const y = bottom + GAP + height + MARGIN > innerHeight ? top - GAP - height : bottom + GAP;
    popover.style.left = `${Math.max(MARGIN, x)}px`;
    popover.style.top = `${Math.max(MARGIN, y)}px`;
  }

  let element: HTMLElement;

  function closeIfOutside(event: PointerEvent) {
    const path = event.composedPath();
    if (!path.includes(element) && !path.includes(anchor)) onclose();
  }

  function closeOnEscape(event: KeyboardEvent) {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    event.stopPropagation();
    if (element.contains(document.activeElement)) anchor.focus();
    onclose();
  }
</script>

<!-- A manual popover: an automatic one would close on a press of its own button, whose click would open it again. -->
<svelte:window onpointerdowncapture={closeIfOutside} onkeydowncapture={closeOnEscape} />

<div popover="manual" bind:this={element} {@attach show} {...rest}>{@render children?.()}</div>

<style>
  div {
    inset: auto;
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
    white-space: normal;
  }
</style>
