import { memberStep, sharedLength, startsWith } from '../../path/format';
import { isPlural } from '../../path/steps';
import { parentOf } from '../links';
import { expandingPaths, isAggregate, pathsOf } from '../rows-path';
import type { ColumnRule, DynamicRule, Recipe, TableRule } from '../schema';
import { changeTable, unlessEmpty, withOptions, type Edited } from './change';
import { addColumns, addDynamic, changeDynamic, freeColumnNames, removeColumns } from './columns';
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
import { addTable, childrenOf, hasRules, removeTable, setParent } from './tables';

/** What a click in the tree acts on: the recipe, the table on screen, and where the input's main records are. */
export interface Picking extends Edited {
  records?: Steps;
}

/** A column that is asked for. */
export interface Wanted extends Pick<ColumnRule, 'take' | 'type'> {
  steps: Steps;
}

/** Adds columns that lie in one list, but none that the table has already. `first`, `all` and `count` go beside the list. */
export function pickColumns(picking: Picking, wanted: Wanted[]): Edited {
  const [{ steps, take }] = wanted;
  return fill(isAggregate({ name: '', take }) ? holderOf(picking, steps) : tableFor(picking, steps), wanted);
}

/** Adds all the columns of a branch of the tree. Each list inside the branch gets a linked table. */
export function pickBranch(picking: Picking, wanted: Wanted[]): Edited {
  const byList = new Map<string, Wanted[]>();
  const depthOf = ({ steps }: Wanted) => innermostList(steps).length;
  for (const column of wanted.toSorted((one, other) => depthOf(one) - depthOf(other))) {
    const list = rootPath(innermostList(column.steps));
    if (!byList.get(list)?.push(column)) byList.set(list, [column]);
  }
  const [outermost, ...inner] = byList.values();
  if (!outermost) return { recipe: picking.recipe, table: picking.table };
  const first = pickColumns(picking, outermost);
  const rows = rowsOf(first.recipe.tables[first.table]) ?? [];
  const recipe = inner.reduce(
    (edited, columns) => fill(linkTable(edited, alignTo(rows, innermostList(columns[0].steps))), columns).recipe,
    first.recipe,
  );
  return { recipe, table: first.table };
}

/** Removes every rule that reads within a branch of the tree, and the tables within it that are left with nothing. */
export function clearBranch(recipe: Recipe, branch: Steps): Recipe {
  const cleared = recipe.tables.reduce((edited, table, index) => {
    const rows = rowsOf(table);
    const start = alignTo(rows ?? [], branch);
    const isWithin = ({ path }: { path?: string }) =>
      path !== undefined && startsWith(stepsOf(path, rows) ?? [], start);
    if (!rows || !pathsOf(table).some((path) => isWithin({ path }))) return edited;
    const columns = table.columns?.flatMap((column, at) => (isWithin(column) ? at : [])) ?? [];
    const dynamic = unlessEmpty(table.dynamic?.filter((rule) => !isWithin(rule)));
    return changeTable(edited, index, (same) => withOptions(removeColumns(same, columns), { dynamic }));
  }, recipe);
  // Children stand after their parents, so from the end a parent is seen once its children have gone.
  return cleared.tables.reduceRight((edited, _, index) => {
    const table = edited.tables[index];
    const rows = rowsOf(table) ?? [];
    const isSpent = !hasRules(table) && table.parent !== undefined && childrenOf(edited, table).length === 0;
    return isSpent && startsWith(rows, alignTo(rows, branch)) ? removeTable(edited, index) : edited;
  }, cleared);
}

/** Makes a column of each pair in `list`, in place of the columns and tables that read it. `key` and `value` are members. */
export function pickPairs(picking: Picking, list: Steps, key: string, value: string): Edited {
  const { name } = picking.recipe.tables[picking.table] ?? {};
  const cleared = clearBranch(picking.recipe, list.slice(0, -1));
  const table = Math.max(
    0,
    cleared.tables.findIndex((each) => each.name === name),
  );
  const { recipe, table: index } = holderOf({ ...picking, recipe: cleared, table }, list);
  const edited = changeTable(recipe, index, (holder) => {
    const rows = rowsOf(holder) ?? [];
    const steps = alignTo(rows, list);
    const prefix = `${nameFrom(ownKeys(steps, rows), 'key')}_`;
    return addDynamic(holder, {
      path: rulePath(steps, rows),
      key: `@${memberStep(key)}`,
      value: `@${memberStep(value)}`,
      prefix,
      type: 'auto',
    });
  });
  return { recipe: edited, table: index };
}

/** Makes the elements of `list` records of the table that holds it, at any depth, in place of the rules that read it. */
export function pickTree(picking: Picking, list: Steps): Edited {
  const { recipe, table: index } = holderOf(picking, list);
  const { name } = recipe.tables[index];
  const rows = rowsOf(recipe.tables[index]) ?? [];
  const recurse = rulePath(alignTo(rows, list), rows);
  if (!recurse.startsWith('@') || recurse === '@') return { recipe: picking.recipe, table: picking.table };
  const cleared = clearBranch(
    changeTable(recipe, index, (table) => ({ ...table, recurse })),
    list.slice(0, -1),
  );
  return { recipe: cleared, table: cleared.tables.findIndex((table) => table.name === name) };
}

export function readAsList(recipe: Recipe, steps: Steps): Recipe {
  return { ...recipe, lists: [...new Set([...(recipe.lists ?? []), rootPath(steps)])] };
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
  if (!recipe.tables[table] || recipe.tables[table].query !== undefined) return fill(addTable(recipe, list), wanted);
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
  if (!table || table.query !== undefined) return addTable(recipe, innermostList(place));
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

/** The table for what is gathered from the innermost list on the way to a place: that of the records which hold the list. */
function holderOf(picking: Picking, place: Steps): Edited {
  const { recipe } = picking;
  const list = innermostList(place);
  const holder = list.slice(0, -1);
  const shown = recipe.tables[picking.table];
  const rows = (shown && rowsOf(shown)) ?? [];
  const parent = shown && startsWith(rows, alignTo(rows, list)) && parentOf(recipe, shown);
  return parent ? holderOf({ ...picking, table: recipe.tables.indexOf(parent) }, place) : tableFor(picking, holder);
}

function hasRowsAt(table: TableRule, list: Steps): boolean {
  const rows = rowsOf(table) ?? [];
  return table.query === undefined && sameSteps(rows, alignTo(rows, list));
}

function fill({ recipe, table: index }: Edited, wanted: Wanted[]): Edited {
  const filled = changeTable(recipe, index, (table) => {
    const rows = rowsOf(table) ?? [];
    const names = freeColumnNames(table);
    const read = readingsOf(table);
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

function readingsOf(table: TableRule): Set<string | undefined> {
  const rows = rowsOf(table);
  return new Set(table.columns?.map(({ path, take }) => reading(stepsOf(path, rows), take)));
}

function reading(steps: Steps | undefined, take = 'value'): string | undefined {
  return steps && take + rootPath(steps);
}

/** The short name first; then one that says which list the value is from. */
function namesFor(steps: Steps, rows: Steps, take: Wanted['take']): [string, string] {
  const own = ownKeys(steps, rows).map((key) => (key === -1 ? 'last' : key));
  if (take === 'key' || take === 'count' || take === 'first') own.push(take);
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
  const multiplies = expandingPaths(tables[index]).some((path) => multiplyingList(stepsOf(path, rows) ?? [], rows));
  const misfits = [index, ...childrenOf(recipe, tables[index])].filter((at) => {
    const parent = parentOf(recipe, tables[at]);
    if (!parent) return false;
    const [inner = [], outer = []] = [rowsOf(tables[at]), rowsOf(parent)];
    return (at !== index && multiplies) || inner.length === outer.length || !startsWith(inner, outer);
  });
  return misfits.reduce((edited, at) => setParent(edited, at, undefined), recipe);
}
