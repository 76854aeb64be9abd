import { foldName } from '../recipe/names';

/** A name for a new dynamic column that SQLite can hold and tell from the `taken` ones, which are folded. */
export function dynamicName(key: string, taken: { has(folded: string): boolean }): string {
  const wanted = key.replaceAll('\0', '_') || '_';
  let name = wanted;
  for (let number = 2; taken.has(foldName(name)); number++) name = `${wanted}_${number}`;
  return name;
}
