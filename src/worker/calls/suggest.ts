import { PREVIEW_BYTES } from '../../extract/preview';
import type { Input } from '../../json/input';
import { fail } from '../../problem/problem';
import type { Recipe } from '../../recipe/schema';
import { decode } from '../../source/decode';
import type { Structure } from '../../suggest/structure';
import type { Profile, Suggestion, Survey, UnreadField } from '../../suggest/suggestion';
import type { Control } from '../../task/control';

/** Pasted text or files, and the recipe's `encoding`. */
interface Given {
  input: string | Blob | Blob[];
  encoding?: string;
}

/** Fetched pages are decoded already. */
type Sample = Given | { inputs: Input[] };

const pending = (...used: unknown[]) => fail('unexpected', { message: `no profile (${used.length})` });

export const suggestCalls = {
  /** The start of the input, enough for a preview. */
  decode: ({ input, encoding }: Given, { signal }: Control = {}): Promise<Input[]> =>
    Promise.all([input].flat().map((given) => decode(given, { encoding, atMost: PREVIEW_BYTES, signal }))),
  profile: async (sample: Sample, control?: Control<Survey>): Promise<Survey> => pending(sample, control),
  suggest: async (sample: Given, control?: Control): Promise<Recipe> => pending(sample, control),
  suggestFrom: (request: { profile: Profile; records?: string }): Suggestion => pending(request),
  /** The JSON text of one match of `records`, counted from 1. */
  record: async (
    request: Sample & { records: string; position: number },
    control?: Control,
  ): Promise<string | undefined> => pending(request, control),
  unreadFields: (request: { structure: Structure; recipe: Recipe }): UnreadField[] => pending(request),
  /** The recipe with rules added for all its unread fields. */
  addUnreadFields: (request: { structure: Structure; recipe: Recipe }): Recipe => pending(request),
  async repair({ input, encoding }: { input: string | Blob; encoding?: string }, { signal }: Control = {}) {
    const { repair } = await import('../../source/repair/repair');
    return repair(input, { encoding, signal });
  },
};
