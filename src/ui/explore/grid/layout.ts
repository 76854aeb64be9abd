import type { Cell } from '../../../database/explore/cells';

export const ROW_HEIGHT = 26;
export const HEADER_HEIGHT = 50;
export const LEAST_WIDTH = 64;

/** Browsers stop scrolling at 18 to 33 million px. Past this height, a pixel of scroll stands for several. */
export const MOST_SCROLL = 8_000_000;

const CHARACTER_WIDTH = 7.3;
const PADDING = 20;
const [LEAST_FITTED, MOST_FITTED] = [104, 320];

/** A width that shows a column's name, with room for its sort mark, and its first values. */
export function fittedWidth(name: string, cells: Cell[]): number {
  const widths = cells.map((cell) => (cell && typeof cell === 'object' ? MOST_FITTED : textWidth(String(cell))));
  return Math.ceil(Math.min(MOST_FITTED, Math.max(LEAST_FITTED, textWidth(name) + PADDING, ...widths)));
}

export function textWidth(text: string): number {
  // East Asian characters are about twice as wide as others.
  return (text.length + (text.match(/[\u2e80-\uffef]/g)?.length ?? 0)) * CHARACTER_WIDTH + PADDING;
}

/** Where each column starts, and after them where the last one ends. */
export function edgesOf(widths: number[]): number[] {
  let edge = 0;
  return [0, ...widths.map((width) => (edge += width))];
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
