import type { ColumnRule } from '../../recipe/schema';
import type { ColumnNote, HeldKind } from '../notes';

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

/** What a stored column becomes when a rule writes to it: values of two types make it `auto`. */
export function widened(stored: ColumnNote, wanted: ColumnNote): ColumnNote {
  const { holds = [], key } = stored;
  const isAlike = stored.type === wanted.type && declaredType(stored) === declaredType(wanted);
  return { ...(isAlike || holds.length === 0 ? wanted : { type: 'auto' }), holds, key };
}
