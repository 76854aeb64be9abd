import { Descent, passContainer } from '../../json/descent';
import { blobOf, sliceOf } from '../../json/input';
import { startOf, type Cursor, type Inside } from '../../json/reader';
import { ARRAY } from '../../json/tape';
import { refuseIfTooLarge, Windows } from '../../json/windows';
import type { Batch } from '../../rows/batch';
import type { Plan } from '../../rows/plan';
import { checkpoint } from '../../task/control';
import { NeedsWholeDocuments } from './duplicates';
import { readList } from './list';
import {
  hasStreams,
  isDivisible,
  isDivisibleAs,
  pinElement,
  projectionAt,
  projectionOf,
  type Projection,
} from './projection';
import type { Reading } from './reading';
import { renderSkeleton, satisfies, type Opened } from './skeleton';

type Key = string | number;
type Batches = AsyncGenerator<Batch, void>;

/** A container that is being read piece by piece: the keys that lead to it, what is kept of it, and its next child. */
interface Container {
  keys: Key[];
  skeleton: Opened;
  cursor: Cursor;
}

/** A large value in which some tables have all their records: the document, or one element of a streamed list. */
interface Scope {
  plan: Plan;
  tables: number[];
  top: Container;
  /** The streams whose records need something from further on in the scope, and so wait for a second pass. */
  waiting: { tables: number[]; container: Container }[];
}

/**
 * Extracts a document that is larger than a window. The records in its large containers are streamed, and what the
 * tables need from around them is kept in a skeleton.
 */
export class LargeDocument {
  readonly #reading: Reading;
  readonly #windows: Windows;
  readonly #descent: Descent;
  #root!: Opened;

  constructor(reading: Reading, windows: Windows) {
    this.#reading = reading;
    this.#windows = windows;
    this.#descent = new Descent(windows, reading.largeBytes, () => checkpoint(reading.signal));
  }

  /** Reads the document after the cursor, whose children start at `inner`, and moves the cursor past it. */
  async *read(cursor: Cursor, inner: Cursor): Batches {
    const { plan, tables } = this.#reading;
    const start = inner.offset;
    this.#root = opened(inner);
    yield* this.#readScope({ plan, tables, top: { keys: [], skeleton: this.#root, cursor: inner }, waiting: [] });
    await passContainer(this.#windows, cursor, start, inner.offset);
  }

  async *#readScope(scope: Scope): Batches {
    const { plan, tables, top } = scope;
    const start = top.cursor.offset;
    const projection = projectionOf(plan, tables);
    yield* this.#readContainer(scope, top, projectionAt(projection, top.keys));

    // The records that were not streamed are all in the skeleton.
    const rest = new Windows({
      name: this.#windows.input.name,
      bytes: this.#render(projection, start - 1),
      format: 'json',
    });
    yield* readList(this.#reading, { windows: rest, plan, tables }, startOf(rest.input));
    rest.close();
    for (const { tables, container } of scope.waiting) yield* this.#stream(plan, tables, container);
  }

  async *#readContainer(scope: Scope, container: Container, projection: Projection): Batches {
    const { plan, top } = scope;
    const { cursor } = container;
    const tables = projection.streamed;
    if (projection.children.size > 0) {
      yield* this.#readChildren(scope, container, projection);
    } else if (tables.length === 0) {
      yield* this.#skip(cursor);
    } else {
      const hasOuterParent = tables.some((table) => !tables.includes(plan.tables[table].parent ?? table));
      const mustWait = hasOuterParent || !satisfies(top.skeleton, projectionAt(projectionOf(plan, tables), top.keys));
      if (mustWait) scope.waiting.push({ tables, container: { ...container, cursor: { ...cursor } } });
      yield* mustWait ? this.#skip(cursor) : this.#stream(plan, tables, container);
    }
    container.skeleton.isClosed = true;
  }

  async *#readChildren(scope: Scope, { keys, skeleton, cursor }: Container, projection: Projection): Batches {
    const { reader, tape } = this.#descent;
    const keep = (key: Key, child: () => Opened | Blob) => {
      if (skeleton.children.has(key)) throw new NeedsWholeDocuments();
      if (projection.children.has(key)) skeleton.children.set(key, child());
    };
    const keepSmall = (node: number) => keep(tape.keyOf(node) as Key, () => new Blob([reader.lastValue(cursor)]));

    for (let large; (large = await this.#descent.untilLarge(cursor, keepSmall));) {
      const { cursor: inner } = large;
      const key = large.key as Key;
      const start = reader.valueOffset;
      const wanted = projection.children.get(key);
      if (wanted && isDivisibleAs(inner.within, wanted)) {
        const child = opened(inner);
        keep(key, () => child);
        yield* this.#readContainer(scope, { keys: [...keys, key], skeleton: child, cursor: inner }, wanted);
      } else {
        yield* this.#skip(inner);
        const { bytes } = wanted ? await this.#windows.whole() : this.#windows.input;
        keep(key, () => blobOf(sliceOf(bytes, start, inner.offset)));
      }
      await passContainer(this.#windows, cursor, start, inner.offset);
    }
  }

  async *#stream(plan: Plan, tables: number[], container: Container): Batches {
    const { keys, skeleton, cursor } = container;
    const around = this.#render(projectionOf(plan, tables), cursor.offset - 1);
    const outer = { json: new Uint8Array(await around.arrayBuffer()), keys };
    const list = { windows: this.#windows, plan, tables, outer };
    let largeBytes = cursor.within === ARRAY ? this.#reading.heldBytes : Infinity;
    for (let large; (large = yield* readList(this.#reading, list, cursor, largeBytes));) {
      const index = cursor.count;
      const scope = scopeOfElement(plan, tables, [...keys, index], large);
      if (!scope) {
        largeBytes = Infinity;
        continue;
      }
      skeleton.children.set(index, scope.top.skeleton);
      yield* this.#readScope(scope);
      skeleton.children.delete(index);
      await passContainer(this.#windows, cursor, cursor.offset, large.cursor.offset);
    }
  }

  /** Checks a container's children, on all the pool's workers, and keeps nothing of them. */
  async *#skip(cursor: Cursor): Batches {
    const list = { windows: this.#windows, plan: this.#reading.plan, tables: [] };
    for (let large; (large = yield* readList(this.#reading, list, cursor, this.#reading.largeBytes));) {
      yield* this.#skip(large.cursor);
      await passContainer(this.#windows, cursor, cursor.offset, large.cursor.offset);
    }
  }

  #render(projection: Projection, offset: number): Blob {
    const json = renderSkeleton(this.#root, projection);
    refuseIfTooLarge(json.size, offset);
    return json;
  }
}

/**
 * A large element of a streamed list is read as if the tables' paths named it by its index, so that the lists inside
 * it stream in their turn. Undefined if it has no such list, or must be held whole anyway.
 */
function scopeOfElement(plan: Plan, tables: number[], keys: Key[], { cursor }: Inside): Scope | undefined {
  const pinned = pinElement(plan, tables, keys);
  if (!pinned) return undefined;
  const list = projectionAt(projectionOf(pinned, tables), keys.slice(0, -1));
  const element = projectionAt(list, keys.slice(-1));
  if (!isDivisible(list) || !isDivisibleAs(cursor.within, element) || !hasStreams(element)) return undefined;
  return { plan: pinned, tables, top: { keys, skeleton: opened(cursor), cursor }, waiting: [] };
}

function opened({ within }: Cursor): Opened {
  return { kind: within, children: new Map(), isClosed: false };
}
