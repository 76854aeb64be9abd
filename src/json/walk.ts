import { fail } from '../problem/problem';
import type { Input } from './input';
import { Keys } from './keys';
import { FaultError, Locator, type Fault } from './place';
import {
  CLOSED,
  DOCUMENTS,
  hasLineBreak,
  NEEDS_MORE,
  Reader,
  startOf,
  UNREADABLE,
  type Cursor,
  type UnreadableLine,
} from './reader';
import { NODE_SIZE, Tape } from './tape';
import { skipSpace } from './tokens';
import { WINDOW_BYTES, Windows, type Window } from './windows';

/** Past this many distinct names, they are forgotten, so that id-like keys take no more and more memory. */
export const KEYS_KEPT = 50_000;

const LONGEST_WHOLE_LINE = 16 << 20;

export interface Visitor {
  /**
   * A whole document, or a whole child of the container last opened; `tape.keyOf(node)` is its name or index.
   * Nodes last only for the call. `tape.keys` may be a new table from one call to the next.
   */
  value(tape: Tape, node: number): void;
  /** An array or object that is larger than a window: its children follow, and then `close`. */
  open(kind: number, key: string | number | null): void;
  close(): void;
  /** A line of JSON Lines that holds no readable value. */
  unreadable(line: UnreadableLine): void;
  /** Called between windows with the bytes read so far: the place to report, yield, or stop by throwing. */
  pause?(offset: number): void | Promise<void>;
}

/**
 * Streams an input of any size. Throws a ProblemError, with its place, for bad JSON or an input with no document.
 * A truncated input just stops, with every container closed. An opened object's duplicate members all come.
 */
export async function walk(input: Input, visitor: Visitor, windowBytes = WINDOW_BYTES / 2): Promise<void> {
  const tape = new Tape();
  const reader = new Reader(tape);
  const windows = new Windows(input);
  let firstUnreadable: UnreadableLine | undefined;
  let hasValue = false;

  async function visitItems(cursor: Cursor): Promise<boolean> {
    for (;;) {
      tape.length = NODE_SIZE;
      const node = reader.next(cursor);
      if (node === CLOSED) return true;
      if (node === UNREADABLE) {
        firstUnreadable ??= reader.unreadable;
        visitor.unreadable(reader.unreadable as UnreadableLine);
      } else if (node !== NEEDS_MORE) {
        hasValue = true;
        const sourceLength = tape.source.length;
        visitor.value(tape, node);
        tape.source.length = sourceLength;
      } else if (!(await readOn(cursor))) return false;
    }
  }

  async function readOn(cursor: Cursor): Promise<boolean> {
    const { isLast, length } = reader.window as Window;
    const inner = (isLast || (reader.isStuck(cursor) && mayOpen(cursor, length))) && reader.inside(cursor);
    if (inner) {
      hasValue = true;
      const start = inner.cursor.offset;
      visitor.open(inner.cursor.within, inner.key);
      const isWhole = await visitItems(inner.cursor);
      visitor.close();
      if (isWhole) await passContainer(windows, cursor, start, inner.cursor.offset);
      return isWhole;
    }
    if (isLast) return false;
    await visitor.pause?.(cursor.offset);
    if (tape.keys.count > KEYS_KEPT) tape.keys = new Keys();
    await reader.loadMore(windows, cursor, windowBytes);
    return true;
  }

  try {
    reader.use(await windows.read(0, windowBytes));
    await visitItems(startOf(input));
    if (!hasValue && !input.truncated) refuseEmpty(input, firstUnreadable);
  } catch (error) {
    await new Locator(input).rethrow(error);
  } finally {
    windows.close();
  }
}

/** A line is read whole if it can be, because only then can it be set aside when it proves unreadable. */
export function mayOpen(cursor: Cursor, windowLength: number): boolean {
  return cursor.within !== DOCUMENTS || !cursor.lines || windowLength >= LONGEST_WHOLE_LINE;
}

/** Moves a cursor past a container that was read piece by piece. */
export async function passContainer(windows: Windows, cursor: Cursor, start: number, end: number): Promise<void> {
  cursor.offset = end;
  cursor.count++;
  if (cursor.within !== DOCUMENTS || cursor.lines !== undefined) return;
  // Whether the first document was one line matters only if more than white space follows it.
  const rest = await windows.read(end, 64);
  cursor.lines = !rest.isLast || skipSpace(rest.bytes, 0) < rest.length;
  for (let at = start; at < end && cursor.lines; at += WINDOW_BYTES) {
    const { bytes, length } = await windows.read(at, Math.min(end - at, WINDOW_BYTES));
    cursor.lines = !hasLineBreak(bytes, 0, length);
    windows.recycle(bytes.buffer);
  }
}

/** For an input in which no document was read. A table with only its header row is not at fault. */
export function refuseEmpty(input: Input, firstUnreadable?: Fault): void {
  if (firstUnreadable) throw new FaultError(firstUnreadable);
  if (input.format !== 'csv') fail('noDocument', { source: input.name });
}
