import { shortened } from '../input/bytes';
import { readInputs } from '../input/read';
import { sampleOfNames } from '../input/suggest-options';
import { problem, type Problem } from '../problem/problem';
import { inputOptionsOf } from '../recipe/input-options';
import type { Recipe } from '../recipe/schema';
import { survey } from '../suggest/survey';
import { unreadFields } from '../suggest/unread';

const SAMPLE_BYTES = 32 << 10;

/**
 * Names the fields that no rule reads, for a run that nobody watches. To cost the run next to nothing, it looks only at
 * the start of a few files: the last, which is likely the newest, and the first of each pattern of name.
 */
export async function noticeOfUnread(recipe: Recipe, files: File[]): Promise<Problem | undefined> {
  async function* starts() {
    const control = { atMost: SAMPLE_BYTES, wanted: sampleOfNames(2, 5) };
    for await (const input of readInputs([...files.slice(-1), ...files.slice(0, -1)], inputOptionsOf(recipe), control))
      yield shortened(input, SAMPLE_BYTES);
  }
  const { profile } = await survey(starts);
  const paths = unreadFields(profile.structure, recipe).map(({ path }) => path);
  return paths.length > 0 ? problem('fieldsUnread', { paths }) : undefined;
}
