import type { Keys } from '../../json/keys';
import { OBJECT } from '../../json/tape';
import { ID_NAME, LABEL_NAME } from '../vocabulary';
import { Distinct, Room } from './distinct';
import { isKeyedByIds } from './keyed';
import { merge } from './merge';
import { Tally } from './tally';

/** With these bounds, no input makes the profile large. What lies past them is `partial`, and stays JSON text. */
const MOST_TALLIES = 30_000;
const MOST_MEMBERS = 4096;
const DEEPEST = 48;
const MOST_POSITIONS = 16;

/** The tree of tallies, which grows as new places are met. A place past its bounds has no tally. */
export class Tallies {
  readonly root = new Tally(0);
  readonly #room = new Room();
  readonly #listed = new WeakSet<Tally>();
  #count = 1;

  member(object: Tally, name: string): Tally | undefined {
    const known = object.entries ?? object.members?.get(name);
    if (known || object.partial) return known;
    if (this.#foldIfKeyed(object)) return object.entries;

    const member = (object.members?.size ?? 0) < MOST_MEMBERS ? this.#inside(object) : undefined;
    object.partial = !member;
    if (!member) return undefined;
    if (ID_NAME.test(name)) member.distinct = new Distinct(this.#room);
    if (LABEL_NAME.test(name)) member.labels = [];
    (object.members ??= new Map()).set(name, member);
    return member;
  }

  memberByKey(object: Tally, keys: Keys, key: number): Tally | undefined {
    if (object.entries) return object.entries;
    this.useKeys(object, keys);
    const member = this.member(object, keys.nameOf(key));
    if (member) member.key = key;
    return member;
  }

  /** Forgets the members' keys if they are from another table. */
  useKeys(object: Tally, keys: Keys): void {
    if (object.keys === keys) return;
    object.keys = keys;
    for (const member of object.members?.values() ?? []) member.key = 0;
  }

  /** The tally for all elements. The kind is noted for this index too. */
  element(array: Tally, index: number, kind: number): Tally | undefined {
    if (!array.elements) {
      array.elements = array.partial ? undefined : this.#inside(array);
      array.partial ||= !array.elements;
      if (!array.elements) return undefined;
      array.elements.labels = [];
      array.positions = [];
      this.#listed.add(array.elements);
    }
    if (index >= MOST_POSITIONS) array.positions = undefined;
    if (array.positions) (array.positions[index] ??= new Tally(array.depth + 1)).kinds[kind]++;
    return array.elements;
  }

  embedded(string: Tally): Tally {
    return (string.embedded ??= new Tally(string.depth + 1));
  }

  #inside(outer: Tally): Tally | undefined {
    if (outer.depth >= DEEPEST || this.#count >= MOST_TALLIES) return undefined;
    this.#count++;
    return new Tally(outer.depth + 1);
  }

  /** Each time an object's keys double, asks whether they are ids. If so, all its values share one tally from now on. */
  #foldIfKeyed(object: Tally): boolean {
    const size = object.members?.size ?? 0;
    const isDue = (size >= 32 && (size & (size - 1)) === 0) || (size > 0 && this.#count >= MOST_TALLIES);
    if (!isDue) return false;
    const members = [...(object.members?.values() ?? [])];
    // Scalars take little room, so the question can wait for more evidence.
    if (size < MOST_MEMBERS && this.#count < MOST_TALLIES && members.every((member) => member.isScalar)) return false;
    const isListed = this.#listed.has(object) || (object === this.root && object.kinds[OBJECT] > 1);
    const isTooWide = size >= MOST_MEMBERS && !isListed;
    if (!isTooWide && !isKeyedByIds(object, isListed)) return false;

    this.#count -= object.size;
    object.entries = merge(members);
    object.members = object.first = undefined;
    this.#count += object.size;
    this.#listed.add(object.entries);
    return true;
  }
}
