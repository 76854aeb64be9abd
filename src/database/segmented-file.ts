/** A multiple of every SQLite page size, so that no page lies in two segments. */
export const SEGMENT_BYTES = 1 << 20;

export interface Segment {
  bytes: Uint8Array<ArrayBuffer>;
  /** Set by each write and cleared by whoever saves the file, so that a save writes only what changed. */
  changed: boolean;
}

/** A database file: `byteLength` bytes, in segments of SEGMENT_BYTES of which the last may have room to spare. */
export interface FileImage {
  byteLength: number;
  segments: Segment[];
}

/**
 * Stands in for the one array in which sql.js keeps a file, and which it copies whole each time that it grows.
 * It has just the members that the file system of sql.js uses.
 */
export class SegmentedFile {
  readonly segments: Segment[];
  /** Never too short, so never replaced. */
  readonly length = Infinity;

  constructor(segments: Segment[]) {
    this.segments = segments;
  }

  subarray(start: number, end: number): Uint8Array {
    const within = start % SEGMENT_BYTES;
    return this.#segmentAt(start).bytes.subarray(within, within + end - start);
  }

  set(page: Uint8Array | Int8Array, start: number): void {
    const segment = this.#segmentAt(start);
    segment.bytes.set(new Uint8Array(page.buffer, page.byteOffset, page.length), start % SEGMENT_BYTES);
    segment.changed = true;
  }

  /** What `new Database` takes for a file's bytes: it keeps the result of `slice`. */
  asInitialContents(byteLength: number): object {
    return { length: byteLength, subarray: true, slice: () => this };
  }

  #segmentAt(position: number): Segment {
    const index = Math.floor(position / SEGMENT_BYTES);
    while (this.segments.length <= index) this.segments.push({ bytes: new Uint8Array(SEGMENT_BYTES), changed: true });
    return this.segments[index];
  }
}

export async function imageOfBlob(file: Blob): Promise<FileImage> {
  const segments: Segment[] = [];
  for (let start = 0; start < file.size; start += SEGMENT_BYTES) {
    const bytes = new Uint8Array(SEGMENT_BYTES);
    bytes.set(new Uint8Array(await file.slice(start, start + SEGMENT_BYTES).arrayBuffer()));
    segments.push({ bytes, changed: true });
  }
  return { byteLength: file.size, segments };
}

/** The file's bytes in order, as views that the next write to the database may alter. */
export function piecesOf({ byteLength, segments }: FileImage): Uint8Array<ArrayBuffer>[] {
  return segments.map(({ bytes }, index) => bytes.subarray(0, byteLength - index * SEGMENT_BYTES));
}
