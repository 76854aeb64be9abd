import fc from 'fast-check';

/** Few keys, so that paths match and keys repeat; none is a number, which JSON.parse would move to the front. */
export const KEYS = ['a', 'b', 'c', 'é"', 'a long key'];

const space = fc.constantFrom('', '', '', '', ' ', '\n', '\r\n\t');
const escaped = (text) =>
  `"${text.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)}"`;
const spelled = (texts) =>
  fc.tuple(texts, fc.nat(4)).map(([text, way]) => (way ? JSON.stringify(text) : escaped(text)));

/** Numbers are spelled as JSON.stringify spells them, so that their text survives JSON.parse. */
const scalar = fc.oneof(
  fc.constantFrom('null', 'true', 'false'),
  fc.integer({ min: -3, max: 9 }).map(String),
  fc.double({ min: -1e15, max: 1e15, noNaN: true }).map((number) => JSON.stringify(number)),
  spelled(fc.oneof(fc.string({ unit: 'binary', maxLength: 6 }), fc.constantFrom('', 'x', '},{"a":', '\n', '\\'))),
);

const padded = (item) => fc.tuple(space, item, space).map((parts) => parts.join(''));
export const arrayOf = (item, options = {}) =>
  fc.array(padded(item), { maxLength: 4, ...options }).map((items) => `[${items}]`);
export const objectOf = (item) =>
  fc
    .array(fc.tuple(padded(spelled(fc.constantFrom(...KEYS))), padded(item)), { maxLength: 4 })
    .map((members) => `{${members.map((member) => member.join(':'))}}`);

/** JSON texts with odd spacing, escapes and duplicate keys. */
export function jsonText(depth = 3) {
  if (depth === 0) return scalar;
  const inner = jsonText(depth - 1);
  return fc.oneof(scalar, arrayOf(inner), objectOf(inner), objectOf(inner));
}
