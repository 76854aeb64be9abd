import type { Literal } from '../path/steps';
import type { Fix, Problem } from '../problem/problem';
import { withOptions } from '../recipe/edit/change';
import { inputOptionsOf, type InputOptions } from '../recipe/input-options';
import type { ColumnRule, Recipe, TableRule } from '../recipe/schema';
import type { Structure, Subset } from './structure';

/** The most values that `splitBy` makes tables for. */
export const MOST_VARIANTS = 60;

/** What a person can ask of a suggestion. */
export interface SuggestOptions {
  /** The `rows` path wanted for the first table. */
  records?: string;
  /** A path from the record, such as `@.type`: each of its values gets a table. */
  splitBy?: string;
  /** `linked` (the default) makes a table of each list of objects; `flat` makes one table in all. */
  layout?: 'linked' | 'flat';
  /** Table names that are in use elsewhere, and so are not suggested. */
  taken?: string[];
  /** The rules not to apply, as `Decision.rule` names them. */
  off?: string[];
  /** Read the files with just the input options given, and find none. */
  asGiven?: boolean;
  /** Paths of strings to open as JSON although some of them hold none. Those rows will be dirty. */
  open?: string[];
  /** With `splitBy`, for change events: each table holds its source table's present rows, not the events. */
  currentState?: boolean;
}

/** What one reading of the input found. Everything suggested later is worked out from it. */
export interface Profile {
  /** All the inputs together. */
  structure: Structure;
  /** The name of each input; empty for pasted text. */
  names: string[];
  /** The same for each group of like files, the largest first, if there are several groups. */
  shapes?: FileShape[];
  /** The main records by the value of one field, if the reading was asked to split them. */
  split?: Split;
  /** How the files were read, and which of those options the suggestion chose by itself. */
  read?: { options: InputOptions; decisions: Decision[]; offers: Offer[] };
  /** The inputs are the pages of one fetch, not files that each have a meaning of their own. */
  paged?: boolean;
}

export interface FileShape {
  structure: Structure;
  names: string[];
  /** These files are empty, or of more shapes than get a table each. */
  isRemainder?: boolean;
}

export interface Split {
  records: string;
  by: string;
  /** The structures are those of the records themselves. One with no value is for the records that lack the field. */
  variants: { value?: Literal; structure: Structure }[];
}

export interface Suggestion {
  /** Its tables, `embedded`, `lists`, `unmatched` and input options. See `applySuggestion`. */
  recipe: Recipe;
  /** What it was asked for. To vary it, ask again with these and a change. */
  options: SuggestOptions;
  /** What the first table's rows are. */
  records: Candidate;
  /** Other things that could be the records, likeliest first. */
  others: Candidate[];
  /** A column of the first table that is named like an id, and was found present and unique. */
  key?: string;
  decisions: Decision[];
  offers: Offer[];
  /** After a split, what each type of record held, so that a field left out on purpose is not called new later. */
  types?: Subset[];
}

/** Something that the suggestion did by itself. Naming its rule in `off` undoes it. */
export interface Decision {
  rule: string;
  message: Problem;
}

/** Something that needs a person's word. It is taken by suggesting again with `options`, or by making `changes`. */
export interface Offer {
  rule: string;
  message: Problem;
  /** What else there is to know before taking it. */
  reason?: Problem;
  options?: SuggestOptions;
  changes?: Fix['changes'];
}

export interface Candidate {
  /** A `rows` path. */
  path: string;
  count: number;
}

/** A profile, of all the input or of what has been read so far, and what it suggests. */
export interface Survey {
  profile: Profile;
  suggestion: Suggestion;
  /** The share of the input that it covers, from 0 to 1. */
  read: number;
  /** What stopped the reading early, such as a syntax error. The rest describes the input up to there. */
  error?: Problem;
}

/** A place in the input that holds values which no rule reads. */
export interface UnreadField {
  path: string;
  count: number;
}

/** Replaces all that a suggestion decides. The recipe keeps its source, variables and `maxDirty`. */
export function applySuggestion(recipe: Recipe, suggested: Recipe): Recipe {
  const { lists, unmatched, embedded, tables } = suggested;
  const { tables: replaced, ...kept } = recipe;
  return withOptions(kept as Recipe, { ...inputOptionsOf(suggested), lists, unmatched, embedded, tables });
}

/**
 * An offer's changes, for a recipe that may have been edited since it was suggested. A column is known by its path, and
 * is passed over if it is gone or has been given a type or formula. None are left once the offer has been taken.
 */
export function changesFor(recipe: Recipe, { recipe: suggested }: Suggestion, { changes = [] }: Offer): Fix['changes'] {
  return changes.flatMap(({ at, value }) => {
    const [option, tableIndex, , columnIndex, ...rest] = at;
    if (option !== 'tables') {
      const present = at.reduce<unknown>(
        (holder, key) => (holder as Record<string, unknown> | undefined)?.[key],
        recipe,
      );
      return present === value ? [] : { at, value };
    }
    const { rows, where, files, parent, name, columns = [] } = suggested.tables[tableIndex as number];
    const isSame = (table: TableRule) =>
      table.rows === rows &&
      (table.name === name || (table.where === where && table.files === files && table.parent === parent));
    const { path } = columns[columnIndex as number];
    const table = recipe.tables.findIndex(isSame);
    const isUntyped = (column: ColumnRule) => column.path === path && !(column.take ?? column.type ?? column.formula);
    const column = recipe.tables[table]?.columns?.findIndex(isUntyped) ?? -1;
    return column < 0 ? [] : { at: ['tables', table, 'columns', column, ...rest], value };
  });
}

export function suggestOptionsOf(request: SuggestOptions): SuggestOptions {
  const { records, splitBy, layout, taken, off, asGiven, open, currentState } = request;
  return withOptions<SuggestOptions>({}, { records, splitBy, layout, taken, off, asGiven, open, currentState });
}
