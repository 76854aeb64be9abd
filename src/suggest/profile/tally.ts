import type { Keys } from '../../json/keys';
import { ARRAY, NULL, OBJECT } from '../../json/tape';
import type { Distinct } from './distinct';
import type { FirstRows } from './first-rows';

/** What has been counted at one place in the input. `toStructure` draws the conclusions. */
export class Tally {
  /** Counts by the tape's kinds. */
  readonly kinds: number[] = new Array(ARRAY + 1).fill(0);
  readonly depth: number;
  example?: string = undefined;
  members?: Map<string, Tally> = undefined;
  entries?: Tally = undefined;
  elements?: Tally = undefined;
  /** The kinds at each index, while no array here has been long. */
  positions?: Tally[] = undefined;
  least = Infinity;
  most = 0;
  partial = false;
  keyOrder = 0;

  /** What the values might all be. Each is given up at the first value that says otherwise. */
  mayEmbed = true;
  embedded?: Tally = undefined;
  /** See `spellingOf`: the spellings of all cells so far, or-ed. */
  spellings = 0;
  distinct?: Distinct = undefined;
  labels?: string[] = undefined;
  firstRows?: FirstRows | null = undefined;
  /** Whether any of these is still open, so that a scalar needs more than counting. */
  watched = true;

  /** Members tend to come in the same order, which saves looking them up: this one's key, and who came next. */
  key = 0;
  next?: Tally = undefined;
  first?: Tally = undefined;
  /** The table that the members' keys are from. */
  keys?: Keys = undefined;

  constructor(depth: number) {
    this.depth = depth;
  }

  get count(): number {
    return this.kinds.reduce((sum, count) => sum + count);
  }

  /** How many values were not null. */
  get filled(): number {
    return this.count - this.kinds[NULL];
  }

  get isScalar(): boolean {
    return this.kinds[OBJECT] + this.kinds[ARRAY] === 0;
  }

  /** This tally and all beneath it. */
  get size(): number {
    const inside = [...(this.members?.values() ?? []), this.entries, this.elements, this.embedded];
    return inside.reduce((sum, inner) => sum + (inner?.size ?? 0), 1);
  }

  addLength(length: number): void {
    if (length < this.least) this.least = length;
    if (length > this.most) this.most = length;
  }
}
