import { toast } from '../controls/toast.svelte';
import { work } from '../state/work.svelte';
import { t } from '../strings';
import { project } from './project.svelte';

/** A browser refuses to read a file that was moved or changed after it was chosen: its stored copy takes its place. */
export async function useStoredFiles(): Promise<void> {
  const files = [...new Set(work.value.jobs.flatMap(({ input }) => input.files))];
  const copies = new Map<File, File>();
  const findCopy = async (file: File) => {
    const copy = await project.open?.storedCopyOf(file);
    if (copy) copies.set(file, copy);
  };
  await Promise.all(
    files.map((file) =>
      file
        .slice(0, 1)
        .arrayBuffer()
        .catch(() => findCopy(file)),
    ),
  );
  if (copies.size === 0) return;

  work.amend((value) => ({
    ...value,
    jobs: value.jobs.map((job) => ({
      ...job,
      input: { ...job.input, files: job.input.files.map((file) => copies.get(file) ?? file) },
    })),
  }));
  toast(t.project.usingCopies([...copies.keys()].map(({ name }) => name)), { tone: 'warning' });
}
