/** How Explore compares cells. Filters, sorts, profiles and charts all build their SQL from these. */
import { ASCII_LOWER } from '../functions';
import { DECIMAL_KEY } from './decimal-key';
import { hasRow, type Collation, type Relation, type RelationColumn } from './relation';

/** Every number, and nothing else, comes before the empty text. That is quicker to test than `typeof`. */
export const isNumberSql = (cell: string) => `(+${cell} < '')`;
const isFiniteNumber = (cell: string) => `(${isNumberSql(cell)} AND +${cell} > -9e999 AND +${cell} < 9e999)`;

/** Text that is a number and nothing else. SQLite makes it one for this comparison only if all of it reads as one. */
export const isDigitsSql = (cell: string) =>
  `(+${cell} >= '' AND typeof(${cell}) = 'text' AND CAST(${cell} AS REAL) = ${cell})`;

/** An ISO date, perhaps with a time after it. */
export function isTimeSql(cell: string): string {
  const date = '[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]';
  return `(typeof(${cell}) = 'text' AND (${cell} GLOB '${date}' OR ${cell} GLOB '${date}[T ][0-2][0-9]:*'))`;
}

/** A decimal of over 15 digits is stored as text, which SQLite would put after every number and in the order of words. */
export function holdsDecimalText(relation: Relation, { sql, hint }: RelationColumn): boolean {
  return hint.declared === 'decimal' && hasRow(relation, isDigitsSql(sql));
}

/** For each collation but BINARY: a text that it takes for `a`, and the SQL that gives such texts the same bytes. */
const FOLDS = {
  NOCASE: { twin: 'A', fold: (cell: string) => `${ASCII_LOWER}(${cell})` },
  RTRIM: { twin: 'a ', fold: (cell: string) => `rtrim(${cell}, ' ')` },
};

/** The SQL by which a column is put in order. Its values compare the same in SQLite as in a `ValueList`. */
export function sortKey(relation: Relation, column: RelationColumn): string {
  const { sql, hint } = column;
  if (holdsDecimalText(relation, column)) return decimalKeySql(sql);
  // With its Z, 00:00:00.000Z would come after 00:00:00.0001Z.
  let text = hint.declared === 'timestamp' ? `rtrim(${sql}, 'Z')` : sql;
  const collation = collationOf(relation, column);
  if (collation !== 'BINARY') text = FOLDS[collation].fold(text);
  // BINARY alone compares text in the file's own encoding, which only a blob keeps when it is read.
  else if (relation.database.value('PRAGMA encoding') !== 'UTF-8') text = `CAST(${text} AS BLOB)`;
  return `${text === sql ? sql : `iif(typeof(${sql}) = 'text', ${text}, ${sql})`} COLLATE ${collation}`;
}

/** No pragma gives a column's collation, but a UNION tells duplicates by that of its first arm. */
export function collationOf({ database, from }: Relation, { sql, collation }: RelationColumn): Collation {
  const hasTwin = (name: keyof typeof FOLDS) =>
    database.run(`SELECT ${sql} FROM ${from} WHERE 0 UNION VALUES ('a'), ('${FOLDS[name].twin}')`).rows.length === 1;
  return collation ?? (['NOCASE', 'RTRIM'] as const).find(hasTwin) ?? 'BINARY';
}

/** The SQL for a cell as a double, which is near enough for drawing. NULL if it is no finite number. */
export function asDouble({ sql, hint }: RelationColumn): string {
  const digits = `WHEN ${isDigitsSql(sql)} THEN CAST(${sql} AS REAL)`;
  return `CASE WHEN ${isFiniteNumber(sql)} THEN ${sql} ${hint.declared === 'decimal' ? digits : ''} END`;
}

export const decimalKeySql = (cell: string) => `${DECIMAL_KEY}(${cell})`;
