import { fail, problem } from '../problem/problem';
import type { ProjectStore } from '../storage/project-store';
import type { Job } from '../storage/work';
import { freshId } from '../task/ids';
import type { Originals } from './originals';
import type { Announcer } from './suggestion.svelte';
import type { WorkState } from './work.svelte';

export interface FileKeepers extends Pick<Announcer, 'notify'> {
  work: WorkState;
  store: ProjectStore;
  originals: Originals;
}

/**
 * Brings a job's files up to date with the disk before a run. A changed file is read again where the browser allows
 * that, and otherwise stops the run, unless the person has asked for the stored copies. One that is gone has nothing
 * newer to give, so its stored copy stands in.
 */
export async function freshenFiles(
  { work, store, originals, notify }: FileKeepers,
  { id, input, recipe }: Job,
  { useCopies, signal }: { useCopies?: boolean; signal?: AbortSignal },
): Promise<void> {
  const differences = input.tab === 'files' ? await originals.differencesIn(input.files, signal) : [];
  if (differences.length === 0) return;
  const renewed = new Map<File, File[]>();
  // A file may have been saved in another encoding. Adding it again asks about that.
  for (const { file, changed } of useCopies || recipe.encoding ? [] : differences) {
    const again = changed.length > 0 && (await originals.readAgain(file));
    if (again) renewed.set(file, again);
  }
  const left = differences.filter(({ file }) => !renewed.has(file));
  const stale = left.filter(({ changed }) => changed.length > 0);
  if (stale.length > 0 && !useCopies) fail('changedOnDisk', { names: stale.flatMap(({ changed }) => changed) });
  originals.forget(stale.map(({ file }) => file));
  const copies = await store.copiesOfUnreadable(left.map(({ file }) => file));

  const job = work.jobWith(id);
  if (job && renewed.size + copies.size > 0) {
    const files = job.input.files.flatMap((file) => renewed.get(file) ?? copies.get(file) ?? file);
    work.amendJob({ ...job, input: { ...job.input, files, ...(renewed.size > 0 && { filesId: freshId() }) } });
  }
  const names = differences.flatMap(({ file, changed }) => (renewed.has(file) ? changed : []));
  if (names.length > 0) notify(problem('readAgain', { names }));
  const gone = left.flatMap(({ gone }) => gone);
  if (gone.length > 0) notify(problem('goneFromDisk', { names: gone }), 'warning');
}
