import { decimalText } from '../database/explore/spelling';
import type { Output } from './output';

const [MINUS, POINT, ZERO] = [0x2d, 0x2e, 0x30];
const POWERS_OF_TEN = Int32Array.from({ length: 10 }, (_, exponent) => 10 ** exponent);
const BILLION = 1e9;
const LONGEST_NUMBER = 24;

/** Writes a safe integer. */
export function writeInteger(output: Output, integer: number): void {
  output.reserve(LONGEST_NUMBER);
  if (integer < 0) output.buffer[output.at++] = MINUS;
  const size = Math.abs(integer);
  if (size < BILLION) return writeWhole(output, size | 0);
  const low = size % BILLION;
  writeWhole(output, ((size - low) / BILLION) | 0);
  writeDigits(output, low | 0, 9);
}

/** Writes what `doubleText` gives, but for most doubles by integer arithmetic alone. */
export function writeDouble(output: Output, double: number): void {
  const size = Math.abs(double);
  let places = shortPlaces(size);
  if (places === 0) return output.ascii(doubleText(double));
  const whole = size | 0;
  let fraction = (Math.round(size * POWERS_OF_TEN[places]) - whole * POWERS_OF_TEN[places]) | 0;
  output.reserve(LONGEST_NUMBER);
  if (double < 0) output.buffer[output.at++] = MINUS;
  writeWhole(output, whole);
  if (fraction === 0) return;
  for (; fraction % 10 === 0; places--) fraction = (fraction / 10) | 0;
  output.buffer[output.at++] = POINT;
  writeDigits(output, fraction, places);
}

/** Writes the number that a decimal column holds: with no exponent, and at least `scale` decimal places. */
export function writeDecimal(output: Output, number: number, scale: number): void {
  const size = Math.abs(number);
  const units = Math.round(size * POWERS_OF_TEN[scale]);
  if (scale > 0 && size < BILLION && units < 1e15 && units / POWERS_OF_TEN[scale] === size) {
    output.reserve(LONGEST_NUMBER);
    if (number < 0) output.buffer[output.at++] = MINUS;
    writeWhole(output, size | 0);
    output.buffer[output.at++] = POINT;
    writeDigits(output, units % POWERS_OF_TEN[scale], scale);
  } else output.ascii(decimalText(String(number), scale));
}

/** The fewest digits that read back as this double. Past 2^53 they would name another integer, but for an exponent. */
export function doubleText(double: number): string {
  return Math.abs(double) > Number.MAX_SAFE_INTEGER ? double.toExponential() : String(double);
}

/**
 * A number of decimal places with which `size` reads back from at most 15 digits, or 0 if none is found quickly.
 * No two decimals of 15 digits share a double, so those digits, less their last zeros, are the fewest.
 */
export function shortPlaces(size: number): number {
  if (size < 1e-6 || size >= BILLION) return 0;
  const places = size < 1e6 ? 9 : 6;
  return Math.round(size * POWERS_OF_TEN[places]) / POWERS_OF_TEN[places] === size ? places : 0;
}

function writeWhole(output: Output, whole: number): void {
  let count = 1;
  while (count < 10 && whole >= POWERS_OF_TEN[count]) count++;
  writeDigits(output, whole, count);
}

function writeDigits(output: Output, digits: number, count: number): void {
  const { buffer, at } = output;
  for (let index = at + count - 1; index >= at; index--) {
    const rest = (digits / 10) | 0;
    buffer[index] = ZERO + digits - rest * 10;
    digits = rest;
  }
  output.at = at + count;
}
