/** How a stored value is spelt: for a person, and in SQL. */
import { formatDecimal, parseDecimal } from '../../rows/decimal';
import type { Value } from '../../rows/batch';
import { quoteText } from '../../sql/quote';
import type { Hint } from './hints';

/** A stored value as a person reads it: `true` for a boolean's 1, and `20.00` for a decimal's 20. */
export function shownValue<Stored>(value: Stored, hint: Hint): Stored | boolean | string {
  if (hint.booleans && (value === 0 || value === 1)) return value === 1;
  const isNumber = typeof value === 'number' || typeof value === 'bigint';
  return isNumber && hint.declared === 'decimal' ? decimalText(String(value), hint.scale ?? 0) : value;
}

/** A number's text with no exponent, and at least `scale` decimal places. Infinity stays as it is. */
export function decimalText(text: string, scale: number): string {
  const decimal = parseDecimal(text);
  return decimal ? formatDecimal(decimal, Math.max(scale, -decimal.exponent)) : text;
}

/** A value as SQL, for queries that are handed on as text, with no parameters. */
export function literal(value: Value): string {
  if (value === null) return 'NULL';
  if (value instanceof Uint8Array) return `x'${hex(value)}'`;
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'number') {
    return Number.isSafeInteger(value) ? String(value) : value.toExponential().replace('Infinity', '9e999');
  }
  // A NUL would end the statement.
  if (value.includes('\0')) return `unistr(${quoteText(value.replaceAll('\\', '\\\\').replaceAll('\0', '\\0000'))})`;
  return quoteText(value);
}

export function hex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
