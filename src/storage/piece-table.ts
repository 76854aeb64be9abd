import { piecesOf, SEGMENT_BYTES, type FileImage, type Segment } from '../database/segmented-file';
import { fail } from '../problem/problem';
import { freshId } from '../task/fresh-id';
import type { Piece, PieceStore, Snapshot } from './snapshot';

const READS_AT_ONCE = 4;

/** Knows which piece has the same bytes as each segment of the open database. */
export class PieceTable {
  readonly #pieces = new WeakMap<Segment, Piece>();
  #image: FileImage = { byteLength: 0, segments: [] };

  /** Takes in the file as it now stands, and says whether it was written to. */
  follow(image: FileImage): boolean {
    const changed = image.segments.filter((segment) => segment.changed);
    for (const segment of changed) {
      this.#pieces.delete(segment);
      segment.changed = false;
    }
    // The list of segments is the database's own, and grows during a run.
    this.#image = { byteLength: image.byteLength, segments: [...image.segments] };
    return changed.length > 0;
  }

  /** The segments that have a piece. */
  pieces(): Piece[] {
    return this.#image.segments.flatMap((segment) => this.#pieces.get(segment) ?? []);
  }

  /** Copies changed segments into new pieces, until `atMost` are held. Gives a snapshot if none is left over. */
  copy(atMost: number, hold = (bytes: Uint8Array<ArrayBuffer>): Piece['held'] => bytes.slice()): Snapshot | undefined {
    const { byteLength, segments } = this.#image;
    let room = atMost - this.pieces().filter(({ held }) => held).length;
    for (const [index, bytes] of piecesOf(this.#image).entries()) {
      if (this.#pieces.has(segments[index])) continue;
      if (room-- <= 0) return undefined;
      this.#pieces.set(segments[index], { key: freshId(), held: hold(bytes) });
    }
    return { byteLength, pieces: this.pieces() };
  }

  /** The file that a snapshot stands for. It shares the segments that the open database has unchanged. */
  async read({ byteLength, pieces }: Snapshot, store?: PieceStore): Promise<FileImage> {
    const readSegment = async (piece: Piece, index: number): Promise<Segment> => {
      const open = this.#image.segments[index];
      if (this.#pieces.get(open)?.key === piece.key) return open;
      const segment = { bytes: await bytesOf(piece, store), changed: false };
      this.#pieces.set(segment, piece);
      return segment;
    };
    const segments: Segment[] = [];
    for (let start = 0; start < pieces.length; start += READS_AT_ONCE) {
      const batch = pieces.slice(start, start + READS_AT_ONCE);
      segments.push(...(await Promise.all(batch.map((piece, index) => readSegment(piece, start + index)))));
    }
    return { byteLength, segments };
  }
}

async function bytesOf({ key, held }: Piece, store?: PieceStore): Promise<Uint8Array<ArrayBuffer>> {
  const found = held ?? (await store?.read(key)) ?? fail('storedPartMissing');
  const bytes = found instanceof Blob ? new Uint8Array(await found.arrayBuffer()) : found;
  if (bytes !== held && bytes.length === SEGMENT_BYTES) return bytes;
  const segment = new Uint8Array(SEGMENT_BYTES);
  segment.set(bytes);
  return segment;
}
