import { sharedLength, startsWith } from '../../path/format';
import { isPlural } from '../../path/steps';
import { parentOf } from '../links';
import { pathsOf } from '../rows-path';
import type { ColumnRule, DynamicRule, Recipe, TableRule } from '../schema';
import { changeTable, withOptions, type Edited } from './change';
import { addColumns, addDynamic, changeDynamic, freeColumnNames } from './columns';
import { nameFrom } from './names';
import { moveAndRename, moveRows } from './rows';
import { linkTable } from './split';
import {
  alignTo,
  innermostList,
  keysOf,
  multiplyingList,
  rootPath,
  rowsOf,
  rulePath,
  sameSteps,
  stepsOf,
  type Steps,
} from './steps';
import { addTable, childrenOf, hasRules, setParent } from './tables';

/** What a click in the tree acts on: the recipe, the table on screen, and where the input's main records are. */
export interface Picking extends Edited {
  records?: Steps;
}

/** A column that is asked for. */
export interface Wanted extends Pick<ColumnRule, 'take' | 'type'> {
  steps: Steps;
}

/** Adds columns that lie in one list, but none that the table has already. */
export function pickColumns(picking: Picking, wanted: Wanted[]): Edited {
  return fill(tableFor(picking, wanted[0].steps), wanted);
}

/** Makes dynamic columns of an object's keys. A key that a fixed column is named after gets the object's name first. */
export function pickDynamic(picking: Picking, object: Steps, keys: string[], type?: DynamicRule['type']): Edited {
  const { recipe, table: index } = tableFor(picking, object);
  const edited = changeTable(recipe, index, (table) => {
    const rows = rowsOf(table) ?? [];
    const steps = alignTo(rows, object);
    const path = rulePath(steps, rows);
    const existing = table.dynamic?.findIndex((rule) => rule.path === path) ?? -1;
    if (existing >= 0) return changeDynamic(table, existing, { type });

    const elsewhere = table.columns?.filter((column) => !startsWith(stepsOf(column.path, rows) ?? [], steps));
    const names = freeColumnNames({ ...table, columns: elsewhere });
    const mayClash = table.dynamic?.length || keys.some((key) => names.has(key));
    const prefix = mayClash ? `${nameFrom(ownKeys(steps, rows), 'key')}_` : undefined;
    return addDynamic(table, withOptions<DynamicRule>({ path }, { prefix, type }));
  });
  return { recipe: edited, table: index };
}

/** Makes each match of `list` a row of the table on screen. A link that the new rows do not fit is undone. */
export function pickRows({ recipe, table }: Picking, list: Steps, wanted: Wanted[]): Edited {
  if (!recipe.tables[table]) return fill(addTable(recipe, list), wanted);
  const rows = alignTo(rowsOf(recipe.tables[table]) ?? [], list);
  const move = hasRules(recipe.tables[table]) ? moveRows : moveAndRename;
  const moved = unlinkMisfits(move(recipe, table, rows), table);
  return fillIfUnread({ recipe: moved, table }, wanted);
}

/** Gives `list` a table of its own, linked to the table of the records that hold it. */
export function pickLinkedTable({ recipe, table }: Picking, list: Steps, wanted: Wanted[]): Edited {
  const outer = recipe.tables[table] && rowsOf(recipe.tables[table]);
  return fillIfUnread(linkTable(recipe, alignTo(outer ?? [], list)), wanted);
}

export function openEmbedded(recipe: Recipe, steps: Steps): Recipe {
  return { ...recipe, embedded: [...(recipe.embedded ?? []), rootPath(steps)] };
}

/** The table that a place belongs in: the one on screen, unless the place would wrongly multiply its rows. */
function tableFor({ recipe, table: index, records = [] }: Picking, place: Steps): Edited {
  const table = recipe.tables[index];
  if (!table) return addTable(recipe, innermostList(place));
  const rows = rowsOf(table) ?? [];
  const steps = alignTo(rows, place);
  if (!multiplyingList(steps, rows)) return { recipe, table: index };

  const list = innermostList(steps);
  const isParent = childrenOf(recipe, table).length > 0;
  const standsAlone = !isParent && table.parent === undefined;
  const readsEnvelope = rows.length === 0 && records.some(isPlural) && startsWith(steps, records);
  const moved = () => ({ recipe: moveAndRename(recipe, index, list), table: index });
  if (standsAlone && !hasRules(table)) return moved();

  const own = recipe.tables.findIndex((other) => hasRowsAt(other, list));
  if (own >= 0) return { recipe, table: own };
  if (standsAlone && readsEnvelope) return moved();
  return isParent ? linkTable(recipe, list) : { recipe, table: index };
}

function hasRowsAt(table: TableRule, list: Steps): boolean {
  const rows = rowsOf(table) ?? [];
  return sameSteps(rows, alignTo(rows, list));
}

function fill({ recipe, table: index }: Edited, wanted: Wanted[]): Edited {
  const filled = changeTable(recipe, index, (table) => {
    const rows = rowsOf(table) ?? [];
    const names = freeColumnNames(table);
    const read = new Set(table.columns?.map(({ path, take }) => reading(stepsOf(path, rows), take)));
    const columns = wanted.flatMap(({ steps: place, ...options }) => {
      const steps = alignTo(rows, place);
      if (read.has(reading(steps, options.take))) return [];
      const name = names.claim(...namesFor(steps, rows, options.take));
      return withOptions<ColumnRule>({ name, path: rulePath(steps, rows) }, options);
    });
    return addColumns(table, columns);
  });
  return { recipe: filled, table: index };
}

/** Adds the columns unless the person has chosen some within the rows already. */
function fillIfUnread(edited: Edited, wanted: Wanted[]): Edited {
  const isRead = pathsOf(edited.recipe.tables[edited.table]).some((path) => path.startsWith('@'));
  return isRead ? edited : fill(edited, wanted);
}

function reading(steps: Steps | undefined, take = 'value'): string | undefined {
  return steps && take + rootPath(steps);
}

/** The short name first; then one that says which list the value is from. */
function namesFor(steps: Steps, rows: Steps, take: Wanted['take']): [string, string] {
  const own = ownKeys(steps, rows).map((key) => (key === -1 ? 'last' : key));
  if (take === 'key') own.push('key');
  const isNamed = typeof own[0] === 'string';
  const long = nameFrom([listName(steps, rows) ?? (isNamed ? '' : 'value'), ...own]);
  return [isNamed ? nameFrom(own) : long, long];
}

/** The name of the innermost list that the place shares with the rows. In a tree, every level has the same key. */
function listName(steps: Steps, rows: Steps): string | number | undefined {
  const shared = sharedLength(steps, rows);
  const key = keysOf(rows.slice(0, shared)).at(-1);
  if (shared === rows.length) return key;
  return key === undefined ? 'root' : key === keysOf(rows).at(-1) ? 'parent' : key;
}

/** The keys on the way from the innermost record that the place shares with the rows. */
function ownKeys(steps: Steps, rows: Steps): (string | number)[] {
  return keysOf(steps.slice(sharedLength(steps, rows)));
}

function unlinkMisfits(recipe: Recipe, index: number): Recipe {
  const { tables } = recipe;
  const rows = rowsOf(tables[index]) ?? [];
  const multiplies = pathsOf(tables[index]).some((path) => multiplyingList(stepsOf(path, rows) ?? [], rows));
  const misfits = [index, ...childrenOf(recipe, tables[index])].filter((at) => {
    const parent = parentOf(recipe, tables[at]);
    if (!parent) return false;
    const [inner = [], outer = []] = [rowsOf(tables[at]), rowsOf(parent)];
    return (at !== index && multiplies) || inner.length === outer.length || !startsWith(inner, outer);
  });
  return misfits.reduce((edited, at) => setParent(edited, at, undefined), recipe);
}
