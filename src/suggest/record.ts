import type { Input } from '../json/input';
import { parseString } from '../json/parse';
import { ARRAY, isString, NULL, type Tape } from '../json/tape';
import { jsonOf } from '../json/text';
import { walk, type Visitor } from '../json/walk';
import { formatPath } from '../path/format';
import { parsePath } from '../path/parse';
import type { Step } from '../path/steps';
import { checkpoint } from '../task/control';

/** A record is shown up to about this length: later members and elements are left out. */
const SHOWN_LENGTH = 1 << 20;

type Key = string | number | null;

interface Finding {
  /** A `rows` path. Its filters are not applied. */
  records: string;
  /** The recipe's `lists`. */
  lists?: string[];
  signal?: AbortSignal;
}

/** Hands over each record of a walk. */
export class RecordFinder implements Visitor {
  readonly pause: () => Promise<void>;
  /** Called for a record that is too large to come whole. It may return a visitor for the record's pieces. */
  onLargeRecord?: (kind: number) => Visitor | undefined;
  readonly #steps: readonly Step[];
  readonly #onRecord: (tape: Tape, node: number) => void;
  /** For each step, whether a lone value stands for a list there. */
  readonly #isListed: boolean[];
  /** For each open container, whether it lies on the path. */
  readonly #onPath: boolean[] = [];
  #pieces?: Visitor;

  constructor({ records, lists = [], signal }: Finding, onRecord: (tape: Tape, node: number) => void) {
    const { steps } = parsePath(records);
    this.#steps = steps;
    this.#onRecord = onRecord;
    this.#isListed = steps.map((_, at) => lists.includes(formatPath({ root: '$', steps: steps.slice(0, at) })));
    this.pause = () => checkpoint(signal);
  }

  value(tape: Tape, node: number): void {
    if (this.#pieces) this.#pieces.value?.(tape, node);
    else if (this.#leadsOn(tape.keyOf(node))) this.#search(tape, node, this.#onPath.length);
  }

  open(kind: number, key: Key): void {
    const isOnPath = this.#leadsOn(key);
    if (this.#pieces) this.#pieces.open?.(kind, key);
    else if (isOnPath && this.#onPath.length === this.#steps.length) this.#pieces = this.onLargeRecord?.(kind);
    this.#onPath.push(isOnPath);
  }

  close(): void {
    this.#onPath.pop();
    this.#pieces?.close?.();
    if (this.#onPath.length === this.#steps.length) this.#pieces = undefined;
  }

  #leadsOn(key: Key): boolean {
    const depth = this.#onPath.length;
    return (
      depth === 0 || (this.#onPath[depth - 1] && depth <= this.#steps.length && takes(this.#steps[depth - 1], key))
    );
  }

  #search(tape: Tape, node: number, depth: number): void {
    if (depth === this.#steps.length) return this.#onRecord(tape, node);
    const container = isString(tape.kind(node)) ? parseString(tape, node) : node;
    const kind = tape.kind(container);
    if (this.#isListed[depth] && kind > NULL && kind !== ARRAY) return this.#search(tape, container, depth + 1);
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

/** The JSON text of one match of a `rows` path, counted from 1. */
export async function recordAt(
  inputs: Iterable<Input> | AsyncIterable<Input>,
  records: string,
  position: number,
  signal?: AbortSignal,
): Promise<string | undefined> {
  let left = position;
  const finder = new RecordFinder({ records, signal }, (tape, node) => {
    if (--left === 0) throw new Found(jsonOf(tape, node));
  });
  finder.onLargeRecord = (kind) => (--left === 0 ? new PieceWriter(kind) : undefined);
  try {
    for await (const input of inputs) await walk(input, finder);
  } catch (error) {
    if (error instanceof Found) return error.message;
    throw error;
  }
}

/** Thrown to end the walk. */
class Found extends Error {}

/** Puts together the text of a record that comes piece by piece. */
class PieceWriter {
  #text = '';
  /** The brackets that the text still needs. */
  readonly #closers: string[] = [];
  #isFirst = true;

  constructor(kind: number) {
    this.open(kind, null);
  }

  value(tape: Tape, node: number): void {
    this.#append(tape.keyOf(node), jsonOf(tape, node));
  }

  open(kind: number, key: Key): void {
    this.#closers.unshift(kind === ARRAY ? ']' : '}');
    this.#append(key, kind === ARRAY ? '[' : '{');
  }

  close(): void {
    this.#text += this.#closers.shift();
    this.#isFirst = false;
    if (this.#closers.length === 0) throw new Found(this.#text);
  }

  #append(key: Key, json: string): void {
    this.#text += (this.#isFirst ? '' : ',') + (typeof key === 'string' ? `${JSON.stringify(key)}:` : '') + json;
    this.#isFirst = json === '[' || json === '{';
    if (this.#text.length > SHOWN_LENGTH) throw new Found(this.#text + this.#closers.join(''));
  }
}
