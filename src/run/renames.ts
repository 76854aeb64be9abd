import type { ColumnRename } from '../database/write/renames';
import { OWN_VALUE, replaceReferences } from '../recipe/formula-references';
import type { ColumnRule, TableRule } from '../recipe/schema';
import { hashOf } from '../task/ids';

/** A column, with what it can be recognised by under another name. */
interface Traits {
  name: string;
  index: number;
  /** Its path or variable, or else its formula. */
  source: string;
  /** Its source and its formula, whatever the columns in that are called. */
  value: string;
  /** Its value and its type. */
  typedValue: string;
  /** Its path ends in a number, as in a file with no header, so another field may take that place next time. */
  isByPosition: boolean;
}

/** The columns that have another name now than they had before. Rules have no ids, so they are known by what they read. */
export function renamesBetween(before: TableRule[], now: TableRule[]): ColumnRename[] {
  return now.flatMap(({ name: table, columns = [] }) => {
    const old = before.find(({ name }) => name === table)?.columns ?? [];
    return pairUp(traitsOf(old), traitsOf(columns))
      .filter(([from, to]) => from.name !== to.name)
      .map(([from, to]) => ({ table, from: from.name, to: to.name }));
  });
}

function pairUp(before: Traits[], now: Traits[]): [Traits, Traits][] {
  const [left, right] = [new Set(before), new Set(now)];
  const pairs: [Traits, Traits][] = [];

  /** Pairs those that have a key which no other unpaired column has. */
  function pairBy(keyOf: (column: Traits) => unknown[]) {
    const [olds, news] = [left, right].map((side) => uniqueBy(side, keyOf));
    for (const [key, from] of olds) {
      const to = news.get(key);
      if (!from || !to) continue;
      pairs.push([from, to]);
      left.delete(from);
      right.delete(to);
    }
  }

  pairBy(({ name, value }) => [name, value]);
  // A name that is still in use has moved only if its rule stands where it stood, as after a swap of names.
  const mayHaveShifted = before.length !== now.length;
  pairBy(({ name, index, typedValue, isByPosition }) => [index, typedValue, isByPosition && mayHaveShifted && name]);
  pairBy(({ name }) => [name]);
  pairBy(({ typedValue }) => [typedValue]);
  pairBy(({ value }) => [value]);
  pairBy(({ source }) => [source]);
  pairBy(({ index, source }) => [index, source]);
  return pairs;
}

/** A key that several columns have gives none of them. */
function uniqueBy(columns: Set<Traits>, keyOf: (column: Traits) => unknown[]): Map<string, Traits | undefined> {
  const byKey = new Map<string, Traits | undefined>();
  for (const column of columns) {
    const key = JSON.stringify(keyOf(column));
    byKey.set(key, byKey.has(key) ? undefined : column);
  }
  return byKey;
}

function traitsOf(columns: ColumnRule[]): Traits[] {
  const all: Traits[] = [];
  for (const [index, { name, path, variable, take, formula, type, format }] of columns.entries()) {
    const nameless =
      formula &&
      replaceReferences(columns, index, ({ column, text }) => (column === OWN_VALUE ? text : all[column].value));
    const value = hashOf([path, variable, take, nameless]);
    const source = hashOf([path ?? variable ?? formula, take]);
    const isByPosition = /\d\W*$/.test(path ?? '');
    all.push({ name, index, source, value, typedValue: hashOf([value, type, format]), isByPosition });
  }
  return all;
}
