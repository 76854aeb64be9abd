import { ChunkReader } from '../json/chunk-reader';
import { arrayOf, sliceOf, type Bytes, type Rest } from '../json/input';
import { fail, type Problem } from '../problem/problem';

/** The most that one file, or all the files of a zip, may unpack or be converted to. */
export const MAX_GIGABYTES = 8;
/** Contents up to this size are held in memory. */
export const SMALL_BYTES = 256 << 10;

export interface ReadControl {
  /** Reading a file may stop after this many bytes, and mark its input `truncated`. */
  atMost?: number;
  /** The caller can take a large result as it is converted: see `Input.rest`. */
  canStream?: boolean;
  signal?: AbortSignal;
  /** Told of files that were passed over, and of rows that may not be what the options take them for. */
  onNotice?: (notice: Problem) => void;
  /** Told of a row that only a person can judge. A run stops at it, by throwing; a preview shows it as a record. */
  onDoubt?: (doubt: Problem) => void;
  /** Told the best estimate so far of the size of all the inputs together. */
  onTotalBytes?: (totalBytes: number) => void;
  /** Stores a part of a large unpacked or converted file. A host whose Blobs live in memory can put it on disk. */
  storePart?: (part: Uint8Array<ArrayBuffer>) => Promise<Blob>;
}

/** The default for `storePart`. */
export async function storeInBlob(part: Uint8Array<ArrayBuffer>): Promise<Blob> {
  const blob = new Blob([part]);
  // A Blob is stored in the background: reading from it waits for that, and is the only way to learn that it failed.
  await blob.slice(-1).arrayBuffer();
  return blob;
}

/** A file at some stage of being read. */
export interface Contents {
  name: string;
  bytes: Bytes;
  /** The bytes are only the start of the file, and may stop anywhere. */
  truncated?: boolean;
  /** As an input's. A stage that converts the file further must first make it `whole`. */
  rest?: Rest;
}

/** A file that has been listed but not read. */
export interface Entry {
  name: string;
  size: number;
  open(control: ReadControl): Promise<Contents>;
}

export function readRange({ name, bytes }: Contents, start = 0, end?: number): Promise<Uint8Array<ArrayBuffer>> {
  return arrayOf(sliceOf(bytes, start, end)).catch(() => fail('unreadableFile', { source: name }));
}

/** How far a converter has read in its file. */
export interface Position {
  offset: number;
}

/** The contents from start to end, in pieces of at most `size` bytes. */
export async function* chunksOf(
  { name, bytes }: Contents,
  size = SMALL_BYTES,
  position: Position = { offset: 0 },
): AsyncGenerator<Uint8Array> {
  const source = 'array' in bytes ? bytes.array : new ChunkReader(bytes);
  try {
    while (position.offset < bytes.size) {
      const chunk = source instanceof ChunkReader ? await source.next() : source;
      if (!chunk) fail('unreadableFile', { source: name });
      for (let at = 0; at < chunk.length; at += size) {
        position.offset += Math.min(size, chunk.length - at);
        yield chunk.subarray(at, at + size);
      }
    }
  } finally {
    if (source instanceof ChunkReader) source.close();
  }
}

/** The start of a file. It has no `rest`, which would not follow on from where it is cut. */
export function shortened<File extends Contents>(file: File, atMost = Infinity): File {
  return file.bytes.size > atMost
    ? { ...file, bytes: sliceOf(file.bytes, 0, atMost), truncated: true, rest: undefined }
    : file;
}
