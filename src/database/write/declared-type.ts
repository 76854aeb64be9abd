import type { ColumnRule } from '../../recipe/schema';
import { BOOLEAN_CELL, INTEGER_CELL, JSON_CELL, REAL_CELL, TEXT_CELL, WIDE_CELL } from '../../rows/batch';
import type { ColumnNote, HeldKind } from '../notes';

const HELD_KINDS: [HeldKind, number][] = [
  ['boolean', BOOLEAN_CELL],
  ['integer', INTEGER_CELL],
  ['wide', WIDE_CELL],
  ['real', REAL_CELL],
  ['text', TEXT_CELL],
  ['json', JSON_CELL],
];

/** The first of these that takes all an `auto` column's values is its type. */
const AUTO_TYPES: [string, HeldKind[]][] = [
  ['BOOLEAN', ['boolean']],
  ['INTEGER', ['integer', 'wide']],
  ['REAL', ['integer', 'real']],
  ['TEXT', ['text', 'json']],
];

export function noteOf({ type = 'auto', length, precision, scale }: Omit<ColumnRule, 'name'>): ColumnNote {
  return { type, length, precision, scale: scale ?? (precision === undefined ? undefined : 0) };
}

/** A name with TEXT in it has text affinity, so SQLite leaves the digits and the JSON as they are. */
export function declaredType({ type, holds = [], length, precision, scale }: ColumnNote): string {
  switch (type) {
    case 'auto':
      return holds.length === 0
        ? ''
        : (AUTO_TYPES.find(([, kinds]) => holds.every((kind) => kinds.includes(kind)))?.[0] ?? '');
    case 'text':
      return length === undefined ? 'TEXT' : `VARCHAR(${length})`;
    case 'decimal':
      return precision === undefined ? '' : `DECIMAL${precision > 15 ? '_TEXT' : ''}(${precision},${scale})`;
    case 'json':
      return 'JSON_TEXT';
    default:
      return type.toUpperCase();
  }
}

/** `kinds` has a bit for each kind of cell. */
export function heldKinds(kinds: number, before: HeldKind[] = []): HeldKind[] {
  return HELD_KINDS.filter(([name, kind]) => kinds & (1 << kind) || before.includes(name)).map(([name]) => name);
}

/** What a stored column becomes when a rule writes to it: values of two types make it `auto`. */
export function widened(stored: ColumnNote, wanted: ColumnNote): ColumnNote {
  const { holds = [], key } = stored;
  const isAlike = stored.type === wanted.type && declaredType(stored) === declaredType(wanted);
  return { ...(isAlike || holds.length === 0 ? wanted : { type: 'auto' }), holds, key };
}
