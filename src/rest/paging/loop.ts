import { fail, problem, problemOf } from '../../problem/problem';
import type { Paging } from '../../recipe/source-schema';
import { sqlParameters } from '../../recipe/template';
import type { RunQuery } from '../types';
import { fromSql, toVariables, type Values } from '../values';
import type { Next, Pager } from './pager';

type Loop = Extract<Paging, { kind: 'loop' }>;

/** Every `next` sees the values from before any of them. A variable that only `next` sets starts with no value. */
export function loopPager(loop: Loop, given: Values, query: RunQuery): Pager {
  const updates = Object.entries(loop.next);
  const readsReply = updates.some(([, expression]) => sqlParameters(expression).includes('reply'));
  let values: Values = new Map([...updates.map(([name]) => [name, null] as const), ...given]);

  function evaluate(option: string, expression: string, over: Values) {
    const unknown = sqlParameters(expression).find((name) => !over.has(name));
    if (unknown !== undefined) fail('unknownRequestVariable', { name: unknown });
    try {
      return query(`SELECT (${expression}\n)`, toVariables(over)).rows[0]?.[0] ?? null;
    } catch (error) {
      return fail('loopFailed', { option, cause: problemOf(error) });
    }
  }

  const test = (): Next =>
    evaluate('while', `(${loop.while}\n) IS TRUE`, values) ? { values } : problem('whileFalse');
  return {
    first: test,
    after({ page }) {
      const before = readsReply ? new Map(values).set('reply', page.text()) : values;
      const changed = updates.map(
        ([name, sql]) => [name, fromSql(name, evaluate(`next.${name}`, sql, before))] as const,
      );
      values = new Map([...values, ...changed]);
      return test();
    },
  };
}
