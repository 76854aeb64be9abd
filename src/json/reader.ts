import { problem } from '../problem/problem';
import { ByteWriter, decodeText, PADDING } from './byte-writer';
import { diagnose } from './diagnose';
import type { Input } from './input';
import { fieldOf, SPELLING_KEY, SPELLING_LENGTH } from './keys';
import { FaultError, type Fault } from './faults';
import { scanKey, scanValue } from './scan';
import { ARRAY, OBJECT, STRING, type Tape } from './tape';
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  fault,
  isLineBreak,
  isSpace,
  last,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  skipSpace,
} from './tokens';
import { widened, type Window, type Windows } from './windows';

/** A fault this near to a window's end may come from the window cutting a token, so more is read before it is judged. */
const LOOKAHEAD_BYTES = 24;

/** What `next` returns when it has no node. */
export const NEEDS_MORE = 0;
export const CLOSED = -1;
export const UNREADABLE = -2;

export const DOCUMENTS = 0;

/** A place in a list of items: an input's documents, or the children of an array or object too large to hold. */
export interface Cursor {
  /** DOCUMENTS, ARRAY or OBJECT. */
  within: number;
  /** The end of the last item, or the start of the list. */
  offset: number;
  /** The items so far. */
  count: number;
  depth: number;
  /** Whether the documents are JSON Lines; unknown before the first has been read. */
  lines?: boolean;
}

export interface UnreadableLine extends Fault {
  text: string;
}

export function startOf(input: Input): Cursor {
  return { within: DOCUMENTS, offset: 0, count: 0, depth: 0, lines: input.format === 'json' ? undefined : true };
}

/** A container that is to be read piece by piece: its name or index, and the start of its children. */
export interface Inside {
  key: string | number | null;
  cursor: Cursor;
}

/** Scans an input's items one at a time, through a window that the caller moves. Throws FaultError. */
export class Reader {
  readonly tape: Tape;
  /** Set when `next` returns UNREADABLE. */
  unreadable?: UnreadableLine;
  window?: Window;
  #start = 0;
  #limit = 0;
  #isEnd = false;
  #valueStart = 0;
  #label = 0;

  constructor(tape: Tape) {
    this.tape = tape;
  }

  /** Moves the window, which spoils all nodes scanned so far. */
  use(window: Window): void {
    this.window = window;
    this.#start = window.start;
    this.#limit = window.length;
    this.#isEnd = window.isEnd;
    this.tape.source = new ByteWriter(window.bytes);
    this.tape.source.length = window.length + PADDING;
  }

  /** Moves the window to the cursor, and widens it if it was there already. */
  async loadMore(windows: Windows, cursor: Cursor, size: number): Promise<void> {
    const wanted = this.isStuck(cursor) ? widened(this.#limit, this.valueOffset) : size;
    if (this.window) windows.recycle(this.window.bytes.buffer);
    this.use(await windows.read(cursor.offset, wanted));
  }

  /** Where the value of the last item, whole or not, starts in the input. */
  get valueOffset(): number {
    return this.#start + this.#valueStart;
  }

  /** The text of the value that the cursor has just passed. */
  lastValue(cursor: Cursor): Uint8Array<ArrayBuffer> {
    return this.tape.source.bytes.subarray(this.#valueStart, cursor.offset - this.#start);
  }

  /** After NEEDS_MORE: whether the item at the cursor had a whole window to itself. */
  isStuck(cursor: Cursor): boolean {
    return cursor.offset === this.#start && this.#limit > 0;
  }

  /** Scans the item after the cursor, moves the cursor past it and returns its node. */
  next(cursor: Cursor): number {
    const { tape } = this;
    const from = cursor.offset - this.#start;
    if (from < 0 || from > this.#limit) return NEEDS_MORE;
    const { bytes } = tape.source;
    let at = skipSpace(bytes, from | 0);
    this.#valueStart = this.#limit;
    if (cursor.within === DOCUMENTS) {
      if (at >= this.#limit) return this.#isEnd ? CLOSED : NEEDS_MORE;
      this.#label = 0;
    } else if (bytes[at] === (cursor.within === ARRAY ? CLOSE_ARRAY : CLOSE_OBJECT)) {
      cursor.offset = this.#start + at + 1;
      return CLOSED;
    } else {
      at = this.#passToChild(cursor, at);
      if (at < 0) return this.#afterFault(cursor, ~at);
    }

    const node = tape.length;
    this.#valueStart = at;
    const end = scanValue(tape, at, this.#label, cursor.depth);
    if (end < 0) return this.#afterFault(cursor, ~end);
    if (end === this.#limit && !this.#isEnd) return NEEDS_MORE;
    if (cursor.within === DOCUMENTS) {
      // A bare word or number must be followed by a space, or 2024-01-01 would be read as three numbers.
      const isWord = tape.kind(node) < STRING;
      if (isWord && end < this.#limit && !isSpace(bytes[end]) && !startsValue(bytes[end])) {
        return this.#afterFault(cursor, ~fault('documentEnd', end));
      }
      cursor.lines ??= !hasLineBreak(bytes, at, end);
    }
    cursor.offset = this.#start + end;
    cursor.count++;
    return node;
  }

  /** After NEEDS_MORE: if the item is an array or object, its key and a cursor at the start of its children. */
  inside(cursor: Cursor): Inside | undefined {
    const byte = this.tape.source.bytes[this.#valueStart];
    if (byte !== OPEN_ARRAY && byte !== OPEN_OBJECT) return undefined;
    const key =
      cursor.within === OBJECT ? this.tape.keys.nameOf(this.#label) : cursor.within === ARRAY ? cursor.count : null;
    const within = byte === OPEN_ARRAY ? ARRAY : OBJECT;
    return { key, cursor: { within, offset: this.#start + this.#valueStart + 1, count: 0, depth: cursor.depth + 1 } };
  }

  /** Passes the comma, and a member's name. Returns the offset of the value, or a fault. */
  #passToChild(cursor: Cursor, at: number): number {
    const { bytes } = this.tape.source;
    if (cursor.count > 0) {
      if (bytes[at] !== COMMA) return fault(cursor.within === ARRAY ? 'elementEnd' : 'memberEnd', at);
      at = skipSpace(bytes, at + 1);
    }
    // An index too large for a label wraps; the cursor has the true count.
    this.#label = ~(cursor.count & 0x7ffffff);
    if (cursor.within === ARRAY) return at;

    const spelling = bytes[at] === QUOTE ? scanKey(this.tape, at) : fault('key', at);
    if (spelling < 0) return spelling;
    const { fields } = this.tape.keys;
    this.#label = fields[fieldOf(spelling, SPELLING_KEY)];
    at = skipSpace(bytes, at + 1 + fields[fieldOf(spelling, SPELLING_LENGTH)]);
    return bytes[at] === COLON ? skipSpace(bytes, at + 1) : fault('colon', at);
  }

  #afterFault(cursor: Cursor, at: number): number {
    if (at + LOOKAHEAD_BYTES > this.#limit && !this.#isEnd) return NEEDS_MORE;
    const { bytes } = this.tape.source;
    const isDocument = cursor.within === DOCUMENTS;
    const followsValue =
      isDocument && cursor.count > 0 && !hasLineBreak(bytes, cursor.offset - this.#start, this.#valueStart);
    const expected = followsValue && at === this.#valueStart ? 'documentEnd' : last.expected;
    const cause = diagnose(bytes, at, this.#limit, expected);
    const isFatal = cause.code === 'notUtf8' || cause.code === 'tooDeep';
    if (!isDocument || !cursor.lines || followsValue || isFatal)
      throw new FaultError({ problem: cause, offset: this.#start + at });

    let lineEnd = this.#valueStart;
    while (lineEnd < this.#limit && !isLineBreak(bytes[lineEnd])) lineEnd++;
    if (lineEnd === this.#limit && !this.#isEnd) return NEEDS_MORE;
    this.unreadable = {
      problem: at > lineEnd ? problem('endsEarly') : cause,
      offset: this.#start + Math.min(at, lineEnd),
      text: decodeText(bytes, this.#valueStart, lineEnd),
    };
    cursor.offset = this.#start + lineEnd;
    cursor.count++;
    return UNREADABLE;
  }
}

const startsValue = (byte: number) => byte === OPEN_OBJECT || byte === OPEN_ARRAY || byte === QUOTE;

export function hasLineBreak(bytes: Uint8Array, start: number, end: number): boolean {
  const part = bytes.subarray(start, end);
  return part.includes(0x0a) || part.includes(0x0d);
}
