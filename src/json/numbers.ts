import { decodeText } from './byte-writer';
import { INTEGER, type Tape } from './tape';
import { DOT, MINUS, ZERO } from './tokens';

const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The double nearest to a number node. */
export function doubleOf(tape: Tape, node: number): number {
  const { bytes } = tape.source;
  const start = tape.start(node);
  const end = tape.end(node);
  const negative = bytes[start] === MINUS;
  // The digits are gathered nine at a time, which is integer arithmetic.
  let high = 0;
  let low = 0;
  let lowDigits = 0;
  let decimals = 0;
  for (let at = negative ? start + 1 : start; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >>> 0 >= 10) {
      if (digit !== DOT - ZERO) return parsed(bytes, start, end);
      decimals = end - at - 1;
    } else if (lowDigits < 9) {
      low = (low * 10 + digit) | 0;
      lowDigits++;
    } else {
      high = high * 1e9 + low;
      low = digit;
      lowDigits = 1;
    }
  }
  if (decimals >= POWERS_OF_TEN.length) return parsed(bytes, start, end);
  const size = high === 0 ? low / POWERS_OF_TEN[decimals] : quotient(high, low, lowDigits, POWERS_OF_TEN[decimals]);
  return Number.isNaN(size) ? parsed(bytes, start, end) : negative ? -size : size;
}

/** A number node's value: an integer exactly, as a bigint past 2^53, and anything else as the nearest double. */
export function numberOf(tape: Tape, node: number): number | bigint {
  const double = doubleOf(tape, node);
  // Past a double's range the digits are of no more use, and BigInt would take long over them.
  if (tape.kind(node) !== INTEGER || Number.isSafeInteger(double) || !Number.isFinite(double)) return double;
  return BigInt(decodeText(tape.source.bytes, tape.start(node), tape.end(node)));
}

function parsed(bytes: Uint8Array, start: number, end: number): number {
  return Number(decodeText(bytes, start, end));
}

/** (`high` × 10^`lowDigits` + `low`) / `divisor`, correctly rounded; or NaN where doubles cannot be sure of it. */
function quotient(high: number, low: number, lowDigits: number, divisor: number): number {
  const shifted = high * POWERS_OF_TEN[lowDigits];
  // Dividing two doubles that are both exact rounds just once.
  if (shifted + low <= Number.MAX_SAFE_INTEGER) return (shifted + low) / divisor;
  return shifted <= Number.MAX_SAFE_INTEGER * (1 << lowDigits) ? wideQuotient(shifted, low, divisor) : NaN;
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
