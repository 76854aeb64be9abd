import type { Project } from '../../project/project.svelte';
import { ask } from '../controls/confirm';
import EncodingQuestion from './EncodingQuestion.svelte';
import SameNamesQuestion from './SameNamesQuestion.svelte';

/** Asks whether the recipe's encoding holds for new files, if that makes a difference. Undefined if they are not wanted. */
export async function askEncoding(
  { callSample }: Project,
  files: File[],
  encoding: string,
  isJoining: boolean,
): Promise<{ isUtf8?: boolean } | undefined> {
  // Files that cannot be read are reported once they are the input.
  const lines = await callSample('twoReadings', { files, encoding }).catch(() => []);
  return lines.length === 0 ? {} : ask(EncodingQuestion, { lines, encoding, isJoining });
}

/** Asks whether added files take the place of those with their names. Undefined if they are not wanted. */
export const askAboutSameNames = (names: string[]): Promise<'replace' | 'keep' | undefined> =>
  ask(SameNamesQuestion, { names });
