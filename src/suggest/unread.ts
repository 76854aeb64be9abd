import { formatPath, memberStep, startsWith } from '../path/format';
import { parsePath, parseTest } from '../path/parse';
import { queriesOf } from '../path/steps';
import { withOptions } from '../recipe/edit/change';
import { columnNames, nameFrom, tableNames } from '../recipe/edit/names';
import { keysOf } from '../recipe/edit/steps';
import { ancestorsOf } from '../recipe/links';
import { MAX_COLUMNS } from '../recipe/names';
import { fullSteps, rowsSteps } from '../recipe/rows-path';
import type { ColumnRule, Recipe, TableRule } from '../recipe/schema';
import { findMistakes } from '../recipe/validate';
import { changeAt, withLists } from './lists';
import { nodesOf } from './plan/tree';
import { placesIn, reach, withAllInside } from './reach';
import { seenKey, selectionOf } from './seen';
import { opened, scalarCount, type Structure, type Subset } from './structure';
import { suggest } from './suggest';
import type { UnreadField } from './suggestion';

/**
 * The places that hold values which no rule of a valid recipe reads, apart from those that are `seen`. A field that the
 * table of one type or file reads is still unread in another.
 */
export function unreadFields(structure: Structure, recipe: Recipe, seen?: string[]): UnreadField[] {
  const inSubsets = (structure.subsets ?? []).flatMap((subset) => {
    const { own, isSeen } = viewOf(subset, structure, recipe, seen);
    return unreadIn(subset.structure, own, isSeen);
  });
  const fields = [...inSubsets, ...unreadIn(structure, recipe, among(seen))];
  return [...new Map(fields.map((field) => [field.path, field])).values()];
}

/** Adds columns and tables for what the recipe does not read: each in the tables of the types or files that have it. */
export function addUnreadFields(structure: Structure, given: Recipe, seen?: string[]): Recipe {
  let recipe = given;
  for (const subset of structure.subsets ?? []) {
    const { own, isSeen } = viewOf(subset, structure, given, seen);
    if (unreadIn(subset.structure, own, isSeen).length === 0) continue;
    const present = own.tables.map((table) => recipe.tables.find(({ name }) => name === table.name) ?? table);
    const extended = subset.names
      ? tablesFor(subset, recipe)
      : extend(subset.structure, { ...recipe, tables: present }, isSeen, recipe.tables);
    const isNew = ({ name }: TableRule) => !recipe.tables.some((table) => table.name === name);
    const confined = (table: TableRule) => withOptions(table, { files: table.parent ? undefined : subset.files });
    const tables = recipe.tables.map((table) => extended.tables.find(({ name }) => name === table.name) ?? table);
    recipe = { ...extended, tables: [...tables, ...extended.tables.filter(isNew).map(confined)] };
  }
  return extend(structure, recipe, among(seen), recipe.tables);
}

/** The recipe with just the tables that a suggestion has for a new shape of file. `lists` would change the others. */
function tablesFor({ structure, names = [] }: Subset, recipe: Recipe): Recipe {
  const options = { taken: recipe.tables.map(({ name }) => name), off: ['lists', 'embedded'] };
  return {
    ...recipe,
    tables: suggest({ structure: withLists(structure, recipe.lists), names }, options).recipe.tables,
  };
}

type IsSeen = (path: string, place: Structure) => boolean;

function among(paths: string[] = []): (path: string) => boolean {
  const set = new Set(paths);
  return (path) => set.has(path);
}

const unreadIn = (structure: Structure, recipe: Recipe, isSeen: IsSeen) => [
  ...unreadPlaces(withLists(structure, recipe.lists), recipe, isSeen).values(),
];

/** The recipe with only the tables that read a subset, and what has been seen there. A new type gets an empty table. */
function viewOf({ files, type }: Subset, whole: Structure, recipe: Recipe, seen?: string[]) {
  const tables = recipe.tables.filter((table) => {
    const selection = selectionOf(recipe, table);
    const isOfType = !type || selection.where === undefined || selection.where === type.where;
    return isOfType && (selection.files === undefined || selection.files === files);
  });
  const isListed = among(seen);
  const hasTable = !type || tables.some((table) => selectionOf(recipe, table).where !== undefined);
  if (!hasTable) {
    // Unless the run would stop at them, records of other types were left out on purpose.
    if (recipe.unmatched !== 'dirty') return { own: recipe, isSeen: () => true };
    const { parent } = recipe.tables.find((table) => table.where && rowsOf(table) === type.rows) ?? {};
    const name = tableNames(recipe.tables.map(({ name }) => name)).claim(type.name);
    tables.push(withOptions<TableRule>({ ...type, name, columns: [] }, { parent }));
  }
  const isReadNowhere = among(unreadIn(whole, recipe, () => false).map(({ path }) => path));
  // A null where other records have an object or a list stands for none, and is no field.
  const isNoObject: IsSeen = (path, { count, kinds }) =>
    kinds.null === count && reach(whole, parsePath(path).steps).some((place) => placesIn(place).length > 0);
  const isSeen: IsSeen = (path, place) =>
    isNoObject(path, place) ||
    isListed(seenKey({ files, where: type?.where }, path)) ||
    (isListed(path) && isReadNowhere(path));
  return { own: { ...recipe, tables }, isSeen };
}

/** Adds those columns and tables of the suggested recipe that read what this one does not. */
function extend(profiled: Structure, recipe: Recipe, isSeen: IsSeen, others: TableRule[]): Recipe {
  const structure = withLists(profiled, recipe.lists);
  const unread = unreadPlaces(structure, recipe, isSeen);
  if (unread.size === 0) return recipe;
  // These rules would change how the recipe's present columns read, or make something other than columns.
  const options = {
    records: rowsOf(recipe.tables[0]),
    off: ['lists', 'pairs', 'sparse', 'tree'],
    open: recipe.embedded,
  };
  const { recipe: plain } = suggest({ structure: withTrees(structure, recipe), names: [''] }, options);
  const recurseAt = (rows?: string) => recipe.tables.find((table) => table.recurse && rowsOf(table) === rows)?.recurse;
  const suggested = {
    ...plain,
    tables: plain.tables.map((table) => withOptions(table, { recurse: recurseAt(table.rows) })),
  };
  const tables = [...recipe.tables];
  const names = tableNames([...tables, ...others].map((table) => table.name));
  const embedded = new Set(recipe.embedded);
  // Several tables have the same rows if they take different types or files. Any of them may have the new field.
  const tablesLike = (offer?: TableRule) =>
    tables.filter((table) => offer && table.query === undefined && rowsOf(table) === rowsOf(offer));

  for (const offer of suggested.tables.toSorted((a, b) => rowsSteps(a).length - rowsSteps(b).length)) {
    const placesOf = readerOf(structure, suggested, offer);
    const readsUnread = (column: ColumnRule) =>
      isValueRule(column) &&
      placesOf(column)
        .flatMap(withAllInside)
        .some((place) => unread.has(place));
    const added = (offer.columns ?? []).filter(readsUnread);
    if (added.length === 0) continue;
    for (const path of suggested.embedded ?? []) {
      const isWithin = (column: ColumnRule) =>
        startsWith(fullSteps(column.path ?? '@', rowsSteps(offer)), parsePath(path).steps);
      if (added.some(isWithin)) embedded.add(path);
    }

    const like = tablesLike(offer).filter(({ combine }) => combine === offer.combine);
    for (const table of like)
      tables[tables.indexOf(table)] = withOptions(withColumns(table, added), { header: table.header || offer.header });
    if (like.length > 0) continue;
    const { parent, columns = [], ...rest } = offer;
    const kept = columns.filter((column) => !isValueRule(column) || added.includes(column));
    const parents = tablesLike(suggested.tables.find(({ name }) => name === parent));
    for (const above of parents.length > 0 ? parents : [undefined]) {
      const name =
        parents.length > 1 ? nameFrom([above?.name ?? '', offer.name.replace(/^records?_/, '')]) : offer.name;
      const table = { ...rest, name: names.claim(name), columns: kept };
      const linked = { ...table, parent: above?.name };
      tables.push(above && findMistakes({ ...recipe, tables: [...tables, linked] }).length === 0 ? linked : table);
    }
  }
  return { ...recipe, ...(embedded.size > 0 && { embedded: [...embedded] }), tables };
}

/** The structure with the nodes of each of the recipe's trees gathered at its top. */
function withTrees(structure: Structure, { tables }: Recipe): Structure {
  return tables.reduce((changed, table) => {
    if (table.recurse === undefined) return changed;
    const keys = keysOf(parsePath(table.recurse).steps).map(String);
    return changeAt(changed, rowsSteps(table), (records) => nodesOf(records, keys));
  }, structure);
}

/** Gives the places that a rule of this table reads. In a tree, and beneath one, it reads them at every level. */
function readerOf(structure: Structure, recipe: Recipe, table: TableRule) {
  const rows = rowsSteps(table);
  let records = [structure];
  let depth = 0;
  for (const level of [...ancestorsOf(recipe, table).toReversed(), table]) {
    const steps = rowsSteps(level);
    records = records.flatMap((place) => reach(place, steps.slice(depth)));
    depth = steps.length;
    if (level.recurse === undefined) continue;
    const nodes = new Set(records);
    for (const node of nodes) for (const child of reach(node, parsePath(level.recurse).steps)) nodes.add(child);
    records = [...nodes];
  }
  return ({ path = '@' }: { path?: string }) => {
    const steps = fullSteps(path, rows);
    return startsWith(steps, rows)
      ? records.flatMap((place) => reach(place, steps.slice(depth)))
      : reach(structure, steps);
  };
}

function unreadPlaces(structure: Structure, recipe: Recipe, isSeen: IsSeen): Map<Structure, UnreadField> {
  const read = new Set(
    recipe.tables.flatMap((table) => {
      const placesOf = readerOf(structure, recipe, table);
      const rules = [...(table.columns ?? []).filter(isValueRule), ...(table.dynamic ?? [])];
      // A tree's leaves may say `"children": null`, which is no field to add.
      const children =
        table.recurse === undefined ? [] : placesOf({ path: table.recurse.replace(/(\[\*\]|\.\*)$/, '') });
      // A table with no columns yet still needs one for the field that it tests.
      const tested = (rules.length > 0 ? [table.where, table.write?.delete] : [])
        .flatMap((test) => (test === undefined ? [] : queriesOf(parseTest(test))))
        .flatMap((path) => placesOf({ path: formatPath(path) }))
        .filter((place) => placesIn(place).length === 0);
      // A profile does not know every header for one, and then cannot tell which of the cells are read.
      const cells = table.header
        ? placesOf({}).flatMap((row) => (!opened(row).named && opened(row).elements) || [])
        : [];
      return [
        ...rules.flatMap(placesOf),
        ...cells,
        ...tested,
        ...children.filter(({ count, kinds }) => kinds.null === count),
      ];
    }),
  );
  const unread = new Map<Structure, UnreadField>();
  function visit(place: Structure, path: string) {
    if (read.has(place)) return;
    const inside = placesIn(place);
    const count = scalarCount(opened(place)) - (inside.length > 0 ? (opened(place).kinds.null ?? 0) : 0);
    if (count > 0 && !isSeen(path, place)) unread.set(place, { path, count });
    for (const [name, inner] of inside) visit(inner, path + (name === undefined ? '[*]' : memberStep(name)));
  }
  visit(structure, '$');
  return unread;
}

function withColumns(table: TableRule, added: ColumnRule[]): TableRule {
  const { columns = [] } = table;
  const names = columnNames(columns.map((column) => column.name));
  const fitting = added.slice(0, Math.max(0, MAX_COLUMNS - 2 - columns.length));
  return {
    ...table,
    columns: [...columns, ...fitting.map((column) => ({ ...column, name: names.claim(column.name) }))],
  };
}

const isValueRule = ({ path, take }: ColumnRule) => path !== undefined && take !== 'key' && take !== 'count';
const rowsOf = (table: TableRule) => formatPath({ root: '$', steps: rowsSteps(table) });
