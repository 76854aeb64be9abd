import { decodeText } from './byte-writer';
import { INTEGER, type Tape } from './tape';
import { DOT, MINUS, ZERO } from './tokens';

const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** The double nearest to a number node. */
export function doubleOf(tape: Tape, node: number): number {
  const { bytes } = tape.source;
  const start = tape.start(node);
  const end = tape.end(node);
  const negative = bytes[start] === MINUS;
  let digits = 0;
  let decimals = 0;
  for (let at = negative ? start + 1 : start; at < end; at++) {
    const byte = bytes[at];
    if (byte === DOT) decimals = end - at - 1;
    else digits = byte > 0x39 ? NaN : digits * 10 + (byte - ZERO);
  }
  // Dividing two doubles that are both exact rounds just once, and so correctly.
  if (!(digits <= Number.MAX_SAFE_INTEGER && decimals < POWERS_OF_TEN.length))
    return Number(decodeText(bytes, start, end));
  const size = decimals === 0 ? digits : digits / POWERS_OF_TEN[decimals];
  return negative ? -size : size;
}

/** A number node's value: an integer exactly, as a bigint past 2^53, and anything else as the nearest double. */
export function numberOf(tape: Tape, node: number): number | bigint {
  const double = doubleOf(tape, node);
  // Past a double's range the digits are of no more use, and BigInt would take long over them.
  if (tape.kind(node) !== INTEGER || Number.isSafeInteger(double) || !Number.isFinite(double)) return double;
  return BigInt(decodeText(tape.source.bytes, tape.start(node), tape.end(node)));
}
