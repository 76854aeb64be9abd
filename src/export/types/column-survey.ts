import type { RowCursor } from '../../database/row-cursor';
import * as cell from './cell';
import type { DeclaredKind, Hint } from './hint';
import { wasModestJson } from './json-text';
import { microseconds } from './times';

/** `timestamp` has no zone; `utc` is a timestamp in UTC. */
export type ColumnKind = DeclaredKind | 'utc';

const ANY_TEXT = cell.TEXT | cell.TEXT_WITH_NUL | cell.NOT_UTF8;
const NUMBERS = cell.BOOLEAN | cell.INTEGER | cell.REAL;
const MOST_EXACT_DIGITS = 15;

/** The first that holds all of a column's cells is its kind. */
const KINDS: [ColumnKind, cells: number][] = [
  ['boolean', cell.BOOLEAN],
  ['integer', cell.BOOLEAN | cell.INTEGER | cell.WIDE],
  ['real', NUMBERS],
  ['decimal', cell.DECIMAL],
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
  /** A decimal's digits before and after the point. */
  wholeDigits = 0;
  scale = 0;
  /** Of a text or a blob. */
  longestBytes = 0;
  /** Whether every value fits the declared length, or the declared precision and scale. */
  fitsDeclaration = true;
  hasMicroseconds = false;
  isModestJson = true;
  /** Goes up when the kind or the digits change, which spoils what was written before. */
  revision = 0;
  #seen = 0;
  /** Ten to the power of the scale, and the bound of a number so scaled; 0 unless decimals are declared. */
  readonly #unit: number = 0;
  readonly #bound: number = 0;

  constructor(hint: Hint) {
    this.hint = hint;
    if (hint.declared === 'decimal' && hint.size !== undefined) {
      this.scale = hint.scale ?? 0;
      this.wholeDigits = Math.max(0, hint.size - this.scale);
      this.#unit = 10 ** this.scale;
      this.#bound = 10 ** Math.min(hint.size, MOST_EXACT_DIGITS);
    }
    this.kind = this.#currentKind();
  }

  get precision(): number {
    return Math.max(1, this.wholeDigits + this.scale);
  }

  /** The n of VARCHAR(n), if the column keeps to it. */
  get declaredLength(): number | undefined {
    return this.kind === 'text' && this.fitsDeclaration && !this.isMixed ? this.hint.size : undefined;
  }

  get hasNull(): boolean {
    return (this.#seen & cell.NULL) !== 0;
  }

  /** Whether it is text only for want of a type that holds all its values. */
  get isMixed(): boolean {
    const isPlainText = (this.#seen & ~(ANY_TEXT | cell.NULL)) === 0 && this.hint.declared === 'text';
    return this.kind === 'text' && !isPlainText;
  }

  /** Takes a cell into account, and returns its kind. */
  observe(row: RowCursor, column: number): number {
    const kind = cell.kindOfCell(row, column, this.hint);
    if (kind >= cell.DECIMAL) this.#observeBytes(row, column, kind);
    else if (this.#unit !== 0 && kind !== cell.NULL) this.#observeDecimal(row.numbers[column]);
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
      this.fitsDeclaration &&= characterCount(row.heap, start, end) <= this.hint.size;
    }
  }

  #observeDecimal(number: number): void {
    const scaled = Math.round(number * this.#unit);
    if (!this.fitsDeclaration || (scaled / this.#unit === number && Math.abs(scaled) < this.#bound)) return;
    this.fitsDeclaration = false;
    this.#revise();
  }

  #observeDigits(text: string): void {
    const [whole, fraction = ''] = text.replace(/^-?0?/, '').split('.');
    if (whole.length <= this.wholeDigits && fraction.length <= this.scale) return;
    this.wholeDigits = Math.max(this.wholeDigits, whole.length);
    this.scale = Math.max(this.scale, fraction.length);
    this.revision++;
  }

  #revise(): void {
    const kind = this.#currentKind();
    if (kind !== this.kind) this.revision++;
    this.kind = kind;
  }

  #currentKind(): ColumnKind {
    const seen = this.#seen & ~cell.NULL;
    if (seen === 0) return this.hint.texts === 'nested' ? 'json' : this.hint.declared;
    if (this.#unit !== 0 && this.fitsDeclaration && (seen & ~NUMBERS) === 0) return 'decimal';
    return KINDS.find(([, cells]) => (seen & ~cells) === 0)?.[0] ?? 'text';
  }
}

function characterCount(bytes: Uint8Array, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; at++) if ((bytes[at] & 0xc0) !== 0x80) count++;
  return count;
}
