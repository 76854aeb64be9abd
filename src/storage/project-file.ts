import * as z from 'zod/mini';
import { fail } from '../problem/problem';
import { recipeSchema } from '../recipe/schema';
import { bytesOf, contentsOf, givenFrom, givenIn, toStored, versionOf, type Contents, type Given } from './contents';
import { openableRecipe } from './recipe-file';
import type { Loads } from './snapshot';
import { BUNDLES_VERSION, refuseNewer } from './stores';

export interface ProjectCopy {
  name: string;
  contents: Contents;
  /** A SQLite file. */
  database: Blob;
  loads?: Loads;
}

const SIGNATURE = 'Rowsmith project ';
const FIRST_LINE = new RegExp(`^${SIGNATURE}(\\d+)(?: (\\d+)\\n)?`);

/** Bytes of the file, counted from the end of its header. */
const part = z.object({ start: z.int().check(z.nonnegative()), size: z.int().check(z.nonnegative()) });
type Part = z.infer<typeof part>;

const job = z.object({
  id: z.string(),
  name: z.string(),
  recipe: z.unknown(),
  seenPaths: z.optional(z.array(z.string())),
  suggested: z.optional(
    z.object({
      options: z.optional(z.looseObject({})),
      read: z.optional(z.looseObject({})),
      input: z.string(),
      rules: z.optional(z.string()),
      partial: z.optional(z.boolean()),
      each: z.optional(z.array(z.string())),
    }),
  ),
  input: z.object({
    tab: z.enum(['paste', 'files', 'rest']),
    text: z.optional(part),
    files: z.array(z.object({ name: z.string(), lastModified: z.number(), part })),
    filesId: z.optional(z.string()),
  }),
});

const headerSchema = z.object({
  name: z.string(),
  database: part,
  activeJob: z.string(),
  queries: z.array(z.string()),
  savedQueries: z.optional(z.array(z.object({ id: z.string(), name: z.string(), sql: z.string() }))),
  loads: z.optional(
    z.record(
      z.string(),
      z.object({ at: z.number(), stamp: z.optional(z.string()), tables: recipeSchema.shape.tables }),
    ),
  ),
  jobs: z.array(job).check(
    z.minLength(1),
    z.refine((jobs) => new Set(jobs.map(({ id }) => id)).size === jobs.length),
  ),
});

/** A header and then the parts as they are, so that nothing is read until the browser writes the download. */
export async function projectFile({ name, contents, database, loads }: ProjectCopy): Promise<Blob> {
  const bodies = [database];
  const parts = new Map<Given, Part>();
  let start = database.size;
  for (const given of givenIn(contents.work)) {
    const bytes = await bytesOf(given);
    bodies.push(bytes);
    parts.set(given, { start, size: bytes.size });
    start += bytes.size;
  }
  const stored = await toStored(contents, (given) => parts.get(given));
  const header = new Blob([
    JSON.stringify({ name, database: { start: 0, size: database.size }, loads, ...stored }),
    '\n',
  ]);
  const firstLine = `${SIGNATURE}${versionOf(contents)} ${header.size}\n`;
  return new Blob([firstLine, header, ...bodies], { type: 'application/octet-stream' });
}

export async function isProjectFile(file: Blob): Promise<boolean> {
  return (await firstLineOf(file)) !== null;
}

export async function readProjectFile(file: File): Promise<ProjectCopy> {
  const damaged = () => fail('damagedProjectFile', { name: file.name });
  const [line, version, headerBytes = 0] = (await firstLineOf(file)) ?? fail('notAProjectFile', { name: file.name });
  refuseNewer({ version: Number(version) }, BUNDLES_VERSION);
  const headerEnd = line.length + Number(headerBytes);
  const header = await new Response(file.slice(line.length, headerEnd)).json().catch(damaged);
  const { name, database, loads, jobs, ...stored } = headerSchema.safeParse(header).data ?? damaged();

  const bytesAt = ({ start, size }: Part) =>
    headerEnd + start + size > file.size ? damaged() : file.slice(headerEnd + start, headerEnd + start + size);
  // Jobs that shared an input share it again, so that it is stored once.
  const inputs = new Map<string, Promise<Given>>();
  const checkedJobs = jobs.map((job) => ({ ...job, recipe: openableRecipe(job.recipe) }));
  const contents = await contentsOf({ ...stored, jobs: checkedJobs }, (part, named) => {
    const key = JSON.stringify([part, named]);
    inputs.set(key, inputs.get(key) ?? givenFrom([bytesAt(part)], named));
    return inputs.get(key) as Promise<Given>;
  });
  return { name, contents, database: bytesAt(database), loads };
}

async function firstLineOf(file: Blob): Promise<RegExpExecArray | null> {
  return FIRST_LINE.exec(await file.slice(0, 64).text());
}
