/** What an input has in the place of something that a recipe reads and did not find. */
import type { PlainValue } from '../extract/shapes';
import { decodeText } from '../json/byte-writer';
import { arrayOf, type Input } from '../json/input';
import { parseJson } from '../json/parse';
import { formatPath, startsWith } from '../path/format';
import { parsePath } from '../path/parse';
import { childStep, isPlural, namesOfStep, type Step } from '../path/steps';
import { failWithFix, problem, type Fix, type Problem } from '../problem/problem';
import { freeColumnNames } from '../recipe/edit/columns';
import { bareName, changePaths } from '../recipe/edit/header-names';
import { nameFrom } from '../recipe/edit/names';
import { keysOf, rootPath, rulePath } from '../recipe/edit/steps';
import { setAsideOnce } from '../recipe/edit/stop-fixes';
import { ancestorsOf } from '../recipe/links';
import { fullSteps, pathsOf, rowsSteps } from '../recipe/rows-path';
import type { Recipe, TableRule } from '../recipe/schema';
import { Envelope } from '../rest/signs/envelope';
import { isError } from '../rest/signs/errors';
import { withLists } from './lists';
import { reach } from './reach';
import { opened, shapeOf, type Structure } from './structure';
import { survey } from './survey';
import { unreadFields } from './unread';

type Steps = readonly Step[];

const ERROR_BYTES = 16 << 10;
const QUOTED_LENGTH = 200;
const ALL_IS_WELL = /^(false|0|"(|ok|success(ful)?|.*成功)")$/i;

export const structureOf = async (input: Input, { lists }: Recipe) =>
  withLists((await survey([input])).profile.structure, lists);

/** Says so if the whole of a small input is an API's error message, as a script that saves replies leaves them. */
export async function errorIn({ name: source, bytes }: Input): Promise<Problem | undefined> {
  if (bytes.size > ERROR_BYTES) return undefined;
  const text = decodeText(await arrayOf(bytes));
  try {
    if (!isError(new Envelope(parseJson(text)))) return undefined;
  } catch {
    // It is several documents.
    return undefined;
  }
  return problem('errorInFile', { source, text: text.trim().replace(/\s+/g, ' ').slice(0, QUOTED_LENGTH) });
}

/**
 * Names the list of records, or the error message, that an input has in place of all these tables' lists. `usual` is an
 * input that did have records: what it has too stands in place of nothing.
 */
export async function whyNoRecords(
  input: Input,
  recipe: Recipe,
  tables: TableRule[],
  usual?: Input,
): Promise<Problem | undefined> {
  const structure = await structureOf(input, recipe);
  const lists = tables.map(rowsSteps).map((rows) => rows.slice(0, rows.findIndex(entersList)));
  const places = lists.flatMap((steps) => reach(structure, steps));
  const unread = unreadFields(structure, recipe).map(({ path }) => path);
  // Beside an empty list, a code of the API's own may only mean that it found nothing.
  if (places.some(({ count, kinds }) => count > (kinds.null ?? 0)))
    return unread.some((path) => /^\$\.errors?\b/i.test(path)) ? errorIn(input) : undefined;
  const error = await errorIn(input);
  if (error) return error;

  // Many programs write an empty list as null.
  const isMessage = (path: string) =>
    /^\$\.(errors?|message)\b/i.test(path) &&
    reach(structure, parsePath(path).steps).some(({ example = '""' }) => !ALL_IS_WELL.test(example));
  const others = unread.filter((path) => isMessage(path) || (places.length === 0 && /\[\*\]./.test(path)));
  if (others.length === 0) return undefined;
  const usually = usual && (await structureOf(usual, recipe));
  const found = others.find((path) => !usually || reach(usually, parsePath(path).steps).length === 0);
  if (found === undefined) return undefined;
  const path = formatPath({ root: '$', steps: lists[0] });
  const fix = renamedList(structure, recipe, tables[0], lists[0]);
  return { ...problem('listNotThere', { source: input.name, path, found }), ...(fix && { fix }) };
}

/** The fix that reads a table's records from a list of another name, if one has most of the table's fields. */
function renamedList(structure: Structure, recipe: Recipe, table: TableRule, list: Steps) {
  const at = list.findIndex((_, end) => reach(structure, list.slice(0, end + 1)).length === 0);
  if (at < 0) return undefined;
  const paths = pathsOf(table)
    .map((path) => fullSteps(path, rowsSteps(table)))
    .filter((steps) => startsWith(steps, list));
  const holdsRecords = (name: string) =>
    2 * paths.filter((steps) => reach(structure, steps.with(at, childStep(name))).length > 0).length > paths.length;
  const names = reach(structure, list.slice(0, at)).flatMap((holder) => [...(opened(holder).members?.keys() ?? [])]);
  const [missing, unread] = [namesOfStep(list[at]), names.filter(holdsRecords)];
  if (missing.length === 0 || unread.length !== 1) return undefined;
  return {
    label: problem('fixReadRenamed', { missing, unread }),
    changes: renameList(recipe, { steps: list, at }, unread[0], true),
    or: setAsideOnce(),
  };
}

/** A table's columns that had a value in every row last time, and have none in an input. */
export interface Gone {
  /** The table's index in the recipe. */
  table: number;
  columns: number[];
  /** An earlier input of this run gave the table rows. */
  hasOtherRows: boolean;
  /** The last run's input had a member of this name too, which was left unread on purpose. */
  wasUnread(name: string): boolean;
  /** The column has had values that are no objects or lists. */
  wasPlain(column: number): boolean;
}

/** Where a column's path breaks off: `steps[at]` matches nothing in `holder`. */
interface Break {
  column: number;
  steps: Steps;
  at: number;
  holder: Structure;
}

/** The places that hold only values which no rule reads. */
export function unreadTest(structure: Structure, recipe: Recipe) {
  const placesAlong = (steps: Steps) => steps.flatMap((_, at) => reach(structure, steps.slice(0, at + 1)));
  const fields = unreadFields(structure, recipe).map(({ path }) => parsePath(path).steps);
  const unread = new Set(fields.flatMap(placesAlong));
  const read = new Set(
    recipe.tables.flatMap((each) => pathsOf(each).flatMap((path) => placesAlong(fullSteps(path, rowsSteps(each))))),
  );
  return { fields, isUnread: (place: Structure) => unread.has(place) && !read.has(place) };
}

/** Whether the member `name`, beside step `at`, has the rest of the path inside it. Then the field has moved there. */
export const wraps = (structure: Structure, steps: Steps, at: number, name: string) =>
  reach(structure, steps.toSpliced(at, 0, childStep(name))).length > 0;

/** Stops if the input has unread values just where the paths of these columns break off. */
export async function refuseDrift(input: Input, recipe: Recipe, gone: Gone): Promise<void> {
  const structure = await structureOf(input, recipe);
  const table = recipe.tables[gone.table];
  const { columns = [] } = table;
  const rows = rowsSteps(table);
  const { isUnread } = unreadTest(structure, recipe);
  const breaks = gone.columns.flatMap((column): Break | [] => {
    const steps = fullSteps(columns[column].path as string, rows);
    const at = steps.findIndex((_, end) => reach(structure, steps.slice(0, end + 1)).length === 0);
    return at < 0 ? [] : { column, steps, at, holder: reach(structure, steps.slice(0, at))[0] };
  });

  const renames = breaks.flatMap((found) => {
    const [old] = namesOfStep(found.steps[found.at]);
    const holder = opened(found.holder);
    // The last record of a sample may be cut.
    const everyRecord = (holder.kinds.object ?? 0) - Number(Boolean(input.truncated));
    const isList = found.at < rows.length;
    const holdsRows = (name: string) =>
      breaks.every(({ steps, at }) => reach(structure, steps.with(at, childStep(name))).length > 0);
    const standIns = [...(holder.members ?? [])].flatMap(([name, member]) =>
      isUnread(member) && (isList ? holdsRows(name) : member.count >= everyRecord) ? name : [],
    );
    const goneHere = breaks.flatMap((other) =>
      other.holder === found.holder ? namesOfStep(other.steps[other.at]).slice(0, 1) : [],
    );
    const fits = (name: string) =>
      !gone.wasUnread(name) &&
      !wraps(structure, found.steps, found.at, name) &&
      reach(structure, found.steps.with(found.at, childStep(name))).some(
        (place) =>
          place.count > (place.kinds.null ?? 0) && (shapeOf(place) === 'scalar' || !gone.wasPlain(found.column)),
      );
    const renamed = old === undefined ? undefined : likeliest(old, standIns, [...new Set(goneHere)], fits);
    return renamed === undefined ? [] : { ...found, old, renamed };
  });
  refuseRenames('fieldRenamed', renames, input.name, recipe, gone);
}

export type Rename = Omit<Break, 'holder'> & { old: string; renamed: string };

export function refuseRenames(
  code: 'fieldRenamed' | 'fieldPartlyRenamed',
  renames: Rename[],
  source: string,
  recipe: Recipe,
  gone: Pick<Gone, 'table' | 'columns' | 'hasOtherRows'>,
): void {
  if (renames.length === 0) return;
  const table = recipe.tables[gone.table];
  const isList = ({ at }: Rename) => at < rowsSteps(table).length;
  const list = renames.find(isList);
  const changes = list
    ? renameList(recipe, list, list.renamed, gone.hasOtherRows)
    : renames.flatMap((found) => renameField(table, ['tables', gone.table], found, found.renamed));
  const pairs = new Map((list ? [list] : renames).map(({ old, renamed }) => [old, renamed]));
  const [missing, unread] = [[...pairs.keys()], [...pairs.values()]];
  failWithFix(problem(code, { source, table: table.name, missing, unread }), {
    label: problem('fixReadRenamed', { missing, unread }),
    changes,
    or: leaveEmpty(gone, missing),
  });
}

/** Stops if a column goes on from a plain value. `counts` says which do, and `knowsPlain` that the last run noted its own. */
export function refusePlainValue(
  { path, holdsJson }: PlainValue,
  source: string,
  recipe: Recipe,
  index: number,
  { counts, knowsPlain }: { counts: boolean[]; knowsPlain: boolean },
): void {
  const table = recipe.tables[index];
  const { steps } = parsePath(path);
  const rows = rowsSteps(table);
  // `force` accepts an input that gives no rows. And a linked table's columns are filled whether or not each parent has a list.
  if (steps.length < rows.length && (table.write?.force || (!knowsPlain && !holdsJson))) return;
  const beneath = (table.columns ?? []).flatMap(({ name, path, missing }, column) => {
    const full = path === undefined ? [] : fullSteps(path, rows);
    const goesOn = full.length > steps.length && startsWith(full, steps);
    return goesOn && missing === undefined && counts[column] ? { name, column } : [];
  });
  if (beneath.length === 0) return;
  const or = leaveEmpty(
    { table: index, columns: beneath.map(({ column }) => column) },
    beneath.map(({ name }) => name),
  );
  const stopped = problem('nowPlainValue', { source, table: table.name, path, column: beneath[0].name });
  if (holdsJson) {
    const changes = [{ at: ['embedded'], value: [...(recipe.embedded ?? []), path] }];
    failWithFix(stopped, { label: problem('fixOpenText', { path }), changes, or });
  }
  const holder = [table, ...ancestorsOf(recipe, table)].find((each) => {
    const records = rowsSteps(each);
    return startsWith(steps, records) && !steps.slice(records.length).some(isPlural);
  });
  if (!holder) failWithFix(stopped, or);
  const records = rowsSteps(holder);
  const whole = {
    at: ['tables', recipe.tables.indexOf(holder), 'columns', holder.columns?.length ?? 0],
    value: {
      name: freeColumnNames(holder).claim(nameFrom(keysOf(steps.slice(records.length)))),
      path: rulePath(steps, records),
    },
  };
  failWithFix(stopped, { label: problem('fixAddColumn', { path }), changes: [whole, ...or.changes], or });
}

export const leaveEmpty = ({ table, columns }: Pick<Gone, 'table' | 'columns'>, missing: string[]): Fix => ({
  label: problem('fixLeaveEmpty', { missing }),
  changes: columns.map((column) => ({ at: ['tables', table, 'columns', column, 'missing'], value: 'null' })),
});

/** A choice of names, as a fix writes it, still leads to the list. */
const entersList = (step: Step) =>
  isPlural(step) && (step.descends || namesOfStep(step).length < step.selectors.length);
export const stepTo = (names: string[]): Step => ({
  descends: false,
  selectors: names.map((name) => ({ kind: 'name', name })),
});

/** A name like the old one; or else its counterpart, if just as many names have come as have gone and its values fit. */
function likeliest(old: string, standIns: string[], gone: string[], fits: (name: string) => boolean) {
  const counterpart = standIns.length === gone.length ? standIns[gone.indexOf(old)] : undefined;
  return (
    standIns.find((name) => bareName(name) === bareName(old)) ??
    standIns.find((name) => areAlike(name, old)) ??
    (counterpart !== undefined && fits(counterpart) ? counterpart : undefined)
  );
}

/** Files with the old name may still come, so the column takes whichever of the two it finds. */
function renameField(table: TableRule, tableAt: (string | number)[], { column, steps, at }: Rename, renamed: string) {
  const rows = rowsSteps(table);
  const { take = 'value' } = table.columns?.[column] ?? {};
  const takesFirst = take === 'first' || (take === 'value' && !steps.slice(rows.length).some(isPlural));
  const changed = steps.with(at, stepTo([...(takesFirst ? namesOfStep(steps[at]) : []), renamed]));
  const option = [...tableAt, 'columns', column];
  return [
    { at: [...option, 'path'], value: table.rows === undefined ? rootPath(changed) : rulePath(changed, rows) },
    ...(takesFirst ? [{ at: [...option, 'take'], value: 'first' }] : []),
  ];
}

function renameList(
  recipe: Recipe,
  { steps, at }: Pick<Break, 'steps' | 'at'>,
  renamed: string,
  keepsOld: boolean,
): Fix['changes'] {
  const step = stepTo([...(keepsOld ? namesOfStep(steps[at]) : []), renamed]);
  const tables = recipe.tables.filter(({ query }) => query === undefined);
  return changePaths(recipe, tables, (path) => (startsWith(path, steps.slice(0, at + 1)) ? path.with(at, step) : path));
}

/** One name has all the words of the other: `price` and `unitPrice`. */
export function areAlike(one: string, other: string): boolean {
  const wordsOf = (name: string) =>
    name
      .split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u)
      .map(bareName)
      .filter(Boolean);
  const [fewer, more] = [wordsOf(one), wordsOf(other)].sort((a, b) => a.length - b.length);
  return fewer.length > 0 && fewer.every((word) => more.includes(word));
}
