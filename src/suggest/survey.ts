import type { Input } from '../json/input';
import { walk } from '../json/walk';
import { ProblemError } from '../problem/problem';
import { checkpoint, type Control } from '../task/control';
import { FileGroups, type FileGroup } from './file-shapes';
import { headerOf, placesNamed } from './profile/header';
import { toStructure } from './profile/to-structure';
import { combine, nothing, type Structure } from './structure';
import { shapesOf, suggest } from './suggest';
import { suggestOptionsOf, type FileShape, type Profile, type SuggestOptions, type Survey } from './suggestion';
import { readVariants } from './variants';

const REPORT_EVERY_MS = 400;

/** The inputs, or a function that reads them afresh: `splitBy` takes a second reading. */
export type Inputs = Input[] | (() => AsyncIterable<Input>);

interface SurveyOptions extends SuggestOptions {
  read?: Profile['read'];
  /** The best estimate so far of the size of all the inputs together. */
  totalBytes?: () => number;
}

export interface SurveyControl extends Control<Survey> {
  /** Awaited between pieces of work, so that the survey can give way to something more urgent. */
  whenFree?(): Promise<unknown> | undefined;
}

const iterate = (inputs: Inputs) => (Array.isArray(inputs) ? inputs : inputs());

/** Reads all the input. Progress is a survey of what has been read, first after one window and then now and again. */
export async function survey(
  inputs: Inputs,
  options: SurveyOptions = {},
  { signal, onProgress, whenFree }: SurveyControl = {},
): Promise<Survey> {
  const asked = suggestOptionsOf(options);
  const totalBytes = options.totalBytes ?? (() => (Array.isArray(inputs) ? sizeOf(inputs) : 0));
  const files = new FileGroups();
  let paged = false;
  let bytesRead = 0;
  let reportAt = 0;

  function conclude(read: number): Survey {
    const profile = { ...profileOf(files.groups), read: options.read, paged };
    return { profile, suggestion: suggest(profile, asked), read };
  }

  async function pause(offset: number) {
    const start = performance.now();
    if (onProgress && start >= reportAt && files.groups.some(({ counter }) => counter.hasRecords)) {
      onProgress(conclude(Math.min((bytesRead + offset) / (totalBytes() || Infinity), 0.99)));
      // However large the structure, concluding takes at most a tenth of the time.
      reportAt = performance.now() + Math.max(REPORT_EVERY_MS, 10 * (performance.now() - start));
    }
    await checkpoint(signal);
    if (whenFree) await whenFree();
  }

  async function count(input: Input, { counter }: FileGroup) {
    counter.startInput(input.format === 'csv');
    counter.pause = pause;
    await walk(input, counter);
    bytesRead += input.bytes.size;
  }

  try {
    const empty: Input[] = [];
    for await (const input of iterate(inputs)) {
      if (files.groups.length > 0) await pause(0);
      paged ||= input.variables !== undefined;
      const group = await files.groupOf(input);
      if (group) await count(input, group);
      else empty.push(input);
    }
    for (const input of empty) await count(input, files.groupOfEmpty(input));
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    return { ...conclude(1), error: error.problem };
  }
  if (asked.splitBy === undefined) return conclude(1);
  const profile = await withSplit(conclude(1).profile, inputs, asked, { signal });
  return { profile, suggestion: suggest(profile, asked), read: 1 };
}

/** The profile with its main records told apart as `splitBy` asks. The input is read only if it is not so already. */
export async function withSplit(profile: Profile, inputs: Inputs, options: SuggestOptions, { signal }: Control = {}) {
  const { splitBy: by } = options;
  if (by === undefined) return profile;
  const { recipe, records } = suggest(profile, { ...options, splitBy: undefined });
  if (profile.split?.by === by && profile.split.records === records.path) return profile;
  const names = new Set(shapesOf(profile, options)[0].names);
  const variants = await readVariants(
    iterate(inputs),
    { records: records.path, by, lists: recipe.lists, names },
    signal,
  );
  return { ...profile, split: { records: records.path, by, variants } };
}

/** Whether some object has a member such as `$oid`. Other systems wrap every value, so their first record shows it. */
export function hasMongoWrappers({ members, entries, elements }: Structure): boolean {
  const isWrapper = (name: string) => /^\$(oid|uuid|date|binary|number(Int|Long|Double|Decimal))$/.test(name);
  const inside = [...(members?.values() ?? []), entries, elements];
  return [...(members?.keys() ?? [])].some(isWrapper) || inside.some((inner) => inner && hasMongoWrappers(inner));
}

const sizeOf = (inputs: Input[]) => inputs.reduce((sum, { bytes }) => sum + bytes.size, 0);

function profileOf(groups: FileGroup[]): Pick<Profile, 'structure' | 'names' | 'shapes'> {
  const weightOf = ({ bytes, isRemainder }: FileGroup) => (isRemainder ? -1 : bytes);
  const shapes = groups.toSorted((a, b) => weightOf(b) - weightOf(a)).map(shapeOfGroup);
  const structure = shapes.length > 0 ? combine(shapes.map((shape) => shape.structure)) : nothing();
  return { structure, names: shapes.flatMap(({ names }) => names), ...(shapes.length > 1 && { shapes }) };
}

function shapeOfGroup({ counter, names, isCsv, isRemainder }: FileGroup): FileShape {
  const { root } = counter.tallies;
  const areLines = isCsv || root.count > names.length;
  const structure = toStructure(root, areLines ? 'element' : 'member');
  const headerLine = counter.firstLines && headerOf(counter.firstLines);
  if (headerLine) Object.assign(structure, { headerLine, named: placesNamed(headerLine, structure) });
  return { structure, names: [...names], isRemainder };
}
