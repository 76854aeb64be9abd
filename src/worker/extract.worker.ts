import { expose, transfer } from 'comlink';
import { StretchReader, type Piece, type Stretch } from '../extract/stream/stretch';
import { buffersOf } from '../rows/batch';

const readers = new Map<number, StretchReader>();

const extracting = {
  /** The next piece of a job; the first call gives the stretch. */
  async next(job: number, stretch?: Stretch): Promise<Piece> {
    if (stretch) readers.set(job, new StretchReader(stretch));
    const piece = await (readers.get(job) as StretchReader).next();
    if (piece.end) readers.delete(job);
    return transfer(piece, buffersOf(piece.batch));
  },
  drop: (job: number) => void readers.delete(job),
};
export type Extracting = typeof extracting;

expose(extracting);
