import type { RowCursor } from '../../database/row-cursor';
import { parseDecimal, wholeDigits } from '../../rows/decimal';
import * as cell from './cell';
import type { DeclaredKind, Hint } from '../../database/explore/hints';
import { wasModestJson } from './json-text';
import { microseconds } from '../../extract/types/calendar';

/** `timestamp` has no zone; `utc` is a timestamp in UTC. */
export type ColumnKind = DeclaredKind | 'utc';

const ANY_TEXT = cell.TEXT | cell.TEXT_WITH_NUL | cell.NOT_UTF8;
const DECIMALS = cell.INTEGER | cell.WIDE | cell.REAL | cell.DECIMAL;
const MOST_EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: MOST_EXACT_DIGITS + 1 }, (_, exponent) => 10 ** exponent);

/** A column has the first of these kinds that takes all its cells. */
const KINDS: [ColumnKind, cells: number][] = [
  ['boolean', cell.BOOLEAN],
  ['integer', cell.BOOLEAN | cell.INTEGER | cell.WIDE],
  ['real', cell.BOOLEAN | cell.INTEGER | cell.REAL],
  ['date', cell.DATE],
  ['timestamp', cell.LOCAL_TIME],
  ['utc', cell.UTC_TIME],
  ['json', cell.JSON_TEXT],
  ['blob', cell.BLOB],
];

/** What the values met so far say of a column's type. The declaration stands for as long as they agree with it. */
export class ColumnSurvey {
  readonly hint: Hint;
  kind: ColumnKind;
  /** A decimal's digits before and after the point: as declared, or as many more as its values need. */
  wholeDigits = 0;
  scale = 0;
  /** The size of the longest text or blob. */
  longestBytes = 0;
  /** Whether every text keeps to the declared length. */
  fitsLength = true;
  hasMicroseconds = false;
  hasFractions = false;
  isModestJson = true;
  /** Goes up when the kind changes, which spoils what was written before. */
  revision = 0;
  #seen = 0;
  #isInexact = false;

  constructor(hint: Hint) {
    this.hint = hint;
    if (hint.declared === 'decimal') {
      this.scale = hint.scale ?? 0;
      this.wholeDigits = Math.max(0, (hint.size ?? 0) - this.scale);
    }
    this.kind = this.#currentKind();
  }

  get precision(): number {
    return Math.max(1, this.wholeDigits + this.scale);
  }

  /** The n of VARCHAR(n), if the column keeps to it. */
  get declaredLength(): number | undefined {
    return this.kind === 'text' && this.fitsLength && !this.isMixed ? this.hint.size : undefined;
  }

  get hasNull(): boolean {
    return (this.#seen & cell.NULL) !== 0;
  }

  /** Whether the column is written as text only because no other type takes all its values. */
  get isMixed(): boolean {
    const isPlainText = (this.#seen & ~(ANY_TEXT | cell.NULL)) === 0 && this.hint.declared === 'text';
    return this.kind === 'text' && !isPlainText;
  }

  /** Whether the column mixes booleans with numbers, so that the booleans become 1 and 0. */
  get numbersBooleans(): boolean {
    return (this.#seen & cell.BOOLEAN) !== 0 && (this.kind === 'integer' || this.kind === 'real');
  }

  /** Takes a cell into account, and returns its kind. */
  observe(row: RowCursor, column: number): number {
    const kind = cell.kindOfCell(row, column, this.hint);
    if (kind === cell.REAL) this.hasFractions ||= Math.floor(row.numbers[column]) !== row.numbers[column];
    if (kind >= cell.DECIMAL) this.#observeBytes(row, column, kind);
    else if (this.hint.declared === 'decimal' && kind !== cell.NULL) this.#observeNumber(row, column, kind);
    if ((this.#seen & kind) === 0) {
      this.#seen |= kind;
      this.#revise();
    }
    return kind;
  }

  #observeBytes(row: RowCursor, column: number, kind: number): void {
    const start = row.starts[column];
    const end = row.ends[column];
    if (end - start > this.longestBytes) this.longestBytes = end - start;
    if (kind === cell.DECIMAL) this.#observeDigits(row.text(column));
    else if (kind === cell.JSON_TEXT) this.isModestJson &&= wasModestJson();
    else if (kind & (cell.LOCAL_TIME | cell.UTC_TIME)) {
      this.hasMicroseconds ||= microseconds(row.heap, start, end) % 1000 !== 0;
    } else if (this.hint.size !== undefined && end - start > this.hint.size) {
      this.fitsLength &&= characterCount(row.heap, start, end) <= this.hint.size;
    }
  }

  /** A number of over 15 digits was never a decimal: SQL has computed it. */
  #observeNumber(row: RowCursor, column: number, kind: number): void {
    const size = Math.abs(row.numbers[column]);
    const unit = POWERS_OF_TEN[this.scale];
    const bound = POWERS_OF_TEN[Math.min(this.wholeDigits + this.scale, MOST_EXACT_DIGITS)];
    if (this.#isInexact || (Math.round(size * unit) / unit === size && size * unit < bound)) return;
    const digits = this.#observeDigits(cell.cellText(row, column, kind));
    this.#isInexact = kind === cell.REAL && digits > MOST_EXACT_DIGITS;
    this.#revise();
  }

  /** Widens the decimal to hold the number, and returns how many significant digits that has. */
  #observeDigits(text: string): number {
    const decimal = parseDecimal(text);
    if (!decimal) return Infinity;
    this.wholeDigits = Math.max(this.wholeDigits, wholeDigits(decimal));
    this.scale = Math.max(this.scale, -decimal.exponent);
    this.hasFractions ||= decimal.exponent < 0;
    return decimal.digits.length;
  }

  #revise(): void {
    const kind = this.#currentKind();
    if (kind !== this.kind) this.revision++;
    this.kind = kind;
  }

  #currentKind(): ColumnKind {
    const seen = this.#seen & ~cell.NULL;
    if (seen === 0) return this.hint.texts === 'nested' ? 'json' : this.hint.declared;
    if (this.hint.declared === 'decimal' && !this.#isInexact && (seen & ~DECIMALS) === 0) return 'decimal';
    return KINDS.find(([, cells]) => (seen & ~cells) === 0)?.[0] ?? 'text';
  }
}

function characterCount(bytes: Uint8Array, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; at++) if ((bytes[at] & 0xc0) !== 0x80) count++;
  return count;
}
