import { RE2JS } from 're2js';
import type { Option, Sql } from './sql';

const TOKEN =
  /\\[pP]\{[^}]*\}|\\[pP].|\\x\{\w+\}|\\x\w\w|\\.|\(\?P?<\w+>|\(\?[\w-]*[:)]|\{\d+(?:,\d*)?\}|\[:|\[\^?\]?|./gsu;
const WORD_EDGE = String.raw`(?:(?<=\w)(?!\w)|(?<!\w)(?=\w))`;

/** A literal for an RE2 pattern, with the same meaning in the target. */
export function patternFor(sql: Sql, pattern: string, at: Option): string {
  const refuse = () => sql.refuse(at, 'pattern', { text: pattern });
  if (!compiled(pattern)) refuse();
  return sql.dialect.pattern(sql.dialect.hasJavaPatterns ? (inJava(pattern) ?? refuse()) : pattern);
}

/** The pattern that matches just this text. */
export const escapePattern = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

export function compiled(pattern: string): RE2JS | undefined {
  try {
    return RE2JS.compile(pattern);
  } catch {
    return undefined;
  }
}

/** Undefined if the pattern has a part whose meaning in Java is not known to be the same. */
function inJava(pattern: string): string | undefined {
  let isInClass = false;
  const parts = (pattern.match(TOKEN) ?? []).map((token) => {
    if (/^\\[pP]\{\^?[A-Z][a-z_]{2}/.test(token)) return token.includes('^') ? undefined : token.replace('{', '{Is');
    if (token === '\\s' || token === '\\S') return `[${token === '\\S' ? '^' : ''}\\t\\n\\f\\r ]`;
    if (token === '\\b') return WORD_EDGE;
    if (token[0] === '\\') return /^\\([pPxdDwWtnrfAz]|[^\w])/.test(token) && !token.includes('{^') ? token : undefined;
    if (token === '[:') return undefined;
    if (isInClass) {
      isInClass = !token.endsWith(']');
      return token.replace(/[[&]/, '\\$&');
    }
    if (token[0] === '[') {
      isInClass = true;
      return token.replace(']', '\\]');
    }
    if (/^\(\?P?</.test(token)) return '(';
    if (token.startsWith('(?')) return /^\(\?[is]*[:)]$/.test(token) ? token.replace('i', 'iu') : undefined;
    return token === '$' ? '\\z' : token === '{' ? '\\{' : token;
  });
  // With (?d), a dot passes over every line break but \n, as in RE2.
  return parts.includes(undefined) ? undefined : (parts.includes('.') ? '(?d)' : '') + parts.join('');
}

/** A glob of `files` as a pattern. Undefined if it has a class. */
export function globPattern(glob: string): string | undefined {
  const special: Record<string, string> = { '*': '[^/]*', '?': '[^/]', '**': '.*', '**/': '(?:.*/)?' };
  let depth = 0;
  const parts = (glob.match(/\\.|\*\*+\/?|./gsu) ?? []).map((token) => {
    if (token === '{') return (depth++, '(?:');
    if (depth > 0 && token === '}') return (depth--, ')');
    if (depth > 0 && token === ',') return '|';
    if (token === '[') return undefined;
    return special[token.replace(/^\*{3,}/, '**')] ?? escapePattern(token.replace(/^\\(?=.)/su, ''));
  });
  return parts.includes(undefined) ? undefined : `(?s)^${parts.join('')}\\z`;
}
