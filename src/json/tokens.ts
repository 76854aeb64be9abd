/** Finds the ends of JSON's tokens. Each function returns the offset after its token, or `fault(...)`. */

export const QUOTE = 0x22;
export const BACKSLASH = 0x5c;
export const COMMA = 0x2c;
export const COLON = 0x3a;
export const MINUS = 0x2d;
export const DOT = 0x2e;
export const ZERO = 0x30;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;
export const OPEN_ARRAY = 0x5b;
export const CLOSE_ARRAY = 0x5d;
export const LINE_FEED = 0x0a;
export const RETURN = 0x0d;

export type Expected =
  | 'value'
  | 'key'
  | 'colon'
  | 'memberEnd'
  | 'elementEnd'
  | 'documentEnd'
  | 'character'
  | 'escape'
  | 'digit'
  | 'utf8'
  | 'shallower';

/** What the last token function found out besides its result. */
export const last = { expected: 'value' as Expected, escaped: false };

/** A fault is the complement of its offset, so it is negative. */
export function fault(expected: Expected, at: number): number {
  last.expected = expected;
  return ~at;
}

export const isDigit = (byte: number) => (byte - ZERO) >>> 0 < 10;
export const isLineBreak = (byte: number) => byte === LINE_FEED || byte === RETURN;
export const isSpace = (byte: number) => byte === 0x20 || byte === LINE_FEED || byte === RETURN || byte === 0x09;

export function skipSpace(bytes: Uint8Array, at: number): number {
  while (isSpace(bytes[at])) at++;
  return at;
}

/** From after the opening quote. Sets `last.escaped`. */
export function endOfString(bytes: Uint8Array, view: DataView, at: number): number {
  last.escaped = false;
  for (;;) {
    // Four bytes at a time: each term sets a byte's top bit if it is a quote, a backslash, a control or not ASCII.
    const word = view.getInt32(at, true);
    const special =
      (((word ^ 0x22222222) - 0x01010101) | ((word ^ 0x5c5c5c5c) - 0x01010101) | (word - 0x20202020) | word) &
      0x80808080;
    if (special === 0) {
      at += 4;
      continue;
    }
    at += (31 - Math.clz32(special & -special)) >> 3;
    const byte = bytes[at];
    if (byte === QUOTE) return at + 1;
    if (byte === BACKSLASH) {
      last.escaped = true;
      at = UNESCAPED[bytes[at + 1]] !== 0 ? at + 2 : endOfCodeUnit(bytes, at + 1);
    } else if (byte >= 0x80) at = endOfMultibyteRun(bytes, at);
    else return fault('character', at);
    if (at < 0) return at;
  }
}

/** Zero if a word's four bytes are all digits. Otherwise its lowest bit is in the first byte that is not. */
function nonDigits(word: number): number {
  // A digit's byte becomes less than 10, and adding 0x76 sets the top bit of any that is more.
  const values = word ^ 0x30303030;
  return ((values + 0x76767676) | values) & 0x80808080;
}

function endOfDigits(view: DataView, start: number): number {
  let at = start;
  let others;
  while ((others = nonDigits(view.getInt32(at, true))) === 0) at += 4;
  at += (31 - Math.clz32(others & -others)) >> 3;
  return at === start ? fault('digit', at) : at;
}

export function endOfInteger(bytes: Uint8Array, view: DataView, at: number): number {
  at += Number(bytes[at] === MINUS);
  const end = endOfDigits(view, at);
  return bytes[at] === ZERO && end > at + 1 ? fault('digit', at + 1) : end;
}

/** From the end of a number's whole part; the result is `at` if nothing follows it. */
export function endOfFraction(bytes: Uint8Array, view: DataView, at: number): number {
  if (bytes[at] === DOT) at = endOfDigits(view, at + 1);
  if (at < 0 || (bytes[at] | 0x20) !== 0x65) return at;
  return endOfDigits(view, bytes[at + 1] === MINUS || bytes[at + 1] === 0x2b ? at + 2 : at + 1);
}

export function hexValue(byte: number): number {
  if (isDigit(byte)) return byte - ZERO;
  const letter = byte | 0x20;
  return letter >= 0x61 && letter <= 0x66 ? letter - 0x57 : -1;
}

/** By the letter after a backslash, the byte that it stands for; 0 for `u` and for letters that are no escape. */
export const UNESCAPED = new Uint8Array(256);
for (const letter of '"\\/bfnrt') UNESCAPED[letter.charCodeAt(0)] = JSON.parse(`"\\${letter}"`).charCodeAt(0);

function endOfCodeUnit(bytes: Uint8Array, at: number): number {
  if (bytes[at] !== 0x75) return fault('escape', at);
  for (let digit = at + 1; digit <= at + 4; digit++) if (hexValue(bytes[digit]) < 0) return fault('escape', digit);
  return at + 5;
}

/** Well-formed UTF-8, as table 3-7 of the Unicode standard has it. */
export function endOfMultibyteRun(bytes: Uint8Array, at: number): number {
  for (let lead = bytes[at]; lead >= 0x80; lead = bytes[at]) {
    if (lead < 0xc2 || lead > 0xf4) return fault('utf8', at);
    const second = bytes[++at];
    const lowest = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
    const highest = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
    if (second < lowest || second > highest) return fault('utf8', at);
    if (lead >= 0xe0 && (bytes[++at] & 0xc0) !== 0x80) return fault('utf8', at);
    if (lead >= 0xf0 && (bytes[++at] & 0xc0) !== 0x80) return fault('utf8', at);
    at++;
  }
  return at;
}
