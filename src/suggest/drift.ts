/** What an input has in the place of something that a recipe reads and did not find. */
import type { Input } from '../json/input';
import { formatPath, startsWith } from '../path/format';
import { parsePath } from '../path/parse';
import { childStep, isPlural, type Step } from '../path/steps';
import { failWithFix, problem, type Fix, type Problem } from '../problem/problem';
import { freeColumnNames } from '../recipe/edit/columns';
import { bareName, changePaths } from '../recipe/edit/header-names';
import { nameFrom } from '../recipe/edit/names';
import { keysOf, rootPath, rulePath } from '../recipe/edit/steps';
import { fullSteps, pathsOf, rowsSteps } from '../recipe/rows-path';
import type { Recipe, TableRule } from '../recipe/schema';
import { withLists } from './lists';
import { reach } from './reach';
import { opened, shapeOf, type Structure } from './structure';
import { survey } from './survey';
import { unreadFields } from './unread';

type Steps = readonly Step[];

const structureOf = async (input: Input, { lists }: Recipe) =>
  withLists((await survey([input])).profile.structure, lists);

/** Names the list of records, or the error message, that an input has in place of all these tables' lists. */
export async function whyNoRecords(
  input: Input,
  recipe: Recipe,
  tables: { rows: Steps }[],
): Promise<Problem | undefined> {
  const structure = await structureOf(input, recipe);
  const lists = tables.map(({ rows }) => rows.slice(0, rows.findIndex(isPlural)));
  const isThere = (steps: Steps) => reach(structure, steps).some(({ count, kinds }) => count > (kinds.null ?? 0));
  if (lists.some(isThere)) return undefined;
  const other = unreadFields(structure, recipe).find(({ path }) => /\[\*\].|^\$\.(errors?|message)\b/i.test(path));
  const path = formatPath({ root: '$', steps: lists[0] });
  return other && problem('listNotThere', { source: input.name, path, found: other.path });
}

/** A table's columns that had a value in every row last time, and have none in an input. */
export interface Gone {
  /** The table's index in the recipe. */
  table: number;
  columns: number[];
  /** An earlier input of this run gave the table rows. */
  hasOtherRows: boolean;
}

/** Where a column's path breaks off: `steps[at]` matches nothing in `holder`. */
interface Break {
  column: number;
  steps: Steps;
  at: number;
  holder: Structure;
}

/** Stops if the input has unread values just where the paths of these columns break off. */
export async function refuseDrift(input: Input, recipe: Recipe, gone: Gone): Promise<void> {
  const structure = await structureOf(input, recipe);
  const table = recipe.tables[gone.table];
  const { columns = [] } = table;
  const rows = rowsSteps(table);
  const placesAlong = (steps: Steps) => steps.flatMap((_, at) => reach(structure, steps.slice(0, at + 1)));
  const unread = new Set(unreadFields(structure, recipe).flatMap(({ path }) => placesAlong(parsePath(path).steps)));
  const read = new Set(
    recipe.tables.flatMap((each) => pathsOf(each).flatMap((path) => placesAlong(fullSteps(path, rowsSteps(each))))),
  );
  const breaks = gone.columns.flatMap((column): Break | [] => {
    const steps = fullSteps(columns[column].path as string, rows);
    // A profile looks into strings that hold JSON, which the rules do only where `embedded` says so.
    const isClosed = (end: number) =>
      reach(structure, steps.slice(0, end)).some((place) => place.embedded && !isOpened(place, structure, recipe));
    const at = steps.findIndex((_, end) => isClosed(end) || reach(structure, steps.slice(0, end + 1)).length === 0);
    return at < 0 ? [] : { column, steps, at, holder: reach(structure, steps.slice(0, at))[0] };
  });
  const stop = (stopped: Problem, fix: Fix, missing: string[]) =>
    failWithFix(stopped, { ...fix, or: { label: problem('fixLeaveEmpty', { missing }), changes: leaveEmpty(gone) } });
  const about = { source: input.name, table: table.name };

  for (const { column, steps, at, holder } of breaks) {
    const holdsText = holder.embedded
      ? !isOpened(holder, structure, recipe)
      : unread.has(holder) && holdsPlainValues(holder);
    if (!holdsText || at === 0 || (!holder.embedded && at < rows.length)) continue;
    const path = formatPath({ root: '$', steps: steps.slice(0, at) });
    const name = freeColumnNames(table).claim(nameFrom(keysOf(steps.slice(rows.length, at))));
    const whole = {
      at: ['tables', gone.table, 'columns', columns.length],
      value: { name, path: rulePath(steps.slice(0, at), rows) },
    };
    const fix = holder.embedded
      ? {
          label: problem('fixOpenText', { path }),
          changes: [{ at: ['embedded'], value: [...(recipe.embedded ?? []), path] }],
        }
      : { label: problem('fixAddColumn', { path }), changes: [whole, ...leaveEmpty(gone)] };
    stop(problem('nowPlainValue', { ...about, path, column: columns[column].name }), fix, [columns[column].name]);
  }

  const renames = breaks.flatMap((found) => {
    const [old] = namesOf(found.steps[found.at]);
    const holder = opened(found.holder);
    // The last record of a sample may be cut.
    const everyRecord = (holder.kinds.object ?? 0) - Number(Boolean(input.truncated));
    const isList = found.at < rows.length;
    const holdsRows = (name: string) =>
      breaks.every(({ steps, at }) => reach(structure, steps.with(at, childStep(name))).length > 0);
    const standIns = [...(holder.members ?? [])].flatMap(([name, member]) =>
      unread.has(member) && !read.has(member) && (isList ? holdsRows(name) : member.count >= everyRecord) ? name : [],
    );
    const goneHere = breaks.flatMap((other) =>
      other.holder === found.holder ? namesOf(other.steps[other.at]).slice(0, 1) : [],
    );
    const renamed = old === undefined ? undefined : likeliest(old, standIns, [...new Set(goneHere)]);
    return renamed === undefined ? [] : { ...found, old, renamed, isList };
  });
  if (renames.length === 0) return;
  const [first] = renames;
  const changes = first.isList
    ? renameList(recipe, first, first.renamed, gone.hasOtherRows)
    : renames.flatMap((found) => renameField(table, ['tables', gone.table], found, found.renamed));
  const pairs = new Map(renames.map(({ old, renamed }) => [old, renamed]));
  const [missing, found] = [[...pairs.keys()], [...pairs.values()]];
  const label = problem('fixReadRenamed', { missing, unread: found });
  stop(problem('fieldRenamed', { ...about, missing, unread: found }), { label, changes }, missing);
}

const isOpened = (place: Structure, structure: Structure, { embedded = [] }: Recipe) =>
  embedded.some((path) => reach(structure, parsePath(path).steps).includes(place));

/** Some systems write `""` or `false` where there is no object. */
const holdsPlainValues = (place: Structure) =>
  shapeOf(place) === 'scalar' && ![undefined, '""', 'false'].includes(place.example);

const leaveEmpty = ({ table, columns }: Gone): Fix['changes'] =>
  columns.map((column) => ({ at: ['tables', table, 'columns', column, 'missing'], value: 'null' }));

const namesOf = ({ selectors }: Step) =>
  selectors.flatMap((selector) => (selector.kind === 'name' ? selector.name : []));
const stepTo = (names: string[]): Step => ({
  descends: false,
  selectors: names.map((name) => ({ kind: 'name', name })),
});

/** A name like the old one, or else its counterpart, if just as many names have come as have gone. */
function likeliest(old: string, standIns: string[], gone: string[]): string | undefined {
  return (
    standIns.find((name) => bareName(name) === bareName(old)) ??
    standIns.find((name) => areAlike(name, old)) ??
    (standIns.length === gone.length ? standIns[gone.indexOf(old)] : undefined)
  );
}

/** Files with the old name may still come, so the column takes whichever of the two it finds. */
function renameField(table: TableRule, tableAt: (string | number)[], { column, steps, at }: Break, renamed: string) {
  const rows = rowsSteps(table);
  const { take = 'value' } = table.columns?.[column] ?? {};
  const takesFirst = take === 'first' || (take === 'value' && !steps.slice(rows.length).some(isPlural));
  const changed = steps.with(at, stepTo([...(takesFirst ? namesOf(steps[at]) : []), renamed]));
  const option = [...tableAt, 'columns', column];
  return [
    { at: [...option, 'path'], value: table.rows === undefined ? rootPath(changed) : rulePath(changed, rows) },
    ...(takesFirst ? [{ at: [...option, 'take'], value: 'first' }] : []),
  ];
}

function renameList(recipe: Recipe, { steps, at }: Break, renamed: string, keepsOld: boolean): Fix['changes'] {
  const step = stepTo([...(keepsOld ? namesOf(steps[at]) : []), renamed]);
  const tables = recipe.tables.filter(({ query }) => query === undefined);
  return changePaths(recipe, tables, (path) => (startsWith(path, steps.slice(0, at + 1)) ? path.with(at, step) : path));
}

/** One name has all the words of the other: `price` and `unitPrice`. */
function areAlike(one: string, other: string): boolean {
  const wordsOf = (name: string) =>
    name
      .split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u)
      .map(bareName)
      .filter(Boolean);
  const [fewer, more] = [wordsOf(one), wordsOf(other)].sort((a, b) => a.length - b.length);
  return fewer.length > 0 && fewer.every((word) => more.includes(word));
}
