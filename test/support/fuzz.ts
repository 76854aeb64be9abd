import fc from 'fast-check';

export const FUZZ_SEED = Number(process.env.SEED ?? 1);

/** How many cases a property test tries: `usual`, unless RUNS says otherwise. */
export const fuzzRuns = (usual: number) => Number(process.env.RUNS ?? usual);

const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('"\\,:[]{}-+.eE019utfn \n')));
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.array(byte, { maxLength: 3 })), { minLength: 1, maxLength: 3 });

/** The text's bytes with a few removed, changed or added. */
export function damage(text: string) {
  return edits.map((changes) => {
    const bytes = [...Buffer.from(text)];
    for (const [at, removed, added] of changes) bytes.splice(at % (bytes.length + 1), removed, ...added);
    return Uint8Array.from(bytes);
  });
}
