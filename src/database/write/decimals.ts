/**
 * A stored decimal has two forms. It is a number, which SQL compares rightly, as long as a double keeps all its digits.
 * Once one value of a column is longer, the whole column is text: `20` is then `'20.00'`.
 */
import { fitsDouble, formatDecimal, parseDecimal, type Decimal } from '../../rows/decimal';
import type { Value } from '../../rows/batch';

const PLAIN_DIGITS = /^-?\d+(\.\d+)?$/;

/** Whether these digits would be altered by a double. */
export function isLongDecimal(text: string): boolean {
  const decimal = decimalIn(text);
  return decimal !== undefined && !fitsDouble(decimal);
}

/** The form in which a run's rows arrive: a number if it can be one, and otherwise digits. */
export function decimalAsNumber(value: Value, scale = 0): Value {
  const decimal = typeof value === 'string' && decimalIn(value);
  if (!decimal) return value;
  return fitsDouble(decimal) ? (integerOf(decimal) ?? Number(value)) : padded(decimal, scale);
}

export function decimalAsText(value: Value, scale = 0): Value {
  const decimal = decimalIn(value);
  return decimal ? padded(decimal, scale) : value;
}

/** The form in which the other types give the same number: with no padding, and as an integer up to 64 bits. */
export function decimalAsKey(value: Value): Value {
  const decimal = typeof value === 'string' && decimalIn(value);
  if (!decimal) return value;
  return integerOf(decimal) ?? (fitsDouble(decimal) ? Number(value) : padded(decimal, 0));
}

function decimalIn(value: Value): Decimal | undefined {
  const isNumber = typeof value === 'number' || typeof value === 'bigint';
  return isNumber || (typeof value === 'string' && PLAIN_DIGITS.test(value)) ? parseDecimal(String(value)) : undefined;
}

function integerOf(decimal: Decimal): bigint | undefined {
  if (decimal.exponent < 0) return undefined;
  const integer = BigInt(formatDecimal(decimal, 0));
  return BigInt.asIntN(64, integer) === integer ? integer : undefined;
}

function padded(decimal: Decimal, scale: number): string {
  return formatDecimal(decimal, Math.max(scale, -decimal.exponent));
}
