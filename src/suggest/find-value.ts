import type { Input } from '../json/input';
import { OBJECT, type Tape } from '../json/tape';
import { textOf } from '../json/text';
import { walk } from '../json/walk';
import { ProblemError } from '../problem/problem';

/** A value that holds the text looked for, and the names and indexes that lead to it. */
export interface FoundValue {
  keys: (string | number)[];
  excerpt: string;
}

const MOST_FOUND = 200;
const [BEFORE, AFTER] = [12, 120];
/** Only the first few indexes can have a place of their own in a structure. */
const DISTINCT_INDEXES = 16;

/** The first value at each place that holds the text, whatever its case. Input past a fault is not searched. */
export async function findValue(inputs: Input[], text: string): Promise<FoundValue[]> {
  const wanted = text.toLowerCase();
  const found = new Map<string, FoundValue>();
  const way: (string | number | null)[] = [];

  function search(tape: Tape, node: number): void {
    way.push(tape.keyOf(node));
    if (tape.kind(node) < OBJECT) test(textOf(tape, node));
    for (let child = tape.first(node); child !== 0 && found.size < MOST_FOUND; child = tape.next(child)) {
      search(tape, child);
    }
    way.pop();
  }

  function test(value: string): void {
    const at = value.toLowerCase().indexOf(wanted);
    if (at < 0 || found.size >= MOST_FOUND) return;
    const keys = way.filter((key) => key !== null);
    const place = JSON.stringify(keys.map((key, depth) => placeKey(key, depth === keys.length - 1)));
    const excerpt = (at > BEFORE ? '…' : '') + value.slice(Math.max(0, at - BEFORE), at + AFTER);
    if (!found.has(place)) found.set(place, { keys, excerpt });
  }

  for (const input of inputs) {
    way.length = 0;
    await walk(input, { value: search, open: (_, key) => way.push(key), close: () => way.pop() }).catch((error) => {
      if (!(error instanceof ProblemError)) throw error;
    });
  }
  return [...found.values()];
}

function placeKey(key: string | number, isLast: boolean): string | number {
  return typeof key === 'string' ? key : isLast ? Math.min(key, DISTINCT_INDEXES) : 0;
}
