import { BLANK, BROKEN, FALSE, NULL, OBJECT, type Tape } from '../json/tape';
import { jsonOf } from '../json/text';
import { formatPath } from '../path/format';
import { isTreeStep, type Selector, type Step } from '../path/steps';
import { problem, type Problem } from '../problem/problem';
import type { Plan } from '../rows/plan';
import { NeedsWholeDocuments } from './stream/duplicates';

type Steps = readonly Step[];

/**
 * How a table and the tables linked to it use the value at one path, which tells what shape they expect it to have.
 * Linked tables share one tree of these, so that they agree on what the records are.
 */
export class Usage {
  readonly members = new Map<string, Usage>();
  /** What is read of the elements, if the value is read as a list. */
  elements?: Usage;
  readsWhole = false;
  readsKey = false;
  /** Dynamic columns read whatever members there are. */
  readsAnyMember = false;

  /** The usage that a step leads to. A tree step stays at the same one. */
  after(step: Step): Usage {
    if (isTreeStep(step)) return this;
    const [first] = (step.standsFor ?? step).selectors;
    return (!step.descends && (first.kind === 'name' ? this.members.get(first.name) : this.elements)) || new Usage();
  }

  /** Notes a path, and returns the usage at its end. A union is followed by its first branch, as in `after`. */
  add(steps: Steps): Usage {
    return steps.reduce<Usage>((usage, step) => {
      if (step.descends) usage.readsWhole = true;
      else if (!isTreeStep(step)) for (const selector of step.selectors) usage.#addChild(selector);
      return usage.after(step);
    }, this);
  }

  #addChild(selector: Selector): void {
    if (selector.kind !== 'name') this.elements ??= new Usage();
    else if (!this.members.has(selector.name)) this.members.set(selector.name, new Usage());
  }
}

/** The usage of the document, for each table of the plan. */
export function usagesOf({ tables }: Plan): Usage[] {
  const roots: Usage[] = [];
  for (const { parent, rows, columns, dynamic } of tables) {
    const root = parent === undefined ? new Usage() : roots[parent];
    roots.push(root);
    root.add(rows);
    for (const { steps, gather = [], take } of columns) {
      const end = steps && root.add([...steps, ...gather]);
      if (end && take === 'key') end.readsKey = true;
      else if (end && take !== 'count') end.readsWhole = true;
    }
    for (const { steps, pairs } of dynamic) {
      const end = root.add([...steps, ...(pairs?.gather ?? [])]);
      if (!pairs) end.readsAnyMember = true;
      else for (const part of [pairs.key, pairs.value]) end.add(part).readsWhole = true;
    }
  }
  for (const [index, { rows, recurse = [] }] of tables.entries()) {
    if (recurse.length === 0) continue;
    // The elements of a tree's list of children are read just as its top records are.
    const record = roots[index].add(rows);
    record.add(recurse);
    if (recurse[recurse.length - 1].selectors[0].kind !== 'name') record.add(recurse.slice(0, -1)).elements = record;
  }
  return roots;
}

/**
 * What marks an object as one of this list's records: the members that are read of its elements, or any plain members if
 * dynamic columns read them. Undefined if no object could be taken for a record.
 */
export function recordMarksOf(list: Usage): { names: string[]; readsAny: boolean } | undefined {
  const { elements } = list;
  // A table of keys and whole values suits any object.
  if (!elements || (elements.readsKey && elements.readsWhole)) return undefined;
  const names = [...elements.members.keys()].filter((name) => !list.members.has(name));
  const readsAny = elements.readsAnyMember && !elements.readsWhole;
  return names.length > 0 || readsAny ? { names, readsAny } : undefined;
}

/**
 * Tells one bare record, which stands where a list of records is expected, from an object that is keyed by ids.
 * A record has members that are read of the elements: `{"id":1}`. So may a keyed object, if an id happens to be such a
 * name, but then it holds records: `{"id":{"id":1}}`.
 */
export function loneRecordTest(tape: Tape, list: Usage): ((object: number) => boolean) | undefined {
  const marks = recordMarksOf(list);
  if (!marks) return undefined;
  let labels: Set<number> | undefined;

  function hasReadMember(object: number, read: Set<number>): boolean {
    for (let member = tape.first(object); member !== 0; member = tape.next(member)) {
      if (read.has(tape.label(member))) return true;
    }
    return false;
  }

  return (object) => {
    const read = (labels ??= new Set(marks.names.map((name) => tape.keys.keyOf(name))));
    let hasOwn = false;
    let objectsOverOthers = 0;
    for (let member = tape.first(object); member !== 0; member = tape.next(member)) {
      const kind = tape.kind(member);
      const isRead = read.has(tape.label(member));
      const isRecordLike = kind === OBJECT || kind === NULL || kind === BROKEN;
      if (isRead && !isRecordLike) return true;
      hasOwn ||= isRead;
      objectsOverOthers += isRecordLike ? 1 : -1;
    }
    if (marks.readsAny && objectsOverOthers < 0) return true;
    return hasOwn && !tape.children(object).some((member) => hasReadMember(member, read));
  };
}

/** Whether a list is a surprise here. It is not if the tables also read the value as a list, or keep all of it. */
export const expectsObject = ({ elements, readsWhole }: Usage) => !elements && !readsWhole;

/** A string, a number or `true` at `path`, where the rules look for an object or a list. So they find nothing there. */
export interface PlainValue {
  path: string;
  /** It is a string that starts as an object or a list does. */
  holdsJson: boolean;
}

/** Some systems write `false`, or one of these, where there is no object. */
const NO_OBJECT = /^(0|"(|-+|n\/?a|none|null|unknown)")$/i;

export const isPlain = (kind: number) => kind > FALSE && kind < BLANK;

/** The document that is being extracted, and the values of the wrong shape that were found in it. */
export class CurrentDocument {
  readonly tape: Tape;
  root = 0;
  /** Counts the documents. Each one's nodes have the numbers that the last one's had. */
  number = 0;
  /** While a container is streamed: its node, and the end of the nodes around it, which stay the same. */
  streamed = 0;
  outerEnd = 0;
  /** The first at each path. Whoever takes them empties the list. */
  readonly plainValues: PlainValue[] = [];
  readonly #lists: Steps[];
  readonly #misfits = new Map<number, { node: number; reason: Problem }>();

  constructor(tape: Tape, { lists }: Plan) {
    this.tape = tape;
    this.#lists = lists;
  }

  start(root: number): void {
    this.root = root;
    this.number++;
    if (this.#misfits.size > 0) this.#misfits.clear();
  }

  /** The value that a node stands in for, and what is wrong with it. */
  misfitAt(standIn: number): { node: number; reason: Problem } | undefined {
    return this.#misfits.get(standIn);
  }

  /** Notes a plain value, and returns whether it is one that stands for more than nothing. */
  notePlain(node: number, path: Steps): boolean {
    if (this.tape.start(node) === this.tape.end(node)) return false;
    const json = jsonOf(this.tape, node);
    if (NO_OBJECT.test(json)) return false;
    this.plainValues.push({ path: writtenPath(path), holdsJson: /^"\s*[[{]/.test(json) });
    return true;
  }

  /** A stand-in for the object at `path`, where a list is expected. */
  markLoneRecord(object: number, path: Steps): number {
    if (object === this.streamed) throw new NeedsWholeDocuments();
    const list = writtenPath(path);
    const value = [...this.#lists.map(writtenPath), list];
    const fix = { label: problem('readAsList', { path: list }), changes: [{ at: ['lists'], value }] };
    return this.#mark(object, { ...problem('listExpected', { path: list }), fix });
  }

  /** A stand-in for the list at `path`, where an object with this member is expected. */
  markList(list: number, path: Steps, member: string): number {
    return this.#mark(list, problem('objectExpected', { path: writtenPath(path), member }));
  }

  /** A stand-in is BROKEN, like a string that holds no JSON, so that every row which reads through it is dirty. */
  #mark(node: number, reason: Problem): number {
    const standIn = this.tape.add(BROKEN, ~0);
    this.#misfits.set(standIn, { node, reason });
    return standIn;
  }
}

/** A plan's path as a recipe would have it: what follows a tree step may lie at any depth. */
function writtenPath(path: Steps): string {
  const steps = path
    .map((step) => step.standsFor ?? step)
    .flatMap((step, at) =>
      isTreeStep(step) ? [] : [at > 0 && isTreeStep(path[at - 1]) ? { ...step, descends: true } : step],
    );
  return formatPath({ root: '$', steps });
}
