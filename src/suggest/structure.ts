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
  /** Some of what lies inside was too deep or too varied to be counted. */
  partial?: boolean;
  /** Every value here is a CSV cell that is blank or spells a number plainly. */
  numeric?: 'integer' | 'real';
  /** A member named like an id, no two of whose values are the same. */
  unique?: boolean;
  /** The arrays here start with a row that names the columns of the rest. */
  header?: string[];
  /** All the values here, if they are a few short strings that could name columns. */
  labels?: string[];
  /** For a single object keyed by ids: equal numbers mean the same keys in the same order. */
  keyOrder?: number;
}

/** The values as rules meet them: with the strings that hold JSON opened. */
export function opened(structure: Structure): Structure {
  return structure.embedded ?? structure;
}

/** What the values are, nulls apart. */
export function shapeOf({ count, kinds }: Structure): 'scalar' | 'object' | 'array' | 'mixed' {
  const { object = 0, array = 0, null: nulls = 0 } = kinds;
  if (object + array === 0) return 'scalar';
  return object + nulls === count ? 'object' : array + nulls === count ? 'array' : 'mixed';
}

/** How many values are neither objects nor arrays. */
export function scalarCount({ count, kinds }: Structure): number {
  return count - (kinds.object ?? 0) - (kinds.array ?? 0);
}

/** The scalars here and at any depth inside. */
export function valuesIn(structure: Structure): number {
  const { members, entries, elements } = opened(structure);
  const inside = [...(members?.values() ?? []), entries, elements];
  return inside.reduce((sum, inner) => sum + (inner ? valuesIn(inner) : 0), scalarCount(opened(structure)));
}
