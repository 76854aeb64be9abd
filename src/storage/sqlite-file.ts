import { SIGNATURE } from '../database/database';
import { imageOfBlob, type FileImage } from '../database/segmented-file';
import { DATABASE_LIMIT_BYTES } from '../database/statement';
import { fail } from '../problem/problem';

const HEADER_BYTES = 100;

/** Reads a user's SQLite file. What its header and size rule out is refused before the rest takes up memory. */
export async function readSqliteFile(file: Blob): Promise<FileImage> {
  const unreadable = () => fail('unreadableFile', { source: file instanceof File ? file.name : '' });
  const header = await file.slice(0, HEADER_BYTES).arrayBuffer().catch(unreadable);
  if (!new TextDecoder().decode(header).startsWith(SIGNATURE)) fail('notADatabase');
  if (file.size > DATABASE_LIMIT_BYTES) fail('databaseFileTooBig', { gigabytes: DATABASE_LIMIT_BYTES / 1e9 });
  // SQLite itself would fill up a last page that is cut short with zeros.
  if (file.size < HEADER_BYTES || file.size < statedSize(new DataView(header))) fail('databaseFileCutShort');
  return imageOfBlob(file).catch((error) => (error instanceof DOMException ? unreadable() : Promise.reject(error)));
}

/** See sqlite.org/fileformat2.html. The count of pages holds only while the two change counters agree. */
function statedSize(header: DataView): number {
  const pageBytes = header.getUint16(16) === 1 ? 65_536 : header.getUint16(16);
  return header.getUint32(24) === header.getUint32(92) ? pageBytes * header.getUint32(28) : 0;
}
