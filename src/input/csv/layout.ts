/** What the first rows of a table show of its separator, title and header. */
import { fail } from '../../problem/problem';
import type { InputOptions } from '../../recipe/input-options';
import { isFilled, RowReader, skipRows, type Row, type Syntax } from './rows';

export type CsvOptions = NonNullable<InputOptions['csv']>;

export const SAMPLE_LENGTH = 1 << 17;
export const SAMPLE_ROWS = 50;
const MOST_TITLE_ROWS = 30;
const BLANK_ROW = /[,;|\t ]*(?:\r\n|\r(?!\n)|\n)/.source;
/** A run of more blank rows than a title has. The group is the start of the run. */
const MANY_BLANK_ROWS = new RegExp(`(?<=[\\r\\n])((?:${BLANK_ROW}){${MOST_TITLE_ROWS + 1}})(?:${BLANK_ROW})+`, 'g');

/** Excel's way to state the separator, on a line of its own above the header. */
export const SEPARATOR_LINE = /^"?sep=([,;\t|])"?[,;\t]*(?:\r\n|\r|\n)/i;

/** How a text splits into cells. `tabbed` says that the file's name ends in `.tsv`. */
export function syntaxOf(sample: string, { separator, quote = true }: CsvOptions, tabbed: boolean): Syntax {
  const mark = quote === true ? '"' : quote || '';
  // Papa Parse would take a comma in place of such a separator, and say nothing.
  if (mark.length > 1 || /[\r\n]/.test(mark) || /[\r\n"\ufeff]|^\\t$/.test(separator ?? '') || separator === mark)
    fail('csvBadSyntax');
  return { separator: separator ?? separatorOf(sample, mark, tabbed), quote: mark };
}

/** The separator that cuts the header and the first rows into the same number of fields, and into the most. */
function separatorOf(sample: string, quote: string, tabbed: boolean): string {
  const readings = ['\t', ', ', ',', '; ', ';', '|'].map((separator) => readingWith({ separator, quote }, sample));
  const [tabs, , commas] = readings;
  if (tabbed && tabs.headerWidth > 1) return '\t';

  const splitting = readings.filter(({ separator, headerWidth, isEven }, index) => {
    // A space belongs to the separator only if it follows every one of them.
    if (separator.length === 1) return headerWidth > 1;
    const bare = readings[index + 1];
    const isNeeded = !bare.isEven || !sample.includes(bare.separator + quote) || sample.includes(separator + quote);
    return headerWidth > 1 && isEven && headerWidth === bare.headerWidth && isNeeded;
  });
  splitting.sort((a, b) => Number(b.isEven) - Number(a.isEven) || b.headerWidth - a.headerWidth);

  // Under a title the rows still show their separator. Taking it gets the file refused, not read as one column.
  const underTitle = () => readings.find(({ bodyWidth }) => bodyWidth > 2);
  return (splitting[0] ?? (tabbed && tabs.bodyWidth === 1 ? tabs : underTitle()) ?? (tabbed ? tabs : commas)).separator;
}

function readingWith(syntax: Syntax, sample: string) {
  const rows = firstRows(sample, syntax);
  const [headerWidth = sample.split(syntax.separator).length, ...widths] = rows.map(({ cells }) => cells.length);
  const bodyIsEven = widths.every((width) => width === widths[0]) && !rows.some(({ strayQuote }) => strayQuote);
  const bodyWidth = bodyIsEven ? (widths[0] ?? headerWidth) : 0;
  return { separator: syntax.separator, headerWidth, bodyWidth, isEven: bodyWidth === headerWidth };
}

export function firstRows(sample: string, syntax: Syntax): Row[] {
  // Blank lines and cells of several lines leave fewer rows than lines.
  for (let lines = 2 * SAMPLE_ROWS; ; lines *= 4) {
    const { rest, rows: taken } = skipRows(sample, lines);
    const text = taken < lines ? sample : sample.slice(0, sample.length - rest.length);
    const rows = new RowReader(syntax).read(text).slice(0, SAMPLE_ROWS);
    if (rows.length === SAMPLE_ROWS || text === sample) return rows;
  }
}

/** Whether the rows have two or more columns, and all but a footer have as many as the first. */
export function isTable(rows: Row[]): boolean {
  const width = rows[0]?.cells.length;
  const body = rows.slice(0, rows.findLastIndex(({ cells }) => cells.length >= width) + 1);
  const fits = ({ cells, strayQuote }: Row) =>
    !strayQuote && cells.length >= width && !cells.slice(width).some(isFilled);
  return width > 1 && body.length > rows.length / 2 && body.length > 1 && body.every(fits);
}

const KINDS: [kind: string, RegExp][] = [
  ['date', /^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})([T ]\d.*)?$/],
  ['number', /^[-+(]?\p{Sc}? ?[.,]?\d[\d.,' \u00a0\u202f]*(e[-+]?\d+)?[\p{Sc}%)]?$/iu],
  ['boolean', /^(true|false)$/i],
  ['address', /^(https?:\/\/\S+|[^\s@]+@[^\s@]+\.\w+)$/],
];

export const kindOf = (cell: string) => KINDS.find(([, pattern]) => pattern.test(cell.trim()))?.[0];

/** The kind that nearly all of a column's values are of, if that is not mere text. */
export function kindOfColumn(rows: Row[], column: number): string | undefined {
  const cells = rows
    .map(({ cells }) => cells[column])
    .filter((cell) => isFilled(cell) && !/^(n\/?a|null|-)$/i.test(cell));
  const kinds = cells.map(kindOf);
  const kind = kinds.find(Boolean);
  return kinds.filter((other) => other === kind).length >= 0.8 * kinds.length ? kind : undefined;
}

const isYear = (cell: string) => /^(19|20)\d\d$/.test(cell.trim());

/**
 * A header has words above a column of numbers or dates, and a record has a number or date there. Years above other
 * numbers, and the 0, 1, 2 of a data frame, are names. Among columns of mere text there is no telling.
 */
export function roleOfFirst([first, ...body]: Row[]): 'header' | 'record' | 'unknown' {
  const typed = first.cells
    .map((cell, column) => ({ cell, column, kind: kindOfColumn(body, column) }))
    .filter(({ cell, kind }) => kind && isFilled(cell) && !/^(n\/a|null|-)$/i.test(cell));
  if (typed.length === 0) return 'unknown';
  if (typed.some(({ cell, kind }) => kindOf(cell) !== kind)) return 'header';
  const areYears = typed.every(
    ({ cell, column }) => isYear(cell) && !body.every(({ cells }) => isYear(cells[column] ?? '')),
  );
  const areIndexes = typed.length > 1 && first.cells.filter(isFilled).every((cell, index) => cell === String(index));
  return areYears || areIndexes ? 'unknown' : 'record';
}

/** How many rows, blank ones included, stand above the table as its title. */
export function titleRowsOf(given: string, options: CsvOptions, tabbed: boolean): number {
  const rowsOf = (text: string) => firstRows(text, syntaxOf(text, options, tabbed));
  const filledIn = (row?: Row) => row?.cells.filter(isFilled).length ?? 0;
  const top = rowsOf(given);
  const hasGap = (rows: Row[]) => rows.length > 2 && rows[1].line > rows[0].line + rows[0].breaks + 1;
  if (isTable(top) && !isTitleRow(top[0].cells, top[1].cells)) {
    if (namesGroups(top)) return top[1].line - 1;
    // "Stock, March" is as wide as "item,qty", but a blank line and a header of its own follow it.
    const isRepeated = top[0].cells.join() === top[1].cells.join();
    if (!hasGap(top) || isRepeated || roleOfFirst(top.slice(1)) !== 'header') return 0;
  }

  // The text is read anew for each skip and separator, and a sheet's export may have thousands of empty rows.
  const sample = given.replace(MANY_BLANK_ROWS, '$1');
  for (let skip = 1; skip <= MOST_TITLE_ROWS; skip++) {
    const { rest } = skipRows(sample, skip);
    const syntax = syntaxOf(rest, options, tabbed);
    const rows = firstRows(rest, syntax);
    if (!isTable(rows) || rows[0].line > 1 || isTitleRow(rows[0].cells, rows[1].cells)) continue;
    if (hasGap(rows) && filledIn(rows[0]) < filledIn(rows[1])) continue;
    const above = new RowReader(syntax).read(sample.slice(0, sample.length - rest.length));
    const isSetOff = (above.at(-1)?.line ?? skip) < skip;
    const role = roleOfFirst(rows);
    const areNarrow = above.every((row) => 2 * filledIn(row) <= filledIn(rows[0]) + Number(role === 'header'));
    // "name" above "Smith, Ann" and "Lee, Bo" is the header of one column, not the title of two.
    const isSure = role === 'header' || (role === 'unknown' && (isSetOff || rows[0].cells.length > 2));
    if (role === 'record') return areNarrow && isSetOff ? skip : 0;
    return above.length > 0 && isSure && (areNarrow || (isSetOff && role === 'header' && above.length <= 5)) ? skip : 0;
  }
  return 0;
}

/** Whether the first row has the gaps that merged cells leave, and the second names every column. */
function namesGroups([first, ...rows]: Row[]): boolean {
  const areNames = rows[0].cells.every((cell) => /\p{L}/u.test(cell) && !kindOf(cell) && !/^(n\/?a|null)$/i.test(cell));
  return areNames && !first.cells.slice(1).every(isFilled) && roleOfFirst(rows) === 'header';
}

/** `skip`, unless it would pass a plain header and land on a record: this file's title is shorter, or it has none. */
export function rowsAboveHeader(sample: string, options: CsvOptions, tabbed: boolean): number {
  const { skip = 0, header } = options;
  const roleAfter = (count: number) => {
    const { rest } = skipRows(sample, count);
    const rows = firstRows(rest, syntaxOf(rest, options, tabbed));
    // A last row has none below it to be compared with.
    return rows.length < 2 ? 'record' : isTable(rows) ? roleOfFirst(rows) : 'unknown';
  };
  if (header !== undefined || roleAfter(skip) !== 'record') return skip;
  const title = titleRowsOf(sample, options, tabbed);
  return title < skip && roleAfter(title) === 'header' ? title : skip;
}

/** A title, or a row of group names, leaves most columns without a name. An index column at the start does not count. */
export function isTitleRow(titles: string[], below: string[]): boolean {
  const firstNamed = titles.findIndex(isFilled);
  const unnamed = titles.filter((title, index) => index > firstNamed && !isFilled(title) && isFilled(below[index]));
  return unnamed.length >= titles.filter(isFilled).length;
}

/** Whether a quote at the start of a cell has drawn the following rows into it, each line being a whole row by itself. */
export function swallowsRows({ cells, breaks }: Row, separator: string): boolean {
  if (breaks === 0 || separator !== '\t' || cells.length < 2) return false;
  const lines = cells.join(separator).split(/\r\n|\r|\n/);
  return lines.every((line) => line.split(separator).length === cells.length);
}
