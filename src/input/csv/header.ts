import { ByteWriter } from '../../json/byte-writer';
import { putMultibyte } from '../../json/text';
import { CLOSE_OBJECT, LINE_FEED, OPEN_OBJECT, QUOTE } from '../../json/tokens';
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

  /** `header` is undefined for a table that has none. */
  constructor(header: Row | undefined, firstRow: Row) {
    this.titles = header?.cells.map((cell) => cell.trim()) ?? firstRow.cells.map((_, index) => `column_${index + 1}`);
    this.keys = keysFor(this.titles);
    for (const key of this.keys) {
      this.#keys.text(`,${JSON.stringify(key)}:"`);
      this.#keyEnds.push(this.#keys.length);
    }
    this.#leastWidth = this.titles.findLastIndex(Boolean) + 1;
    // Some programs end every row but the header with a separator.
    this.#mostWidth = Math.max(this.titles.length, firstRow.cells.length);
    // A header that puts a space after every separator declares such spaces to be layout.
    this.#isSpaced = header?.cells.slice(1).every((cell) => cell.startsWith(' ')) ?? false;
  }

  misfitOf({ cells }: Row): 'csvTooManyFields' | 'csvTooFewFields' | undefined {
    const width = this.titles.length;
    if (cells.length < this.#leastWidth) return 'csvTooFewFields';
    const overflows = cells.length > width && (cells.length > this.#mostWidth || cells.slice(width).some(isFilled));
    return overflows ? 'csvTooManyFields' : undefined;
  }

  write({ cells }: Row, out: ByteWriter): void {
    const { titles } = this;
    const start = out.length;
    for (let index = 0; index < titles.length; index++) {
      const cell = cells[index];
      if (!titles[index] && !cell) continue;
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

/** A column without a name is `column_3`, and the second of one name is `name_2`. */
export function keysFor(titles: string[]): string[] {
  const taken = new Set(titles);
  const lastNumbers = new Map<string, number>();
  return titles.map((title, index) => {
    const wanted = title || `column_${index + 1}`;
    let number = lastNumbers.get(wanted) ?? 1;
    let key = wanted;
    if (!title || lastNumbers.has(title)) while (taken.has(key)) key = `${wanted}_${++number}`;
    if (title) lastNumbers.set(title, number);
    taken.add(key);
    return key;
  });
}
