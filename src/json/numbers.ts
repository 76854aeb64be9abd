import { decodeText } from './byte-writer';
import { INTEGER, type Tape } from './tape';
import { DOT, MINUS, ZERO } from './tokens';

const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The double nearest to a number node. Its first nine digits are gathered here, in integer arithmetic. */
export function doubleOf(tape: Tape, node: number): number {
  const { bytes } = tape.source;
  const start = tape.start(node);
  const end = tape.end(node);
  // The sign is arithmetic, not a branch, because a processor cannot guess it.
  const signLength = Number(bytes[start] === MINUS);
  let head = 0;
  let decimals = 0;
  let at = start + signLength;
  for (; at < end && head < 1e8; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >>> 0 < 10) head = (Math.imul(head, 10) + digit) | 0;
    else if (digit === DOT - ZERO) decimals = end - at - 1;
    else break;
  }
  const isShort = at === end && decimals < POWERS_OF_TEN.length;
  const size = isShort ? head / POWERS_OF_TEN[decimals] : withTail(head, decimals, bytes, at, end);
  return Number.isNaN(size) ? Number(decodeText(bytes, start, end)) : size * (1 - 2 * signLength);
}

/** A number node's value: an integer exactly, as a bigint past 2^53, and anything else as the nearest double. */
export function numberOf(tape: Tape, node: number): number | bigint {
  const double = doubleOf(tape, node);
  // Past a double's range the digits are of no more use, and BigInt would take long over them.
  if (tape.kind(node) !== INTEGER || Number.isSafeInteger(double) || !Number.isFinite(double)) return double;
  return BigInt(decodeText(tape.source.bytes, tape.start(node), tape.end(node)));
}

/** Goes on with up to nine more digits. NaN if there are more, or an exponent, or doubles cannot be sure of the rounding. */
function withTail(head: number, decimals: number, bytes: Uint8Array, at: number, end: number): number {
  let tail = 0;
  let tailDigits = 0;
  for (; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit === DOT - ZERO) decimals = end - at - 1;
    else if (digit >>> 0 < 10 && ++tailDigits <= 9) tail = (Math.imul(tail, 10) + digit) | 0;
    else return NaN;
  }
  if (decimals >= POWERS_OF_TEN.length) return NaN;
  // The product is exact, and dividing two doubles that are both exact rounds just once.
  const shifted = head * POWERS_OF_TEN[tailDigits];
  const divisor = POWERS_OF_TEN[decimals];
  return shifted + tail <= Number.MAX_SAFE_INTEGER ? (shifted + tail) / divisor : wideQuotient(shifted, tail, divisor);
}

/** For exact operands whose sum is not exact: divides, then corrects by the remainder, found with Dekker's product. */
function wideQuotient(large: number, small: number, divisor: number): number {
  const sum = large + small;
  const estimate = sum / divisor;
  const product = estimate * divisor;
  const estimateHead = upperHalf(estimate);
  const divisorHead = upperHalf(divisor);
  const estimateTail = estimate - estimateHead;
  const divisorTail = divisor - divisorHead;
  const productError =
    estimateHead * divisorHead -
    product +
    estimateHead * divisorTail +
    estimateTail * divisorHead +
    estimateTail * divisorTail;
  const correction = (sum - product - productError + (small - (sum - large))) / divisor;
  // Too near half-way between two doubles, the correction's own error could decide.
  return estimate + correction * 1.000001 === estimate + correction * 0.999999 ? estimate + correction : NaN;
}

function upperHalf(value: number): number {
  const scaled = value * (2 ** 27 + 1);
  return scaled - (scaled - value);
}
