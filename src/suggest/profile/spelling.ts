import { decodeText } from '../../json/byte-writer';
import { STRING, type Tape } from '../../json/tape';
import { DOT, isDigit, MINUS, ZERO } from '../../json/tokens';

const WHOLE = 1;
/** An integer that a double might not hold. */
const LONG_WHOLE = 2;
const FRACTIONAL = 4;
export const NOT_NUMERIC = 8;

/** `12E3` is as likely a product code, but a spreadsheet's exponent has a sign. */
const SCIENTIFIC = /^-?\d(\.\d{1,16})?[eE][+-]\d\d?$/;

/** How a CSV cell spells a number, as one bit; 0 if it is empty. */
export function spellingOf(tape: Tape, node: number): number {
  if (tape.kind(node) !== STRING) return NOT_NUMERIC;
  const { bytes } = tape.source;
  const start = tape.start(node);
  const end = tape.end(node);
  if (start === end) return 0;

  const first = bytes[start] === MINUS ? start + 1 : start;
  let at = first;
  while (isDigit(bytes[at])) at++;
  const wholeDigits = at - first;
  const startsWithZero = bytes[first] === ZERO;
  if (wholeDigits === 0 || (startsWithZero && wholeDigits > 1)) return NOT_NUMERIC;
  if (at === end) {
    if (wholeDigits <= 15) return startsWithZero && first > start ? NOT_NUMERIC : WHOLE;
    const whole = wholeDigits <= 19 && BigInt(decodeText(bytes, start, end));
    return whole && whole === BigInt.asIntN(64, whole) ? LONG_WHOLE : NOT_NUMERIC;
  }

  if (bytes[at] === DOT && isDigit(bytes[at + 1])) {
    let significant = startsWithZero ? 0 : wholeDigits;
    for (at++; isDigit(bytes[at]); at++) if (significant > 0 || bytes[at] !== ZERO) significant++;
    if (at === end) return significant <= 17 && wholeDigits <= 15 && end - start < 40 ? FRACTIONAL : NOT_NUMERIC;
  }
  return SCIENTIFIC.test(decodeText(bytes, start, end)) ? FRACTIONAL : NOT_NUMERIC;
}

/** The type that holds cells of all these spellings exactly. */
export function typeFor(spellings: number): 'integer' | 'real' | undefined {
  if (spellings === 0 || spellings & NOT_NUMERIC) return undefined;
  if (!(spellings & FRACTIONAL)) return 'integer';
  return spellings & LONG_WHOLE ? undefined : 'real';
}
