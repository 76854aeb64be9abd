import { PREVIEW_BYTES } from '../../extract/preview';
import type { Input } from '../../json/input';
import type { Recipe } from '../../recipe/schema';
import { decode, type DecodeOptions } from '../../source/decode';
import { outline } from '../../suggest/outline';
import { recordAt } from '../../suggest/record';
import type { Structure } from '../../suggest/structure';
import { suggest } from '../../suggest/suggest';
import type { Profile, Survey } from '../../suggest/suggestion';
import { suggestRecipe, survey } from '../../suggest/survey';
import { addUnreadFields, unreadFields } from '../../suggest/unread';
import type { Control } from '../../task/control';

/** Pasted text or files, and the recipe's `encoding`. */
interface Given {
  input: string | Blob | Blob[];
  encoding?: string;
}

/** Fetched pages are decoded already. */
type Sample = Given | { inputs: Input[] };

interface Unread {
  structure: Structure;
  recipe: Recipe;
  seen?: string[];
}

export const suggestCalls = {
  /** The start of the input, enough for a preview. */
  async decode(given: Given, { signal }: Control = {}): Promise<Input[]> {
    const inputs: Input[] = [];
    let room = PREVIEW_BYTES;
    for await (const input of inputsOf(given, { atMost: PREVIEW_BYTES, signal })) {
      inputs.push(input);
      room -= input.bytes.size;
      if (room < 0 || input.truncated) break;
    }
    return inputs;
  },

  async profile(sample: Sample, control: Control<Survey> = {}): Promise<Survey> {
    const { signal, onProgress } = control;
    if ('inputs' in sample) return survey(sample.inputs, {}, control);
    const options = { encoding: sample.encoding, inputCount: [sample.input].flat().length };
    if (onProgress) {
      // A file that must be unpacked or converted first would show nothing until all that is done.
      const start = await suggestCalls.decode(sample, { signal }).catch(() => []);
      if (start.at(-1)?.truncated) onProgress({ ...(await survey(start, options, { signal })), read: 0 });
    }
    return survey(inputsOf(sample, { signal }), options, control);
  },

  suggest: (given: Given, { signal }: Control = {}): Promise<Recipe> =>
    suggestRecipe(inputsOf(given, { signal }), { encoding: given.encoding }, { signal }),

  suggestFrom: ({ profile, records }: { profile: Profile; records?: string }) => suggest(profile, records),

  async outlineRecord(request: Sample & { records: string; position: number }, { signal }: Control = {}) {
    const find = (inputs: AsyncIterable<Input> | Input[]) =>
      recordAt(inputs, request.records, request.position, signal);
    // The first records are the ones mostly asked for, and need no more than the start to be unpacked.
    const json =
      'inputs' in request
        ? await find(request.inputs)
        : ((await find(await suggestCalls.decode(request, { signal }))) ?? (await find(inputsOf(request, { signal }))));
    return json === undefined ? undefined : outline(json);
  },

  unreadFields: ({ structure, recipe, seen }: Unread) => unreadFields(structure, recipe, seen),

  addUnreadFields: ({ structure, recipe, seen }: Unread) => addUnreadFields(structure, recipe, seen),

  async repair({ input, encoding }: { input: string | Blob; encoding?: string }, { signal }: Control = {}) {
    const { repair } = await import('../../source/repair/repair');
    return repair(input, { encoding, signal });
  },
};

async function* inputsOf({ input, encoding }: Given, options: DecodeOptions): AsyncGenerator<Input> {
  for (const given of [input].flat()) yield await decode(given, { ...options, encoding });
}
