const CHARACTER_WIDTH = 7.3;
const PADDING = 24;
/** No cell or label is as wide as this many characters. */
const MOST_MEASURED = 64;

/** About how many pixels a cell takes to show the text in the data font. */
export function textWidth(text: string): number {
  const start = text.slice(0, MOST_MEASURED);
  // East Asian characters are about twice as wide as others.
  return Math.ceil((start.length + (start.match(/[\u2e80-\uffef]/g)?.length ?? 0)) * CHARACTER_WIDTH) + PADDING;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
