export const MAX_COLUMNS = 2000;
export const ID_COLUMN = '_id';
export const PARENT_ID_COLUMN = '_parent_id';
export const TREE_PARENT_COLUMN = '_tree_parent';
export const DEPTH_COLUMN = '_depth';
export const DIRTY_TABLE = '_dirty';
export const BUILT_IN_VARIABLES = ['source', 'position', 'loadedAt'];

/** SQLite takes names that differ only in ASCII case for one name. */
export function foldName(name: string): string {
  return name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

export const isSameName = (one: string, other: string) => foldName(one) === foldName(other);

export const COLUMN_TYPES = [
  'auto',
  'text',
  'integer',
  'real',
  'decimal',
  'boolean',
  'date',
  'timestamp',
  'json',
] as const;

/** A name for a new dynamic column that SQLite can hold and tell from the `taken` ones, which are folded. */
export function dynamicName(key: string, taken: { has(folded: string): boolean }): string {
  const wanted = key.replaceAll('\0', '_') || '_';
  let name = wanted;
  for (let number = 2; taken.has(foldName(name)); number++) name = `${wanted}_${number}`;
  return name;
}
