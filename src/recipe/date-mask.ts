/** The letters of a date mask, as in Java and Kettle, and the lengths in which each may be written. */
const LETTERS = {
  y: [2, 4],
  M: [1, 2, 3, 4],
  d: [1, 2],
  E: [1, 2, 3, 4],
  H: [1, 2],
  h: [1, 2],
  a: [1],
  m: [1, 2],
  s: [1, 2],
  S: [1, 2, 3, 4, 5, 6, 7, 8, 9],
  X: [1, 2, 3],
  Z: [1, 2, 3],
};

/** In English and lower case. A date may cut one to its first three letters. */
export const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
export const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');

export type MaskLetter = keyof typeof LETTERS;
export type MaskPart = { letter: MaskLetter; length: number } | { literal: Uint8Array };

/** A mask like `dd/MM/yyyy HH:mm` in parts; undefined if it has an unknown letter, or does not fix a day or an hour. */
export function parseMask(mask: string): MaskPart[] | undefined {
  const parts: MaskPart[] = [];
  const used = new Set<string>();
  for (const [token, quoted, letter] of mask.matchAll(/'((?:[^']|'')*)'|([a-zA-Z])\2*|[^a-zA-Z']+|'/gu)) {
    if (letter === undefined) {
      parts.push({
        literal: new TextEncoder().encode(quoted === undefined ? token : quoted.replaceAll("''", "'") || "'"),
      });
    } else if (LETTERS[letter as MaskLetter]?.includes(token.length) && !used.has(letter)) {
      parts.push({ letter: letter as MaskLetter, length: token.length });
      used.add(letter);
    } else return undefined;
  }
  return used.has('y') && used.has('M') && used.has('h') === used.has('a') ? parts : undefined;
}

/** The fewest digits of the field at `index`. Numbers that touch can be told apart only by their widths. */
export function leastDigits(mask: MaskPart[], index: number, length: number): number {
  return 'letter' in (mask[index + 1] ?? {}) || 'letter' in (mask[index - 1] ?? {}) ? length : 1;
}
