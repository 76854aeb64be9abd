import { fail } from '../../problem/problem';
import { parseDecimal, type Decimal } from '../../rows/decimal';
import type { Value } from '../../rows/batch';
import { quoteText } from '../../sql/quote';
import { decimalKeySql, holdsDecimalText, isDigitsSql, isNumberSql, isTimeSql } from './compare';
import { decimalKey } from './decimal-key';
import type { FilterOperator, Filter, Listing } from './listing';
import { literal } from './spelling';
import { holdsOnly, type Relation, type RelationColumn } from './relation';

const OPERATORS = { '=': '=', '<': '<', '≤': '<=', '>': '>', '≥': '>=' };
const GROUPED_NUMBER = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const PADDED_NUMBER = /^[+-]?0\d/;
const DIGITS_IN_A_DOUBLE = 15;
const PERIOD =
  /^(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?)(?:[T ](\d\d?)(?::(\d\d)(?::(\d\d)(\.\d+)?)?)? ?(Z|[+-]\d\d:\d\d)?)?)?)?$/i;
/** What a time is filled up with, where it is written with fewer parts than the period that it is compared to. */
const START_OF_TIME = '0000-01-01T00:00:00.000000000000';

/** Empty if nothing narrows the rows. Refuses a typed value that its column cannot be compared to. */
export function whereClause(relation: Relation, { search, filters }: Pick<Listing, 'search' | 'filters'>): string {
  const tests = filters.map((filter) => condition(relation, filter));
  // A chain of OR would pass SQLite's depth limit on a wide table.
  const searches = relation.columns.map((column) => `WHEN ${contains(column, search)} THEN 1`);
  if (search) tests.push(`CASE ${searches.join(' ')} END`);
  return tests.length > 0 ? `WHERE ${tests.join(' AND ')}` : '';
}

function condition(relation: Relation, filter: Filter): string {
  const column = relation.columns[filter.column];
  switch (filter.test) {
    case 'null':
      return `${column.sql} IS NULL`;
    case 'notNull':
      return `${column.sql} IS NOT NULL`;
    case 'is':
      return sameValue(relation, column, filter.value);
    case 'contains':
      return contains(column, filter.text);
    case '≠':
      return `(${comparison(relation, column, '=', filter.text)}) IS NOT 1`;
    default:
      return comparison(relation, column, filter.test, filter.text);
  }
}

function sameValue(relation: Relation, column: RelationColumn, value: Value): string {
  const [cell, wanted] = [column.sql, literal(value)];
  return holdsDecimalText(relation, column)
    ? `${decimalKeySql(cell)} = ${decimalKeySql(wanted)}`
    : `${cell} = ${wanted}`;
}

/** Looks in the text that the grid shows: `true`, and `20.00` at a decimal's scale. */
function contains({ sql, hint }: RelationColumn, text: string): string {
  let shown = sql;
  if (hint.booleans) shown = `CASE +${sql} WHEN 1 THEN 'true' WHEN 0 THEN 'false' ELSE ${sql} END`;
  if (hint.declared === 'decimal' && hint.scale) {
    shown = `iif(${isNumberSql(sql)}, printf('%.${hint.scale}f', ${sql}), ${sql})`;
  }
  return `${shown} LIKE ${literal(`%${text.replace(/[\\%_]/g, '\\$&')}%`)} ESCAPE '\\'`;
}

/**
 * A column may mix kinds of value, so each cell is compared in its own way: a number to the typed number, a time to
 * the typed period, and other text to the text. A `+` before a cell keeps the column's affinity from converting these.
 */
function comparison(
  relation: Relation,
  column: RelationColumn,
  test: Exclude<FilterOperator, '≠'>,
  text: string,
): string {
  const { sql, name, hint } = column;
  const operator = OPERATORS[test];
  const typed = text.trim();
  const isDecimal = hint.declared === 'decimal';
  const isNumeric = isDecimal ? `(${isNumberSql(sql)} OR ${isDigitsSql(sql)})` : isNumberSql(sql);
  const holdsOnlyNumbers = () => holdsOnly(relation, column, isNumeric);
  // Beside text, 007 is a code and not the number 7.
  const number = PADDED_NUMBER.test(typed) && !holdsOnlyNumbers() ? undefined : readNumber(typed);
  const period = readPeriod(typed);
  if (!number && holdsOnlyNumbers())
    fail(hint.booleans ? 'filterNotBoolean' : 'filterNotNumber', { column: name, text });
  if (!period && holdsOnly(relation, column, isTimeSql(sql))) fail('filterNotTime', { column: name, text });

  let asNumber = number ? `+${sql} ${operator} ${numberSql(number)}` : '0';
  if (number && isDecimal && (number.digits.length > DIGITS_IN_A_DOUBLE || holdsDecimalText(relation, column))) {
    asNumber = `${decimalKeySql(sql)} ${operator} '${decimalKey(number)}'`;
  }
  const asTime =
    period && `WHEN ${isTimeSql(sql)} THEN ${startOf(sql, period.length)} ${operator} ${quoteText(period)}`;
  return `CASE WHEN ${isNumeric} THEN ${asNumber} ${asTime ?? ''} ELSE +${sql} ${operator} ${literal(text)} END`;
}

/** `1,000`, `.5`, `1e3`, and `true` and `false`, which SQLite holds as 1 and 0. */
function readNumber(text: string): Decimal | undefined {
  if (/^(true|false)$/i.test(text)) return parseDecimal(/^t/i.test(text) ? '1' : '0');
  return parseDecimal(GROUPED_NUMBER.test(text) ? text.replaceAll(',', '') : text);
}

/** A whole number is written as one, since SQLite reads an exponent as a double and would lose an id's last digits. */
function numberSql({ negative, digits, exponent }: Decimal): string {
  const isInteger = exponent >= 0 && digits.length + exponent <= 19;
  return `${negative ? '-' : ''}${digits || '0'}${isInteger ? '0'.repeat(exponent) : `e${exponent}`}`;
}

/**
 * A typed year, month, day, hour, minute or second, as the start that its ISO times share: `2024/3` is `2024-03`.
 * Comparing just that much of a time makes `≤ 2024-03-04` take in the whole day. An offset is turned into UTC.
 */
function readPeriod(text: string): string | undefined {
  const match = PERIOD.exec(text);
  if (!match) return undefined;
  const [, year, month, day, hour, minute, second, fraction = '', zone = 'Z'] = match;
  const parts = [month, day, hour, minute, second].filter((part) => part !== undefined);
  const written = year + parts.map((part, at) => '--T::'[at] + part.padStart(2, '0')).join('');
  const whole = written + START_OF_TIME.slice(written.length, 19);
  const inUtc = (offset: string) => new Date(whole + offset.toUpperCase()).toJSON()?.slice(0, written.length);
  // Date takes 30 February for a day in March.
  return inUtc('Z') === written ? inUtc(zone)?.concat(fraction) : undefined;
}

/** The first characters of a time, spelt as `readPeriod` spells them. */
function startOf(cell: string, length: number): string {
  if (length <= 'yyyy-mm-dd'.length) return `substr(${cell}, 1, ${length})`;
  const time = `replace(rtrim(${cell}, 'Z'), ' ', 'T')`;
  return `substr(${time} || substr('${START_OF_TIME}', length(${time}) + 1), 1, ${length})`;
}
