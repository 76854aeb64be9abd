import type { ColumnInfo } from '../../database/catalog';

/**
 * What a column's declaration says of its values. SQLite holds no column to that, so each value is still checked.
 * `nested` is JSON, but only objects and arrays; `maybeNested` has those beside plain text.
 */
export interface Hint {
  /** The kind of a column that has no values. */
  declared: DeclaredKind;
  /** Whether 1 and 0 stand for true and false. */
  booleans: boolean;
  /** Whether runs wrote both booleans and integers, which can no longer be told apart. */
  hidesBooleans: boolean;
  /** What its texts stand for. */
  texts: 'text' | 'decimal' | 'date' | 'timestamp' | 'json' | 'nested' | 'maybeNested';
  /** The numbers in brackets: a text's length, or a decimal's precision and scale. */
  size?: number;
  scale?: number;
}

export type DeclaredKind = (typeof DECLARATIONS)[number][1] | 'text';

const DECLARATIONS = [
  [/^BOOL(EAN)?$/, 'boolean'],
  [/^(DECIMAL|NUMERIC)/, 'decimal'],
  [/^(TIMESTAMP|DATETIME)/, 'timestamp'],
  [/^DATE$/, 'date'],
  [/^JSON/, 'json'],
  [/INT/, 'integer'],
  [/REAL|FLOA|DOUB/, 'real'],
  [/BLOB/, 'blob'],
] as const;

export function hintOf({ declaredType, note }: Pick<ColumnInfo, 'declaredType' | 'note'>): Hint {
  // A run declares no type for decimals that have no precision.
  const declaration = note?.type === 'decimal' ? 'DECIMAL' : declaredType.toUpperCase();
  const declared = DECLARATIONS.find(([pattern]) => pattern.test(declaration))?.[1] ?? 'text';
  const [size, scale] = declaredType.match(/(?<=[(,]\s*)\d+/g)?.map(Number) ?? [];
  const holds = new Set(note?.type === 'auto' ? note.holds : []);
  const hidesBooleans = holds.has('boolean') && holds.has('integer');
  const booleans = declared === 'boolean' || (holds.has('boolean') && !hidesBooleans);
  const hint = { declared, booleans, hidesBooleans, size, scale } as const;
  if (holds.has('json')) return { ...hint, texts: holds.has('text') ? 'maybeNested' : 'nested' };
  const isWrittenAsText =
    declared === 'decimal' || declared === 'date' || declared === 'timestamp' || declared === 'json';
  return { ...hint, texts: isWrittenAsText ? declared : 'text' };
}
