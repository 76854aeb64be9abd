import { ARRAY, BLANK, BROKEN, KIND_BITS, KIND_MASK, NEXT, OBJECT, TAG, type Tape } from '../json/tape';
import { formatStep } from '../path/format';
import { Matches } from '../path/matches';
import { compileStep, type Matcher } from '../path/select';
import { keyOfStep, type Step } from '../path/steps';

/** Indexes up to here are found in one pass over the array. */
const NEAR_INDEXES = 4096;

/** Where a table's paths lead. Paths that begin alike share places, and so walk those steps together. */
export interface Place {
  /** Where `Places.nodes` has the node that is here now, or 0 if it is missing. */
  slot: number;
  children: Map<string, Place>;
  /** The nearest plural step at or above this place. */
  loop: Loop;
  lookup?: Lookup;
}

/** A plural step, or the document itself. */
export interface Loop {
  slot: number;
  /** The slot of the node that the step is taken from. */
  from: number;
  depth: number;
  /** The document has none. */
  matcher: Matcher | undefined;
  /** Parents first, the lookups that fill the places between this step and the next plural ones. */
  lookups: Lookup[];
  inner: Loop[];
  matches: Matches;
  /** The node that `matches` came from. */
  matchedFrom: number;
}

/** The children of one place that go by name or index. */
interface Lookup {
  slot: number;
  childSlots: number[];
  slotByKey: number[];
  slotByIndex: number[];
  far: { index: number; slot: number }[];
}

export class Places {
  readonly nodes: number[] = [0];
  /** In the order in which the paths first name them. */
  readonly loops: Loop[] = [];
  readonly #tape: Tape;
  readonly #root: Place;

  constructor(tape: Tape) {
    this.#tape = tape;
    const loop = this.#addLoop(0, 0, 0);
    this.#root = { slot: 0, children: new Map(), loop };
  }

  add(steps: readonly Step[]): Place {
    return steps.reduce(
      (place, step) => place.children.get(formatStep(step)) ?? this.#addChild(place, step),
      this.#root,
    );
  }

  /** Puts a loop at one of its matches, and fills the places beneath it. */
  bind(loop: Loop, match: number): void {
    this.nodes[loop.slot] = match;
    const { lookups } = loop;
    for (let index = 0; index < lookups.length; index++) this.#fill(lookups[index]);
  }

  /** A loop's matches from where the loops above it stand. */
  match(loop: Loop, root: number): Matches {
    const from = loop.depth === 0 ? root : this.nodes[loop.from];
    const { matches } = loop;
    if (from === loop.matchedFrom) return matches;
    const tape = this.#tape;
    loop.matchedFrom = from;
    matches.length = 0;
    if (tape.kind(from) === BROKEN || loop.matcher === undefined) matches.push(from);
    else if (from !== 0) loop.matcher(from, root, matches);

    const { nodes, length } = matches;
    matches.length = 0;
    for (let index = 0; index < length; index++)
      if (tape.kind(nodes[index]) !== BLANK) nodes[matches.length++] = nodes[index];
    return matches;
  }

  /** Call this for each new document: its nodes have the numbers that the last one's had. */
  forgetMatches(): void {
    for (let index = 0; index < this.loops.length; index++) this.loops[index].matchedFrom = -1;
  }

  #fill({ slot, childSlots, slotByKey, slotByIndex, far }: Lookup): void {
    const { nodes } = this;
    const tape = this.#tape;
    const node = nodes[slot];
    const kind = tape.kind(node);
    // All that lies beneath a broken string is that string, so that a row which reads it can be told.
    const otherwise = kind === BROKEN ? node : 0;
    for (let index = 0; index < childSlots.length; index++) nodes[childSlots[index]] = otherwise;
    const slots = kind === OBJECT ? slotByKey : slotByIndex;
    const flip = kind === OBJECT ? 0 : ~0;
    const fields = tape.nodes;
    for (let child = tape.first(node); child !== 0; child = fields[child + NEXT]) {
      const tag = fields[child + TAG];
      const key = (tag >> KIND_BITS) ^ flip;
      if (key < slots.length) {
        const childSlot = slots[key];
        if (childSlot !== 0 && (tag & KIND_MASK) !== BLANK) nodes[childSlot] = child;
      } else if (kind === ARRAY) break;
    }
    for (let index = 0; kind === ARRAY && index < far.length; index++) {
      const child = tape.element(node, far[index].index);
      if (tape.kind(child) !== BLANK) nodes[far[index].slot] = child;
    }
  }

  #addChild(parent: Place, step: Step): Place {
    const slot = this.nodes.push(0) - 1;
    const key = keyOfStep(step);
    let { loop } = parent;
    if (key === undefined) {
      loop = this.#addLoop(slot, parent.slot, loop.depth + 1, compileStep(this.#tape, step));
      parent.loop.inner.push(loop);
    } else {
      const lookup = (parent.lookup ??= this.#addLookup(parent));
      lookup.childSlots.push(slot);
      if (typeof key === 'string') setPacked(lookup.slotByKey, this.#tape.keys.keyOf(key), slot);
      else if (key >= 0 && key < NEAR_INDEXES) setPacked(lookup.slotByIndex, key, slot);
      else lookup.far.push({ index: key, slot });
    }
    const place = { slot, children: new Map(), loop };
    parent.children.set(formatStep(step), place);
    return place;
  }

  #addLookup({ slot, loop }: Place): Lookup {
    const lookup = { slot, childSlots: [], slotByKey: [], slotByIndex: [], far: [] };
    loop.lookups.push(lookup);
    return lookup;
  }

  #addLoop(slot: number, from: number, depth: number, matcher?: Matcher): Loop {
    const loop = { slot, from, depth, matcher, lookups: [], inner: [], matches: new Matches(), matchedFrom: -1 };
    this.loops.push(loop);
    return loop;
  }
}

/** Arrays with holes are slow to read. */
function setPacked(array: number[], index: number, value: number): void {
  while (array.length <= index) array.push(0);
  array[index] = value;
}
