import { problem, type Problem } from '../problem/problem';
import { parseMask } from './date-mask';
import type { ColumnRule, ColumnType } from './schema';

/** The options that mean something only with certain types. */
export const TYPE_OPTIONS = {
  length: ['text'],
  precision: ['decimal'],
  scale: ['decimal'],
  format: ['date', 'timestamp'],
  timezone: ['date', 'timestamp'],
} satisfies Partial<Record<keyof ColumnRule, ColumnType[]>>;

export const UNIX_FORMATS = new Map([
  ['unix', 3],
  ['unix-ms', 0],
]);

/** The options of a column that are at fault, each with its problem. */
export function checkColumn(rule: ColumnRule): [keyof ColumnRule, Problem][] {
  const { name: column, type = 'auto', format, timezone, precision = Infinity, scale = 0 } = rule;
  const found: [keyof ColumnRule, Problem][] = [];
  if ((rule.path === undefined) === (rule.variable === undefined))
    found.push(['path', problem('pathOrVariable', { column })]);
  for (const [option, types] of Object.entries(TYPE_OPTIONS) as [keyof ColumnRule, ColumnType[]][]) {
    if (rule[option] !== undefined && !types.includes(type)) {
      found.push([option, problem('optionNeedsType', { option, types: types.join(', ') })]);
    }
  }
  if (scale > precision) found.push(['scale', problem('scalePastPrecision', { scale, precision })]);
  if (timezone !== undefined && !isTimeZone(timezone))
    found.push(['timezone', problem('unknownTimeZone', { timezone })]);
  if (format === undefined) return found;
  if (!UNIX_FORMATS.has(format)) {
    if (!parseMask(format)) found.push(['format', problem('badMask', { format })]);
  } else if (type === 'date' && timezone === undefined) {
    found.push(['timezone', problem('dateNeedsTimeZone', { column })]);
  }
  return found;
}

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}
