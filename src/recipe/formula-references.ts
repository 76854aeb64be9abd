import { allTokensOf, type Token } from '../sql/lexer';
import { quoteName, unquoteName } from '../sql/quote';
import { foldName } from './names';
import type { ColumnRule } from './schema';

// What can be told of a formula from its text alone, without SQLite.

/** In place of a column's index: what the formula's own path or variable gave. */
export const OWN_VALUE = -1;

/** A token that stands for a column of the row. */
export interface Reference extends Token {
  column: number;
}

/** Words that are syntax in an expression. A column with such a name must be quoted. */
const KEYWORDS = new Set(
  `add all alter and as autoincrement between case cast check collate commit constraint create current_date
  current_time current_timestamp default deferrable delete distinct drop else escape except exists foreign from group
  having in index insert intersect into is isnull join limit not nothing notnull null on or order primary raise
  references returning select set table then to transaction union unique update using values when where`.split(/\s+/),
);
/** These are syntax after an operand, and may be a column's name anywhere else. */
const POSTFIX_WORDS = new Set(['end', 'like', 'glob', 'regexp', 'match', 'asc', 'desc']);
const BARE_NAME = /^[a-zA-Z_\u0080-\uffff][\w$\u0080-\uffff]*$/;

/** The name that a token spells, with or without quotes. */
export function nameOf(token: string): string | undefined {
  if (/^["`[]./s.test(token)) return unquoteName(token);
  return BARE_NAME.test(token) && !KEYWORDS.has(foldName(token)) ? token : undefined;
}

/** How a formula names a column. It takes quotes to name a column `value`, since the bare word is the formula's own. */
export function formulaName(name: string): string {
  const isSyntax = POSTFIX_WORDS.has(foldName(name)) || /^(value|true|false)$/i.test(name);
  return /^[a-z_]\w*$/i.test(name) && nameOf(name) === name && !isSyntax ? name : quoteName(name);
}

/** Where the formula of the column at `index` names `value` or an earlier column. */
export function referencesIn(columns: readonly ColumnRule[], index: number): Reference[] {
  const { formula = '', path, variable } = columns[index];
  const earlier = new Map(columns.slice(0, index).map(({ name }, column) => [foldName(name), column]));
  const hasOwnValue = path !== undefined || variable !== undefined;
  const tokens = allTokensOf(formula);
  let followsOperand = false;
  return tokens.flatMap((token, at) => {
    const name = nameOf(token.text);
    const word = foldName(token.text);
    const [before, after] = [foldName(tokens[at - 1]?.text ?? ''), tokens[at + 1]];
    const isOperator = followsOperand && POSTFIX_WORDS.has(word);
    const endsOperand = name !== undefined || /^(['\d)]|null$)/.test(word);
    if (word !== 'not') followsOperand = isOperator ? word === 'end' : endsOperand;
    const isBlobPrefix = word === 'x' && after?.from === token.to && after.text.startsWith("'");
    const isOther = ['.', 'as', 'collate'].includes(before) || after?.text === '(' || after?.text === '.';
    if (name === undefined || isOperator || isBlobPrefix || isOther) return [];
    const own = foldName(name) === 'value' ? OWN_VALUE : undefined;
    const column = word === 'value' && hasOwnValue ? own : (earlier.get(foldName(name)) ?? own);
    return column === undefined ? [] : [{ ...token, column }];
  });
}

/** The earlier columns that the formula of the column at `index` names. */
export function columnsReadBy(columns: readonly ColumnRule[], index: number): number[] {
  return [...new Set(referencesIn(columns, index).map(({ column }) => column))].filter((read) => read !== OWN_VALUE);
}

/** These columns, and those that their formulas name, directly or through others. */
export function withFormulaInputs(columns: readonly ColumnRule[], indexes: number[]): Set<number> {
  const all = new Set(indexes);
  // A set's loop also visits what is added during it.
  for (const index of all)
    if (index < columns.length) for (const input of columnsReadBy(columns, index)) all.add(input);
  return all;
}

/** The formula of the column at `index`, with what `replace` gives in place of each reference. */
export function replaceReferences(
  columns: readonly ColumnRule[],
  index: number,
  replace: (reference: Reference) => string,
): string {
  return referencesIn(columns, index).reduceRight((text, reference) => {
    // Two quoted names that touch would be read as one.
    const gap = text[reference.to] === '"' ? ' ' : '';
    return text.slice(0, reference.from) + replace(reference) + gap + text.slice(reference.to);
  }, columns[index].formula ?? '');
}

/** The columns, with `name` in each formula that names the column at `index`. That column itself is left as it is. */
export function renameInFormulas(columns: readonly ColumnRule[], index: number, name: string): ColumnRule[] {
  return columns.map((rule, reader) => {
    if (reader <= index || rule.formula === undefined) return rule;
    const formula = replaceReferences(columns, reader, ({ column, text }) =>
      column === index ? formulaName(name) : text,
    );
    return formula === rule.formula ? rule : { ...rule, formula };
  });
}
