import { COLUMN_TYPES } from '../recipe/names';
import type { ColumnType } from '../recipe/schema';
import { isComment, TOKEN } from '../sql/lexer';

/**
 * What runs remember about a table is kept in comments inside its CREATE TABLE statement. So it is dropped, renamed
 * and copied with the table, and a table made by hand under an old name is never taken for a run's.
 */
export interface TableNote extends InputNote {
  /** The keys of the last upsert. */
  keys?: string[];
  /** The id, in its project, of the recipe that made the table. */
  owner?: string;
}

/** What the last run's input was like, by which the next run tells whether its rules still fit. */
export interface InputNote {
  /** Short hashes of the member names that no path had, with spaces between. */
  unread?: string;
  /** The paths at which there were plain values, although the rules go on from there. */
  plain?: string[];
  /** For rows of one width that were read by position: the kind of value at each, and the column that read it, if any. */
  cells?: { kinds: string[]; columns: string[] };
}

/** `wide` is an integer past 2^53; `json` is an object or an array. */
export type HeldKind = 'boolean' | 'integer' | 'wide' | 'real' | 'text' | 'json';

export interface ColumnNote {
  type: ColumnType;
  /** The kinds of value that runs have written. They decide the declared type of an `auto` or `decimal` column. */
  holds?: HeldKind[];
  /** For a dynamic column: its prefix and key, of which the name may be only a likeness. */
  key?: string;
  /** The last run to write two rows or more found a value at the column's path in each. */
  filled?: true;
  /** For an upsert's key: how its stored values were made. */
  made?: KeyOrigin;
  length?: number;
  precision?: number;
  scale?: number;
}

/** Hashes of a key's rule, and of the rules of the columns that its formula names. */
export interface KeyOrigin {
  /** The paths and formats. These change when the input does, while the keys stay as they were. */
  read: string;
  /** The formulas and time zones, if there are any. */
  computed?: string;
}

const OPENING = '/*rowsmith ';
/** Widening a decimal adds one rule's whole digits to another's scale, and each may be 1,000. */
const MAX_DIGITS = 2000;

export function noteComment(note: TableNote | ColumnNote): string {
  return `${OPENING}${JSON.stringify(note).replaceAll('*', '\\u002a')}*/`;
}

/** A note, and the stretch of the statement that it describes: the comment, and for a column its type too. */
export interface Located<Note> {
  note: Note;
  start: number;
  end: number;
}

export interface Notes {
  table?: Located<TableNote>;
  /** By the column's index. */
  columns: Map<number, Located<ColumnNote>>;
}

/** An opened file may hold anything, so a note that is malformed or out of place is read as an ordinary comment. */
export function readNotes(createTable: string): Notes {
  const notes: Notes = { columns: new Map() };
  let [depth, column, nameEnd] = [0, 0, 0];
  for (const { 0: token, index } of createTable.matchAll(TOKEN)) {
    const end = index + token.length;
    if (token.startsWith(OPENING)) {
      const note = parseObject(token.slice(OPENING.length, -2));
      if (depth === 0 && note && isTableNote(note)) notes.table = { note, start: index, end };
      else if (depth === 1 && nameEnd > 0 && note && isColumnNote(note))
        notes.columns.set(column, { note, start: nameEnd, end });
    } else if (token === '(') depth++;
    else if (token === ')') depth--;
    else if (depth === 1 && token === ',') [column, nameEnd] = [column + 1, 0];
    else if (depth === 1 && !isComment(token)) nameEnd ||= end;
  }
  return notes;
}

function parseObject(json: string): object | undefined {
  try {
    const value = JSON.parse(json);
    return typeof value === 'object' && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

type Unchecked<Note> = { [Member in keyof Note]?: unknown };

const isTexts = (value: unknown) => Array.isArray(value) && value.every((item) => typeof item === 'string');

function isTableNote(note: Unchecked<TableNote>): note is TableNote {
  const { keys = [], owner = '', unread = '', plain = [] } = note;
  const cells = note.cells as TableNote['cells'] | null;
  const hasCells = cells === undefined || (isTexts(cells?.kinds) && isTexts(cells?.columns));
  return isTexts(keys) && isTexts(plain) && hasCells && typeof owner === 'string' && typeof unread === 'string';
}

function isColumnNote(note: Unchecked<ColumnNote>): note is ColumnNote {
  const { type, holds = [], key = '', length = 0, precision = 0, scale = 0 } = note;
  const isSize = (size: unknown, most: number) => Number.isInteger(size) && Number(size) >= 0 && Number(size) <= most;
  const isOrigin = note.made === undefined || typeof (note.made as KeyOrigin | null)?.read === 'string';
  const hasSizes = isSize(length, Infinity) && isSize(precision, MAX_DIGITS) && isSize(scale, MAX_DIGITS);
  return COLUMN_TYPES.includes(type as ColumnType) && isTexts(holds) && typeof key === 'string' && hasSizes && isOrigin;
}
