import { problem, type Problem } from '../problem/problem';
import { startsSelect, tokensOf } from './lexer';

/**
 * Why `sql` cannot be a table's query, as far as its words tell. SQLite does the rest of the check, since the query is
 * only ever run as the body of a view, where no statement that writes can stand.
 */
export function selectFault(sql: string): Problem | undefined {
  const words = tokensOf(sql).map(({ text }) => text);
  if (!startsSelect(words[0]) || words.includes(';')) return problem('notOneSelect');
  // This is the one table-valued function that writes: it runs ANALYZE.
  return words.some((word) => /^\W?pragma_optimize\W?$/i.test(word)) ? problem('notOneSelect') : undefined;
}
