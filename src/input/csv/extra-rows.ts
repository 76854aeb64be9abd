/** Rows that fit a table but are not its records: units under the header, the header again, totals and notes. */
import { likenessTo } from '../../rows/header';
import { kindOf, kindOfColumn, roleOfFirst, SAMPLE_ROWS } from './layout';
import { copyOf, isFilled, type Row } from './rows';

/** A footer is a totals row and its notes, at most this many in all. */
export const FOOTER_ROWS = 5;
/** Totals are checked against this many records. In a longer table those are a sample. */
export const SUMMED_ROWS = 2000;

const BRACKETED = /^[[(（].*[\])）]$/;
const UNIT =
  /^(\p{Sc}|%|[\p{L}\p{Sc}\d ]{0,6}[°℃²³µμ‰/][\p{L}\d²³ /]{0,6}|[kcmn]?(m|g|l|s|wh?|v|hz|pa)|hpa|m?bar|ppm|ppb|deg ?[cf]?|lbs?|ft|mph|pcs|sec|min|[kmg]b|usd|eur|gbp|cny|jpy|[万亿]?元|千克|公斤|米|吨|个|件)$/iu;

/** Whether the row has no number or date where those below it do, and a unit such as `kg` or `[m/s]` in the place of one. */
export function isUnitsRow([row, ...below]: Row[]): boolean {
  const cells = (row?.cells ?? []).map((cell) => cell.trim());
  const typed = cells.map((cell, column) => ({ cell, kind: kindOfColumn(below.slice(0, SAMPLE_ROWS), column) }));
  const isUnit = (cell: string) =>
    (BRACKETED.test(cell) || UNIT.test(cell)) && !/n\/a|null|none|unknown|blank/i.test(cell);
  const isOnlyDashes = cells.every((cell) => /^-?$/.test(cell));
  return (
    !cells.some(kindOf) &&
    typed.some(
      ({ cell, kind }) => kind === 'number' && (isUnit(cell) || (isOnlyDashes && cell !== '' && cells.length > 1)),
    )
  );
}

/** The line of dashes that `sqlcmd` and other database shells put under the header. */
export const isRule = ({ cells }: Row) =>
  cells.every((cell) => /^\s*-+\s*$/.test(cell)) && cells.join('').includes('--');

/** Tells the header from the records where it comes again: see `likenessTo`. */
export function headerTest([header, ...below]: Row[]) {
  const titles = header.cells;
  // Among columns of mere text, the first row may be a record, and others may share its values.
  const isSure = () => roleOfFirst([header, ...below.filter(({ cells }) => !likenessTo(titles, cells))]) === 'header';
  const [first, second] = titles.filter(isFilled);
  const sorted = (cells: string[]) =>
    cells
      .map((cell) => cell.trim())
      .sort()
      .join('\0');
  let isHeader: boolean | undefined;
  return ({ cells }: Row) => {
    // In a table of one column it could be a value.
    if (cells.length < 2 || !(cells[1] === titles[1] || cells.includes(second ?? first))) return undefined;
    // A joined file's byte order mark stands before the quote, which is then read as a character.
    const names = cells.with(0, cells[0].replace(/^\ufeff"(.*)"$/, '$1'));
    const likeness = likenessTo(titles, names);
    if (likeness !== 'other') return likeness;
    const hasValues = names.some((name) => kindOf(name) && !titles.includes(name));
    return !hasValues && (sorted(names) === sorted(titles) || (isHeader ??= isSure())) ? likeness : undefined;
  };
}

const TOTALS_LABEL =
  /^\W*((grand |sub-?)?totals?|sum|summe|gesamt(summe)?|totaal|totale|total général|итого|всего|[合总總小][计計]|汇总|합계)(\s*[(（].*[)）])?[\s:：*]*$/iu;

export const hasTotalsLabel = ({ cells }: Row) => TOTALS_LABEL.test(cells.find(isFilled)?.trim() ?? '');

/** A label such as "Total", and beside it only numbers. */
export const looksLikeTotals = (row: Row) => {
  const amounts = row.cells.filter(isFilled).slice(1);
  return hasTotalsLabel(row) && amounts.length > 0 && amounts.every((cell) => kindOf(cell) === 'number');
};

/** A row under the table with words in one cell and nothing in the many others, such as "Exported on 4 March". */
export const isFootnote = ({ cells }: Row, width: number) =>
  width > 2 && cells.filter(isFilled).length === 1 && /^\P{L}*\p{L}.* /su.test(cells[0].trim());

/** How the notes under a report begin. Any other lone cell may be a record that has only its name. */
const NOTE_START =
  /^\s*([*©#]|(notes?|sources?|hinweis|quelle|stand)\s*:|(report |data )?(exported|generated|printed|created|downloaded|last updated|as of)\b.*\d|copyright\b|page \d+ of|(备?注|说明|数据来源|制表人|导出时间)\s*[:：])/i;

const TRAILER_LABEL = /^\W*(end( of .*)?|eof|trailer|trl|footer|count|average|avg|mean|summary|overall|all( .*)?)\W*$/i;

/** Whether nothing sets the row apart from these records: no label, no other width, no gap and no other kind of value. */
export function isLikeRecords(row: Row, records: Row[], width: number): boolean {
  const { cells } = row;
  const label = cells.find(isFilled)?.trim() ?? '';
  if (hasTotalsLabel(row) || TRAILER_LABEL.test(label) || isFootnote(row, width)) return false;
  if (cells.length !== width && !records.some((record) => record.cells.length === cells.length)) return false;
  const sample = records.slice(0, SAMPLE_ROWS);
  return cells.every((cell, column) => {
    if (!isFilled(cell)) return records.some((record) => !isFilled(record.cells[column]));
    const kind = kindOfColumn(sample, column);
    return !kind || kindOf(cell) === kind || records.some((record) => record.cells[column] === cell);
  });
}

const SUBTOTAL_LABEL = /(^|\s)(sub-?)?total(\s|:|$)|summe|ergebnis|[合小][计計]|汇总/i;

/** Finds subtotals, such as "North Total", among rows that are shown to it in order. */
export class Subtotals {
  /** The records since the last subtotal, if they are few enough to keep. */
  #group: Row[] = [];

  /** Whether the row is labelled as a total and holds the sum of the records since the last such row. */
  has(row: Row): boolean {
    const { cells } = row;
    const group = this.#group;
    const isLabelled = SUBTOTAL_LABEL.test(cells[0] || (cells[1] ?? ''));
    // Under a single record, only a gap tells its total from another record with the same number.
    const isSetApart = () =>
      group.length > 1 || group[0]?.cells.some((cell, at) => isFilled(cell) && !isFilled(cells[at]));
    if (isLabelled && isSetApart() && cells.some((_, column) => isSumOf(row, group, column, 0))) {
      this.#group = [];
      return true;
    }
    if (group.length < SUMMED_ROWS) group.push(copyOf(row));
    return false;
  }
}

interface Ending {
  /** How many columns the header has. */
  width: number;
  /** Records have been left out before or among the rows. */
  isSample: boolean;
  /** The table is known to have totals, so a row that is labelled so need not add up. */
  trustsLabel?: boolean;
}

/** The totals row that ends these records, and any notes under it. Notes alone count only if they read as notes. */
export function footerOf(rows: Row[], { width, isSample, trustsLabel }: Ending): Row[] {
  const isNote = (row: Row) =>
    !hasTotalsLabel(row) && (isFootnote(row, width) || (row.cells.length === 1 && width > 1));
  let at = rows.findLastIndex((row) => !isNote(row));
  if (at < 0 || rows.length - at > FOOTER_ROWS) return [];
  // A subtotal may stand above the total.
  while (at > 0 && rows.length - at < FOOTER_ROWS && hasTotalsLabel(rows[at]) && hasTotalsLabel(rows[at - 1])) at--;
  const isTotals =
    (trustsLabel && hasTotalsLabel(rows[at])) || (at > 0 && sumsUp(rows[at], rows.slice(0, at), isSample));
  if (isTotals) return rows.slice(at);
  const notes = rows.slice(rows.findLastIndex((row) => !isNote(row)) + 1);
  const fillsOneCell = ({ cells }: Row) => !cells.slice(1).some(isFilled);
  return NOTE_START.test(notes[0]?.cells[0] ?? '') && !rows.slice(0, -notes.length).some(fillsOneCell) ? notes : [];
}

/** A cell's number if the point is its decimal mark, and if the comma is. */
function amountsOf(cell = ''): number[] {
  if (kindOf(cell) !== 'number') return isFilled(cell) ? [NaN, NaN] : [0, 0];
  const digits = cell.replace('(', '-').replace(/[^\d.,-]/g, '');
  return [Number(digits.replaceAll(',', '')), Number(digits.replaceAll('.', '').replace(',', '.'))];
}

/** The row's number in a column and the numbers above it, in each spelling of numbers in which it is not zero. */
function readingsOf(row: Row, above: Row[], column: number) {
  return amountsOf(row.cells[column]).flatMap((total, spelling) => {
    if (!total) return [];
    const amounts = above.map(({ cells }) => amountsOf(cells[column])[spelling] || 0);
    return { total, amounts, sum: amounts.reduce((sum, amount) => sum + amount, 0) };
  });
}

/** Whether the first record is labelled as totals, and has a number that is at least the sum of the next ones. */
export const startsWithTotals = ([row, ...below]: Row[]) =>
  below.length > 1 &&
  looksLikeTotals(row) &&
  row.cells.some((_, column) =>
    readingsOf(row, below.slice(0, SAMPLE_ROWS), column).some(
      ({ total, sum }) => Math.abs(total) >= 0.99 * Math.abs(sum),
    ),
  );

const isSumOf = (row: Row, above: Row[], column: number, tolerance: number) =>
  readingsOf(row, above, column).some(
    ({ total, sum }) => Math.abs(sum - total) < 0.005 + Math.abs(total) * (tolerance + 1e-9),
  );

/**
 * Whether the row sums up those above it. With a label such as "Total", one number must be its column's sum, give or
 * take rounding, or the row must be unlike a record. With no label, the name must be missing and every number be a sum.
 */
function sumsUp(row: Row, above: Row[], isSample: boolean): boolean {
  const isLabelled = hasTotalsLabel(row);
  const isLeftBlank = (column: number) =>
    !isFilled(row.cells[column]) && above.every(({ cells }) => isFilled(cells[column]));
  const isSum = (column: number) =>
    isSample
      ? readingsOf(row, above, column).some(({ total, amounts, sum }) =>
          isLabelled ? amounts.every((amount) => Math.abs(amount) <= Math.abs(total)) : sum > 0 && total >= sum,
        )
      : isSumOf(row, above, column, isLabelled ? 0.01 : 0);
  const columns = row.cells.map((_, column) => column);
  const filled = columns.filter((column) => isFilled(row.cells[column]));
  if (!isLabelled) return isLeftBlank(0) && above.length > 1 && filled.length > 0 && filled.every(isSum);
  const isUnderNumbers = kindOfColumn(above.slice(0, SAMPLE_ROWS), filled[0]) !== undefined;
  return isUnderNumbers || columns.some(isLeftBlank) || filled.some(isSum);
}
