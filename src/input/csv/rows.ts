import Papa from 'papaparse';
import { countLineEnds, LINE_END } from '../text';

export interface Row {
  cells: string[];
  /** The line on which it starts, from 1. */
  line: number;
  /** How many line breaks its cells hold. */
  breaks: number;
  /** It has a quote that neither ends its field nor is doubled. */
  strayQuote: boolean;
}

export interface Syntax {
  separator: string;
  /** Empty if quotes are ordinary characters. */
  quote: string;
}

/**
 * For a row that is kept. If the first rows themselves lived long, a JavaScript engine would expect that of all rows,
 * and put them where collecting them costs a fifth of the load.
 */
export const copyOf = (row: Row): Row => ({ ...row, cells: row.cells.slice() });

export const isFilled = (cell = '') => cell.trim() !== '';

/**
 * Cuts text into rows as it arrives, leaving out those with nothing but separators and spaces. Papa Parse knows one
 * kind of line end at a time, so it is given LF throughout, and the line ends inside fields are put back afterwards.
 */
export class RowReader {
  readonly syntax: Syntax;
  /** The text after the last whole row, as it came. */
  #rest = '';
  #line: number;

  constructor(syntax: Syntax, firstLine = 1) {
    this.syntax = syntax;
    this.#line = firstLine;
  }

  /** The row that has begun but not ended. */
  get unfinished(): { line: number; length: number } {
    return { line: this.#line, length: this.#rest.length };
  }

  /** The text must not stop between a CR and its LF. */
  read(more: string): Row[] {
    const original = this.#rest + more;
    const text = original.includes('\r') ? original.replace(/\r\n?/g, '\n') : original;
    let lineEnds: string[] | undefined;
    const lineEndAt = (index: number) => (lineEnds ??= original.match(LINE_END) ?? [])[index];
    const { separator, quote } = this.syntax;
    const rows: Row[] = [];
    let start = 0;
    let linesRead = 0;
    const nextLineEnd = () => lineEndAt(linesRead++);

    const step = ({ data, errors, meta: { cursor } }: Papa.ParseStepResult<string[][]>) => {
      const before = linesRead;
      let cells = data[0];
      if (text.indexOf('\n', start) < cursor - 1) cells = cells.map((cell) => cell.replace(/\n/g, nextLineEnd));
      // A lone "" is how a table of one column writes an empty value.
      if (cells.some(isFilled) || (quote && text.slice(start, cursor).includes(quote))) {
        rows.push({ cells, line: this.#line + before, breaks: linesRead - before, strayQuote: errors.length > 0 });
      }
      linesRead++;
      start = cursor;
    };
    // Papa Parse's fast mode ignores quotes, and is in fact the slower one.
    const quoting = quote ? { quoteChar: quote, fastMode: false } : { fastMode: true };
    new Papa.Parser({ delimiter: separator, newline: '\n', step, ...quoting }).parse(text, 0, true);

    let restored = linesRead;
    this.#rest = text.slice(start).replace(/\n/g, () => lineEndAt(restored++));
    this.#line += linesRead;
    return rows;
  }
}

/** A row of any shape, which may be no CSV at all: a line, unless it starts with a quoted cell of several lines. */
const ANY_ROW = /(?:"[^"]*(?:""[^"]*)*"(?=[,;\t|\r\n]))?[^\r\n]*(?:\r\n|\r|\n)/y;

/** Takes up to `count` rows off the start of a text, blank ones included. */
export function skipRows(text: string, count: number): { rest: string; rows: number; lines: number } {
  let [rows, end] = [0, 0];
  for (ANY_ROW.lastIndex = 0; rows < count && ANY_ROW.test(text); rows++) end = ANY_ROW.lastIndex;
  return { rest: text.slice(end), rows, lines: countLineEnds(text.slice(0, end)) };
}
