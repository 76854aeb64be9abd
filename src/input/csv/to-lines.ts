import type { ByteWriter } from '../../json/byte-writer';
import { fail, problem, ProblemError, type Fix, type Problem } from '../../problem/problem';
import type { Position, ReadControl } from '../bytes';
import type { Converter } from '../convert';
import { isNamedTsv } from '../kinds';
import { excerpt } from '../text';
import {
  FOOTER_ROWS,
  footerOf,
  hasTotalsLabel,
  headerTest,
  isFootnote,
  isLikeRecords,
  isRule,
  isUnitsRow,
  looksLikeTotals,
  startsWithTotals,
  Subtotals,
  SUMMED_ROWS,
} from './extra-rows';
import { Header } from './header';
import {
  isTitleRow,
  roleOfFirst,
  rowsAboveHeader,
  SAMPLE_LENGTH,
  SEPARATOR_LINE,
  swallowsRows,
  syntaxOf,
  titleRowsOf,
  type CsvOptions,
} from './layout';
import { copyOf, RowReader, skipRows, type Row } from './rows';

const MAX_ROW_MEGABYTES = 200;
/** A wide header can make rows far longer than they came, so their length decides when to pause. */
const PAUSE_EVERY_BYTES = 1 << 16;

interface Origin {
  name: string;
  /** The text may stop in the middle of a row. */
  truncated?: boolean;
}

interface Options {
  csv?: CsvOptions;
  onNotice?: ReadControl['onNotice'];
  onDoubt?: ReadControl['onDoubt'];
  /** Told the keys of the rows, unless there is no row. */
  onHeader?: (keys: string[]) => void;
}

/** The recipe changes that problems and suggestions offer. */
export const csvFixes = {
  skip: (rows: number) => fixOf(problem('fixCsvSkip', { rows }), 'skip', rows),
  skipLast: (rows: number) => fixOf(problem('fixCsvSkipLast', { rows }), 'skipLast', rows),
  totals: (): Fix => ({
    ...fixOf(problem('fixCsvTotals'), 'totals', true),
    or: fixOf(problem('fixReadAsRecord'), 'totals', false),
  }),
  setAside: () => fixOf(problem('fixCsvSetAside'), 'ragged', 'dirty'),
  keepRagged: () => fixOf(problem('fixCsvKeepRagged'), 'ragged', 'keep'),
  units: () => fixOf(problem('fixCsvUnits'), 'units', true),
  noHeader: () => fixOf(problem('fixCsvNoHeader'), 'header', false),
  noQuote: () => fixOf(problem('fixCsvNoQuote'), 'quote', false),
};

const fixOf = (label: Problem, option: keyof CsvOptions, value: unknown): Fix => ({
  label,
  changes: [{ at: ['csv', option], value }],
});

/** Without the lookbehind, each empty cell of thousands would start a search to the end of the row. */
export const excerptOfRow = ({ cells }: Row) => excerpt(cells.join(', ').replace(/(?<![,\s])[,\s]+$/, ''));

/** Turns CSV or TSV into JSON Lines: an object of strings for each row, keyed by the header. */
export function csvToLines(
  read: (position: Position) => AsyncIterable<string>,
  origin: Origin,
  options: Options = {},
): Converter {
  return async (out, pause, position) => {
    const table = new Table(origin, options);
    let pausedAt = 0;
    for await (const rows of table.records(read(position))) {
      for (const row of rows) {
        table.write(row, out);
        if (out.length - pausedAt < PAUSE_EVERY_BYTES) continue;
        await pause();
        pausedAt = out.length;
      }
    }
  };
}

/** Reads one file's rows, and checks that they are what the options take them for. */
class Table {
  readonly #name: string;
  readonly #truncated?: boolean;
  readonly #csv: CsvOptions;
  readonly #onNotice: Options['onNotice'];
  readonly #onDoubt: Options['onDoubt'];
  readonly #onHeader: Options['onHeader'];
  #reader?: RowReader;
  #separator = '';
  /** The start of the text, after the skipped rows. */
  #sample = '';
  #firstRows: Row[] = [];
  #header?: Header;
  #headerTest?: ReturnType<typeof headerTest>;
  /** The first records, which a totals row is checked against, and whether there were more. */
  readonly #summed: Row[] = [];
  #isSample = false;
  readonly #subtotals = new Subtotals();
  /** The last few records, once the end has been reached. */
  #lastRows: Row[] = [];

  constructor({ name, truncated }: Origin, { csv = {}, onNotice, onDoubt, onHeader }: Options) {
    [this.#name, this.#truncated, this.#csv, this.#onNotice] = [name, truncated, csv, onNotice];
    [this.#onDoubt, this.#onHeader] = [onDoubt, onHeader];
  }

  /** The rows between the header and those skipped at the end. */
  async *records(pieces: AsyncIterable<string>): AsyncGenerator<Row[]> {
    const { header = true, skipLast = 0 } = this.#csv;
    let waiting: Row[] = [];
    for await (const rows of this.#rows(pieces)) {
      const isFirst = this.#firstRows.length === 0;
      if (isFirst) this.#firstRows = rows.slice(0, 50);
      const body = header ? this.#withoutHeaders(rows) : rows;
      waiting = waiting.concat(isFirst ? this.#withoutTopTotals(header ? this.#withoutUnits(body) : body) : body);
      const ready = waiting.splice(0, Math.max(0, waiting.length - skipLast - FOOTER_ROWS));
      yield this.#remember(this.#withoutSubtotals(ready));
    }
    if (this.#truncated) return yield waiting.slice(0, Math.max(0, waiting.length - skipLast));
    if (this.#firstRows.length === 0) fail('csvNoRows', { name: this.#name });
    if (header) this.#checkQuotes(this.#firstRows[0]);
    const skipped = waiting.splice(Math.max(0, waiting.length - skipLast));
    yield (this.#lastRows = this.#withoutSubtotals(this.#withoutTotals(waiting)));
    this.#refuseSkippedRecords(skipped);
    this.#noteEnd(this.#lastRows.at(-1));
  }

  #withoutHeaders(rows: Row[]): Row[] {
    const [first] = this.#firstRows;
    return rows.filter((row) => {
      const likenessOf = (this.#headerTest ??= headerTest(this.#firstRows));
      const likeness = row === first ? 'same' : likenessOf(row);
      return likeness === 'other' ? fail('csvHeaderReordered', this.#about(row)) : !likeness;
    });
  }

  #withoutUnits(rows: Row[]): Row[] {
    const { units } = this.#csv;
    if (rows.length > 0 && isRule(rows[0])) return rows.slice(1);
    if (units === false || !isUnitsRow(rows)) return rows;
    return units ? rows.slice(1) : stop(problem('csvUnitsRow', this.#about(rows[0])), csvFixes.units());
  }

  /** Statistics often have their totals first. */
  #withoutTopTotals(rows: Row[]): Row[] {
    const { totals } = this.#csv;
    if (totals === false || !startsWithTotals(rows)) return rows;
    if (!totals) this.#doubtTotals(rows[0]);
    return totals ? rows.slice(1) : rows;
  }

  #doubtTotals(row: Row): void {
    this.#onDoubt?.({ ...problem('csvTotalsRow', this.#about(row)), fix: csvFixes.totals() });
  }

  #remember(records: Row[]): Row[] {
    const room = SUMMED_ROWS - this.#summed.length;
    this.#isSample ||= records.length > room;
    this.#summed.push(...records.slice(0, room).map(copyOf));
    return records;
  }

  #withoutSubtotals(rows: Row[]): Row[] {
    const { totals } = this.#csv;
    if (totals === false) return rows;
    return rows.filter((row) => {
      if (!this.#subtotals.has(row)) return true;
      return totals ? false : stop(problem('csvTotalsRow', this.#about(row)), csvFixes.totals());
    });
  }

  /** Totals that were read as a record would double every sum, so they are left out or stop the run. */
  #withoutTotals(lastRows: Row[]): Row[] {
    const { totals } = this.#csv;
    if (totals === false) return lastRows;
    const ending = { width: this.#firstRows[0].cells.length, isSample: this.#isSample, trustsLabel: totals };
    const footer = footerOf(this.#summed.concat(lastRows), ending);
    if (footer.length > 0 && !totals) stop(problem('csvTotalsRow', this.#about(footer[0])), csvFixes.totals());
    return lastRows.slice(0, lastRows.length - footer.length);
  }

  #about(row: Row) {
    return { name: this.#name, line: row.line, text: excerptOfRow(row) };
  }

  /** Writes a row as a line of JSON or, to make it dirty, as a line that is none. */
  write(row: Row, out: ByteWriter): void {
    if (!this.#header) {
      this.#header = this.#readHeader(row);
      this.#onHeader?.(this.#header.keys);
    }
    const header = this.#header;
    const { ragged } = this.#csv;
    this.#checkQuotes(row);
    const misfit = header.misfitOf(row);
    if (!misfit || (ragged === 'keep' && misfit !== 'csvTooManyFields')) return header.write(row, out);
    if (ragged) return out.text(`line ${row.line}: ${JSON.stringify(row.cells)}\n`);

    const keep = misfit === 'csvTooManyFields' ? undefined : csvFixes.keepRagged();
    // If no record fits, the fault is the header's.
    const isOdd = this.#firstRows.slice(this.#csv.header === false ? 0 : 1).some((other) => !header.misfitOf(other));
    const fix = isOdd ? { ...csvFixes.setAside(), ...(keep && { or: keep }) } : keep;
    if (misfit === 'csvShiftedRow') {
      this.#onDoubt?.({ ...problem(misfit, this.#about(row)), fix });
      return header.write(row, out);
    }
    const [name, headerLine, expected] = [this.#name, this.#firstRows[0].line, header.titles.length];
    const fromEnd = this.#lastRows.length - this.#lastRows.indexOf(row);
    const isFooter = misfit === 'csvTooFewFields' && fromEnd <= this.#lastRows.length;
    stop(
      problem(misfit, { name, line: row.line, found: row.cells.length, headerLine, expected }),
      this.#titleFix() ?? (isFooter ? { ...csvFixes.skipLast((this.#csv.skipLast ?? 0) + fromEnd), or: fix } : fix),
    );
  }

  async *#rows(pieces: AsyncIterable<string>): AsyncGenerator<Row[]> {
    let toSkip = this.#csv.skip ?? 0;
    let line = 1;
    let isAtStart = true;
    let stated = this.#csv.separator;

    const read = (text: string): Row[] => {
      if (this.#reader) return this.#reader.read(text);
      this.#sample = text;
      const syntax = syntaxOf(text, { ...this.#csv, separator: stated }, isNamedTsv(this.#name));
      this.#separator = syntax.separator;
      return (this.#reader = new RowReader(syntax, line)).read(text);
    };

    const skip = (text: string): string => {
      const declared = line === 1 && SEPARATOR_LINE.exec(text);
      if (declared) [stated, text, line] = [stated ?? declared[1], text.slice(declared[0].length), 2];
      if (isAtStart && toSkip > 0)
        toSkip = rowsAboveHeader(text, { ...this.#csv, separator: stated }, isNamedTsv(this.#name));
      isAtStart = false;
      const { rest, rows, lines } = skipRows(text, toSkip);
      [toSkip, line] = [toSkip - rows, line + lines];
      return rest;
    };

    let waiting = '';
    for await (const piece of pieces) {
      // A long row is read again with each addition, so the additions must grow with it.
      const isEnough = () =>
        waiting.length > (this.#reader?.unfinished.length ?? SAMPLE_LENGTH) && !waiting.endsWith('\r');
      if (!this.#reader && isEnough()) waiting = skip(waiting);
      if (toSkip === 0 && isEnough()) {
        yield read(waiting);
        waiting = '';
      }
      waiting += piece;
      const { length = waiting.length, line: at = line } = this.#reader?.unfinished ?? {};
      if (length > MAX_ROW_MEGABYTES << 20)
        fail('csvRowTooLong', { name: this.#name, line: at, megabytes: MAX_ROW_MEGABYTES });
    }
    if (!this.#truncated) waiting += '\n';
    yield read(this.#reader ? waiting : skip(waiting));
    const unfinished = this.#reader?.unfinished;
    if (unfinished?.length && !this.#truncated) this.#stopAtQuote('csvUnclosedQuote', unfinished.line);
  }

  #readHeader(firstRecord: Row): Header {
    const name = this.#name;
    const [first] = this.#firstRows;
    if (first.cells.some((cell) => cell.includes('\0'))) fail('csvNotText', { name });
    if (this.#csv.header === false) return new Header(undefined, this.#firstRows);
    this.#checkQuotes(first);
    if (isTitleRow(first.cells, firstRecord.cells)) {
      stop(problem('csvHeaderMostlyEmpty', { name, line: first.line }), this.#titleFix());
    }
    if (this.#csv.header === undefined && roleOfFirst(this.#firstRows) === 'record') {
      // With `skip`, the title that it was set for is missing, so the header has been skipped in its place.
      const fix = this.#csv.skip ? fixOf(problem('fixCsvSkip', { rows: 0 }), 'skip', undefined) : csvFixes.noHeader();
      stop(problem('csvHeaderLikeRecord', this.#about(first)), fix);
    }
    return new Header(first, [firstRecord, ...this.#firstRows.filter(({ line }) => line > firstRecord.line)]);
  }

  #checkQuotes(row: Row): void {
    if (row.strayQuote) this.#stopAtQuote('csvStrayQuote', row.line);
    if (this.#csv.quote === undefined && swallowsRows(row, this.#separator))
      this.#stopAtQuote('csvSwallowedRows', row.line);
  }

  /** Files with tabs or pipes often have no quoting. One with commas cannot do without it. */
  #stopAtQuote(code: 'csvStrayQuote' | 'csvUnclosedQuote' | 'csvSwallowedRows', line: number): never {
    const fix = /[\t|]/.test(this.#separator) ? csvFixes.noQuote() : this.#titleFix();
    return stop(problem(code, { name: this.#name, line }), fix);
  }

  #titleFix(): Fix | undefined {
    const rows = titleRowsOf(this.#sample, this.#csv, isNamedTsv(this.#name));
    return rows > 0 ? csvFixes.skip((this.#csv.skip ?? 0) + rows) : undefined;
  }

  /** `skipLast` was set for a footer, which this file may lack. */
  #refuseSkippedRecords(skipped: Row[]): void {
    if (this.#csv.skipRecords) return;
    const records = this.#summed.concat(this.#lastRows);
    const width = this.#firstRows[0].cells.length;
    // What follows the first row of a footer belongs to it, whatever it looks like.
    const footerAt = skipped.findIndex((row) => !isLikeRecords(row, records, width));
    if (skipped.length === 0 || footerAt === 0) return;
    stop(problem('csvSkippedRowLikeRecord', this.#about(skipped[0])), {
      ...csvFixes.skipLast(footerAt < 0 ? 0 : skipped.length - footerAt),
      or: fixOf(problem('fixCsvSkipRecords'), 'skipRecords', true),
    });
  }

  /** Points out the last record if it may be none. */
  #noteEnd(last: Row | undefined): void {
    const isFooter = (row: Row) => hasTotalsLabel(row) || isFootnote(row, this.#firstRows[0].cells.length);
    const { skipLast = 0, totals } = this.#csv;
    if (last && totals === undefined && looksLikeTotals(last)) {
      this.#doubtTotals(last);
    } else if (last && totals !== false && isFooter(last)) {
      const fix = hasTotalsLabel(last) ? csvFixes.totals() : csvFixes.skipLast(skipLast + 1);
      this.#onNotice?.({ ...problem('csvLastRowLikeTotals', this.#about(last)), fix });
    }
  }
}

function stop(cause: Problem, fix?: Fix): never {
  throw new ProblemError(fix ? { ...cause, fix } : cause);
}
