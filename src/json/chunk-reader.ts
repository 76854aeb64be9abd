import type { Chunks } from './input';

const CHUNK_BYTES = 1 << 18;

/** Chromium collects a reader that only its own pending read refers to, and the read then never ends. */
const waiting = new Set<ChunkReader>();

/** Reads a Blob from start to end, into buffers that it is handed back: new ones cost a fifth of the reading. */
export class ChunkReader implements Chunks {
  readonly #reader: ReadableStreamBYOBReader | ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>>;
  readonly #spares: ArrayBuffer[] = [];
  readonly #chunkBytes: number;

  constructor(blob: Blob) {
    this.#chunkBytes = Math.min(blob.size + 1, CHUNK_BYTES);
    const stream = blob.stream();
    try {
      this.#reader = stream.getReader({ mode: 'byob' });
    } catch {
      // Safari's streams may fill only buffers of their own.
      this.#reader = stream.getReader();
    }
  }

  /** Undefined if the file can no longer be read. */
  async next(): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const empty = new Uint8Array(this.#spares.pop() ?? new ArrayBuffer(this.#chunkBytes));
    waiting.add(this);
    const chunk = (await this.#reader.read(empty).catch(() => undefined))?.value;
    waiting.delete(this);
    return chunk?.length ? chunk : undefined;
  }

  recycle({ buffer }: Uint8Array<ArrayBuffer>): void {
    if (buffer.byteLength === CHUNK_BYTES) this.#spares.push(buffer);
  }

  close(): void {
    this.#reader.cancel().catch(() => {});
  }
}
