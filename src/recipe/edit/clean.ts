import { allTokensOf } from '../../sql/lexer';
import { columnsReadBy, formulaName } from '../formula-references';
import { quoteText } from '../../sql/quote';
import type { ColumnRule, TableRule } from '../schema';
import { changeColumn, freeColumnNames, sameName } from './columns';

/** A choice from the cleaning menu. All text is taken as typed, except a `pattern`, which is a regular expression. */
export type CleaningStep =
  | { kind: 'trim' }
  | { kind: 'case'; to: 'upper' | 'lower' }
  | { kind: 'replace'; find: string; replacement: string; ignoreCase?: boolean }
  | { kind: 'replacePattern'; pattern: string; replacement: string }
  /** Parts count from 1, or from -1 at the end. */
  | { kind: 'split'; separator: string; part: number }
  /** NULL where the pattern does not match. `PATTERNS` has some to choose from. */
  | { kind: 'extract'; pattern: string; group?: number }
  /** A value that is not listed stays as it is. */
  | { kind: 'map'; pairs: { from: Scalar; to: Scalar | null }[] }
  | { kind: 'join'; separator: string }
  /** Where the value is NULL or empty. `from` is one of `fallbackColumns`, or a rule for a field that is no column yet. */
  | { kind: 'fallback'; from: string | ColumnRule }
  | { kind: 'null'; words: Scalar[] }
  /** Respells yes, no and their like as true and false. */
  | { kind: 'yesNo' }
  /** Respells `2026-02-03` in the column's own `format`, so that both are read. See `needsIsoDates`. */
  | { kind: 'isoDates'; format: string }
  /** The options come from `trySpellings`. */
  | { kind: 'read'; options: Pick<ColumnRule, 'type' | 'format' | 'timezone'> };

type Scalar = string | number | boolean;

/** Patterns to extract by, for those who do not write their own. */
export const PATTERNS = {
  number: "[-−]?[.,]?[0-9]+(?:[.,'’][0-9]+|[ \\x{a0}\\x{202f}][0-9]{3}\\b)*",
  digits: '[0-9]+',
  word: '[\\pL\\pM]+',
  email: '[^\\s@<>(),;:"]+@[\\pL\\pN-]+(?:\\.[\\pL\\pN-]+)+',
  url: 'https?://[^\\s<>"]+',
};

/** Tab, line feed, return, space, no-break space and the wide space of Chinese text. Plain `trim` takes only spaces. */
const SPACES = 'char(9, 10, 13, 32, 160, 12288)';

const YES_WORDS = ['yes', 'y', 't', 'on', '是'];
const NO_WORDS = ['no', 'n', 'f', 'off', '否'];

const ISO_DATE = '^ *([0-9]{4})-([0-9]{2})-([0-9]{2}) *$';
const DATE_PARTS: Record<string, string> = { yyyy: '\\1', MM: '\\2', M: '\\2', dd: '\\3', d: '\\3' };
const MASK_PART = /([a-z])\1*/gi;

/** The table with one more step of cleaning for a column. The step goes around the formula that the column has. */
export function cleanColumn(table: TableRule, index: number, step: CleaningStep): TableRule {
  const { formula = 'value', missing } = (table.columns ?? [])[index];
  if (step.kind === 'read') return changeColumn(table, index, { format: undefined, ...step.options });
  // A comment at the end would hide what is written after it.
  const endsInComment = allTokensOf(formula).at(-1)?.to !== formula.trimEnd().length;
  const value = formula.trim() + (endsInComment ? '\n' : '');
  if (step.kind !== 'fallback') return changeColumn(table, index, { formula: formulaFor(step, value) });

  const { from } = step;
  const other = typeof from === 'string' ? from : freeColumnNames(table).claim(from.name);
  const { columns = [] } = changeColumn(table, index, {
    formula: `coalesce(nullif(${value}, ''), ${formulaName(other)})`,
    // Any other choice for a missing value would come before the fallback.
    ...(missing !== undefined && { missing: undefined }),
  });
  if (typeof from !== 'string') return { ...table, columns: columns.toSpliced(index, 0, { ...from, name: other }) };
  const needed = neededBy(
    columns,
    columns.findIndex(({ name }) => sameName(name, other)),
  );
  const comesFirst = (_: ColumnRule, at: number) => at < index || needed.has(at);
  return { ...table, columns: [...columns.filter(comesFirst), ...columns.filter((rule, at) => !comesFirst(rule, at))] };
}

/** The same step for several columns. Not for a fallback, which moves columns. */
export function cleanColumns(table: TableRule, indexes: number[], step: CleaningStep): TableRule {
  return indexes.reduce((cleaned, index) => cleanColumn(cleaned, index, step), table);
}

/** Puts a copy of a column after it, so that one value can be split into several columns. */
export function duplicateColumn(table: TableRule, index: number): TableRule {
  const { columns = [] } = table;
  const copy = { ...columns[index], name: freeColumnNames(table).claim(columns[index].name) };
  return { ...table, columns: columns.toSpliced(index + 1, 0, copy) };
}

/** The type whose spellings to try, when a person asks only for a number or a date. */
export function likelyType(wanted: 'number' | 'time', texts: string[]): 'integer' | 'decimal' | 'date' | 'timestamp' {
  // `1,200` may be a fraction, and under `integer` that reading would not be put to the person.
  if (wanted === 'number') return texts.some((text) => /[.,]\d|\p{Sc}/u.test(text)) ? 'decimal' : 'integer';
  return texts.some((text) => /:|\d{9}/.test(text)) ? 'timestamp' : 'date';
}

/** The unit that follows the number in all the texts that hold one: `%` for `5%` and `12.5 %`. */
export function sharedUnit(texts: string[]): string | undefined {
  const unitOf = (text: string) => /^[-−+]?[\d.,'’\s]*\d\s*([%‰°\p{L}][\p{L}/²³]*)$/u.exec(text.trim())?.[1];
  const units = new Set(texts.filter((text) => /\d/.test(text)).map(unitOf));
  return units.size === 1 ? [...units][0] : undefined;
}

/** Takes such a unit off the end. A value in another unit keeps it, and so is no number. */
export function withoutUnit(unit: string): CleaningStep {
  return { kind: 'replacePattern', pattern: `([0-9])[ \\x{a0}\\x{202f}]*${unit} *$`, replacement: '\\1' };
}

export function isYesOrNo(text: string): boolean {
  return [...YES_WORDS, ...NO_WORDS].includes(text.trim().toLowerCase());
}

/** Whether some of the texts that a date `format` refused are ISO dates that the `isoDates` step can respell for it. */
export function needsIsoDates(format: string, refused: string[]): boolean {
  const parts = format.match(MASK_PART) ?? [];
  const isDigitsOnly = parts.length === 3 && parts.every((part) => part in DATE_PARTS);
  return isDigitsOnly && refused.some((text) => new RegExp(ISO_DATE).test(text));
}

/** The mark that the most values hold, to start a split with. A space is taken only for want of any other. */
export function likelySeparator(texts: string[]): string {
  const holding = (mark: string) => texts.filter((text) => text.trim().includes(mark)).length;
  const [best] = [', ', ' - ', ' / ', ',', ';', '|', '/', '@', ':', '，', '、', '-'].sort(
    (a, b) => holding(b) - holding(a),
  );
  return holding(best) * 2 >= holding(' ') && holding(best) > 0 ? best : ' ';
}

/** The columns that a column can fall back on: all but those made from it. A later one is then moved ahead of it. */
export function fallbackColumns({ columns = [] }: TableRule, index: number): string[] {
  return columns.filter((_, other) => !neededBy(columns, other).has(index)).map(({ name }) => name);
}

/** A column, and all those that its formula reads, directly or not. */
function neededBy(columns: ColumnRule[], index: number): Set<number> {
  const needed = new Set(index < 0 ? [] : [index]);
  for (const column of needed) {
    if (columns[column].formula !== undefined) for (const read of columnsReadBy(columns, column)) needed.add(read);
  }
  return needed;
}

function formulaFor(step: Exclude<CleaningStep, { kind: 'read' | 'fallback' }>, value: string): string {
  switch (step.kind) {
    case 'trim':
      return `trim(${value}, ${SPACES})`;
    case 'case':
      return `${step.to}(${value})`;
    case 'replace': {
      const { find, replacement } = step;
      if (!step.ignoreCase || find === '') return `replace(${value}, ${quoteText(find)}, ${quoteText(replacement)})`;
      const pattern = `(?i)${find.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}`;
      return formulaFor({ kind: 'replacePattern', pattern, replacement: replacement.replaceAll('\\', '\\\\') }, value);
    }
    case 'replacePattern':
      return `regexp_replace(${value}, ${quoteText(step.pattern)}, ${quoteText(step.replacement)}, 'g')`;
    case 'split':
      return `split_part(${value}, ${quoteText(step.separator)}, ${literal(step.part)})`;
    case 'extract':
      return `nullif(regexp_extract(${value}, ${quoteText(step.pattern)}, ${literal(step.group ?? 0)}), '')`;
    case 'join':
      return `array_to_string(${value}, ${quoteText(step.separator)})`;
    case 'yesNo': {
      const isAmong = (words: string[]) => `lower(trim(${value})) IN (${words.map(quoteText).join(', ')})`;
      return `CASE WHEN ${isAmong(YES_WORDS)} THEN 'true' WHEN ${isAmong(NO_WORDS)} THEN 'false' ELSE ${value} END`;
    }
    case 'isoDates': {
      const replacement = step.format.replace(MASK_PART, (part) => DATE_PARTS[part]);
      return formulaFor({ kind: 'replacePattern', pattern: ISO_DATE, replacement }, value);
    }
    case 'null':
      return step.words.some(mayBeNumber)
        ? formulaFor({ kind: 'map', pairs: step.words.map((from) => ({ from, to: null })) }, value)
        : step.words.reduce<string>((inner, word) => `nullif(${inner}, ${literal(word)})`, value);
    case 'map': {
      if (step.pairs.length === 0) return value;
      // To SQLite, -999 and '-999' differ. The person who typed one means both.
      const subject = step.pairs.some(({ from }) => mayBeNumber(from)) ? `CAST(${value} AS TEXT)` : value;
      const cases = step.pairs.map(({ from, to }) => {
        const text = String(typeof from === 'boolean' ? Number(from) : from);
        return `WHEN ${quoteText(text)} THEN ${literal(to)}`;
      });
      return `CASE ${subject} ${cases.join(' ')} ELSE ${value} END`;
    }
  }
}

function mayBeNumber(word: Scalar): boolean {
  return typeof word !== 'string' || /^-?\d+(\.\d+)?$/.test(word);
}

function literal(value: Scalar | null): string {
  return value === null ? 'NULL' : typeof value === 'string' ? quoteText(value) : String(Number(value));
}
