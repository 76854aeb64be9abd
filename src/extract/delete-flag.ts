import type { Tape } from '../json/tape';
import { jsonOf } from '../json/text';
import { formatPath } from '../path/format';
import { compileSteps, Matches } from '../path/select';
import type { Expression } from '../path/steps';
import { problem, type Problem } from '../problem/problem';

/** Matches, in any case, the JSON of the values by which people say that a record is not deleted. */
export const FLAG_OFF = 'false|null|0|"(0|false|no?|)"';
const OFF = new RegExp(`^(${FLAG_OFF})$`, 'i');

/**
 * In JSONPath the test `@.deleted` asks only whether the member is there, so it passes for `"deleted": false`. For such
 * a test, this gives a check of the records that passed it: one whose flag is off is dirty, and deletes nothing.
 */
export function deleteFlagCheck(
  tape: Tape,
  test: Expression,
  recipeIndex: number,
): ((record: number, root: number) => Problem | undefined) | undefined {
  if (test.kind !== 'query') return undefined;
  const path = formatPath(test.path);
  const matcher = compileSteps(tape, test.path.steps);
  const matches = new Matches();
  return (record, root) => {
    matches.length = 0;
    matcher(test.path.root === '@' ? record : root, root, matches);
    const value = matches.length === 1 ? jsonOf(tape, matches.nodes[0]) : '';
    if (!OFF.test(value)) return undefined;
    const exceptions = [...new Set([value, 'false', 'null'])].map((each) => `${path} != ${each}`);
    const change = { at: ['tables', recipeIndex, 'write', 'delete'], value: [path, ...exceptions].join(' && ') };
    const fix = { label: problem('keepFlagOff', { value }), changes: [change] };
    return { ...problem('deleteFlagOff', { path, value }), fix };
  };
}
