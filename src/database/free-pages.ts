import { piecesOf, SEGMENT_BYTES, type FileImage } from './segmented-file';

/** Places in the file's header, and the layout of the free list: sqlite.org/fileformat2.html. */
const PAGE_SIZE_AT = 16;
const FIRST_TRUNK_AT = 32;

/** The file's bytes in order, with zeros where its free pages still hold rows that were dropped or replaced. */
export function* withoutFreePages(image: FileImage): Generator<Uint8Array<ArrayBuffer>> {
  const viewAt = (offset: number) =>
    new DataView(image.segments[Math.floor(offset / SEGMENT_BYTES)].bytes.buffer, offset % SEGMENT_BYTES);
  const written = viewAt(0).getUint16(PAGE_SIZE_AT);
  const pageBytes = written === 1 ? 65_536 : written;

  /** By a free page's offset, how many of its bytes are in use: those of a trunk list other free pages. */
  const used = new Map<number, number>();
  const offsetOf = (page: number) => (page - 1) * pageBytes;
  // A damaged file's list may loop, or leave the file.
  const isUnvisited = (offset: number) => offset > 0 && offset < image.byteLength && !used.has(offset);
  for (
    let at = offsetOf(viewAt(0).getUint32(FIRST_TRUNK_AT));
    isUnvisited(at);
    at = offsetOf(viewAt(at).getUint32(0))
  ) {
    const trunk = viewAt(at);
    const listEnd = Math.min(8 + 4 * trunk.getUint32(4), pageBytes);
    for (let entry = 8; entry < listEnd; entry += 4) used.set(offsetOf(trunk.getUint32(entry)), 0);
    used.set(at, listEnd);
  }

  for (const [index, piece] of piecesOf(image).entries()) {
    // An undo may need these bytes again, so they are blanked in a copy.
    let copy: typeof piece | undefined;
    for (let start = 0; start < piece.length; start += pageBytes) {
      const kept = used.get(index * SEGMENT_BYTES + start);
      if (kept !== undefined) (copy ??= piece.slice()).fill(0, start + kept, start + pageBytes);
    }
    yield copy ?? piece;
  }
}
