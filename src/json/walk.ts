import { fail } from '../problem/problem';
import { Descent, passContainer } from './descent';
import type { Input } from './input';
import { FaultError, Locator, type Fault } from './faults';
import { startOf, UNREADABLE, type Cursor, type UnreadableLine } from './reader';
import type { Tape } from './tape';
import { WINDOW_BYTES, Windows } from './windows';

export interface Visitor {
  /**
   * A whole document, or a whole child of the container last opened; `tape.keyOf(node)` is its name or index.
   * Nodes last only for the call. `tape.keys` may be a new table from one call to the next.
   */
  value?(tape: Tape, node: number): void;
  /** An array or object that is larger than a window: its children follow, and then `close`. */
  open?(kind: number, key: string | number | null): void;
  close?(): void;
  /** A line of JSON Lines that holds no readable value. */
  unreadable?(line: UnreadableLine): void;
  /** Called between windows with the bytes read so far: the place to report, yield, or stop by throwing. */
  pause?(offset: number): void | Promise<void>;
}

/**
 * Streams an input of any size. Throws a ProblemError, with its place, for bad JSON or an input with no document.
 * A truncated input just stops, with every container closed. An opened object's duplicate members all come.
 */
export async function walk(input: Input, visitor: Visitor, windowBytes = WINDOW_BYTES / 2): Promise<void> {
  const windows = new Windows(input);
  const descent = new Descent(windows, windowBytes, (offset) => visitor.pause?.(offset));
  let firstUnreadable: UnreadableLine | undefined;
  let hasValue = false;

  function visit(node: number): void {
    hasValue ||= node !== UNREADABLE;
    if (node !== UNREADABLE) return visitor.value?.(descent.tape, node);
    firstUnreadable ??= descent.reader.unreadable;
    visitor.unreadable?.(descent.reader.unreadable as UnreadableLine);
  }

  async function visitItems(cursor: Cursor): Promise<void> {
    for (let large; (large = await descent.untilLarge(cursor, visit));) {
      hasValue = true;
      const start = large.cursor.offset;
      visitor.open?.(large.cursor.within, large.key);
      await visitItems(large.cursor);
      visitor.close?.();
      if (descent.isCut) return;
      await passContainer(windows, cursor, start, large.cursor.offset);
    }
  }

  try {
    await visitItems(startOf(input));
    if (!hasValue && !input.truncated) refuseEmpty(input, firstUnreadable);
  } catch (error) {
    await new Locator(input).rethrow(error);
  } finally {
    windows.close();
  }
}

/** For an input in which no document was read. A table with only its header row is not at fault. */
export function refuseEmpty(input: Input, firstUnreadable?: Fault): void {
  if (firstUnreadable) throw new FaultError(firstUnreadable);
  if (input.format !== 'csv') fail('noDocument', { source: input.name });
}
