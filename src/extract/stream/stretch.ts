import { ByteWriter } from '../../json/byte-writer';
import { scanRest } from '../../json/parse';
import { FaultError, type Fault } from '../../json/faults';
import {
  CLOSED,
  DOCUMENTS,
  NEEDS_MORE,
  Reader,
  UNREADABLE,
  type Cursor,
  type Inside,
  type UnreadableLine,
} from '../../json/reader';
import { NODE_SIZE, OBJECT, START, Tape } from '../../json/tape';
import type { Window } from '../../json/windows';
import { compileChild } from '../../path/select';
import { ProblemError, type Problem } from '../../problem/problem';
import type { Batch } from '../../rows/batch';
import { Extractor, type Unread } from '../extractor';
import type { BatchTally, Extraction } from '../table-extractor';
import type { Tools } from '../tools';
import { addNameHash, NeedsWholeDocuments } from './duplicates';

/** Why reading stopped, besides the reader's own reasons. */
const FULL = 1;
const REACHED = 2;

/** Consecutive items of an input, and what to take from them: plain data, so that any worker can do it. */
export interface Stretch extends Extraction {
  window: Window;
  cursor: Cursor;
  /** The stretch ends with the first item that reaches this offset, or else the last that fits in the window. */
  until: number;
  /** For a container's children: the document around them with the container empty, and the keys that lead to it. */
  outer?: { json: Uint8Array<ArrayBuffer>; keys: (string | number)[] };
}

export interface StretchEnd {
  cursor: Cursor;
  /** The list has ended. */
  isClosed?: boolean;
  /** The item that the window cuts: where it starts, and its children if it is a container. */
  cut?: { offset: number; inside?: Inside };
  /** The hashes of the names, if the items are an object's members: see `addNameHash`. */
  nameHashes: Uint8Array;
  /** Errors are returned, not thrown: a stretch that began at a wrong guess meets false ones, and is simply dropped. */
  fault?: Fault;
  problem?: Problem;
  needsWhole?: boolean;
}

type Ending = Omit<StretchEnd, 'cursor' | 'nameHashes'>;

/** A batch of a stretch, with its counts. The last one has the stretch's `end`. */
export interface Extracted {
  batch: Batch;
  tallies: BatchTally[];
  unread: Unread;
  end?: StretchEnd;
}

/** Files that are keyed by ids bring new names without end. */
const MOST_KEPT_KEYS = 10_000;

/** Dynamic columns are left out, as each batch would list those of all the earlier files. */
function areAlike(one: Stretch, other: Stretch): boolean {
  const areDocuments = one.cursor.within === DOCUMENTS && other.cursor.within === DOCUMENTS;
  if (!areDocuments || one.plan !== other.plan || one.tables.length !== other.tables.length) return false;
  return one.tables.every(
    ({ table }, index) => table === other.tables[index].table && one.plan.tables[table].dynamic.length === 0,
  );
}

/** Extracts a stretch, a batch at a time. */
export class StretchReader {
  #stretch!: Stretch;
  #cursor!: Cursor;
  readonly #tape = new Tape();
  readonly #reader = new Reader(this.#tape);
  readonly #extractor: Extractor;
  readonly #nameHashes = new ByteWriter();
  readonly #container: number;
  /** The lengths of the tape and its source before an item is scanned, to which they are set back for the next. */
  readonly #bareNodes: number;
  #bareBytes: number;
  #isClosed = false;

  constructor(stretch: Stretch, tools: Tools) {
    this.#use(stretch);
    this.#extractor = new Extractor(this.#tape, stretch, tools);
    this.#container = stretch.outer ? this.#scanOuter(stretch.outer) : 0;
    this.#bareNodes = this.#tape.length;
    Object.assign(this.#extractor.document, { streamed: this.#container, outerEnd: this.#bareNodes });
    this.#bareBytes = this.#tape.source.length;
  }

  /**
   * Goes on to another stretch, if it has ended its own and the two differ only in their bytes and variables. For a
   * small file, making a reader costs more than the reading.
   */
  restart(stretch: Stretch): boolean {
    const last = this.#stretch;
    if (!this.#isClosed || this.#tape.keys.count > MOST_KEPT_KEYS || !areAlike(last, stretch)) return false;
    this.#use(stretch);
    this.#extractor.restart(stretch);
    this.#bareBytes = this.#tape.source.length;
    return true;
  }

  next(): Extracted {
    let ending: Ending | undefined;
    this.#extractor.startBatch();
    try {
      ending = this.#fillBatch();
    } catch (error) {
      if (error instanceof FaultError) ending = { fault: error.fault };
      else if (error instanceof ProblemError) ending = { problem: error.problem };
      else if (error instanceof NeedsWholeDocuments) ending = { needsWhole: true };
      else throw error;
    }
    this.#isClosed = ending?.isClosed === true;
    const end = ending && {
      ...ending,
      cursor: this.#cursor,
      nameHashes: this.#nameHashes.bytes.subarray(0, this.#nameHashes.length),
    };
    const spentWindow = end && this.#tape.source.bytes.buffer;
    const unread = this.#extractor.takeUnread();
    return { batch: this.#extractor.takeBatch(spentWindow), tallies: this.#extractor.takeTallies(), unread, end };
  }

  #use(stretch: Stretch): void {
    const { within, offset, count, depth, lines } = stretch.cursor;
    this.#stretch = stretch;
    this.#cursor = { within, offset, count, depth, lines };
    this.#isClosed = false;
    this.#reader.use(stretch.window);
  }

  /** Undefined if the batch filled up first. */
  #fillBatch(): Ending | undefined {
    const stop = this.#readItems();
    if (stop === NEEDS_MORE)
      return { cut: { offset: this.#reader.valueOffset, inside: this.#reader.inside(this.#cursor) } };
    return stop === FULL ? undefined : { isClosed: stop === CLOSED };
  }

  #readItems(): number {
    const tape = this.#tape;
    const extractor = this.#extractor;
    const cursor = this.#cursor;
    const { until } = this.#stretch;
    const hasTables = this.#stretch.tables.length > 0;
    while (extractor.finishDocument()) {
      if (cursor.offset >= until) return REACHED;
      tape.length = this.#bareNodes;
      tape.source.length = this.#bareBytes;
      const item = this.#reader.next(cursor);
      if (item === CLOSED || item === NEEDS_MORE) return item;
      if (item === UNREADABLE) {
        extractor.addUnreadable(this.#reader.unreadable as UnreadableLine, cursor.count);
      } else if (hasTables) {
        if (cursor.within === OBJECT) addNameHash(tape, tape.label(item), this.#nameHashes);
        // A child is extracted as the only one of its container, in the document around it.
        if (cursor.within !== DOCUMENTS) tape.nodes[this.#container + START] = item;
        extractor.reshaper.apply(NODE_SIZE, item);
        extractor.start(NODE_SIZE);
      }
    }
    return FULL;
  }

  /** Scans the document around the stretch, and returns the node of the streamed container in it. */
  #scanOuter({ json, keys }: NonNullable<Stretch['outer']>): number {
    const tape = this.#tape;
    const start = tape.source.length;
    tape.source.append(json);
    scanRest(tape, start);
    this.#extractor.reshaper.apply(NODE_SIZE, NODE_SIZE);
    return keys.reduce<number>((node, key) => compileChild(tape, key)(node), NODE_SIZE);
  }
}
