import { copyCells } from '../actions';
import type { Browser } from '../state/browser.svelte';
import type { GridState, Spot } from './grid-state.svelte';

const WIDTH_STEP = 24;

/** Does what a key means in the grid, and says whether it meant anything. */
export function pressKey(event: KeyboardEvent, browser: Browser, openColumn: (column: number) => void): boolean {
  const { grid, rows } = browser;
  const { key, shiftKey } = event;
  const withMod = event.ctrlKey || event.metaKey;
  const { row, column } = grid.cursor;
  const target = event.altKey ? undefined : targetOf(key, withMod, grid);

  if (row < 0 && shiftKey && (key === 'ArrowLeft' || key === 'ArrowRight')) {
    grid.resize(column, grid.widths[column] + (key === 'ArrowLeft' ? -WIDTH_STEP : WIDTH_STEP));
  } else if (target) grid.select(target, shiftKey);
  else if (key === 'Enter' && withMod) return false;
  else if (key === 'Enter' && row < 0) openColumn(column);
  else if (key === 'Enter') browser.showCell(true);
  else if (key === ' ' && row < 0) browser.cycleSort(column);
  else if (key === 'Escape' && browser.showsCell) browser.showCell(false);
  else if (withMod && key.toLowerCase() === 'c' && rows && grid.selection) void copyCells(rows, grid.selection);
  else if (withMod && key.toLowerCase() === 'a') grid.selectAll();
  else return false;
  grid.revealCursor();
  return true;
}

function targetOf(key: string, toEdge: boolean, { cursor: { row, column }, pageRows }: GridState): Spot | undefined {
  const step = toEdge ? Infinity : 1;
  const targets: Record<string, Spot> = {
    ArrowUp: { row: toEdge ? 0 : row - 1, column },
    ArrowDown: { row: row + step, column },
    ArrowLeft: { row, column: column - step },
    ArrowRight: { row, column: column + step },
    PageUp: { row: Math.max(0, row - pageRows), column },
    PageDown: { row: row + pageRows, column },
    Home: { row: toEdge ? 0 : row, column: 0 },
    End: { row: toEdge ? Infinity : row, column: Infinity },
  };
  return targets[key];
}
