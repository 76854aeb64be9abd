import type { Project } from '../../project/project.svelte';
import { ask, choose } from '../controls/confirm';
import { t } from '../strings';
import EncodingQuestion from './EncodingQuestion.svelte';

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
export async function askAboutSameNames(names: string[]): Promise<'replace' | 'keep' | undefined> {
  const { title, question, replace, keep } = t.shell.sameNames;
  const choice = await choose({ title: title(names.length), message: question(names), action: replace, other: keep });
  return choice && (choice === 'action' ? 'replace' : 'keep');
}
