import { split } from 'shlex';
import { fail } from '../../problem/problem';
import { percentDecoded } from '../fields/parse';

export interface Words {
  words: string[];
  /** What a shell would have filled in: `$TOKEN`, `$(date)`. They are in `words` as written. */
  expansions: string[];
  /** What follows a pipe, a `;` or the like. */
  rest: string;
}

/** The words that a shell would hand to curl: bash's, or cmd's if the text has its carets. */
export function splitWords(command: string): Words {
  return isForCmd(command) ? cmdWords(command) : bashWords(withoutStrayCarets(command));
}

/**
 * Firefox 140 puts cmd's caret before every `&` and `|` in a command for bash too, where it would be sent as text.
 * A lone `^&` may be part of a password, so there must be another sign: a parameter after it, or that browser's name.
 */
function withoutStrayCarets(command: string): string {
  const quoted = command.match(/\$'(?:\\[^]|[^\\'])*'|'[^']*'/g)?.join('') ?? '';
  const hasSign = /\^&[\w.%$[\]-]+=|'https?:[^']*\^[&|]|User-Agent: [^']* Firefox\/(128|139|14[01])\./.test(quoted);
  return hasSign && !/(?<!\^)[&|]/.test(quoted) ? command.replace(/\^([&|])/g, '$1') : command;
}

/** A caret outside all quotes that continues a line or opens a string, or one before an `&` in the URL. */
function isForCmd(command: string): boolean {
  const found = command.matchAll(/\\[^]|\$'(?:\\[^]|[^\\'])*'?|'[^']*'?|"(?:\\[^]|[^\\"])*"?|(\s\^(?:"|\r?\n))/g);
  return /^\s*"[^\s"]*\^&/.test(command) || [...found].some(([, caret]) => caret);
}

// A backslash or PowerShell's backtick that stands alone continued a line, even if the line break was lost.
const BASH_PIECE = new RegExp(
  [
    /(?<gap>\s+|(?<=\s)(?:[\\`](?=\s|$)|#.*))/,
    /(?<end>(?<=\s)(?:[|&]|\d?>)|[;|](?=\s|$))/,
    /(?<quoted>\$'(?:\\[^]|[^\\'])*'|'[^']*'|"(?:\\[^]|[^\\"])*")/,
    /(?<open>\$?'|")/,
    /\\(?:\r?\n|(?<escaped>[^]))/,
    /(?<bare>\$\(?[\w{}]+|\w+|[^])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

function bashWords(command: string): Words {
  const words: string[] = [];
  const expansions: string[] = [];
  let inWord = false;
  for (const { groups = {}, index } of command.matchAll(BASH_PIECE)) {
    const { gap, end, quoted, open, escaped, bare } = groups;
    if (end) return { words, expansions, rest: command.slice(index) };
    if (open) failOpenQuote(command, index);
    if (gap) inWord = false;
    const text = quoted ? unquote(quoted) : (escaped ?? bare);
    if (text === undefined) continue;
    words.push((inWord ? words.pop() : '') + text);
    inWord = true;
    const expanded = quoted?.startsWith('"') ? quoted : (bare ?? '');
    for (const [found] of expanded.matchAll(/(?<!\\)\$(?:[A-Z_][A-Z\d_]*\b|\{\w+\}|\(\w+)/g)) expansions.push(found);
  }
  return { words, expansions, rest: '' };
}

function unquote(quoted: string): string {
  if (quoted.startsWith("'")) return quoted.slice(1, -1);
  if (quoted.startsWith('"')) return quoted.slice(1, -1).replace(/\\(?:\r?\n|([$`"\\]))/g, '$1');
  // To bash `\xe4\xb8\xad` is three bytes of UTF-8. Firefox also writes `\xe9` for é, which is no UTF-8 and stays.
  const decoded = quoted.replace(/\\\\|(?:\\x[89a-f][\da-f])+/gi, (run) =>
    run === '\\\\' ? run : (percentDecoded(run.replace(/\\x/gi, '%')) ?? run),
  );
  return split(decoded)[0];
}

/** Undoes what browsers do for cmd. They put carets inside quotes too, and double every backslash. Firefox 140 puts one before `$` and a backtick. */
function cmdWords(command: string): Words {
  const plain = command.replace(/\^\r?\n(?:\r?(\n))?|(?<=%)\^(?=\w)|\^([^a-z\d])/gi, '$1$2');
  const words: string[] = [];
  let [inWord, quoted] = [false, false];
  for (const { 0: piece, index } of plain.matchAll(/\\["\\$`]|""|\w+|[^]/g)) {
    if (!quoted && !inWord && '&|>'.includes(piece)) return { words, expansions: [], rest: plain.slice(index) };
    if (!quoted && /\s/.test(piece)) {
      inWord = false;
      continue;
    }
    if (piece === '"') quoted = !quoted;
    const isMark = piece === '"' || (piece === '""' && !quoted);
    words.push((inWord ? words.pop() : '') + (isMark ? '' : piece.replace(/^[\\"](?=.)/, '')));
    inWord = true;
  }
  if (quoted) failOpenQuote(command, command.lastIndexOf('"'));
  return { words, expansions: [], rest: '' };
}

function failOpenQuote(command: string, at: number): never {
  return fail('curlOpenQuote', { line: command.slice(0, at).split('\n').length });
}
