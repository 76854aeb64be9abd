import { piecesOf } from '../database/segmented-file';
import { Spool } from './bytes/spool';
import type { Job } from './job';

export async function writeDatabaseFile(job: Job): Promise<Blob> {
  const spool = new Spool();
  for (const piece of piecesOf(job.database.image())) {
    spool.add(piece);
    await job.pause();
  }
  return spool.blob();
}
