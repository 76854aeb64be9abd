import type { FormulaFault } from '../../problem/messages/values';
import { fail, problem, type Problem } from '../../problem/problem';
import { nameOf, OWN_VALUE, referencesIn } from '../../recipe/formula-references';
import { foldName } from '../../recipe/names';
import type { ColumnRule } from '../../recipe/schema';
import { allTokensOf, startsSelect, TOKEN, type Span, type Token } from '../../sql/lexer';
import { backquoteName } from '../../sql/quote';

/** A formula as a statement. */
export interface FormulaStatement {
  sql: string;
  /** By parameter: a column's index, or OWN_VALUE. */
  inputs: number[];
  /** It calls a function that makes JSON, so its result may be an object or an array. */
  makesJson: boolean;
}

const JSON_TABLES = /^jsonb?_(each|tree)$/i;

/**
 * Wraps the formula of the column at `index` in a SELECT. Throws if the text could reach outside its parentheses.
 * SQLite is given the tokens that were checked here and nothing else, so it cannot read a comment or a quote otherwise.
 */
export function expressionOf(columns: readonly ColumnRule[], index: number): FormulaStatement {
  const { formula = '' } = columns[index];
  const tokens = allTokensOf(formula);
  checkTokens(formula, tokens);
  const references = new Map(referencesIn(columns, index).map(({ from, column }) => [from, column]));
  const inputs = [...new Set(references.values())];
  const aliasOf = (column: number) => {
    const name = column === OWN_VALUE ? 'value' : columns[column].name;
    return backquoteName(column !== OWN_VALUE && foldName(name) === 'value' ? '"value"' : name);
  };
  // A subquery has columns of its own, such as the `value` of json_each, so there SQLite must resolve the names.
  const hasSubquery = tokens.some(({ text }) => foldName(text) === 'select');
  const calls: string[] = [];
  const words = tokens.map(({ text, from }, at) => {
    if (text === '(') calls.push(tokens[at - 1]?.text ?? '');
    if (text === ')') calls.pop();
    const gap = from === tokens[at - 1]?.to ? '' : ' ';
    const column = references.get(from);
    if (column === undefined) return text.startsWith('"') ? ` ${backquoteName(nameOf(text) as string)} ` : gap + text;
    const isDirect = !hasSubquery || calls.some((name) => JSON_TABLES.test(name));
    return ` ${isDirect ? `?${inputs.indexOf(column) + 1}` : aliasOf(column)} `;
  });
  const row = inputs.map((column, at) => `?${at + 1} AS ${aliasOf(column)}`).join(', ');
  return {
    sql: `SELECT (${words.join('')})${hasSubquery && row ? ` FROM (SELECT ${row})` : ''}`,
    inputs,
    makesJson: tokens.some(({ text }, at) => /^json/i.test(text) || (text === '>' && tokens[at - 1]?.text === '-')),
  };
}

function checkTokens(formula: string, tokens: Token[]): void {
  const refuse = (fault: FormulaFault, { from, to }: Span) =>
    fail('badFormula', { fault, text: formula.slice(from, to), from, to });
  const open: Token[] = [];
  const { 0: last = '', index: lastAt = 0 } = [...formula.matchAll(TOKEN)].at(-1) ?? {};
  const opener = /^\/\*(?![^]*\*\/$)|^\[(?![^]*\]$)/.exec(last)?.[0];
  if (opener) refuse('unclosed', { from: lastAt, to: lastAt + opener.length });
  if (tokens.length === 0) refuse('unfinished', { from: 0, to: formula.length });
  tokens.forEach((token, at) => {
    const { text } = token;
    if (text === '(') open.push(token);
    else if (text === ')' && !open.pop()) refuse('unexpected', token);
    else if (/^['"`]$/.test(text)) refuse('unclosed', token);
    else if (/^[;?:@$#]/.test(text) || text.includes('\0')) refuse('unexpected', token);
    else if (at === 0 && startsSelect(text)) refuse('statement', token);
    else if (text === ',' && open.length === 0) refuse('unexpected', token);
  });
  if (open.length > 0) refuse('unclosed', open[open.length - 1]);
}

const SQLITE_MESSAGES: [RegExp, FormulaFault][] = [
  [/^no such column: (.*)$/s, 'column'],
  [/^no such function: (.*)$/s, 'function'],
  [/^wrong number of arguments to function (.*)\(\)$/s, 'arguments'],
  [/^no such table: (.*)$/s, 'table'],
  [/^near "(.*)": syntax error$/s, 'unexpected'],
  [/^unrecognized token: "(.*)"$/s, 'unexpected'],
];

/** Why SQLite refused a formula, and where. sql.js does not export an error's offset, so the message's word is looked for. */
export function formulaProblem(formula: string, reason: string): Problem {
  const whole = { from: 0, to: formula.length };
  for (const [pattern, fault] of SQLITE_MESSAGES) {
    const text = pattern.exec(reason)?.[1];
    if (text === undefined) continue;
    const tokens = allTokensOf(formula);
    const named = tokens.filter((token) => foldName(nameOf(token.text) ?? token.text) === foldName(text));
    // The parenthesis that SQLite met too soon, or the parameter, may be one that `expressionOf` wrote.
    if (fault === 'unexpected' && text === ')' && tokens.at(-1)?.text !== ')') {
      const { from, to } = tokens.at(-1) ?? whole;
      return problem('badFormula', { fault: 'unfinished', text, from, to });
    }
    if (fault === 'unexpected' && text.startsWith('?'))
      return problem('badFormula', { fault: 'operator', text, ...whole });
    const { from, to } = (named.length === 1 || fault !== 'unexpected' ? named[0] : undefined) ?? whole;
    return problem('badFormula', { fault, text, from, to });
  }
  return problem('badFormula', { fault: 'other', text: reason, ...whole });
}
