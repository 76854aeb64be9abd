import { fail, problem } from '../problem/problem';
import { PADDING } from './byte-writer';
import { ChunkReader } from './chunk-reader';
import { blobOf, sliceOf, whole, type Chunks, type Input } from './input';
import { FaultError } from './faults';

export const WINDOW_BYTES = 2 << 20;
export const RECORD_LIMIT_BYTES = 250e6;

/** How far back a read may start and still be served from memory. */
const KEPT_BYTES = 2 * WINDOW_BYTES;
const LARGEST_SPARE_BYTES = 4 * WINDOW_BYTES;
const MOST_SPARES = 8;

/** Part of an input, ready to scan: `length` bytes, then zeros, then room for more. */
export interface Window {
  bytes: Uint8Array<ArrayBuffer>;
  start: number;
  length: number;
  /** There are no more bytes; and, for `isEnd`, the input is not truncated. */
  isLast: boolean;
  isEnd: boolean;
}

/**
 * Reads windows of an input, one at a time. It draws them from one stream for as long as they move forward, because
 * each separate read of a Blob costs as much as scanning half a megabyte. Always `close` it.
 */
export class Windows {
  input: Input;
  readonly #spares: ArrayBuffer[] = [];
  #stream?: Chunks;
  #chunks: Uint8Array<ArrayBuffer>[] = [];
  /** Where the chunks start and end in the input. */
  #start = 0;
  #end = 0;

  constructor(input: Input) {
    this.input = input;
    this.#stream = input.rest?.take();
    if (this.#stream && 'array' in input.bytes) this.#add(input.bytes.array.slice());
  }

  /** How many bytes there are from `start` on. Of an input that is converted as it is read, only `needed` may be known. */
  async sizeFrom(start: number, needed: number): Promise<number> {
    if (!this.input.rest || !this.#stream || start < this.#start) return (await this.whole()).bytes.size - start;
    for (let chunk; this.#end < start + needed && (chunk = await this.#stream.next());) this.#add(chunk);
    return this.#end - start;
  }

  /** The input with all its bytes, so that any part of it can be read. */
  async whole(): Promise<Input> {
    if (!this.input.rest) return this.input;
    this.close();
    this.#stream = undefined;
    return (this.input = await whole(this.input));
  }

  /** `room` is how many bytes the caller will add after the window. */
  async read(start: number, size: number, room = 0): Promise<Window> {
    const left = await this.sizeFrom(start, size + 1);
    const length = Math.max(0, Math.min(size, left));
    const bytes = this.#buffer(length + room + 4 * PADDING);
    await this.copy(start, bytes.subarray(0, length));
    const isLast = left <= size;
    const isEnd = isLast && (!this.input.truncated || this.input.rest !== undefined);
    return { bytes: bytes.fill(0, length, length + 2 * PADDING), start, length, isLast, isEnd };
  }

  /** Fills `into`, for which `sizeFrom` must have found enough bytes. */
  async copy(start: number, into: Uint8Array): Promise<void> {
    const end = start + into.length;
    const { bytes, rest } = this.input;
    if ('array' in bytes && !rest) return into.set(bytes.array.subarray(start, end));
    if (end === start) return;
    if (!this.#stream || start < this.#start || start > this.#end + KEPT_BYTES) this.#restartAt(start);
    let at = this.#start;
    for (let index = 0; at < end; index++) {
      const chunk = this.#chunks[index] ?? this.#add(await this.#pull());
      if (at + chunk.length > start)
        into.set(chunk.subarray(Math.max(0, start - at), end - at), Math.max(0, at - start));
      at += chunk.length;
      for (; index >= 0 && this.#start + this.#chunks[0].length < at - KEPT_BYTES; index--) {
        const [passed] = this.#chunks.splice(0, 1);
        this.#start += passed.length;
        this.#stream?.recycle(passed);
      }
    }
  }

  /** Takes a buffer that is no longer needed, for a later window: a new one is slow to fill. */
  recycle(buffer: ArrayBuffer): void {
    if (this.#spares.length < MOST_SPARES && buffer.byteLength <= LARGEST_SPARE_BYTES) this.#spares.push(buffer);
  }

  close(): void {
    this.#stream?.close();
  }

  #buffer(size: number): Uint8Array<ArrayBuffer> {
    const spare = this.#spares.pop();
    return spare && spare.byteLength >= size ? new Uint8Array(spare) : new Uint8Array(Math.ceil(size * 1.05));
  }

  #restartAt(offset: number): void {
    this.close();
    this.#stream = new ChunkReader(blobOf(sliceOf(this.input.bytes, offset)));
    [this.#chunks, this.#start, this.#end] = [[], offset, offset];
  }

  async #pull(): Promise<Uint8Array<ArrayBuffer>> {
    return (await this.#stream?.next()) ?? fail('unreadableFile', { source: this.input.name });
  }

  #add(chunk: Uint8Array<ArrayBuffer>): Uint8Array {
    this.#chunks.push(chunk);
    this.#end += chunk.length;
    return chunk;
  }
}

/** The size of the next window to try for the value at `offset`, which did not fit in `length` bytes. */
export function widened(length: number, offset: number): number {
  refuseIfTooLarge(length, offset);
  return Math.min(length * 4, RECORD_LIMIT_BYTES);
}

export function refuseIfTooLarge(length: number, offset: number): void {
  if (length < RECORD_LIMIT_BYTES) return;
  throw new FaultError({ problem: problem('recordTooLarge', { megabytes: RECORD_LIMIT_BYTES / 1e6 }), offset });
}
