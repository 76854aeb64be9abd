import { ByteWriter } from '../json/byte-writer';
import { held, type Bytes, type Chunks, type Input } from '../json/input';
import { fail } from '../problem/problem';
import { checkpoint } from '../task/control';
import { MAX_GIGABYTES, SMALL_BYTES, storeInBlob, type Contents, type Position, type ReadControl } from './bytes';

/** Storing a part has a cost of its own, while a chunk that is read at once is best small enough for the processor's cache. */
const PART_BYTES = 4 << 20;
const CHUNK_BYTES = 512 << 10;

/** Writes a file's next stage to `out`, and awaits `pause` before each piece of work. It may be run more than once. */
export type Converter = (out: ByteWriter, pause: () => Promise<void>, position: Position) => Promise<void>;

export type Converted = Contents & Pick<Input, 'rest'>;

/** Given by a caller that can take an input's `rest`. It is told the input's likely size as that becomes clearer. */
export type Streaming = (likelyBytes: number) => void;

/**
 * Runs a converter. A large result is gathered into a Blob, which a browser keeps off the heap and moves to disk.
 * With `streaming` it is instead converted as it is read, while other threads extract what came before.
 */
export async function convert(
  file: Contents,
  control: ReadControl,
  converter: Converter,
  streaming?: Streaming,
): Promise<Converted> {
  const { name, truncated = false } = file;
  const { atMost = Infinity, storePart = storeInBlob } = control;
  const conversion = new Conversion(file, converter, control.signal, streaming);
  const nextPart = () => conversion.next(Math.min(PART_BYTES, atMost - conversion.length));
  let part = await nextPart();

  if (streaming && !conversion.isDone) {
    const untaken = [conversion];
    let whole: Promise<Bytes> | undefined;
    const rest = {
      take: () => untaken.pop(),
      whole: () => (whole ??= convert(file, control, converter).then(({ bytes }) => bytes)),
    };
    return { name, bytes: held(part ?? new Uint8Array()), truncated: true, rest };
  }

  try {
    const isEnough = () => conversion.isDone || conversion.length >= atMost;
    const isSmall = conversion.length <= SMALL_BYTES;
    const parts: Blob[] = [];
    while (part && !isSmall) {
      parts.push(await storePart(part).catch(() => fail('noRoomToDecode', { name })));
      conversion.recycle(part);
      part = isEnough() ? undefined : await nextPart();
    }
    const bytes = isSmall ? held(part?.slice() ?? new Uint8Array()) : new Blob(parts);
    return { name, bytes, truncated: truncated || !conversion.isDone };
  } finally {
    conversion.close();
  }
}

/** Thrown through a converter whose result is no longer wanted. */
class Closed extends Error {}

/** A converter that runs only while its next chunk is being waited for. */
class Conversion implements Chunks {
  /** The bytes given out so far. */
  length = 0;
  isDone = false;
  readonly #file: Contents;
  readonly #streaming?: Streaming;
  readonly #out = new ByteWriter();
  readonly #position = { offset: 0 };
  readonly #spares: ArrayBuffer[] = [];
  #wanted = 0;
  /** The two sides take turns: each waits while the other runs. */
  #reader?: Waiter;
  #converter: Waiter;

  constructor(file: Contents, converter: Converter, signal?: AbortSignal, streaming?: Streaming) {
    this.#file = file;
    this.#streaming = streaming;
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

    const { name, bytes } = this.#file;
    this.length += out.length;
    if (this.length > MAX_GIGABYTES * 2 ** 30) fail('decodedTooLarge', { name, gigabytes: MAX_GIGABYTES });
    this.#streaming?.(this.isDone ? this.length : Math.round((this.length * bytes.size) / this.#position.offset));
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
