import { expect, test } from 'vitest';
import { spanAt } from '../../../src/ui/input/span-at';

test.each([
  ['{\n  "a": x\n}', 2, 8, 'x'],
  ['["😀😀", x]', 1, 8, 'x'],
  ['[😀]', 1, 2, '😀'],
  ['[1,', 1, 4, ''],
  ['[', 9, 9, ''],
])('in %j, line %i column %i is %j', (text, line, column, character) => {
  const { from, to } = spanAt(text, { line, column });
  expect(text.slice(from, to)).toBe(character);
});
