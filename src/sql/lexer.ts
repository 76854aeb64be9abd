/**
 * Matches a comment, a quoted name or text, a word or number, or any other single character. As in SQLite, a `/*` or a
 * `[` that is not closed takes all the rest.
 */
export const TOKEN =
  /\/\*[^]*?(?:\*\/|$)|--.*|(?:"[^"]*")+|(?:'[^']*')+|(?:`[^`]*`)+|\[[^\]]*\]?|[\w$\u0080-\uffff]+|\S/g;

/** A stretch of a script, in UTF-16 units. */
export interface Span {
  from: number;
  to: number;
}

export interface Token extends Span {
  text: string;
}

export const isComment = (token: string) => /^(--|\/\*)/.test(token);

/** Whether a statement that only reads may start with this token. */
export const startsSelect = (token = '') => /^(select|with|values)$/i.test(token);

/** The tokens of `sql`, less its comments. */
export function allTokensOf(sql: string): Token[] {
  return Array.from(sql.matchAll(TOKEN), ({ 0: text, index }) => ({
    text,
    from: index,
    to: index + text.length,
  })).filter(({ text }) => !isComment(text));
}

/** The tokens of `sql`, less comments and the semicolons around it. */
export function tokensOf(sql: string): Token[] {
  const tokens = allTokensOf(sql);
  const isWord = ({ text }: Token) => text !== ';';
  return tokens.slice(tokens.findIndex(isWord), tokens.findLastIndex(isWord) + 1);
}
