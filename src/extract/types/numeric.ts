import { ByteWriter } from '../../json/byte-writer';
import { doubleOf } from '../../json/numbers';
import { FALSE, INTEGER, isNumber, isString, OBJECT, STRING, TRUE, type Tape } from '../../json/tape';
import { textOf } from '../../json/text';
import { MINUS } from '../../json/tokens';
import type { Refusal } from '../../problem/messages/values';
import { numberNormaliser } from '../../recipe/number-format';
import type { ColumnRule } from '../../recipe/schema';
import { BOOLEAN_CELL, INTEGER_CELL, REAL_CELL, TEXT_CELL, WIDE_CELL } from '../../rows/batch';
import type { BatchBuilder, Converter } from '../batch-builder';
import { fitsDouble, formatDecimal, parseDecimal, rounded, wholeDigits, type Decimal } from '../../rows/decimal';
import { FRACTIONAL, LONG_WHOLE, NOT_NUMERIC, spellingOfBytes, TOO_LONG, WHOLE } from './plain-number';

/** The most digits that it takes to tell one double from another. */
const ROUND_TRIP_DIGITS = 17;
const MOST_DIGITS = 1000;

/** `1.000` is one, or with a point as its group mark a thousand. Its neighbour `1.200` is no integer, and dirty anyway. */
const ONE_OR_THOUSAND = /^\s*-?[1-9]\d{0,2}\.000\s*$/;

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

/** Reads a value as a number with all its digits, or says why it is none. */
type NumberReader = (tape: Tape, node: number) => Decimal | Refusal;

/** A `format` says how strings are written. With none, a string must be plainly a number, and not of a `refused` spelling. */
function numberReader(format: string | undefined, refused = 0): NumberReader {
  const normalise = format === undefined ? undefined : numberNormaliser(format);
  const trimmed = new ByteWriter();
  return (tape, node) => {
    if (!isString(tape.kind(node))) return decimalOf(tape, node) ?? 'number';
    const text = textOf(tape, node).trim();
    if (normalise) return parseDecimal(normalise(text) ?? '') ?? 'numberFormat';
    const decimal = parseDecimal(text);
    if (!decimal) return /\d/.test(text) ? 'spelling' : 'number';
    trimmed.length = 0;
    trimmed.text(text);
    const spelling = spellingOfBytes(trimmed.bytes, 0, trimmed.length);
    if (spelling === NOT_NUMERIC) return 'code';
    return spelling & refused && !Number.isSafeInteger(spelling === LONG_WHOLE ? Number(text) : NaN)
      ? 'digits'
      : decimal;
  };
}

/** Whether a node is a string with one of these spellings, in which case `doubleOf` can read it where it is. */
function isSpelt(tape: Tape, node: number, spellings: number): boolean {
  return (
    tape.kind(node) === STRING &&
    (spellingOfBytes(tape.source.bytes, tape.start(node), tape.end(node)) & spellings) !== 0
  );
}

export function integerConverter({ format }: Pick<ColumnRule, 'format'>): Converter {
  const read = numberReader(format);
  return (tape, node, out, column) => {
    const kind = tape.kind(node);
    const isWhole = kind === INTEGER || isSpelt(tape, node, WHOLE);
    const double = isWhole ? doubleOf(tape, node) : kind === TRUE ? 1 : kind === FALSE ? 0 : NaN;
    if (Number.isSafeInteger(double)) return out.addNumber(column, INTEGER_CELL, double + 0);
    const decimal = read(tape, node);
    if (typeof decimal === 'string') return decimal === 'number' ? 'integer' : decimal;
    if (format === undefined && isString(kind) && ONE_OR_THOUSAND.test(textOf(tape, node))) return 'spelling';
    return decimal.exponent < 0 ? 'integer' : addInteger(decimal, out, column);
  };
}

export function realConverter({ format }: Pick<ColumnRule, 'format'>): Converter {
  const read = numberReader(format, LONG_WHOLE | TOO_LONG);
  const plain = format === undefined ? WHOLE | FRACTIONAL : WHOLE;
  return (tape, node, out, column) => {
    let double = isNumber(tape.kind(node)) || isSpelt(tape, node, plain) ? doubleOf(tape, node) : NaN;
    // A zero may be a number that is too small for a double, which only its digits can tell.
    if (Number.isNaN(double) || (double === 0 && tape.end(node) - tape.start(node) > 4)) {
      const decimal = read(tape, node);
      if (typeof decimal === 'string') return decimal;
      if (double !== 0) double = nearestDouble(decimal);
      if (double === 0 && decimal.digits !== '') return 'range';
    }
    return Number.isFinite(double) ? out.addNumber(column, REAL_CELL, double) : 'range';
  };
}

const toInteger = integerConverter({});
const toReal = realConverter({});

/** Without a precision, each value has its own. As in SQL, a precision with no scale means whole numbers. */
export function decimalConverter({
  format,
  precision,
  scale = precision === undefined ? undefined : 0,
}: ColumnRule): Converter {
  const read = numberReader(format);
  return (tape, node, out, column) => {
    const written = read(tape, node);
    if (typeof written === 'string') return written;
    const decimals = scale ?? Math.max(0, -written.exponent);
    if (decimals > MOST_DIGITS || wholeDigits(written) > MOST_DIGITS) return 'range';
    const decimal = rounded(written, decimals);
    if (wholeDigits(decimal) + decimals > (precision ?? Infinity)) return 'precision';
    if (!fitsDouble(decimal)) return out.addText(column, TEXT_CELL, formatDecimal(decimal, decimals));
    const isAdded = decimal.exponent >= 0 && addInteger(decimal, out, column) === undefined;
    return isAdded ? undefined : out.addNumber(column, REAL_CELL, nearestDouble(decimal));
  };
}

function addInteger(whole: Decimal, out: BatchBuilder, column: number): 'range' | undefined {
  if (wholeDigits(whole) > 19) return 'range';
  const digits = formatDecimal(whole, 0);
  if (Number.isSafeInteger(Number(digits))) return out.addNumber(column, INTEGER_CELL, Number(digits));
  return BigInt.asIntN(64, BigInt(digits)) === BigInt(digits) ? out.addText(column, WIDE_CELL, digits) : 'range';
}

function nearestDouble({ negative, digits, exponent }: Decimal): number {
  return Number(`${negative ? '-' : ''}${digits || 0}e${exponent}`);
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
  if (end - at <= ROUND_TRIP_DIGITS + 1 + Number(bytes[at] === MINUS)) return false;
  for (let digits = 0; at < end && bytes[at] <= 0x39; at++) {
    if (bytes[at] > 0x30 && digits >= ROUND_TRIP_DIGITS) return true;
    if (bytes[at] > 0x30 || (bytes[at] === 0x30 && digits > 0)) digits++;
  }
  return false;
}
