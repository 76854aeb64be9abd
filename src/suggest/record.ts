import type { Input } from '../json/input';
import { parseString } from '../json/parse';
import { ARRAY, isString, type Tape } from '../json/tape';
import { jsonOf } from '../json/text';
import { walk, type Visitor } from '../json/walk';
import { parsePath } from '../path/parse';
import type { Step } from '../path/steps';
import { checkpoint } from '../task/control';

/** A record is shown up to about this length: later members and elements are left out. */
const SHOWN_LENGTH = 1 << 20;

type Key = string | number | null;

/** The JSON text of one match of a `rows` path, counted from 1. Filters are not applied. */
export async function recordAt(
  inputs: Iterable<Input> | AsyncIterable<Input>,
  records: string,
  position: number,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const finder = new Finder(parsePath(records).steps, position, signal);
  try {
    for await (const input of inputs) await walk(input, finder);
  } catch (error) {
    if (error instanceof Found) return error.message;
    throw error;
  }
}

/** Thrown to end the walk. */
class Found extends Error {}

class Finder implements Visitor {
  readonly #steps: readonly Step[];
  readonly pause: () => Promise<void>;
  #left: number;
  /** For each open container, whether it lies on the path. */
  readonly #onPath: boolean[] = [];
  /** For a record that comes piece by piece: its text so far, and the brackets that it still needs. */
  #text = '';
  readonly #closers: string[] = [];
  #isFirst = true;

  constructor(steps: readonly Step[], position: number, signal?: AbortSignal) {
    this.#steps = steps;
    this.#left = position;
    this.pause = () => checkpoint(signal);
  }

  value(tape: Tape, node: number): void {
    if (this.#text) this.#append(tape.keyOf(node), jsonOf(tape, node));
    else if (this.#leadsOn(tape.keyOf(node))) this.#search(tape, node, this.#onPath.length);
  }

  open(kind: number, key: Key): void {
    const isOnPath = this.#leadsOn(key);
    const starts = !this.#text && isOnPath && this.#onPath.length === this.#steps.length && --this.#left === 0;
    this.#onPath.push(isOnPath);
    if (!starts && !this.#text) return;
    this.#closers.unshift(kind === ARRAY ? ']' : '}');
    this.#append(starts ? null : key, kind === ARRAY ? '[' : '{');
  }

  close(): void {
    this.#onPath.pop();
    if (!this.#text) return;
    this.#text += this.#closers.shift();
    this.#isFirst = false;
    if (this.#closers.length === 0) throw new Found(this.#text);
  }

  unreadable(): void {}

  #append(key: Key, json: string): void {
    this.#text += (this.#isFirst ? '' : ',') + (typeof key === 'string' ? `${JSON.stringify(key)}:` : '') + json;
    this.#isFirst = json === '[' || json === '{';
    if (this.#text.length > SHOWN_LENGTH) throw new Found(this.#text + this.#closers.join(''));
  }

  #leadsOn(key: Key): boolean {
    const depth = this.#onPath.length;
    return (
      depth === 0 || (this.#onPath[depth - 1] && depth <= this.#steps.length && takes(this.#steps[depth - 1], key))
    );
  }

  #search(tape: Tape, node: number, depth: number): void {
    if (depth === this.#steps.length) {
      if (--this.#left === 0) throw new Found(jsonOf(tape, node));
      return;
    }
    const container = isString(tape.kind(node)) ? parseString(tape, node) : node;
    for (const child of tape.children(container)) {
      if (takes(this.#steps[depth], tape.keyOf(child))) this.#search(tape, child, depth + 1);
    }
  }
}

function takes({ selectors }: Step, key: Key): boolean {
  return selectors.some((selector) => {
    if (selector.kind === 'name') return selector.name === key;
    if (selector.kind === 'index') return selector.index === key;
    return selector.kind !== 'slice' || (typeof key === 'number' && key >= (selector.start ?? 0));
  });
}
