import { transfer } from 'comlink';
import type { Compressor } from '../export/gzip';
import { problem } from '../problem/problem';
import { connect } from './channel';

/** A browser compresses in the thread that asks, so an export hands that to a worker and meanwhile reads more rows. */
export function gzipInWorker(): Compressor {
  const worker = new Worker(new URL('./gzip.worker.ts', import.meta.url), { type: 'module' });
  // A crash rejects the calls under way, which fails the export.
  const { call, end } = connect<Pick<Compressor, 'write' | 'finish'>>(worker, () => {});
  return {
    write: (bytes) => call('write', transfer(bytes, [bytes.buffer])),
    finish: () => call('finish', undefined),
    close: () => end(problem('cancelled')),
  };
}
