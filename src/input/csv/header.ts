import { ByteWriter } from '../../json/byte-writer';
import { putMultibyte } from '../../json/text';
import { CLOSE_OBJECT, LINE_FEED, OPEN_OBJECT, QUOTE } from '../../json/tokens';
import { keysFor } from '../../rows/header';
import { kindOf, kindOfColumn } from './layout';
import { isFilled, type Row } from './rows';

/** A table's columns, which writes each row as a line of JSON. */
export class Header {
  readonly titles: string[];
  /** The titles as rules know them: none is empty, and no two are the same. */
  readonly keys: string[];
  /** Each column's `,"key":"`, one after another, and where each ends. */
  readonly #keys = new ByteWriter();
  readonly #keyEnds = [0];
  readonly #leastWidth: number;
  readonly #mostWidth: number;
  readonly #isSpaced: boolean;
  /** Present if the last columns have no name and are mostly empty. */
  readonly #isShifted?: (row: Row) => boolean;

  /** `header` is undefined for a table that has none. */
  constructor(header: Row | undefined, firstRecords: Row[]) {
    const [firstRow, ...others] = firstRecords;
    this.titles = header?.cells.map((cell) => cell.trim()) ?? firstRow.cells.map((_, index) => `column_${index + 1}`);
    this.keys = keysFor(this.titles);
    for (const key of this.keys) {
      this.#keys.text(`,${JSON.stringify(key)}:"`);
      this.#keyEnds.push(this.#keys.length);
    }
    this.#leastWidth = this.titles.findLastIndex(Boolean) + 1;
    // Some programs end every row but the header with a separator. If just one row has it, a value may hold it.
    const isUsual = others.length === 0 || others.some(({ cells }) => cells.length === firstRow.cells.length);
    this.#mostWidth = Math.max(this.titles.length, isUsual ? firstRow.cells.length : 0);
    const fitting = firstRecords.filter((row) => !this.#overflows(row, this.#leastWidth));
    if (this.#leastWidth < this.titles.length && 2 * fitting.length >= firstRecords.length)
      this.#isShifted = shiftTest(fitting, this.#leastWidth);
    // A header that puts a space after every separator declares such spaces to be layout.
    this.#isSpaced = header?.cells.slice(1).every((cell) => cell.startsWith(' ')) ?? false;
  }

  misfitOf(row: Row): 'csvTooManyFields' | 'csvTooFewFields' | 'csvShiftedRow' | undefined {
    const { length } = row.cells;
    if (length < this.#leastWidth) return 'csvTooFewFields';
    if (length > this.#mostWidth || this.#overflows(row, this.titles.length)) return 'csvTooManyFields';
    return this.#isShifted && this.#overflows(row, this.#leastWidth) && this.#isShifted(row)
      ? 'csvShiftedRow'
      : undefined;
  }

  #overflows({ cells }: Row, width: number): boolean {
    return cells.length > width && cells.slice(width).some(isFilled);
  }

  write({ cells }: Row, out: ByteWriter): void {
    const { titles } = this;
    const start = out.length;
    for (let index = 0; index < titles.length; index++) {
      const cell = cells[index];
      if (cell === undefined || (!titles[index] && !cell)) continue;
      out.copy(this.#keys, this.#keyEnds[index], this.#keyEnds[index + 1]);
      writeStringRest(this.#isSpaced && index > 0 ? cell.replace(/^ +/, '') : cell, out);
    }
    // The first key's comma gives way to the brace.
    if (out.length === start) out.byte(OPEN_OBJECT);
    else out.bytes[start] = OPEN_OBJECT;
    out.byte(CLOSE_OBJECT);
    out.byte(LINE_FEED);
  }
}

/**
 * A spreadsheet pads all rows to the widest, so one with a stray separator fits the header, under a column with no name.
 * So does a remark beside a record. This passes a row that shows, against these records, where a value was cut in two.
 */
function shiftTest(records: Row[], width: number): (row: Row) => boolean {
  const kinds = Array.from({ length: width }, (_, column) => kindOfColumn(records, column));
  const startsWithSpace = (cell = '') => /^ \S/.test(cell);
  const isPadded = records.some(({ cells }) => cells.some(startsWithSpace));
  return ({ cells }) =>
    kinds.some((kind, column) => {
      const [cell, next = ''] = cells.slice(column);
      const hasMovedOn = kind && kind !== kinds[column + 1] && kindOf(next) === kind && kindOf(cell) !== kind;
      const isCutNumber = kinds[column + 1] !== 'number' && /^-?\p{Sc}?\d{1,3},\d{3}(\.\d+)?$/u.test(`${cell},${next}`);
      return hasMovedOn || isCutNumber || (!isPadded && column + 1 < width && startsWithSpace(next));
    });
}

/** Writes a JSON string in UTF-8 from after its opening quote. Only a cell that needs escapes costs another string. */
function writeStringRest(text: string, out: ByteWriter): void {
  out.reserve(3 * text.length + 1);
  const { bytes } = out;
  let { length } = out;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const isSurrogate = code >> 11 === 0x1b;
    if (code < 0x20 || code === 0x22 || code === 0x5c || isSurrogate) return out.text(JSON.stringify(text).slice(1));
    if (code < 0x80) bytes[length++] = code;
    else length = putMultibyte(bytes, length, code);
  }
  bytes[length] = QUOTE;
  out.length = length + 1;
}
