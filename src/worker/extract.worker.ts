import { expose, transfer } from 'comlink';
import { StretchReader, type Piece, type Stretch } from '../extract/stream/stretch';
import { warmUp } from '../extract/stream/warm-up';
import type { Plan } from '../rows/plan';

let lastPlan: Plan;
/** By job. Jobs count from 1, which leaves room for keeping those of the warm-up. */
const readers = new Map(warmUp().map((reader, index) => [-index, reader]));

const extracting = {
  /** The next piece of a job; the first call gives the stretch, without its plan if that is the same as before. */
  next(job: number, stretch?: Omit<Stretch, 'plan'>, plan = lastPlan): Piece {
    if (stretch) readers.set(job, new StretchReader({ ...stretch, plan: (lastPlan = plan) }));
    const piece = (readers.get(job) as StretchReader).next();
    if (piece.end) readers.delete(job);
    return transfer(piece, [piece.batch.text.buffer]);
  },
  drop: (job: number) => void readers.delete(job),
};
export type Extracting = typeof extracting;

expose(extracting);
