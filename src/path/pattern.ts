import type { RE2JS } from 're2js';
import { fail } from '../problem/problem';

/** JavaScript's own expressions can take years over one short string. RE2 takes linear time, but is large to load. */
let re2: typeof RE2JS | undefined;

/** Await this before running the paths, tests and SQL in a recipe, a plan, a request or any part of one. */
export async function loadPatternsFor(work: unknown): Promise<void> {
  if (!re2 && callsPattern(work)) re2 = (await import('re2js')).RE2JS;
}

/** SQLite and the paths call for a pattern in mid-run, too late to load anything. */
export function loadedRe2(): typeof RE2JS {
  if (!re2) throw new TypeError('loadPatternsFor must be awaited first');
  return re2;
}

function callsPattern(value: unknown): boolean {
  if (typeof value === 'string') return /\b(match|search)\(|regexp/i.test(value);
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return false;
  const { kind, name } = value as { kind?: unknown; name?: unknown };
  return (kind === 'call' && (name === 'match' || name === 'search')) || Object.values(value).some(callsPattern);
}

/** An I-Regexp (RFC 9485) as RE2 spells it, or undefined if it is not valid, in which case it matches nothing. */
export function inRe2(source: string): string | undefined {
  // The dialects differ in what a dot matches, and in whether `\-` may stand outside brackets.
  const translated = source.replace(/\[(?:\\.|[^\]\\])*\]|\\.|\./gsu, (token) =>
    token === '.' ? '[^\\n\\r]' : token === '\\-' ? '-' : token,
  );
  try {
    new RegExp(translated, 'u');
  } catch {
    return undefined;
  }
  return withRe2(source, (engine) => engine.translateRegExp(translated));
}

/** The test of an I-Regexp, if it is valid. */
export function patternOf(source: string, whole: boolean): ((text: string) => boolean) | undefined {
  const translated = inRe2(source);
  if (translated === undefined) return undefined;
  const pattern = withRe2(source, (engine) => engine.compile(translated));
  return whole ? (text) => pattern.testExact(text) : (text) => pattern.test(text);
}

/** RE2 throws at what it cannot match in linear time, such as a lookahead. */
function withRe2<Result>(source: string, use: (engine: typeof RE2JS) => Result): Result {
  const engine = loadedRe2();
  try {
    return use(engine);
  } catch {
    return fail('patternUnsupported', { pattern: source });
  }
}
