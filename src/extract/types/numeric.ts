import { doubleOf } from '../../json/numbers';
import { FALSE, INTEGER, isNumber, OBJECT, TRUE, type Tape } from '../../json/tape';
import { textOf } from '../../json/text';
import { MINUS } from '../../json/tokens';
import type { ColumnRule } from '../../recipe/schema';
import { BOOLEAN_CELL, INTEGER_CELL, REAL_CELL, TEXT_CELL, WIDE_CELL } from '../../rows/batch';
import type { Converter } from './converter';
import { formatDecimal, parseDecimal, rounded, wholeDigits, type Decimal } from './decimal';

/** The most digits that a double always keeps, and the most that it needs. */
const EXACT_DIGITS = 15;
const ROUND_TRIP_DIGITS = 17;
const MOST_DIGITS = 1000;

const TRUTH = new Map([
  ['true', 1],
  ['false', 0],
  ['1', 1],
  ['0', 0],
]);

/** For `auto`, which keeps the text of a number that would not survive as one. */
export const toNumberOrText: Converter = (tape, node, out, column) => {
  if (tape.kind(node) === INTEGER) {
    if (toInteger(tape, node, out, column)) out.addText(column, TEXT_CELL, textOf(tape, node));
  } else if (hasTooManyDigits(tape, node) || toReal(tape, node, out, column)) {
    out.addText(column, TEXT_CELL, textOf(tape, node));
  }
};

export const toInteger: Converter = (tape, node, out, column) => {
  const kind = tape.kind(node);
  const double = kind === INTEGER ? doubleOf(tape, node) : kind === TRUE ? 1 : kind === FALSE ? 0 : NaN;
  if (Number.isSafeInteger(double)) return out.addNumber(column, INTEGER_CELL, double + 0);
  const decimal = decimalOf(tape, node);
  if (!decimal || decimal.exponent < 0) return 'integer';
  if (wholeDigits(decimal) > 19) return 'range';
  const digits = formatDecimal(decimal, 0);
  if (Number.isSafeInteger(Number(digits))) return out.addNumber(column, INTEGER_CELL, Number(digits));
  return BigInt.asIntN(64, BigInt(digits)) === BigInt(digits) ? out.addText(column, WIDE_CELL, digits) : 'range';
};

export const toReal: Converter = (tape, node, out, column) => {
  const isWritten = isNumber(tape.kind(node));
  if (!isWritten && !decimalOf(tape, node)) return 'number';
  const double = isWritten ? doubleOf(tape, node) : Number(textOf(tape, node));
  const isLost = !Number.isFinite(double) || (double === 0 && decimalOf(tape, node)?.digits !== '');
  return isLost ? 'range' : out.addNumber(column, REAL_CELL, double);
};

/** Without a precision, each value has its own. As in SQL, a precision with no scale means whole numbers. */
export function decimalConverter({
  precision,
  scale = precision === undefined ? undefined : 0,
}: ColumnRule): Converter {
  return (tape, node, out, column) => {
    const written = decimalOf(tape, node);
    if (!written) return 'number';
    const decimals = scale ?? Math.max(0, -written.exponent);
    if (decimals > MOST_DIGITS || wholeDigits(written) > MOST_DIGITS) return 'range';
    const decimal = rounded(written, decimals);
    const digits = wholeDigits(decimal) + decimals;
    if (digits > (precision ?? Infinity)) return 'precision';
    const text = formatDecimal(decimal, decimals);
    if ((precision ?? digits) > EXACT_DIGITS) return out.addText(column, TEXT_CELL, text);
    return out.addNumber(column, decimal.exponent < 0 ? REAL_CELL : INTEGER_CELL, Number(text));
  };
}

export const toBoolean: Converter = (tape, node, out, column) => {
  const kind = tape.kind(node);
  if (kind === TRUE || kind === FALSE) return out.addNumber(column, BOOLEAN_CELL, kind === TRUE ? 1 : 0);
  const text = kind >= OBJECT ? '' : textOf(tape, node).trim().toLowerCase();
  const truth = TRUTH.get(isNumber(kind) ? text.replace(/\.0+$/, '') : text);
  return truth === undefined ? 'boolean' : out.addNumber(column, BOOLEAN_CELL, truth);
};

export function decimalOf(tape: Tape, node: number): Decimal | undefined {
  return tape.kind(node) >= OBJECT ? undefined : parseDecimal(textOf(tape, node));
}

function hasTooManyDigits(tape: Tape, node: number): boolean {
  const { bytes } = tape.source;
  const end = tape.end(node);
  let at = tape.start(node);
  // Besides its digits and any sign, a fraction has a point or an exponent.
  if (end - at <= ROUND_TRIP_DIGITS + (bytes[at] === MINUS ? 2 : 1)) return false;
  for (let digits = 0; at < end && bytes[at] <= 0x39; at++) {
    if (bytes[at] > 0x30 && digits >= ROUND_TRIP_DIGITS) return true;
    if (bytes[at] > 0x30 || (bytes[at] === 0x30 && digits > 0)) digits++;
  }
  return false;
}
