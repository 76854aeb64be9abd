import type { Place } from '../../problem/problem';
import type { Span } from '../editor/options';

/** The character at a place, in text whose lines end in \n. A place counts code points; a span, UTF-16 units. */
export function spanAt(text: string, { line, column }: Pick<Place, 'line' | 'column'>): Span {
  const next = (at: number) => Math.min(text.length, at + ((text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1));
  let from = 0;
  for (let passed = 1; passed < line; passed++) from = text.indexOf('\n', from) + 1 || text.length;
  for (let passed = 1; passed < column; passed++) from = next(from);
  return { from, to: next(from) };
}
