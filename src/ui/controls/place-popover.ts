import { autoUpdate, computePosition, flip, offset, shift, size, type Placement } from '@floating-ui/dom';

const GAP = 4;
const MARGIN = 8;
/** With less room than this beside its anchor, a popover covers the anchor rather than scroll. */
const LEAST_HEIGHT = 280;

/** Keeps a popover beside its anchor. Returns the way to stop. */
export function keepPlaced(popover: HTMLElement, anchor: HTMLElement, placement: Placement): () => void {
  return autoUpdate(anchor, popover, () => void place(popover, anchor, placement));
}

async function place(popover: HTMLElement, anchor: HTMLElement, placement: Placement) {
  // A list that draws only what is in view may drop the anchor.
  if (!anchor.isConnected) return;
  const { x, y } = await computePosition(anchor, popover, {
    strategy: 'fixed',
    placement,
    middleware: [
      offset(GAP),
      flip({ padding: MARGIN }),
      size({
        padding: MARGIN,
        apply: ({ availableHeight }) => {
          const room = placement.startsWith('right') ? innerHeight : Math.max(LEAST_HEIGHT, availableHeight);
          popover.style.maxHeight = `${Math.min(room, innerHeight - 2 * MARGIN)}px`;
        },
      }),
      shift({ padding: MARGIN, crossAxis: true }),
    ],
  });
  Object.assign(popover.style, { left: `${x}px`, top: `${y}px` });
}
