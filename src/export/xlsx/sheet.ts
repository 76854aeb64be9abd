import type { TypedColumn } from '../../database/explore/hints';
import type { RowCursor } from '../../database/row-cursor';
import { fail } from '../../problem/problem';
import { controlCharacters, Escapes, Output, type Sink } from '../output';
import { writeDouble, writeInteger } from '../numbers';
import type { ExportJob } from '../job';
import { byteLength } from '../names';
import { placeOf, type ExportSource } from '../sources';
import * as cell from '../types/cell';
import { MOST_PLACES, SPREADSHEET_XMLNS, STYLE, XML_HEAD, xmlText } from './parts';
import { excelNumber, numberStyle } from './values';

const MOST_ROWS = 1_048_576;
const MOST_CHARACTERS = 32_767;
/** Some versions of Excel show a longer cell of the Text format as ####. */
const MOST_IN_TEXT_FORMAT = 255;
/** The bytes for which a text goes through `xmlText`; U+FFFE and U+FFFF start with EF. */
const NEEDS_CARE = new Escapes({ ...controlCharacters(() => ''), '&': '', '<': '', '>': '', _: '', '\xef': '' });
const FROZEN_HEADER = `<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>`;
const TEXT_END = '</t></is></c>';
const SPACE = 0x20;
const STYLE_ATTRIBUTES = Array.from({ length: STYLE.onePlace + MOST_PLACES }, (_, style) => ` s="${style}"`);

/**
 * Streams one sheet's XML. Texts are inline, since a table of shared strings would have to be held in memory.
 * Compressing the XML takes most of an export's time, so attributes that ECMA-376 makes optional are left out.
 */
export class Sheet {
  readonly #job: ExportJob;
  readonly #source: ExportSource;
  readonly #output: Output;
  readonly #letters: string[];
  #rows = 1;
  /** The column that a cell is in if it does not say. */
  #nextColumn = 0;

  constructor(job: ExportJob, source: ExportSource, sink: Sink) {
    this.#job = job;
    this.#source = source;
    this.#output = new Output(sink);
    this.#letters = source.columns.map((_, column) => columnLetters(column));
    const widths = source.columns.map(
      (column, at) => `<col min="${at + 1}" max="${at + 1}" width="${widthOf(column)}" customWidth="1"/>`,
    );
    this.#output.text(`${XML_HEAD}<worksheet xmlns="${SPREADSHEET_XMLNS}">${FROZEN_HEADER}`);
    this.#output.text(`<cols>${widths.join('')}</cols><sheetData><row r="1">`);
    source.columns.forEach(({ name }, column) => {
      this.#beginText(column, STYLE.header, true);
      this.#output.text(xmlText(name) + TEXT_END);
    });
    this.#output.ascii('</row>');
  }

  get isFull(): boolean {
    return this.#rows === MOST_ROWS;
  }

  write(row: RowCursor): void {
    const output = this.#output;
    output.ascii('<row r="');
    writeInteger(output, ++this.#rows);
    output.ascii('">');
    this.#nextColumn = 0;
    for (let column = 0; column < row.width; column++) {
      const kind = cell.kindOfCell(row, column, this.#source.columns[column].hint);
      if (kind !== cell.NULL) this.#writeCell(row, column, kind);
    }
    output.ascii('</row>');
  }

  end(): void {
    this.#output.ascii('</sheetData></worksheet>');
    this.#output.flush();
  }

  #writeCell(row: RowCursor, column: number, kind: number): void {
    if (kind === cell.BOOLEAN) return this.#writeNumber(column, STYLE.general, ' t="b"><v>', row.numbers[column]);
    const style = numberStyle(kind, this.#source.columns[column].hint);
    if (style !== undefined) {
      const number = excelNumber(row, column, kind);
      if (!Number.isNaN(number)) return this.#writeNumber(column, style, '><v>', number);
      this.#job.notifyOfColumn('exportCellsAsText', this.#source, column);
    }
    if (kind === cell.BLOB) this.#job.notifyOfColumn('exportBlobsAsHex', this.#source, column);
    if (kind === cell.NOT_UTF8) fail('exportNotUtf8', placeOf(this.#source, row, column));
    this.#writeText(row, column, kind);
  }

  #writeNumber(column: number, style: number, opening: string, number: number): void {
    this.#beginCell(column, style);
    this.#output.ascii(opening);
    writeDouble(this.#output, number);
    this.#output.ascii('</v></c>');
  }

  #writeText(row: RowCursor, column: number, kind: number): void {
    const start = row.starts[column];
    const end = row.ends[column];
    const isShort = kind === cell.TEXT && end - start <= MOST_IN_TEXT_FORMAT;
    const hasOuterSpace = row.heap[start] <= SPACE || row.heap[end - 1] <= SPACE;
    this.#beginText(column, isShort ? STYLE.text : STYLE.general, !isShort || hasOuterSpace);
    if (!isShort || !this.#output.copyIfPlain(row.heap, start, end, NEEDS_CARE)) {
      const text = cell.cellText(row, column, kind);
      if (text.length > MOST_CHARACTERS) fail('exportCellTooLong', placeOf(this.#source, row, column));
      this.#output.text(xmlText(text));
    }
    this.#output.ascii(TEXT_END);
  }

  #beginText(column: number, style: number, keepsSpaces: boolean): void {
    this.#beginCell(column, style);
    this.#output.ascii(keepsSpaces ? ' t="inlineStr"><is><t xml:space="preserve">' : ' t="inlineStr"><is><t>');
  }

  /** Leaves the tag open for more attributes. */
  #beginCell(column: number, style: number): void {
    const output = this.#output;
    output.ascii('<c');
    if (column !== this.#nextColumn) {
      output.ascii(' r="');
      output.ascii(this.#letters[column]);
      writeInteger(output, this.#rows);
      output.ascii('"');
    }
    if (style !== STYLE.general) output.ascii(STYLE_ATTRIBUTES[style]);
    this.#nextColumn = column + 1;
  }
}

function columnLetters(column: number): string {
  return (column < 26 ? '' : columnLetters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

/** Excel shows a date or a number that is wider than its column as ####. */
function widthOf({ name, hint }: TypedColumn): number {
  const least = hint.declared === 'timestamp' ? 25 : hint.declared === 'boolean' ? 10 : 18;
  return Math.min(50, Math.max(least, byteLength(name) + 3));
}
