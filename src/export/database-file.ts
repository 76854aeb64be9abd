import { withoutFreePages } from '../database/free-pages';
import { BlobSink } from './bytes/sink';
import type { Job } from './job';

export async function writeDatabaseFile(job: Job): Promise<Blob> {
  const sink = new BlobSink();
  for (const piece of withoutFreePages(job.database.image())) {
    sink.add(piece);
    await job.pause();
  }
  return sink.blob();
}
