import type { ReadControl } from '../../input/read';
import { readInputs, unwrapped } from '../../input/read';
import { suggestInputOptions } from '../../input/suggest-options';
import { sliceOf, type Input } from '../../json/input';
import { problem, ProblemError } from '../../problem/problem';
import { withOptions } from '../../recipe/edit/change';
import { inputOptionsOf, type InputOptions } from '../../recipe/input-options';
import type { Recipe } from '../../recipe/schema';
import { findMistakes } from '../../recipe/validate';
import { outline } from '../../suggest/outline';
import { recordAt } from '../../suggest/record';
import type { Structure } from '../../suggest/structure';
import { subsetsOf } from '../../suggest/subsets';
import { suggest } from '../../suggest/suggest';
import {
  suggestOptionsOf,
  type Profile,
  type Suggestion,
  type SuggestOptions,
  type Survey,
} from '../../suggest/suggestion';
import { hasMongoWrappers, survey, withSplit, type SurveyControl } from '../../suggest/survey';
import { addUnreadFields, unreadFields } from '../../suggest/unread';
import { unlessCancelled, type Control } from '../../task/control';
import { inputCalls, type GivenInput } from './input';

/** A host whose Blobs live in memory passes `storePart`, so that a large unpacked file does not. */
type Reading<Progress = never> = Control<Progress> & Pick<ReadControl, 'storePart'>;

const GLIMPSE_BYTES = 64 << 10;

/** Files or pasted text; or fetched pages, which are decoded already but not yet unwrapped. */
type Sample = GivenInput | (InputOptions & { inputs: Input[] });

export type SuggestRequest = Sample &
  SuggestOptions & {
    /** The rules that will read the input. The profile then tells apart the files and types that they do. */
    readBy?: Recipe;
  };

interface Unread {
  structure: Structure;
  recipe: Recipe;
  seen?: string[];
}

export const suggestCalls = {
  profile,

  /** A survey of the start of a large first file, so that the screen has something to show before the rest is read. */
  async profileStart(request: SuggestRequest, { signal }: Control = {}): Promise<Survey | undefined> {
    const [first] = 'input' in request ? [request.input].flat() : [];
    if (!first || (typeof first === 'string' ? first.length : first.size) <= GLIMPSE_BYTES) return undefined;
    const read = await howToRead(request, signal);
    // What cannot be read is reported by the survey of the whole.
    const start = await glimpse(first, read.options, signal).catch(() => undefined);
    const options = { ...suggestOptionsOf(request), read, splitBy: undefined };
    return start && { ...(await survey([start], options, { signal })), read: 0 };
  },

  /** Throws if the input cannot be read to its end. */
  async suggest(request: SuggestRequest, { signal, storePart }: Reading = {}): Promise<Recipe> {
    const { suggestion, error } = await profile(request, { signal, storePart });
    if (error) throw new ProblemError(error);
    return suggestion.recipe;
  },

  /** Suggests again with other options. Given the input too, it reads that again if the profile cannot answer them. */
  async suggestFrom(
    request: (SuggestOptions | SuggestRequest) & { profile: Profile },
    { signal }: Control = {},
  ): Promise<Suggestion> {
    const options = suggestOptionsOf(request);
    if (!('input' in request || 'inputs' in request)) return suggest(request.profile, options);
    const read = await howToRead(request, signal);
    if (JSON.stringify(read.options) !== JSON.stringify(request.profile.read?.options)) {
      return (await profile(request, { signal })).suggestion;
    }
    const inputs = () => inputsOf(request, read.options, { signal });
    return suggest(await withSplit({ ...request.profile, read }, inputs, options, { signal }), options);
  },

  async outlineRecord(request: Sample & { records: string; position: number }, { signal }: Control = {}) {
    const find = (inputs: AsyncIterable<Input> | Input[]) =>
      recordAt(inputs, request.records, request.position, signal);
    // The first records are the ones mostly asked for, and need no more than the start to be unpacked.
    const start = 'input' in request ? await inputCalls.decode(request, { signal }) : [];
    const json =
      (await find(start.slice(0, 1))) ?? (await find(inputsOf(request, inputOptionsOf(request), { signal })));
    return json === undefined ? undefined : outline(json);
  },

  unreadFields: ({ structure, recipe, seen }: Unread) => unreadFields(structure, recipe, seen),

  addUnreadFields: ({ structure, recipe, seen }: Unread) => addUnreadFields(structure, recipe, seen),
};

/** `profile`, with a way to pause it. */
export function pausableProfile() {
  let paused: Promise<unknown> | undefined;
  return {
    profile(request: SuggestRequest, control: Reading<Survey> = {}) {
      return profile(request, { ...control, whenFree: () => paused && unlessCancelled(paused, control.signal) });
    },
    /** Lasts until it is cancelled. */
    async pauseProfiles(_: undefined, { signal }: Control = {}): Promise<void> {
      const own = (paused = unlessCancelled(new Promise(() => {}), signal).catch(() => {}));
      await own;
      if (paused === own) paused = undefined;
    },
  };
}

async function profile(request: SuggestRequest, control: Reading<Survey> & SurveyControl = {}): Promise<Survey> {
  const { signal, storePart } = control;
  const read = await howToRead(request, signal);
  let total = 'inputs' in request ? request.inputs.reduce((sum, { bytes }) => sum + bytes.size, 0) : 0;
  const options = { ...suggestOptionsOf(request), read, totalBytes: () => total };
  const onTotalBytes = (bytes: number) => (total = bytes);
  const inputs = () => inputsOf(request, read.options, { signal, storePart, onTotalBytes });
  const found = await survey(inputs, options, control);
  // Wrappers are looked for in a sample, which may have had none.
  const mayUnwrap = !request.asGiven && !read.options.unwrap && !request.off?.includes('unwrap');
  if (mayUnwrap && hasMongoWrappers(found.profile.structure)) {
    const unwrap = { rule: 'unwrap', message: problem('suggestedUnwrap', { dialect: 'mongodb' }) };
    [read.options, read.decisions] = [{ ...read.options, unwrap: 'mongodb' }, [...read.decisions, unwrap]];
    return survey(inputs, options, control);
  }
  if (!request.readBy || found.error || findMistakes(request.readBy).length > 0) return found;
  const subsets = await subsetsOf(found.profile, request.readBy, inputs, signal);
  return { ...found, profile: { ...found.profile, structure: { ...found.profile.structure, subsets } } };
}

async function glimpse(first: string | Blob, options: InputOptions, signal?: AbortSignal): Promise<Input | undefined> {
  for await (const start of readInputs(first, options, { atMost: GLIMPSE_BYTES, signal })) {
    return { ...start, bytes: sliceOf(start.bytes, 0, GLIMPSE_BYTES), truncated: true };
  }
}

/** The input options that were given, with those that the input calls for and that are not switched off. */
async function howToRead(request: SuggestRequest, signal?: AbortSignal): Promise<NonNullable<Profile['read']>> {
  const stated = withOptions(inputOptionsOf(request), {});
  if (request.asGiven) return { options: stated, decisions: [], offers: [] };
  const found = await suggestInputOptions('input' in request ? request.input : request, stated, { signal });
  const isOn = ({ option }: { option: string }) => !request.off?.includes(option);
  // Left unset, a check would stop the run at the very row that the person has asked to have as it stands.
  const undone = (option: keyof InputOptions) => {
    const { header, totals, units } = found.options.csv ?? {};
    const kept = {
      ...(header === false && { header: true }),
      ...(totals && { totals: false }),
      ...(units && { units: false }),
    };
    return option === 'csv' && Object.keys(kept).length > 0 ? { ...kept, ...stated.csv } : stated[option];
  };
  const restored = found.notices.filter((notice) => !isOn(notice)).map(({ option }) => [option, undone(option)]);
  return {
    options: withOptions(found.options, Object.fromEntries(restored)),
    decisions: found.notices.filter(isOn).map(({ option, notice }) => ({ rule: option, message: notice })),
    offers: found.offers
      .filter(isOn)
      .map(({ option, label, message, changes }) => ({ rule: option, message: label, reason: message, changes })),
  };
}

async function* inputsOf(sample: Sample, options: InputOptions, control: ReadControl): AsyncGenerator<Input> {
  if ('input' in sample) yield* readInputs(sample.input, options, control);
  else for (const page of sample.inputs) yield await unwrapped(page, options, control);
}
