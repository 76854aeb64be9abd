import { transfer, wrap, type Remote } from 'comlink';
import type { Crew } from '../extract/stream/crew';
import type { Stretch } from '../extract/stream/stretch';
import type { Extracting } from './extract.worker';

/** One thread writes to SQLite, and more extractors than this would only wait for it. */
const MOST_WORKERS = 4;
const JOBS_PER_WORKER = 2;

/** Extracts on other workers, which start when first needed. */
export function workerCrew(): Crew {
  const size = Math.max(1, Math.min(navigator.hardwareConcurrency, MOST_WORKERS));
  const members: Remote<Extracting>[] = [];
  let lastJob = 0;

  return {
    lookahead: size * JOBS_PER_WORKER,
    start(stretch) {
      while (members.length < size)
        members.push(wrap(new Worker(new URL('./extract.worker.ts', import.meta.url), { type: 'module' })));
      const job = ++lastJob;
      const member = members[job % size];
      let unsent: Stretch | undefined = stretch;
      return {
        next() {
          const piece = member.next(job, unsent && transfer(unsent, [unsent.window.bytes.buffer]));
          unsent = undefined;
          return piece;
        },
        drop: () => void member.drop(job),
      };
    },
  };
}
