import { ByteWriter } from '../../json/byte-writer';
import { Descent } from '../../json/descent';
import { FIELDS, SPELLING_LENGTH, SPELLING_START } from '../../json/keys';
import { FaultError } from '../../json/faults';
import type { Cursor } from '../../json/reader';
import type { Tape } from '../../json/tape';
import { RECORD_LIMIT_BYTES, WINDOW_BYTES, type Windows } from '../../json/windows';
import { problem } from '../../problem/problem';
import { mix } from '../upsert-key';

/**
 * Thrown when rows have been given out that the rest of their document may take back: a key came twice and the last
 * wins, a line proved unreadable, or a streamed object may be one record. The run must start again with `whole` set.
 */
export class NeedsWholeDocuments extends Error {}

/** Reads with documents streamed, or if that proves wrong, once more with `whole` set. */
export function streamedOrWhole<Result>(read: (whole: boolean) => Promise<Result>): Promise<Result> {
  return read(false).catch((error) => (error instanceof NeedsWholeDocuments ? read(true) : Promise.reject(error)));
}

/** Adds 64 bits that stand for a member's name, which is all that a streamed object need remember. */
export function addNameHash(tape: Tape, key: number, hashes: ByteWriter): void {
  const { fields, spellings } = tape.keys;
  const start = fields[key * FIELDS + SPELLING_START];
  const end = start + fields[key * FIELDS + SPELLING_LENGTH];
  let [low, high] = [1, 2];
  for (let at = start; at < end; at++) {
    low = mix(low, spellings.bytes[at]);
    high = mix(high + low, at - start);
  }
  hashes.reserve(8);
  hashes.view.setInt32(hashes.length, low);
  hashes.view.setInt32(hashes.length + 4, high);
  hashes.length += 8;
}

/**
 * Throws if a streamed object had a name twice. The last value must win, which takes a run that holds the object
 * whole. If it is too large for that, the error names the member. `start` is before the object's first member.
 */
export async function refuseDuplicates(
  hashes: ByteWriter,
  windows: Windows,
  start: Cursor,
  objectBytes: number,
): Promise<void> {
  const sorted = new BigInt64Array(hashes.bytes.buffer, 0, hashes.length / 8).sort();
  const twice = sorted.find((hash, index) => index > 0 && hash === sorted[index - 1]);
  if (twice === undefined) return;
  if (objectBytes < RECORD_LIMIT_BYTES) throw new NeedsWholeDocuments();

  const descent = new Descent(windows, WINDOW_BYTES);
  const { tape, reader } = descent;
  const hash = new ByteWriter();
  const cursor = { ...start };
  let count = 0;
  const check = (key: number) => {
    hash.length = 0;
    addNameHash(tape, key, hash);
    if (hash.view.getBigInt64(0, true) !== twice || ++count < 2) return;
    const details = { name: tape.keys.nameOf(key), megabytes: RECORD_LIMIT_BYTES / 1e6 };
    throw new FaultError({ problem: problem('keyTwiceInLargeObject', details), offset: reader.valueOffset });
  };
  // Each member was held whole when it was streamed, so a large one needs only a wider window.
  while (await descent.untilLarge(cursor, (member) => check(tape.label(member))))
    await reader.loadMore(windows, cursor, WINDOW_BYTES);
  throw new NeedsWholeDocuments();
}
