import { TOKEN, tokensOf, type Span, type Token } from '../../sql/lexer';
import { unquoteName } from '../../sql/quote';
import type { Database } from '../database';
import { SqlError } from '../statement';

const BAD_TOKEN = /^(?:near "(.*)": syntax error|unrecognized token: "(.*)")$/s;
const BAD_NAME = [
  /^(?:no such [\w ]+|ambiguous column name|duplicate column name): (.+)$/s,
  /function (.+)\(\)$/s,
  /^misuse of aggregate: (.+)\(\)$/s,
  /has no column named (.+)$/s,
  /^\w+ (.+) already exists$/s,
];
const MOST_TRIALS = 100;

/**
 * Where in `sql` its first statement went wrong. sql.js does not say, and a message may quote a word that stands in
 * several places, so the spot is found by preparing altered copies. Failing that, it is the whole statement.
 */
export function locateError(database: Database, sql: string, reason: string): Span {
  const tokens = tokensOf(sql);
  if (tokens.length === 0) return { from: 0, to: sql.length };
  if (reason === 'incomplete input') return tokens[tokens.length - 1];
  const end = tokens.findIndex(({ text }) => text === ';');
  const statement = { from: tokens[0].from, to: tokens[(end < 0 ? tokens.length : end) - 1].to };

  const badToken = BAD_TOKEN.exec(reason);
  if (badToken) return findBadToken(database, sql, reason, badToken[1] ?? badToken[2]) ?? statement;
  const badName = BAD_NAME.map((pattern) => pattern.exec(reason)?.[1]).find(Boolean);
  return (badName && findBadName(database, sql, reason, namings(tokens, badName))) || statement;
}

/** Why SQLite will not prepare the first statement of `sql`, if it will not. */
export function prepareErrorOf(database: Database, sql: string): string | undefined {
  try {
    database.prepare(sql).finalize();
  } catch (error) {
    if (error instanceof SqlError) return error.reason;
    throw error;
  }
}

/** The parser stops at the bad token, so that is where the shortest text that fails in the same way ends. */
function findBadToken(database: Database, sql: string, reason: string, text: string): Span | undefined {
  const starts = Array.from(sql.matchAll(TOKEN), ({ index }) => index).filter((index) => sql.startsWith(text, index));
  let [low, high] = [0, starts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (prepareErrorOf(database, sql.slice(0, starts[middle] + text.length)) === reason) high = middle;
    else low = middle + 1;
  }
  return low < starts.length ? { from: starts[low], to: starts[low] + text.length } : undefined;
}

/** Case means nothing to SQLite, but its message repeats it: changing the case of the bad name changes the message. */
function findBadName(database: Database, sql: string, reason: string, spans: Span[]): Span | undefined {
  const flipCase = (text: string) =>
    text.replace(/[a-z]/gi, (letter) => (letter < 'a' ? letter.toLowerCase() : letter.toUpperCase()));
  const changesMessage = ({ from, to }: Span) =>
    prepareErrorOf(database, sql.slice(0, from) + flipCase(sql.slice(from, to)) + sql.slice(to)) !== reason;
  return spans.slice(0, MOST_TRIALS).find(changesMessage) ?? spans[0];
}

/** Each place that spells `name`, which may be qualified, in any quoting. */
function namings(tokens: Token[], name: string): Span[] {
  return tokens.flatMap(({ from }, first) => {
    let spelled = '';
    for (let last = first; last < tokens.length && name.startsWith(spelled); last++) {
      spelled += unquoteName(tokens[last].text);
      if (spelled === unquoteName(name)) return [{ from, to: tokens[last].to }];
    }
    return [];
  });
}
