import { ByteWriter } from '../../json/byte-writer';
import type { Input } from '../../json/input';
import { scanRest } from '../../json/parse';
import { FaultError, type Fault } from '../../json/place';
import { CLOSED, DOCUMENTS, NEEDS_MORE, Reader, UNREADABLE, type Cursor, type UnreadableLine } from '../../json/reader';
import { NODE_SIZE, OBJECT, START, Tape } from '../../json/tape';
import { mayOpen } from '../../json/walk';
import { ProblemError, type Problem } from '../../problem/problem';
import type { Batch } from '../../rows/batch';
import { Extractor } from '../extractor';
import type { BatchTally, Extraction } from '../table-extractor';
import { addNameHash } from './duplicates';

/** Enough to see, past the last item of a stretch, that it is whole. */
const WINDOW_SLACK = 64;

/** Consecutive items of an input, and what to take from them: plain data, so that any worker can do it. */
export interface Stretch extends Extraction {
  input: Input;
  cursor: Cursor;
  /** The stretch ends where an item does, at or near this offset. */
  until: number;
  windowBytes: number;
  /** For a container's children: the document around them with the container empty, and the keys that lead to it. */
  outer?: { json: Uint8Array<ArrayBuffer>; keys: (string | number)[] };
  /** Stop at an array or object that is larger than the window, rather than read it whole. */
  stopsAtLarge: boolean;
}

export interface StretchEnd {
  cursor: Cursor;
  /** `closed`: the list has ended. `large`: see `stopsAtLarge`. */
  reason: 'until' | 'closed' | 'large';
  /** Of an object's members. */
  nameHashes: Uint8Array;
  /** These count only if the stretch began where an item does, so they are not thrown. */
  fault?: Fault;
  problem?: Problem;
}

/** The last piece of a stretch has its `end`. */
export interface Piece {
  batch: Batch;
  tallies: BatchTally[];
  end?: StretchEnd;
}

/** Extracts a stretch, a batch at a time. */
export class StretchReader {
  readonly #stretch: Stretch;
  readonly #cursor: Cursor;
  readonly #tape = new Tape();
  readonly #reader: Reader;
  readonly #extractor: Extractor;
  readonly #nameHashes = new ByteWriter();
  #isLoaded = false;
  #container = 0;
  /** Where the tape and its source end without an item. */
  #bare = { nodes: NODE_SIZE, bytes: 0 };

  constructor(stretch: Stretch) {
    this.#stretch = stretch;
    this.#cursor = { ...stretch.cursor };
    this.#reader = new Reader(stretch.input, this.#tape, stretch.outer?.json.length);
    this.#extractor = new Extractor(this.#tape, stretch);
  }

  async next(): Promise<Piece> {
    let ending: Pick<StretchEnd, 'reason' | 'fault' | 'problem'> | undefined;
    try {
      const reason = await this.#fillBatch();
      ending = reason === 'full' ? undefined : { reason };
    } catch (error) {
      if (error instanceof FaultError) ending = { reason: 'closed', fault: error.fault };
      else if (error instanceof ProblemError) ending = { reason: 'closed', problem: error.problem };
      else throw error;
    }
    const nameHashes = this.#nameHashes.bytes.subarray(0, this.#nameHashes.length);
    const end = ending && { ...ending, cursor: this.#cursor, nameHashes };
    return { batch: this.#extractor.takeBatch(), tallies: this.#extractor.takeTallies(), end };
  }

  async #fillBatch(): Promise<StretchEnd['reason'] | 'full'> {
    const [reader, cursor] = [this.#reader, this.#cursor];
    for (;;) {
      const stop = this.#isLoaded ? this.#readWindow() : 'more';
      if (stop !== 'more') return stop;
      if (this.#stretch.stopsAtLarge && reader.isStuck(cursor) && mayOpen(reader, cursor) && reader.inside(cursor))
        return 'large';
      const { until, windowBytes } = this.#stretch;
      // The item that crosses the end is left for the next stretch, which has to read that part anyway.
      if (cursor.offset > this.#stretch.cursor.offset && reader.windowEnd > until) return 'until';
      const rest = until - cursor.offset + WINDOW_SLACK;
      await reader.loadMore(cursor, rest < 2 * windowBytes ? Math.max(rest, windowBytes) : windowBytes);
      this.#scanOuter();
      this.#isLoaded = true;
    }
  }

  #readWindow(): StretchEnd['reason'] | 'full' | 'more' {
    const [tape, reader, extractor, cursor] = [this.#tape, this.#reader, this.#extractor, this.#cursor];
    const { until, tables } = this.#stretch;
    while (extractor.finishDocument()) {
      if (cursor.offset >= until) return 'until';
      tape.length = this.#bare.nodes;
      tape.source.length = this.#bare.bytes;
      const item = reader.next(cursor);
      if (item === CLOSED) return 'closed';
      if (item === NEEDS_MORE) return 'more';
      if (item === UNREADABLE) {
        extractor.addUnreadable(reader.unreadable as UnreadableLine, cursor.count);
      } else if (tables.length > 0) {
        if (cursor.within === OBJECT) addNameHash(tape, item, this.#nameHashes);
        // A child is extracted as the only one of its container, in the document around it.
        if (cursor.within !== DOCUMENTS) tape.nodes[this.#container + START] = item;
        extractor.openEmbedded(NODE_SIZE, item);
        extractor.start(NODE_SIZE);
      }
    }
    return 'full';
  }

  #scanOuter(): void {
    const tape = this.#tape;
    const { source } = tape;
    const { outer } = this.#stretch;
    tape.length = NODE_SIZE;
    if (outer) {
      const start = source.length;
      source.append(outer.json);
      scanRest(tape, start);
      this.#extractor.openEmbedded(NODE_SIZE, NODE_SIZE);
      const toChild = (node: number, key: string | number) =>
        typeof key === 'string' ? tape.member(node, key) : tape.element(node, key);
      this.#container = outer.keys.reduce(toChild, NODE_SIZE);
    }
    this.#bare = { nodes: tape.length, bytes: source.length };
  }
}
