import { ByteWriter } from '../json/byte-writer';
import { held, type Bytes, type Chunks, type Rest } from '../json/input';
import { fail } from '../problem/problem';
import { checkpoint } from '../task/control';
import { MAX_GIGABYTES, SMALL_BYTES, storeInBlob, type Contents, type Position, type ReadControl } from './bytes';

/** Storing a part has a cost of its own, while a chunk that is read at once is best small enough for the processor's cache. */
const PART_BYTES = 4 << 20;
const CHUNK_BYTES = 512 << 10;

/** Writes a file's next stage to `out`, and awaits `pause` before each piece of work. It may be run more than once. */
export type Converter = (out: ByteWriter, pause: () => Promise<void>, position: Position) => Promise<void>;

/**
 * Runs a converter. A large result is gathered into a Blob, which a browser keeps off the heap and moves to disk.
 * For a caller that `canStream` it is instead converted as it is read, while other threads extract what came before.
 */
export async function convert(file: Contents, control: ReadControl, converter: Converter): Promise<Contents> {
  const { name, truncated = false } = file;
  const { atMost = Infinity, storePart = storeInBlob } = control;
  const conversion = new Conversion(file, converter, control.signal);
  const nextPart = () => conversion.next(Math.min(PART_BYTES, atMost - conversion.length));
  const first = (await nextPart()) ?? new Uint8Array();

  async function gather(): Promise<Bytes> {
    try {
      if (conversion.length <= SMALL_BYTES) return held(first.slice());
      const parts: Blob[] = [];
      for (let part: typeof first | undefined = first; part;) {
        parts.push(await storePart(part).catch(() => fail('noRoomToDecode', { name })));
        // The first part may still be in use, as the start of a file that has a `rest`.
        if (part !== first) conversion.recycle(part);
        part = conversion.length < atMost ? await nextPart() : undefined;
      }
      return new Blob(parts);
    } finally {
      conversion.close();
    }
  }

  if (!control.canStream || conversion.isDone)
    return { name, bytes: await gather(), truncated: truncated || !conversion.isDone };

  const untaken = [conversion];
  const again = async () => (await convert(file, { ...control, canStream: false }, converter)).bytes;
  let gathered: Promise<Bytes> | undefined;
  const rest: Rest = {
    take: () => untaken.pop(),
    whole: () => (gathered ??= untaken.pop() ? gather() : again()),
    watchSize: (listener) => (conversion.onSize = listener)(conversion.likelySize),
  };
  return { name, bytes: held(first), truncated: true, rest };
}

/** Thrown through a converter whose result is no longer wanted. */
class Closed extends Error {}

/** A converter that runs only while its next chunk is being waited for. */
class Conversion implements Chunks {
  /** The bytes given out so far. */
  length = 0;
  isDone = false;
  onSize?: (likelyBytes: number) => void;
  readonly #file: Contents;
  readonly #out = new ByteWriter();
  readonly #position = { offset: 0 };
  readonly #spares: ArrayBuffer[] = [];
  #wanted = 0;
  /** The two sides take turns: each waits while the other runs. */
  #reader?: Waiter;
  #converter: Waiter;

  constructor(file: Contents, converter: Converter, signal?: AbortSignal) {
    this.#file = file;
    const pause = async () => {
      if (this.#out.length >= this.#wanted) await this.#giveTurn();
      await checkpoint(signal);
    };
    const start = () =>
      converter(this.#out, pause, this.#position).then(
        () => {
          this.isDone = true;
          this.#reader?.resolve();
        },
        (error) => this.#reader?.reject(error),
      );
    this.#converter = { resolve: start, reject() {} };
  }

  get likelySize(): number {
    return this.isDone ? this.length : Math.round((this.length * this.#file.bytes.size) / this.#position.offset);
  }

  /** The chunk has at least this many bytes, unless it is the last. */
  async next(size = CHUNK_BYTES): Promise<Uint8Array<ArrayBuffer> | undefined> {
    if (this.isDone) return undefined;
    const out = this.#out;
    if (this.length > 0) out.restart(this.#spares.pop() ?? new ArrayBuffer(Math.ceil(1.5 * size)));
    this.#wanted = size;
    await new Promise<void>((resolve, reject) => {
      this.#reader = { resolve, reject };
      this.#converter.resolve();
    });

    const { name } = this.#file;
    this.length += out.length;
    if (this.length > MAX_GIGABYTES * 2 ** 30) fail('decodedTooLarge', { name, gigabytes: MAX_GIGABYTES });
    this.onSize?.(this.likelySize);
    return out.length > 0 ? out.bytes.subarray(0, out.length) : undefined;
  }

  recycle(chunk: Uint8Array<ArrayBuffer>): void {
    this.#spares.push(chunk.buffer);
  }

  close(): void {
    if (!this.isDone) this.#converter.reject(new Closed());
  }

  #giveTurn(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#converter = { resolve, reject };
      this.#reader?.resolve();
    });
  }
}

interface Waiter {
  resolve(): void;
  reject(error: unknown): void;
}
