import { expose, transfer } from 'comlink';
import { StretchReader, type Piece, type Stretch } from '../extract/stream/stretch';

const readers = new Map<number, StretchReader>();

const extracting = {
  /** The next piece of a job; the first call gives the stretch. */
  next(job: number, stretch?: Stretch): Piece {
    if (stretch) readers.set(job, new StretchReader(stretch));
    const piece = (readers.get(job) as StretchReader).next();
    if (piece.end) readers.delete(job);
    return transfer(piece, [piece.batch.text.buffer]);
  },
  drop: (job: number) => void readers.delete(job),
};
export type Extracting = typeof extracting;

expose(extracting);
