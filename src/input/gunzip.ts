import { Gunzip } from 'fflate';
import { fail } from '../problem/problem';
import { chunksOf, MAX_GIGABYTES, readRange, type Contents, type ReadControl } from './bytes';
import { convert } from './convert';
import { crc32 } from './crc32';

/** Deflate can grow a thousandfold, so this bounds what one step holds in memory. */
export const STEP_BYTES = 32 << 10;
const TRAILER_BYTES = 8;
/** A file that has unpacked to this much, at a rate that real data seldom reaches, is judged by that rate. */
const BOMB = { afterBytes: 64 << 20, rate: 100 };

/**
 * Unpacks a gzip file. Browsers' DecompressionStream refuses a file of several members, as `cat` and log shippers
 * make them. fflate reads those but ignores their checksums and lengths, so they are checked here.
 */
export function gunzip(file: Contents, control: ReadControl): Promise<Contents> {
  const damaged = () => fail('gzipDamaged', { name: file.name });
  return convert(file, control, async (out, pause, position) => {
    const ended: { end: number; checksum: number; length: number }[] = [];
    let [checksum, length, unpacked] = [0, 0, 0];
    const inflater = new Gunzip((bytes) => {
      checksum = crc32(bytes, checksum);
      length = (length + bytes.length) | 0;
      unpacked += bytes.length;
      out.append(bytes);
    });
    inflater.onmember = (end) => {
      ended.push({ end, checksum, length });
      checksum = length = 0;
    };

    let stepStart = 0;
    for await (const step of chunksOf(file, STEP_BYTES, position)) {
      await pause();
      const isLast = stepStart + step.length === file.bytes.size && !file.truncated;
      try {
        inflater.push(step, isLast);
      } catch {
        damaged();
      }
      if (isLast) ended.push({ end: file.bytes.size, checksum, length });
      for (const member of ended.splice(0)) {
        const at = member.end - TRAILER_BYTES;
        if (at <= 0) damaged();
        const trailer = at >= stepStart ? step.subarray(at - stepStart) : await readRange(file, at, member.end);
        const stated = new DataView(trailer.buffer, trailer.byteOffset);
        if (stated.getInt32(0, true) !== member.checksum || stated.getInt32(4, true) !== member.length) damaged();
      }
      stepStart += step.length;
      // A gzip file does not state its size, and one made to exhaust a machine would take minutes to reach the limit.
      const rate = unpacked / stepStart;
      if (unpacked > BOMB.afterBytes && rate > BOMB.rate && rate * file.bytes.size > MAX_GIGABYTES * 2 ** 30)
        fail('decodedTooLarge', { name: file.name, gigabytes: MAX_GIGABYTES });
    }
  });
}
