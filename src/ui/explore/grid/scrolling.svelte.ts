import { untrack } from 'svelte';
import type { Attachment } from 'svelte/attachments';
import type { GridState } from './grid-state.svelte';

/** Keeps an element's scroll position, size and focus in step with the grid's state, both ways. */
export function scrolling(grid: GridState): Attachment<HTMLElement> {
  return (element) => {
    /** A position within rounding of the grid's own is an echo of it, and less exact. */
    const isInStep = () => Math.abs(element.scrollTop - grid.top / grid.scale) < (grid.scale > 1 ? 1.5 : 0.5);

    function onScroll() {
      const isAtEnd = element.scrollTop > 0 && element.scrollTop >= grid.scrollRange - 1;
      const top = isAtEnd ? Infinity : element.scrollTop * grid.scale;
      grid.scrollTo(isInStep() ? grid.top : top, element.scrollLeft);
    }

    /** Left to the browser, a turn of the wheel would pass `scale` times too many rows. */
    function onWheel(event: WheelEvent) {
      if (grid.scale === 1 || event.ctrlKey || event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY))
        return;
      event.preventDefault();
      grid.scrollTo(grid.top + event.deltaY, grid.left);
    }

    const observer = new ResizeObserver(() => grid.setSize(element.clientWidth, element.clientHeight));
    observer.observe(element);
    element.addEventListener('scroll', onScroll);
    element.addEventListener('wheel', onWheel, { passive: false });

    $effect(() => {
      void [grid.top, grid.left, grid.size];
      untrack(() => {
        if (!isInStep()) element.scrollTop = grid.top / grid.scale;
        if (Math.abs(element.scrollLeft - grid.left) >= 1) element.scrollLeft = grid.left;
      });
    });

    $effect(() => {
      if (!grid.wantsFocus) return;
      grid.wantsFocus = false;
      element.focus({ preventScroll: true });
    });

    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', onScroll);
      element.removeEventListener('wheel', onWheel);
    };
  };
}
