import { piecesOf, SEGMENT_BYTES, type FileImage, type Segment } from '../database/segmented-file';
import { fail } from '../problem/problem';
import { freshId } from '../task/ids';
import type { Block, SegmentStore, Snapshot } from './snapshot';

const READS_AT_ONCE = 4;

/** Knows which block has the same bytes as each segment of the open database. */
export class SegmentIndex {
  readonly #blocks = new WeakMap<Segment, Block>();
  #image: FileImage = { byteLength: 0, segments: [] };

  /** Takes in the file as it now stands, and says whether it was written to. */
  follow(image: FileImage): boolean {
    const changed = image.segments.filter((segment) => segment.changed);
    for (const segment of changed) {
      this.#blocks.delete(segment);
      segment.changed = false;
    }
    // The list of segments is the database's own, and grows during a run.
    this.#image = { byteLength: image.byteLength, segments: [...image.segments] };
    return changed.length > 0;
  }

  /** The segments that have a block. */
  blocks(): Block[] {
    return this.#image.segments.flatMap((segment) => this.#blocks.get(segment) ?? []);
  }

  /** Copies changed segments into new blocks, until `atMost` are held. Gives a snapshot if none is left over. */
  copy(
    atMost: number,
    hold = (bytes: Uint8Array<ArrayBuffer>): Block['held'] => bytes.slice(),
  ): Omit<Snapshot, 'loads'> | undefined {
    const { byteLength, segments } = this.#image;
    let room = atMost - this.blocks().filter(({ held }) => held).length;
    for (const [index, bytes] of piecesOf(this.#image).entries()) {
      if (this.#blocks.has(segments[index])) continue;
      if (room-- <= 0) return undefined;
      this.#blocks.set(segments[index], { key: freshId(), held: hold(bytes) });
    }
    return { byteLength, blocks: this.blocks() };
  }

  /** The file that a snapshot stands for. It shares the segments that the open database has unchanged. */
  async read({ byteLength, blocks }: Snapshot, store?: SegmentStore): Promise<FileImage> {
    const readSegment = async (block: Block, index: number): Promise<Segment> => {
      const open = this.#image.segments[index];
      if (this.#blocks.get(open)?.key === block.key) return open;
      const segment = { bytes: await bytesOf(block, store), changed: false };
      this.#blocks.set(segment, block);
      return segment;
    };
    const segments: Segment[] = [];
    for (let start = 0; start < blocks.length; start += READS_AT_ONCE) {
      const batch = blocks.slice(start, start + READS_AT_ONCE);
      segments.push(...(await Promise.all(batch.map((block, index) => readSegment(block, start + index)))));
    }
    return { byteLength, segments };
  }
}

async function bytesOf({ key, held }: Block, store?: SegmentStore): Promise<Uint8Array<ArrayBuffer>> {
  const found = held ?? (await store?.read(key)) ?? fail('storedPartMissing');
  const bytes = found instanceof Blob ? new Uint8Array(await found.arrayBuffer()) : found;
  if (bytes !== held && bytes.length === SEGMENT_BYTES) return bytes;
  const segment = new Uint8Array(SEGMENT_BYTES);
  segment.set(bytes);
  return segment;
}
