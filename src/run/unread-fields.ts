import { unbundled } from '../input/bundle';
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
    const [isSampled, last] = [sampleOfNames(1, 5), unbundled(files).at(-1)?.name];
    const control = { atMost: SAMPLE_BYTES, wanted: (name: string) => isSampled(name) || name === last };
    for await (const input of readInputs(files, inputOptionsOf(recipe), control)) yield shortened(input, SAMPLE_BYTES);
  }
  const { profile } = await survey(starts);
  const paths = unreadFields(profile.structure, recipe).map(({ path }) => path);
  return paths.length > 0 ? problem('fieldsUnread', { paths }) : undefined;
}
