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
  /** The JSON objects and arrays that the strings here hold, merged. Their paths go on from this one. */
  embedded?: Structure;
  /** Beside those strings there are values that are neither blank nor such JSON. */
  isPartlyEmbedded?: boolean;
  /** Some of what lies inside was too deep or too varied to be counted. */
  partial?: boolean;
  /** These are lists of children deep in a tree, whose elements were counted with the node that holds them. */
  isTreeTail?: boolean;

  /** Every value here is a CSV cell that is blank or spells a number plainly. */
  numeric?: 'integer' | 'real';
  /** Every fraction among those has three digits after its point, as `1.200` for twelve hundred would. */
  mayBeGrouped?: boolean;
  /** The CSV cells here hint that a point groups thousands: one has a comma, or `1.200` stands beside `950`. */
  doubtsPoints?: boolean;
  /** The values here are numbers, but for these words that stand for none, such as `NA`. */
  nullWords?: { words: string[]; type: 'integer' | 'real' };
  /** Every string here is an ISO date, or every one is a timestamp in UTC, or every one has no zone. */
  iso?: 'date' | 'utc' | 'local';
  /** Some of the strings here, if they all look like numbers or dates. */
  samples?: string[];

  /** A member named like an id, no two of whose values are the same. */
  unique?: boolean;
  /** For a member named like a type or a pair's key: its different strings or integers, if they are few. */
  choices?: { texts: string[]; repeatsInList: boolean };
  /** The arrays here start with a row that names the columns of the rest, or at the root the lines do: all the names. */
  header?: string[];
  headerLine?: string[];
  /** These arrays are rows under a header or beside a list of names: what stands under each name. */
  named?: Map<string, Structure>;
  /** In place of `named`, where such rows have been combined with other arrays: the names, which lead to `elements`. */
  someNames?: string[];
  /** All the values here, if they are a few short strings that could name columns. */
  labels?: string[];
  /** For a single object keyed by ids: equal numbers mean the same keys in the same order. */
  keyOrder?: number;

  /** At the root, if a recipe reads some files or types of record apart from others. */
  subsets?: Subset[];

  /** In planning: the structure that the profile has here, and the rule by which this one has another shape. */
  original?: Structure;
  reshapedBy?: 'lists' | 'emptyObjects';
}

/** The documents as they would be with only the files of one glob, or only the records of one type. */
export interface Subset {
  files?: string;
  /** The files, if no table reads them yet. */
  names?: string[];
  /** The table that this type of record would have. */
  type?: { name: string; rows: string; where: string };
  structure: Structure;
}

export const nothing = (): Structure => ({ count: 0, kinds: {} });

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

/** One structure for the values of several. It claims only what holds for them all. */
export function combine(structures: Structure[]): Structure {
  if (structures.length === 1) return structures[0];
  const combined = nothing();
  const all = <Value>(pick: (structure: Structure) => Value | Value[] | undefined) =>
    structures.flatMap((structure) => pick(structure) ?? []);
  const inner = (pick: (structure: Structure) => Structure | Structure[] | undefined) =>
    all(pick).length > 0 ? combine(all(pick)) : undefined;

  for (const { count, kinds, example, length } of structures) {
    combined.count += count;
    combined.example ??= example;
    for (const [kind, total] of Object.entries(kinds) as [ValueKind, number][]) {
      combined.kinds[kind] = (combined.kinds[kind] ?? 0) + total;
    }
    if (!length) continue;
    const { least, most } = combined.length ?? length;
    combined.length = { least: Math.min(least, length.least), most: Math.max(most, length.most) };
  }
  combined.partial = structures.some(({ partial }) => partial);
  combined.isTreeTail = combined.partial && structures.every(({ partial, isTreeTail }) => !partial || isTreeTail);
  combined.elements = inner(({ elements }) => elements);
  const names = [...new Set(all(({ named, someNames }) => someNames ?? [...(named?.keys() ?? [])]))];
  if (names.length > 0 && structures.every(({ named, elements }) => named || !elements))
    combined.named = new Map(names.map((name) => [name, combine(all(({ named }) => named?.get(name)))]));
  else if (names.length > 0) combined.someNames = names;

  if (structures.some(({ entries }) => entries)) {
    combined.entries = inner(({ entries, members }) => entries ?? [...(members?.values() ?? [])]);
    // Objects with named members have no `length`, and one of them may be empty.
    if (combined.length && structures.some(({ kinds, entries }) => kinds.object && !entries)) combined.length.least = 0;
  } else if (structures.some(({ members }) => members)) {
    combined.members = combineMembers(structures);
  }

  const filled = structures.filter(({ count, kinds }) => count > (kinds.null ?? 0));
  if (filled.length === 0) return combined;
  if (filled.every(({ iso }) => iso === filled[0].iso)) combined.iso = filled[0].iso;
  if (filled.every(({ embedded }) => embedded)) {
    combined.embedded = inner(({ embedded }) => embedded);
    combined.isPartlyEmbedded = filled.some(({ isPartlyEmbedded }) => isPartlyEmbedded);
  }
  if (filled.every(({ choices }) => choices)) {
    const repeatsInList = filled.some(({ choices }) => choices?.repeatsInList);
    combined.choices = { texts: [...new Set(all(({ choices }) => choices?.texts))], repeatsInList };
  }
  return combined;
}

function combineMembers(objects: Structure[]): Map<string, Structure> {
  const namesakes = new Map<string, Structure[]>();
  for (const [name, member] of objects.flatMap(({ members }) => [...(members ?? [])])) {
    if (namesakes.has(name)) namesakes.get(name)?.push(member);
    else namesakes.set(name, [member]);
  }
  const partials = objects.filter(({ partial }) => partial);
  return new Map(
    Array.from(namesakes, ([name, members]) => {
      const member = combine(members);
      // A partial object may have passed over values of this name, so nothing can be said of them all.
      const isWhole = partials.every((object) => object.members?.has(name));
      return [name, isWhole ? member : { count: member.count, kinds: member.kinds, partial: true }];
    }),
  );
}
