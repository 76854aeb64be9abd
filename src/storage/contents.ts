import { isBundle } from '../input/bundle';
import { checkpoint } from '../task/control';
import { freshId } from '../task/ids';
import { BUNDLES_VERSION, FORMAT_VERSION } from './stores';
import type { Job, JobInput, Work } from './work';

/** All that a project holds besides its database. */
export interface Contents {
  work: Work;
  /** The SQL history, newest first. */
  queries: string[];
  /** The tabs of Explore's SQL editor. */
  savedQueries: SavedQuery[];
}

export interface SavedQuery {
  id: string;
  name: string;
  sql: string;
}

/** Pasted text or a file. */
export type Given = string | File;

/** Contents as plain data, with a `Part` that says where the bytes of each input are. */
export interface StoredContents<Part> {
  activeJob: string;
  queries: string[];
  savedQueries?: SavedQuery[];
  jobs: (Omit<Job, 'input'> & { input: StoredJobInput<Part> })[];
}

interface StoredJobInput<Part> {
  tab: JobInput['tab'];
  text?: Part;
  files: { name: string; lastModified: number; part: Part }[];
  filesId?: string;
}

const TEXT_SLICE = 1 << 20;

/** Each input once, however many jobs read it. */
export function givenIn({ jobs }: Work): Given[] {
  return [...new Set(jobs.flatMap(({ input }) => (input.text ? [input.text, ...input.files] : input.files)))];
}

/** The earliest version of the stored formats that can hold these contents. */
export function versionOf({ work }: Contents): number {
  return work.jobs.some(({ input }) => input.files.some(({ name }) => isBundle(name)))
    ? BUNDLES_VERSION
    : FORMAT_VERSION;
}

/** What is stored or downloaded. No secret is in it. */
export async function toStored<Part>({ work, queries, savedQueries }: Contents, partOf: (given: Given) => Part) {
  const jobs = work.jobs.map(async ({ input: { text, files, ...input }, ...job }) => ({
    ...job,
    recipe: job.recipe.source ? (await import('./without-secrets')).withoutSecrets(job.recipe) : job.recipe,
    input: {
      ...input,
      text: text ? partOf(text) : undefined,
      files: files.map((file) => ({ name: file.name, lastModified: file.lastModified, part: partOf(file) })),
    },
  }));
  const tabs = savedQueries.length > 0 && { savedQueries };
  return { activeJob: work.activeJob, queries, ...tabs, jobs: await Promise.all(jobs) } satisfies StoredContents<Part>;
}

/** Gives a part's input, or nothing if its bytes are not to be had. Pasted text has no `file`. */
export type PartReader<Part> = (
  part: Part,
  file?: { name: string; lastModified: number },
) => Promise<Given | undefined>;

export async function contentsOf<Part>(stored: StoredContents<Part>, read: PartReader<Part>): Promise<Contents> {
  const jobs: Job[] = [];
  for (const { input, ...job } of stored.jobs) {
    const text = input.text && (await read(input.text));
    const files = await Promise.all(input.files.map(({ part, ...file }) => read(part, file)));
    const found = files.filter((file) => file instanceof File);
    // With a file missing, it is no longer the same list.
    const filesId = found.length < files.length ? freshId() : input.filesId;
    jobs.push({
      ...job,
      input: { tab: input.tab, ...(filesId && { filesId }), text: typeof text === 'string' ? text : '', files: found },
    });
  }
  const { activeJob, queries, savedQueries = [] } = stored;
  return { work: { jobs, activeJob }, queries, savedQueries };
}

export async function givenFrom(bytes: BlobPart[], file?: { name: string; lastModified: number }): Promise<Given> {
  return file ? new File(bytes, file.name, file) : new Blob(bytes).text();
}

/** Text is encoded a slice at a time, so that a long one does not hold up the page. */
export async function bytesOf(given: Given): Promise<Blob> {
  if (given instanceof File) return given;
  const slices: Blob[] = [];
  for (let start = 0, end; start < given.length; start = end) {
    end = start + TEXT_SLICE;
    if ((given.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    slices.push(new Blob([given.slice(start, end)]));
    await checkpoint();
  }
  return new Blob(slices);
}
