import { ARRAY, BLANK, BROKEN, KIND_BITS, KIND_MASK, NEXT, NULL, OBJECT, TAG, type Tape } from '../json/tape';
import { formatStep } from '../path/format';
import { compileStep, Matches, refuseTooManyMatches, type Matcher } from '../path/select';
import { keyOfStep, type Step } from '../path/steps';
import { expectsObject, isPlain, loneRecordTest, type CurrentDocument, type Usage } from './shapes';

type Steps = readonly Step[];

/** Indexes up to here are found in one pass over the array. */
const NEAR_INDEXES = 4096;

/** Where a path has got to. */
export interface PathEnd {
  /** The index in `PathTree.nodes` of the node that is there now, which is 0 if the value is missing. */
  slot: number;
  /** The nearest plural step at or above it. */
  loop: Loop;
  /** From the document. */
  steps: Steps;
  usage: Usage;
  children: Map<string, PathEnd>;
  lookup?: Lookup;
  /** A plain value has been noted here, where the path goes on. */
  hadPlain?: boolean;
}

/** A plural step, or the root itself. */
export interface Loop {
  slot: number;
  /** The slot of the node that the step is taken from. */
  from: number;
  depth: number;
  /** The root has none. */
  matcher: Matcher | undefined;
  /** Parents first, the lookups that fill the slots between this step and the next plural ones. */
  lookups: Lookup[];
  inner: Loop[];
  matches: Matches;
  /** For a tree step, how deep each match is nested. */
  depths: Matches;
  /** The node that `matches` came from. */
  matchedFrom: number;
}

/** The steps by name or index that start at one place. They are all taken in one pass over the node's children. */
interface Lookup {
  from: PathEnd;
  slot: number;
  childSlots: number[];
  slotByKey: number[];
  slotByIndex: number[];
  far: { index: number; slot: number }[];
  /** Present if there are indexes. */
  isLoneRecord: ((object: number) => boolean) | undefined;
}

/** A table's paths, merged where they begin alike, so that they walk those steps together. */
export class PathTree {
  readonly nodes: number[] = [0];
  /** In the order in which they were added. */
  readonly loops: Loop[] = [];
  readonly document: CurrentDocument;
  readonly #tape: Tape;
  readonly #root: PathEnd;

  /** The tree starts at the end of `steps`, where values have this usage. */
  constructor(document: CurrentDocument, { steps, usage }: Pick<PathEnd, 'steps' | 'usage'>) {
    this.document = document;
    this.#tape = document.tape;
    this.#root = { slot: 0, children: new Map(), loop: this.#addLoop(0, 0, 0), steps, usage };
  }

  add(steps: Steps): PathEnd {
    return steps.reduce((end, step) => end.children.get(formatStep(step)) ?? this.#addChild(end, step), this.#root);
  }

  /** Puts a loop at one of its matches, and fills the slots beneath it. */
  bind(loop: Loop, match: number): void {
    this.nodes[loop.slot] = match;
    const { lookups } = loop;
    for (let index = 0; index < lookups.length; index++) this.#fill(lookups[index]);
  }

  /** A loop's matches from where the loops above it stand. */
  match(loop: Loop): Matches {
    const { root } = this.document;
    const from = loop.depth === 0 ? root : this.nodes[loop.from];
    const { matches } = loop;
    if (from === loop.matchedFrom) return matches;
    const tape = this.#tape;
    loop.matchedFrom = from;
    matches.length = loop.depths.length = 0;
    if (tape.kind(from) === BROKEN || loop.matcher === undefined) matches.push(from);
    else if (from !== 0) loop.matcher(from, root, matches);

    const { nodes, length } = matches;
    matches.length = 0;
    for (let index = 0; index < length; index++)
      if (tape.kind(nodes[index]) !== BLANK) nodes[matches.length++] = nodes[index];
    return matches;
  }

  /** Call this for each new document. */
  forgetMatches(): void {
    for (let index = 0; index < this.loops.length; index++) this.loops[index].matchedFrom = -1;
  }

  #fill(lookup: Lookup): void {
    const { slot, childSlots, slotByKey, slotByIndex, far } = lookup;
    const { nodes } = this;
    const tape = this.#tape;
    const node = nodes[slot];
    const kind = tape.kind(node);
    if (isPlain(kind)) this.#notePlain(lookup.from, node);
    // All that lies beneath a broken node is that node, so that a row which reads it can be made dirty.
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
    if (kind === ARRAY) {
      for (let index = 0; index < far.length; index++) {
        const child = tape.element(node, far[index].index);
        if (tape.kind(child) !== BLANK) nodes[far[index].slot] = child;
      }
      if (slotByKey.length > 0 && expectsObject(lookup.from.usage)) this.#markListedMembers(lookup, node);
    } else if (lookup.isLoneRecord !== undefined && kind === OBJECT && lookup.isLoneRecord(node)) {
      const standIn = this.document.markLoneRecord(node, lookup.from.steps);
      for (const slot of [...slotByIndex, ...far.map(({ slot }) => slot)]) if (slot !== 0) nodes[slot] = standIn;
    }
  }

  #notePlain(end: PathEnd, node: number): void {
    if (!end.usage.readsWhole) end.hadPlain ||= this.document.notePlain(node, end.steps);
  }

  /** A member that the objects in a list have is not missing: the list is of the wrong shape. */
  #markListedMembers({ from, slotByKey }: Lookup, list: number): void {
    const tape = this.#tape;
    if (isPlain(tape.kind(tape.first(list)))) this.#notePlain(from, tape.first(list));
    for (let element = tape.first(list); element !== 0; element = tape.next(element)) {
      if (tape.kind(element) !== OBJECT) continue;
      for (let member = tape.first(element); member !== 0; member = tape.next(member)) {
        const key = tape.label(member);
        if (key >= slotByKey.length || slotByKey[key] === 0) continue;
        this.nodes[slotByKey[key]] ||= this.document.markList(list, from.steps, tape.keys.nameOf(key));
      }
    }
  }

  #addChild(parent: PathEnd, step: Step): PathEnd {
    const slot = this.nodes.push(0) - 1;
    const key = keyOfStep(step);
    const steps = [...parent.steps, step];
    const usage = parent.usage.after(step);
    let { loop } = parent;
    if (key === undefined) {
      const [first] = step.selectors;
      loop = this.#addLoop(slot, parent.slot, loop.depth + 1);
      loop.matcher =
        first.kind === 'tree'
          ? treeMatcher(new Gatherer(this.document, { steps, usage }, first.steps), loop.depths)
          : this.#listMatcher(parent, step);
      parent.loop.inner.push(loop);
    } else {
      const lookup = (parent.lookup ??= this.#addLookup(parent));
      lookup.childSlots.push(slot);
      if (typeof key === 'string') setPacked(lookup.slotByKey, this.#tape.keys.keyOf(key), slot);
      else if (key >= 0 && key < NEAR_INDEXES) setPacked(lookup.slotByIndex, key, slot);
      else lookup.far.push({ index: key, slot });
      if (typeof key === 'number') lookup.isLoneRecord ??= loneRecordTest(this.#tape, parent.usage);
    }
    const end = { slot, children: new Map(), loop, steps, usage };
    parent.children.set(formatStep(step), end);
    return end;
  }

  /** The matcher of a plural step. For a bare record in place of a list it gives one broken match. */
  #listMatcher(end: PathEnd, step: Step): Matcher {
    const { steps, usage } = end;
    const tape = this.#tape;
    const matcher = compileStep(tape, step);
    const expectsList = !step.descends && step.selectors.every(({ kind }) => kind !== 'name');
    const isLoneRecord = expectsList && loneRecordTest(tape, usage);
    return (node, root, matches) => {
      const kind = tape.kind(node);
      if (isPlain(kind)) this.#notePlain(end, node);
      else if (kind === OBJECT && isLoneRecord && isLoneRecord(node))
        matches.push(this.document.markLoneRecord(node, steps));
      else matcher(node, root, matches);
    };
  }

  #addLookup(from: PathEnd): Lookup {
    const { slot, loop } = from;
    const lookup = { from, slot, childSlots: [], slotByKey: [], slotByIndex: [], far: [], isLoneRecord: undefined };
    loop.lookups.push(lookup);
    return lookup;
  }

  #addLoop(slot: number, from: number, depth: number): Loop {
    const [matches, depths] = [new Matches(), new Matches()];
    const loop = { slot, from, depth, matcher: undefined, lookups: [], inner: [], matches, depths, matchedFrom: -1 };
    this.loops.push(loop);
    return loop;
  }
}

/** Collects all the matches of a path beneath a node, where a table's own loops take them one row at a time. */
export class Gatherer {
  /** After `gather`, a node that makes the row dirty, if the path met one. */
  broken = 0;
  readonly tape: Tape;
  readonly #tree: PathTree;
  readonly #end: PathEnd;
  readonly #partSlots: number[];
  readonly #matches = new Matches();
  #from = -1;
  #documentNumber = -1;

  /** If there are `parts`, what each of them leads to from a match is collected in place of the match, or else 0. */
  constructor(document: CurrentDocument, start: Pick<PathEnd, 'steps' | 'usage'>, steps: Steps, parts: Steps[] = [[]]) {
    this.tape = document.tape;
    this.#tree = new PathTree(document, start);
    this.#end = this.#tree.add(steps);
    this.#partSlots = parts.map((part) => this.#tree.add([...steps, ...part]).slot);
  }

  /** The result lasts until the next call. */
  gather(from: number): Matches {
    const { number, outerEnd } = this.#tree.document;
    // A list outside the records would otherwise be walked again for each of them.
    const isSame = from === this.#from && (number === this.#documentNumber || (from < outerEnd && this.broken === 0));
    if (isSame) return this.#matches;
    this.#from = from;
    this.#documentNumber = number;
    this.#matches.length = this.broken = 0;
    this.#tree.forgetMatches();
    this.#visit(0, from);
    return this.#matches;
  }

  #visit(depth: number, match: number): void {
    const tree = this.#tree;
    tree.bind(tree.loops[depth], match);
    if (depth < this.#end.loop.depth) {
      const { nodes, length } = tree.match(tree.loops[depth + 1]);
      for (let index = 0; index < length; index++) this.#visit(depth + 1, nodes[index]);
    } else if (tree.nodes[this.#end.slot] !== 0) {
      for (let part = 0; part < this.#partSlots.length; part++) {
        const node = tree.nodes[this.#partSlots[part]];
        if (this.tape.kind(node) === BROKEN) this.broken ||= node;
        this.#matches.push(node);
      }
      refuseTooManyMatches(this.#matches);
    }
  }
}

/** Matches a node and then, parents before their children, all that is nested in it. A null is no child. */
function treeMatcher(children: Gatherer, depths: Matches): Matcher {
  const { tape } = children;
  const stack: number[] = [];
  return (top, _, matches) => {
    stack.length = 0;
    stack.push(top, 0);
    while (stack.length > 0) {
      const depth = stack.pop() as number;
      const node = stack.pop() as number;
      matches.push(node);
      depths.push(depth);
      refuseTooManyMatches(matches);
      if (tape.kind(node) < OBJECT) continue;
      const { nodes, length } = children.gather(node);
      for (let index = length - 1; index >= 0; index--) {
        if (tape.kind(nodes[index]) !== NULL) stack.push(nodes[index], depth + 1);
      }
    }
  };
}

/** Arrays with holes are slow to read. */
function setPacked(array: number[], index: number, value: number): void {
  while (array.length <= index) array.push(0);
  array[index] = value;
}
