/** A header shows for certain which columns a file has. So a rule that reads another would load NULL, and must not. */
import type { Reading } from '../extract/stream/reading';
import type { Input } from '../json/input';
import { formatPath } from '../path/format';
import { childStep, type Step } from '../path/steps';
import { problem, type Fix, type Problem } from '../problem/problem';
import { bareName, changePaths, comparedPaths, namesIn, withKey } from '../recipe/edit/header-names';
import { topOf } from '../recipe/links';
import { fullSteps, pathsOf, rowsSteps } from '../recipe/rows-path';
import type { Recipe, TableRule } from '../recipe/schema';
import { keysFor } from '../rows/header';

type Steps = readonly Step[];

/** Each is a button. */
const MOST_RENAMES = 3;

/** A header, and the first input that had it. */
interface Met {
  source: string;
  names: string[];
  /** The records that it names the parts of. */
  records: Steps;
  /** The table's `where` took some of them. */
  hasRows: boolean;
}

/** The names, of which a rule needs one. It is a column's rule, or else a test. */
interface Need {
  names: string[];
  column?: number;
}

/** Notes the headers that each table meets in a run, and then tells whether a column has gone from them. */
export class HeaderCheck {
  readonly #recipe: Recipe;
  readonly #reading: Reading;
  /** By table of the plan, its different headers. */
  readonly #met: Map<string, Met>[];
  #input?: Input;
  #before: { filtered: number; records: number }[] = [];

  constructor(recipe: Recipe, reading: Reading) {
    this.#recipe = recipe;
    this.#reading = reading;
    this.#met = reading.plan.tables.map(() => new Map());
  }

  /** Call this before an input is extracted. */
  startInput(input: Input): void {
    this.#input = input;
    this.#before = this.#reading.totals.map(({ filtered, records }) => ({ filtered, records }));
  }

  /** Call this when the input has been extracted, or as far as it will be. */
  endInput(): void {
    const { name: source = '', header } = this.#input ?? {};
    const { plan, tables, totals, headers } = this.#reading;
    const lineOf = (table: number | undefined): number[] =>
      table === undefined ? [] : [table, ...lineOf(plan.tables[table].parent)];
    for (const table of tables) {
      const line = lineOf(table);
      const owner = line.find((each) => plan.tables[each].header);
      if (!header && owner === undefined) continue;
      const top = owner ?? line[line.length - 1];
      const count = totals[top].records - this.#before[top].records;
      // A CSV's rows are there even if the table's `rows` lead through a column that is not.
      if (count === 0 && !header) continue;
      const hasRows =
        count === 0 ||
        count > totals[top].filtered - this.#before[top].filtered + Number(plan.tables[top].header === 'first');
      const names = header ?? [...new Set([...keysFor(headers[top] ?? []), ...(headers[top] ?? [])])];
      const key = JSON.stringify([names, hasRows]);
      const records = header ? [] : rowsSteps(this.#recipe.tables[plan.tables[top].recipeIndex]);
      if (!this.#met[table].has(key)) this.#met[table].set(key, { source, names, records, hasRows });
    }
  }

  /**
   * A column has gone if no file has it, or if a file has an unread column in its place. Files that merely differ, as
   * old exports lack a newer column, are fine together. With `only`, just that column of that table is looked at.
   */
  findGone(only?: { table: string | null; column: string | null }): Problem | undefined {
    for (const [index, { name, recipeIndex }] of this.#reading.plan.tables.entries()) {
      const met = [...this.#met[index].values()];
      const table = this.#recipe.tables[recipeIndex];
      for (const file of only && only.table !== name ? [] : met) {
        const gone = goneFrom(file, met, table, this.#recipe);
        const isAsked = ({ column = -1 }: Need) => !only || table.columns?.[column]?.name === only.column;
        const first = gone.find(isAsked);
        if (first) return describeGone(first, gone, file, met, table, this.#recipe);
      }
    }
    return undefined;
  }
}

const has = (file: Met, { names }: Need) => names.some((name) => file.names.includes(name));

function goneFrom(file: Met, met: Met[], table: TableRule, recipe: Recipe): Need[] {
  const { columns = [] } = table;
  const read = columns
    .map(({ path }, column) => ({ names: path === undefined ? [] : namesIn(path, table, file.records), column }))
    .filter(({ names }) => names.length > 0);
  const tested = comparedPaths(table)
    .map((path) => ({ names: namesIn(path, table, file.records) }))
    .filter(({ names }) => names.length > 0);
  const isAmong = (needs: Need[], { names }: Need) => needs.some((need) => need.names[0] === names[0]);
  // A test may be there to turn away files of another kind, which lack the table's other columns too.
  const others = read.filter((need) => !isAmong(tested, need));
  const isOwnKind = file.names.length === 0 || 2 * others.filter((need) => has(file, need)).length >= others.length;
  // A column that sets `missing` has said what to do without its value.
  const optional = read.filter(({ column }) => columns[column].missing !== undefined);
  const needs: Need[] = [
    ...(file.hasRows ? read.filter((need) => !optional.includes(need)) : []),
    ...(isOwnKind ? tested.filter((need) => !isAmong(optional, need)) : []),
  ];
  return needs.filter(
    (need) =>
      !has(file, need) && (!met.some((other) => has(other, need)) || standIns(need, file, met, recipe).length > 0),
  );
}

/** The file's columns that could be the needed one renamed: no rule reads them, and no file has both. */
function standIns(need: Need, file: Met, met: Met[], { tables }: Recipe): string[] {
  const known = new Set([
    ...tables.flatMap((table) =>
      [...pathsOf(table), ...comparedPaths(table)].flatMap((path) => namesIn(path, table, file.records)),
    ),
    ...met.flatMap((other) => (has(other, need) ? other.names : [])),
  ]);
  return file.names.filter((name) => name && !known.has(name));
}

function describeGone(need: Need, gone: Need[], file: Met, met: Met[], table: TableRule, recipe: Recipe): Problem {
  const at = ['tables', recipe.tables.indexOf(table), 'columns'];
  const [name] = need.names;
  const unread = standIns(need, file, met, recipe);
  const missing = [...new Set(gone.map(({ names }) => names[0]))];
  const about = { source: file.source, table: table.name, missing, unread };
  const changes = gone.flatMap(({ column }) =>
    column === undefined ? [] : { at: [...at, column, 'missing'], value: 'null' },
  );
  // Such a file has no header, or is of another kind. Its rows would be nothing but NULLs.
  const readsNothing = (table.columns ?? []).every(
    ({ path = '@' }) => !has(file, { names: namesIn(path, table, file.records) }),
  );
  const leaveEmpty =
    changes.length > 0 && !readsNothing ? { label: problem('fixLeaveEmpty', { missing }), changes } : undefined;

  const readers = recipe.tables.filter(
    (other) => other.query === undefined && topOf(recipe, other).files === topOf(recipe, table).files,
  );
  // An export that respells one name has usually respelt them all.
  const respelt = missing.flatMap((old) =>
    old === name
      ? []
      : unread
          .filter((other) => bareName(other) === bareName(old))
          .slice(0, 1)
          .map((other) => [old, other]),
  );
  const fix = likelyRenames(need, unread, file, table).reduceRight((or: Fix | undefined, renamed) => {
    const pairs = [[name, renamed], ...respelt.filter(([, other]) => other !== renamed)];
    const changes = met.some((other) => has(other, need))
      ? pairs.flatMap(([old, other]) => readEither(recipe, readers, file.records, old, other))
      : changePaths(recipe, readers, (steps) =>
          pairs.reduce((each, [old, other]) => withKey(each, file.records, old, other), steps),
        );
    const [olds, news] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
    return changes.length > 0 ? { label: problem('fixReadRenamed', { missing: olds, unread: news }), changes, or } : or;
  }, leaveEmpty);
  return { ...problem(file.names.length > 0 ? 'notInHeader' : 'headerMissing', about), ...(fix && { fix }) };
}

/** The name spelt otherwise; or else the one that stands where the column stood, and any others if they are few. */
function likelyRenames(need: Need, unread: string[], file: Met, table: TableRule): string[] {
  const respelt = unread.filter((name) => bareName(name) === bareName(need.names[0]));
  // If no rule reads any of the names, they may be a record that stands where the header was.
  if (respelt.length > 0 || unread.length === file.names.length) return respelt;
  const [before] = namesIn(table.columns?.slice(0, need.column ?? 0).at(-1)?.path ?? '@', table, file.records);
  const inPlace = unread.filter((name) => name === file.names[file.names.indexOf(before) + 1]);
  return [...new Set([...inPlace, ...(unread.length <= MOST_RENAMES ? unread : [])])];
}

/** For files of both kinds in one run: each column that reads the name takes whichever of the two a file has. */
function readEither(recipe: Recipe, tables: TableRule[], records: Steps, name: string, other: string): Fix['changes'] {
  return tables.flatMap((table) =>
    (table.columns ?? []).flatMap(({ path = '@', take = 'value' }, index) => {
      const rows = rowsSteps(table);
      const names = namesIn(path, table, records);
      const isPlain = rows.length === records.length && fullSteps(path, rows).length === rows.length + 1;
      if (!isPlain || !names.includes(name) || (take !== 'value' && take !== 'first')) return [];
      const either = { descends: false, selectors: [...names, other].flatMap((each) => childStep(each).selectors) };
      const at = ['tables', recipe.tables.indexOf(table), 'columns', index];
      return [
        { at: [...at, 'path'], value: formatPath({ root: '@', steps: [either] }) },
        { at: [...at, 'take'], value: 'first' },
      ];
    }),
  );
}
