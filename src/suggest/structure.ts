export type ValueKind = 'null' | 'boolean' | 'integer' | 'real' | 'string' | 'object' | 'array';

/** All the values that stand at one place in the input, merged. The root is the documents themselves. */
export interface Structure {
  /** How many values there were, in all and of each kind. */
  count: number;
  kinds: Partial<Record<ValueKind, number>>;
  /** The first scalar here that is not null, as JSON text, cut to a line's length. */
  example?: string;
  /** The objects' members by name, in the order first seen. */
  members?: Map<string, Structure>;
  /** In place of `members` for objects keyed by ids: all their values, merged (`[*]`). */
  entries?: Structure;
  /** The arrays' elements, merged (`[*]`). */
  elements?: Structure;
  /** For short arrays whose places mean different things, the elements by index too. */
  positions?: Structure[];
  /** The fewest and most elements or entries of any one array or object here. */
  length?: { least: number; most: number };
  /** Every string here holds a JSON object or array: those values, merged. Their paths go on from this one. */
  embedded?: Structure;
}
