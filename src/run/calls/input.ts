import { PREVIEW_BYTES } from '../../extract/preview';
import { FileSource } from '../../input/files';
import { formatNamed } from '../../input/kinds';
import { readInputs } from '../../input/read';
import type { Repair } from '../../input/repair/review';
import { held, type Input } from '../../json/input';
import { globMatcher } from '../../path/glob';
import { fail, type Problem } from '../../problem/problem';
import type { InputOptions } from '../../recipe/input-options';
import type { Control } from '../../task/control';

const PREVIEW_FILES = 50;
const FILES_OF_A_GLOB = 5;

/** Pasted text or files, and how the recipe says to read them. */
export interface GivenInput extends InputOptions {
  input: string | Blob | Blob[];
}

export const inputCalls = {
  /** The start of the input, enough for a preview. `globs` are the tables' `files`: each gets a few of its own. */
  async decode(given: GivenInput & { globs?: string[] }, { signal }: Control = {}): Promise<Input[]> {
    const shares = [undefined, ...new Set(given.globs)].map((glob) => ({
      matches: glob === undefined ? undefined : globMatcher(glob),
      files: glob === undefined ? PREVIEW_FILES : FILES_OF_A_GLOB,
      bytes: PREVIEW_BYTES,
    }));
    let firstLeftOut: string | undefined;
    function wanted(name: string, entry: { size: number }): boolean {
      const takers = shares.filter((share) => share.files > 0 && share.bytes > 0 && (share.matches?.(name) ?? true));
      for (const share of takers) Object.assign(share, { files: share.files - 1, bytes: share.bytes - entry.size });
      if (takers.length === 0) firstLeftOut ??= name;
      return takers.length > 0;
    }

    const inputs: Input[] = [];
    for await (const input of readInputs(given.input, given, { atMost: PREVIEW_BYTES, signal, wanted }))
      inputs.push(input);
    // A file of which nothing was read tells the preview that there is more.
    if (firstLeftOut === undefined) return inputs;
    return [...inputs, { name: firstLeftOut, bytes: held(new Uint8Array()), format: 'json', truncated: true }];
  },

  /** How many data files the folders and zips hold, and the notice of those that are passed over. */
  async listFiles(given: GivenInput, { signal }: Control = {}): Promise<{ count: number; passedOver?: Problem }> {
    let count = 0;
    let passedOver: Problem | undefined;
    // Only a file whose name says nothing has to be looked into.
    const wanted = (name: string) => !formatNamed(name) || (count++, false);
    const source = new FileSource(given, { atMost: 1, signal, wanted, onNotice: (notice) => (passedOver = notice) });
    for await (const file of source.files(given.input)) if (file) count++;
    return { count, passedOver };
  },

  /** What repair makes of the pasted text, or of the file whose `source` is `name`. */
  async repair(given: GivenInput & { name?: string }, { signal }: Control = {}): Promise<Repair> {
    const { reviewRepair } = await import('../../input/repair/review');
    const wanted = (name: string) => given.name === undefined || name === given.name;
    for await (const file of new FileSource(given, { atMost: 64 << 20, signal, wanted }).files(given.input)) {
      return reviewRepair(file, signal);
    }
    return fail('unreadableFile', { source: given.name ?? '' });
  },

  async twoReadings({ files, encoding }: { files: Blob[]; encoding: string }, { signal }: Control = {}) {
    const { twoReadings } = await import('../../input/encodings');
    return twoReadings(files, encoding, signal);
  },
};
