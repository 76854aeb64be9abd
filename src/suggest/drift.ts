/** What an input has in the place of something that a recipe reads and did not find. */
import type { PlainValue } from '../extract/shapes';
import { kindOf } from '../input/csv/layout';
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
import { quoteName } from '../sql/quote';
import { withLists } from './lists';
import { reach } from './reach';
import { nothing, opened, shapeOf, type Structure } from './structure';
import { survey } from './survey';
import { unreadFields } from './unread';

type Steps = readonly Step[];

const ERROR_BYTES = 16 << 10;
const QUOTED_LENGTH = 200;
const ALL_IS_WELL = /^(false|0|"(|ok|success(ful)?|.*成功)")$/i;

const structureOf = async (input: Input, { lists }: Recipe) =>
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
function unreadTest(structure: Structure, recipe: Recipe) {
  const placesAlong = (steps: Steps) => steps.flatMap((_, at) => reach(structure, steps.slice(0, at + 1)));
  const fields = unreadFields(structure, recipe).map(({ path }) => parsePath(path).steps);
  const unread = new Set(fields.flatMap(placesAlong));
  const read = new Set(
    recipe.tables.flatMap((each) => pathsOf(each).flatMap((path) => placesAlong(fullSteps(path, rowsSteps(each))))),
  );
  return { fields, isUnread: (place: Structure) => unread.has(place) && !read.has(place) };
}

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
      reach(structure, found.steps.with(found.at, childStep(name))).some(
        (place) =>
          place.count > (place.kinds.null ?? 0) && (shapeOf(place) === 'scalar' || !gone.wasPlain(found.column)),
      );
    const renamed = old === undefined ? undefined : likeliest(old, standIns, [...new Set(goneHere)], fits);
    return renamed === undefined ? [] : { ...found, old, renamed };
  });
  refuseRenames('fieldRenamed', renames, input.name, recipe, gone);
}

type Rename = Omit<Break, 'holder'> & { old: string; renamed: string };

function refuseRenames(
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

/** A table's columns that some records of an input lack. */
export interface Suspects {
  /** The table's index in the recipe. */
  table: number;
  /** The member names that no rule reads, and that the last run did not meet. */
  newNames: string[];
  /** By column. `isOneGap`: the rows that lack it are all at the input's start, or all at its end. */
  columns: ({ wasFilled: boolean; isOneGap: boolean } | undefined)[];
}

/**
 * Stops if some records have a new field in place of one that is read. An optional field may give way to another, so
 * the less alike the two names are, the more else must show that they are one field.
 */
export async function refusePartialDrift(input: Input, recipe: Recipe, all: Suspects[]): Promise<void> {
  const structure = await structureOf(input, recipe);
  const { fields, isUnread } = unreadTest(structure, recipe);
  const countAt = (steps: Steps) => reach(structure, steps).reduce((sum, { count }) => sum + count, 0);
  const kindAt = (steps: Steps) => kindOfValues(reach(structure, steps)[0]);
  const fits = (steps: Steps, others: Steps) =>
    countAt(others) > 0 && (countAt(steps) === 0 || kindAt(steps) === kindAt(others));

  for (const { table: index, newNames, columns } of all) {
    const table = recipe.tables[index];
    const rows = rowsSteps(table);
    const suspects = columns.flatMap((about, column) =>
      about ? { ...about, column, steps: fullSteps(table.columns?.[column].path as string, rows) } : [],
    );

    function renameAt({ column, steps, wasFilled, isOneGap }: (typeof suspects)[number], at: number): Rename | [] {
      const [old] = namesOfStep(steps[at]);
      const holder = opened(reach(structure, steps.slice(0, at))[0] ?? nothing());
      const had = countAt(steps.slice(0, at + 1));
      const lacking = (holder.kinds.object ?? 0) - had;
      const stepsBy = (name: string, path = steps) => path.with(at, childStep(name));
      const standIns = [...(holder.members ?? [])].flatMap(([name, member]) =>
        newNames.includes(name) && isUnread(member) && member.count <= lacking ? name : [],
      );
      if (old === undefined || standIns.length === 0) return [];
      const isInEachGap = (name: string) => lacking > 1 && holder.members?.get(name)?.count === lacking;
      const holdsRows = (name: string) =>
        2 * suspects.filter((each) => fits(each.steps, stepsBy(name, each.steps))).length > suspects.length;
      const isList = at < rows.length;
      // Where no record has the old name, `refuseDrift` has judged already.
      const fitting = standIns.filter(
        (name) => had > 0 && (isList ? holdsRows(name) : wasFilled && fits(steps, stepsBy(name))),
      );
      const counterparts = fitting.filter(
        (name) => isInEachGap(name) && (isList || (isOneGap && !TELLS_OF_GAP.test(name))),
      );
      const rivals = suspects.filter(
        (other) =>
          other.wasFilled &&
          other.isOneGap &&
          fits(other.steps, steps) &&
          other.steps.length === steps.length &&
          startsWith(other.steps, steps.slice(0, at)),
      );
      const renamed =
        standIns.find((name) => bareName(name) === bareName(old) && countAt(stepsBy(name)) > 0) ??
        fitting.find((name) => areAlike(name, old)) ??
        (isList || at < steps.length - 1
          ? onlyOne(counterparts)
          : counterparts.length === rivals.length
            ? counterparts[rivals.findIndex((other) => other.column === column)]
            : undefined);
      return renamed === undefined ? [] : { column, steps, at, old, renamed };
    }

    const renames = suspects.flatMap((suspect) => suspect.steps.flatMap((_, at) => renameAt(suspect, at)).slice(0, 1));
    const gone = { table: index, columns: renames.map(({ column }) => column), hasOtherRows: true };
    refuseRenames('fieldPartlyRenamed', renames, input.name, recipe, gone);

    const moves = suspects.flatMap(({ column, steps, wasFilled, isOneGap }) => {
      const lacking = countAt(rows) - countAt(steps);
      const namesOf = (path: Steps) => keysOf(path.slice(rows.length)).map(String);
      const isSameField = (to: Steps) =>
        [(path: Steps) => namesOf(path).at(-1), (path: Steps) => namesOf(path).join('')].some(
          (nameOf) => bareName(nameOf(to) ?? '') === bareName(nameOf(steps) ?? ''),
        );
      const found = fields.filter(
        (to) =>
          [steps, to].every((path) => startsWith(path, rows) && !path.slice(rows.length).some(isPlural)) &&
          namesOf(to).some((name) => newNames.includes(name)) &&
          isSameField(to) &&
          countAt(to) === lacking &&
          fits(steps, to),
      );
      return wasFilled && isOneGap && lacking > 1 && found.length > 0 ? { column, to: found[0] } : [];
    });
    if (moves.length > 0) refuseMoves(moves, input.name, recipe, index);
  }
}

/** A field that says why a record has no value, and is not that value. */
const TELLS_OF_GAP = /err|fail|reason|message|msg|warn|status|note|comment/i;

const onlyOne = (names: string[]) => (names.length === 1 ? names[0] : undefined);

/** `19.99` and `"19.99"` are of one kind. */
function kindOfValues(place: Structure): string {
  return shapeOf(place) === 'scalar' ? (kindOf(place.example?.replace(/^"|"$/g, '') ?? '') ?? 'text') : shapeOf(place);
}

/** One path cannot lead to two depths, so the new place gets a column, which the old one takes where it has no value. */
function refuseMoves(moves: { column: number; to: Steps }[], source: string, recipe: Recipe, index: number): never {
  const table = recipe.tables[index];
  const { columns = [] } = table;
  const rows = rowsSteps(table);
  const names = freeColumnNames(table);
  const moved = moves.map(({ column, to }) => ({
    rule: columns[column],
    path: rulePath(to, rows),
    name: names.claim(nameFrom(keysOf(to.slice(rows.length)))),
  }));
  const added = moved.map(({ name, path }) => ({ name, path }));
  const both = columns.map((rule) => {
    const move = moved.find((each) => each.rule === rule);
    if (!move) return rule;
    return { ...rule, missing: 'null', formula: rule.formula ?? `coalesce(value, ${quoteName(move.name)})` };
  });
  const [missing, unread] = [moved.map(({ rule }) => rule.path as string), moved.map(({ path }) => path)];
  return failWithFix(problem('fieldPartlyRenamed', { source, table: table.name, missing, unread }), {
    label: problem('fixReadRenamed', { missing, unread }),
    changes: [{ at: ['tables', index, 'columns'], value: [...added, ...both] }],
    or: leaveEmpty({ table: index, columns: moves.map(({ column }) => column) }, missing),
  });
}

/** Stops if a table's columns go on from a plain value. With `wasFilled`, only those that it names by index count. */
export function refusePlainValue(
  { path, holdsJson }: PlainValue,
  source: string,
  recipe: Recipe,
  index: number,
  wasFilled?: boolean[],
): void {
  const table = recipe.tables[index];
  const { steps } = parsePath(path);
  const rows = rowsSteps(table);
  // A linked table's columns are filled whether or not each of its parents has a list.
  if (wasFilled && !holdsJson && steps.length < rows.length) return;
  const beneath = (table.columns ?? []).flatMap(({ name, path, missing }, column) => {
    const full = path === undefined ? [] : fullSteps(path, rows);
    const goesOn = full.length > steps.length && startsWith(full, steps);
    return goesOn && missing === undefined && (!wasFilled || wasFilled[column]) ? { name, column } : [];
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

const leaveEmpty = ({ table, columns }: Pick<Gone, 'table' | 'columns'>, missing: string[]): Fix => ({
  label: problem('fixLeaveEmpty', { missing }),
  changes: columns.map((column) => ({ at: ['tables', table, 'columns', column, 'missing'], value: 'null' })),
});

/** A choice of names, as a fix writes it, still leads to the list. */
const entersList = (step: Step) =>
  isPlural(step) && (step.descends || namesOfStep(step).length < step.selectors.length);
const stepTo = (names: string[]): Step => ({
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
function areAlike(one: string, other: string): boolean {
  const wordsOf = (name: string) =>
    name
      .split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u)
      .map(bareName)
      .filter(Boolean);
  const [fewer, more] = [wordsOf(one), wordsOf(other)].sort((a, b) => a.length - b.length);
  return fewer.length > 0 && fewer.every((word) => more.includes(word));
}
