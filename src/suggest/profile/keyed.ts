import { ARRAY, ESCAPED, FALSE, FRACTION, INTEGER, OBJECT, STRING, TRUE } from '../../json/tape';
import { areNumberedFields, arePatterned, isId } from './id-keys';
import type { Tally } from './tally';

/**
 * Whether the objects here are keyed by ids, and so hold rows, or are records with named fields.
 * `isListed` says that they are an array's elements or lines, where records are far likelier.
 */
export function isKeyedByIds(tally: Tally, isListed: boolean): boolean {
  if (!tally.members?.size || tally.partial) return false;
  const keys = [...tally.members.keys()];
  const members = [...tally.members.values()];
  const objects = tally.kinds[OBJECT];
  const presences = members.map((member) => member.count / objects);
  const evidence: Evidence = {
    keys,
    isListed,
    isSingle: objects === 1,
    presence: presences.reduce((sum, each) => sum + each) / keys.length,
    commonest: presences.reduce((most, each) => Math.max(most, each)),
    ids: share(keys, isId),
  };
  const filled = members.filter((member) => member.filled > 0);
  const records = filled.flatMap((member) => recordsIn(member) ?? []);
  const holdsRecords = records.length > 0 && records.length >= filled.filter(isNotEmpty).length * 0.9;
  return holdsRecords ? keysRecords(evidence, records, filled) : keysValues(evidence, filled);
}

interface Evidence {
  keys: string[];
  isListed: boolean;
  isSingle: boolean;
  /** The share of the objects that have a key: on average, and for the key that most have. */
  presence: number;
  commonest: number;
  /** The share of the keys that can only be ids. */
  ids: number;
}

function keysRecords(
  { keys, isListed, isSingle, presence, ids }: Evidence,
  records: Tally[],
  members: Tally[],
): boolean {
  if (ids >= 0.9 || (ids >= 0.5 && keys.length >= 3 && likeness(records) >= 0.5)) return true;
  if (members.every(isColumn)) return false;
  const isRepeated = !isSingle && presence > 0.5;
  if (likeness(records) < 0.5) return keys.length >= 100 && !isRepeated && hasCommonField(records);
  if (keys.length >= 24) return true;
  if (isRepeated || keys.length < 2) return false;
  if (arePatterned(keys)) return true;

  // A few words over like objects (`billing`, `shipping`) are more often fields.
  const isOutermost = isSingle && !isListed && members[0].depth <= 3 && members.length === records.length;
  const fewest = isOutermost && members.every((member) => member.kinds[OBJECT] > 0) ? 3 : 6;
  return keys.length >= fewest && likeness(records) >= 0.7;
}

function keysValues({ keys, isListed, isSingle, presence, commonest, ids }: Evidence, members: Tally[]): boolean {
  const isRepeated = !isSingle && presence > 0.5;
  if (isListed && (isSingle || isRepeated || (commonest > 0.5 && ids < 1))) return false;
  if (isRepeated) return ids === 1 && keys.length > 12;
  if (ids === 1 || (ids >= 0.9 && keys.length >= 200)) return true;

  const isUniform = [[STRING, ESCAPED], [INTEGER, FRACTION], [TRUE, FALSE], [ARRAY]].some(
    (kinds) => share(members, (member) => kinds.some((kind) => member.kinds[kind] > 0)) >= 0.95,
  );
  const areCoded = arePatterned(keys) && keys.every((key) => /\d/.test(key)) && !areNumberedFields(keys);
  if (!isSingle && areCoded && !isListed && keys.length >= 6) return true;
  if (!isSingle) return keys.length >= (isListed ? 500 : isUniform ? 40 : 200) && presence < 0.1;
  if (!isUniform || areNumberedFields(keys)) return false;
  const isDocument = members[0].depth === 1;
  return keys.length >= (areCoded && isDocument ? 3 : arePatterned(keys) ? 8 : 100);
}

/** The objects that a member holds, by themselves or in arrays. */
function recordsIn(member: Tally): Tally | undefined {
  if (member.kinds[OBJECT] > 0) return member;
  return member.elements && recordsIn(member.elements);
}

const isNotEmpty = (member: Tally) => member.isScalar || member.most > 0;

/** One object of values by row number or date, as pandas writes each column. */
function isColumn({ kinds, members, entries }: Tally): boolean {
  const holdsValues =
    entries?.isScalar ?? (members && [...members].every(([key, { isScalar }]) => isScalar && isId(key)));
  return kinds[OBJECT] === 1 && Boolean(holdsValues);
}

/** The chance that a field of one record is in another too. */
function likeness(records: Tally[]): number {
  if (records.length < 2) return 1;
  const holders = fieldHolders(records);
  const fields = holders.reduce((sum, count) => sum + count, 0);
  return holders.reduce((sum, count) => sum + count * (count - 1), 0) / (fields * (records.length - 1) || 1);
}

function hasCommonField(records: Tally[]): boolean {
  return fieldHolders(records).some((count) => count >= records.length * 0.8);
}

/** For each field name, how many of the records have it. All ids count as one name. */
function fieldHolders(records: Tally[]): number[] {
  const holders = new Map<string | null, number>();
  for (const { members, entries } of records) {
    const names = new Set(entries ? [null] : [...(members?.keys() ?? [])].map((key) => (isId(key) ? null : key)));
    for (const name of names) holders.set(name, (holders.get(name) ?? 0) + 1);
  }
  return [...holders.values()];
}

function share<Item>(items: Item[], test: (item: Item) => boolean): number {
  return items.filter(test).length / items.length;
}
