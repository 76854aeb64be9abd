/** One file, pasted text or fetched page, decoded and ready to scan. */
export interface Input {
  /** The file name, the path inside a zip or folder, or the URL; empty for pasted text. */
  name: string;
  /** JSON in UTF-8, with no byte order mark. The scanner checks that it is. */
  bytes: Bytes;
  /** `lines` if it is known to be JSON Lines; `csv` if the bytes are a table's rows as JSON Lines. */
  format: 'json' | 'lines' | 'csv';
  /** For a table that has rows: the names of its columns. */
  header?: string[];
  /** The bytes are only the start of the input, and may stop anywhere. */
  truncated?: boolean;
  /** For a large file that is converted as it is read. Its `bytes` are then truncated, and `Windows` gets the rest here. */
  rest?: Rest;
  /** The values of the variables when this page was fetched. */
  variables?: Variables;
}

export interface Rest {
  /** The chunks that follow the input's bytes. Only the first call gets them. */
  take(): Chunks | undefined;
  /** Stores all of the file, for a reader that cannot take chunks. If they have been taken, it is converted again. */
  whole(): Promise<Bytes>;
  /** Tells the likely size of the whole, now and as that becomes clearer. */
  watchSize(listener: (bytes: number) => void): void;
}

/** The file with all its bytes, so that any part of it can be read. */
export async function whole<File extends Pick<Input, 'bytes' | 'truncated' | 'rest'>>(file: File): Promise<File> {
  return file.rest ? { ...file, bytes: await file.rest.whole(), truncated: false, rest: undefined } : file;
}

/** Bytes from start to end, in buffers that the reader may hand back for use again. */
export interface Chunks {
  /** Undefined if there are no more. */
  next(): Promise<Uint8Array<ArrayBuffer> | undefined>;
  recycle(chunk: Uint8Array<ArrayBuffer>): void;
  close(): void;
}

export type Variables = Record<string, string | number | bigint | boolean | null>;

/**
 * Large contents are a Blob, which the browser keeps off the heap. Small ones are held in memory, because Chromium
 * makes a slow call to another process for each Blob that is created, sliced or read.
 */
export type Bytes = Blob | HeldBytes;

export interface HeldBytes {
  size: number;
  /** May be part of a larger buffer, so it must not be changed or transferred. */
  array: Uint8Array<ArrayBuffer>;
}

export const held = (array: Uint8Array<ArrayBuffer>): HeldBytes => ({ size: array.length, array });

export function sliceOf(bytes: Bytes, start: number, end = bytes.size): Bytes {
  if (start === 0 && end >= bytes.size) return bytes;
  return 'array' in bytes ? held(bytes.array.subarray(start, end)) : bytes.slice(start, end);
}

export async function arrayOf(bytes: Bytes): Promise<Uint8Array<ArrayBuffer>> {
  return 'array' in bytes ? bytes.array : new Uint8Array(await bytes.arrayBuffer());
}

export const blobOf = (bytes: Bytes): Blob => ('array' in bytes ? new Blob([bytes.array]) : bytes);
