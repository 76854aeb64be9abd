import type { Literal } from '../../path/steps';
import type { ColumnRule } from '../schema';

/** A number with zeros at the end of its fraction, and no more digits than a double keeps. */
const PADDED_NUMBER = /^-?(?=[\d.]{1,16}$)(0|[1-9]\d*)\.\d+$/;

/**
 * The value that a person means by what they typed: JSON if it is written exactly as JSON writes it (`12`, `true`,
 * `"12"`), and otherwise the text itself, so that `007` and a 20-digit id stay as they are. `1.10` may be a version,
 * so it is a number only `amongNumbers`.
 */
export function readConstant(text: string, amongNumbers = false): unknown {
  if (amongNumbers && PADDED_NUMBER.test(text.trim())) return Number(text) + 0;
  try {
    const value: unknown = JSON.parse(text);
    return JSON.stringify(value) === text ? value : text;
  } catch {
    return text;
  }
}

/** What to type for a value: the reverse of `readConstant`. */
export function showConstant(value: unknown, amongNumbers = false): string {
  const isBare = typeof value === 'string' && value !== '' && readConstant(value, amongNumbers) === value;
  return isBare ? value : JSON.stringify(value);
}

/** As `readConstant`, where an object or an array cannot stand: such text stays text. */
export function readScalar(text: string, amongNumbers = false): string | number | boolean | null {
  const value = readConstant(text, amongNumbers);
  return typeof value === 'object' && value !== null ? text : (value as string | number | boolean | null);
}

/** What a field is compared with. A field of text never equals a number, so against one `12` is text too. */
export function readComparand(text: string, isText: boolean): Literal {
  if (!isText && /^-?[1-9]\d{15,}$/.test(text)) return BigInt(text);
  const value = readScalar(text, true);
  return isText && typeof value !== 'string' && value !== null ? text : value;
}

/** The reverse of `readComparand`. */
export function showComparand(value: Literal, isText: boolean): string {
  const isBare = typeof value !== 'string' || (value !== '' && readComparand(value, isText) === value);
  return isBare ? String(value) : JSON.stringify(value);
}

/**
 * Whether a column holds numbers: by its type, or under `auto` by its values, apart from its own stand-in. A preview
 * lags behind the typing, so the values may still hold an `earlier` stand-in.
 */
export function isAmongNumbers(
  { type = 'auto', missing }: ColumnRule,
  values: readonly unknown[],
  earlier: readonly unknown[] = [],
): boolean {
  if (type !== 'auto') return type === 'integer' || type === 'real' || type === 'decimal';
  const standIns = [null, ...earlier, typeof missing === 'object' ? missing.value : null];
  return values.every((value) => standIns.includes(value) || ['number', 'bigint'].includes(typeof value));
}
