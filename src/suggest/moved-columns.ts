/** Tells whether the columns that a table reads by position have moved: see `PositionCheck`. */
import type { InputNote } from '../database/notes';
import type { RowsOfWidth } from '../extract/row-widths';
import { shortened } from '../input/bytes';
import { kindOf } from '../input/csv/layout';
import { excerpt } from '../input/text';
import type { Input } from '../json/input';
import { formatPath, formatTest, memberStep } from '../path/format';
import { parsePath } from '../path/parse';
import { childStep, keyOfStep, type Expression, type Step } from '../path/steps';
import { failWithFix, problem, type Fix } from '../problem/problem';
import { bareName, changePaths, withKey } from '../recipe/edit/header-names';
import { ancestorsOf } from '../recipe/links';
import { pathsOf, rowsSteps } from '../recipe/rows-path';
import type { Recipe, TableRule } from '../recipe/schema';
import { keysFor, type positionalColumns } from '../rows/header';
import { labelsBeside } from './profile/header';
import { reach } from './reach';
import { survey } from './survey';
import { LABELS_NAME, NULL_WORD } from './vocabulary';

type Steps = readonly Step[];
type Cells = NonNullable<InputNote['cells']>;

const SAMPLE_BYTES = 64 << 10;

/** A table, and those of its columns that read a position. `key` is the position as their path has it. */
export interface Positional {
  recipe: Recipe;
  table: TableRule;
  columns: ReturnType<typeof positionalColumns>;
}

/** The path of a list of names beside the table's rows, such as `columns` beside `data`. */
export async function findNames(input: Input, { recipe, table, columns }: Positional): Promise<Steps | undefined> {
  const rows = rowsSteps(table);
  const ownerSteps = rows.slice(0, -2);
  // Columns that are named by their numbers could not be found among any names.
  if (
    rows.length < 2 ||
    keyOfStep(rows[rows.length - 2]) === undefined ||
    columns.every(({ name }) => /^column_\d+$/.test(name))
  )
    return undefined;
  async function findIn(part: Input) {
    const { structure } = (await survey([part])).profile;
    const [[owner], [row]] = [reach(structure, ownerSteps), reach(structure, rows)];
    const labels = row && labelsBeside(owner, row);
    return labels && [...ownerSteps, ...labels.steps];
  }
  const start = shortened(input, SAMPLE_BYTES);
  // The names may stand after the rows. That is worth a second reading if the recipe shows that there are some.
  const readsNames = recipe.tables
    .flatMap((each) => [each.rows ?? '$', ...pathsOf(each)])
    .some((path) => parsePath(path).steps.some((step) => LABELS_NAME.test(String(keyOfStep(step) ?? ''))));
  return (await findIn(start)) ?? (start !== input && readsNames ? findIn(input) : undefined);
}

/** Stops if a column reads one position while its name stands at another. Returns whether each has its own name there. */
export function refuseMovedNames(
  positional: Positional,
  header: Steps | 'first',
  titles: string[],
  source: string,
): boolean {
  const { recipe, table } = positional;
  const at = ['tables', recipe.tables.indexOf(table)];
  const names = keysFor(titles);
  const columns = positional.columns.map((column) => {
    const spellings = names.filter((name) => bareName(name) === bareName(column.name));
    const isInPlace = !names.includes(column.name) && spellings.includes(names[column.index]);
    const title = isInPlace ? names[column.index] : names.includes(column.name) ? column.name : spellings.at(0);
    return { ...column, title: /^column_\d+$/.test(column.name) ? undefined : title };
  });
  const moved = columns.find(({ title, index }) => title !== undefined && names[index] !== title);
  if (!moved) return columns.every(({ title }) => title !== undefined);
  const toNames = columns.map(({ key, title, name }) => ({ key, to: title ?? name }));
  const byName = [
    ...withKeys(positional, toNames).filter((change) => header !== 'first' || change.at.at(-1) !== 'where'),
    { at: [...at, 'header'], value: header === 'first' || formatPath({ root: '$', steps: header }) },
    ...(header === 'first' ? [{ at: [...at, 'where'] }] : []),
  ];
  const about = { source, column: moved.name, path: `@${memberStep(moved.index)}`, found: titles[moved.index] ?? '' };
  return failWithFix(problem('columnMoved', about), {
    label: problem('fixReadByName'),
    changes: byName,
    or: keepPositions(positional),
  });
}

const keepPositions = ({ recipe, table }: Positional): Fix => ({
  label: problem('fixReadByPosition'),
  changes: [{ at: ['tables', recipe.tables.indexOf(table), 'header'], value: false }],
});

/** The changes by which the table, and those linked to it, leave its records by other keys. */
function withKeys(
  { recipe, table }: Positional,
  moves: { key: string | number; to: string | number }[],
): Fix['changes'] {
  const rows = rowsSteps(table);
  const family = recipe.tables.filter((other) => other === table || ancestorsOf(recipe, other).includes(table));
  return changePaths(recipe, family, (steps) => {
    const move = moves.find(({ key }) => key === (steps[rows.length] && keyOfStep(steps[rows.length])));
    return move ? withKey(steps, rows, move.key, move.to) : steps;
  });
}

/** By position, the kind of all the values: `number`, `date`, `text` and so on. Empty if they differ, or there is none. */
function kindsOf({ width, sample }: RowsOfWidth): string[] {
  return Array.from({ length: width }, (_, index) => {
    const cells = sample.map((row) => row[index].trim()).filter((cell) => cell && !NULL_WORD.test(cell));
    const kinds = new Set(cells.map((cell) => kindOf(cell) ?? (cell === '{}' ? 'json' : 'text')));
    return kinds.size === 1 ? [...kinds][0] : '';
  });
}

/** What the next run is to compare its rows with. Rows of several widths have no layout to keep to. */
export function cellsOf({ recipe, columns }: Positional, last: Cells | undefined, widths: RowsOfWidth[]) {
  if (widths.length > 1) return undefined;
  if (!widths.some((rows) => isTelling(rows, recipe))) return last;
  const kinds = kindsOf(widths[0]);
  return { kinds, columns: kinds.map((_, at) => columns.find(({ index }) => index === at)?.name ?? '') };
}

/** One array says little of the others, as it may leave out its last cells. A CSV's row may not. */
const isTelling = ({ count }: RowsOfWidth, { csv }: Recipe) => count > 1 || csv?.header === false;

/** Stops if an input's rows are laid out otherwise than those of the `last` run, or else than the first of this one. */
export function refuseMovedCells(
  positional: Positional,
  last: Cells | undefined,
  earlier: RowsOfWidth[],
  widths: RowsOfWidth[],
  { name: source }: Input,
): void {
  const { recipe, table } = positional;
  const telling = (all: RowsOfWidth[]) => all.filter((rows) => isTelling(rows, recipe));
  const first = telling([...earlier, ...widths]).at(0);
  const old = last?.kinds ?? (first && kindsOf(first));
  if (!old) return;
  if (last) refuseNewHeader(positional, last, widths[0], source);
  const columns = positional.columns.filter(({ index }) => index < old.length);
  const isEven = widths.length === 1;
  // Rows of several widths leave out their last cells, as do those that the rules already read past the end of.
  const mustKeepWidth = last && isEven && columns.length === positional.columns.length;

  for (const rows of telling(widths)) {
    const kinds = kindsOf(rows);
    const ways = placesOf(old, kinds);
    const present = columns.filter(({ index }) => index < kinds.length);
    const changed = present.find(({ index }) => !fit(old[index], kinds[index]));
    const mayHaveMoved = present.find(({ index }) => ways.some((way) => way[index] !== index));
    const moved = mustKeepWidth && kinds.length !== old.length ? (changed ?? mayHaveMoved) : ways.length > 0 && changed;
    if (!moved) continue;

    const row = excerpt(rows.sample[0].join(', '));
    const about = { source, table: table.name, column: moved.name, width: kinds.length, was: old.length, row };
    const keep = { ...keepPositions(positional), once: true };
    const isPlaced = ({ index }: { index: number }) =>
      ways.every((way) => way[index] === ways[0][index] && way[index] >= 0);
    // New positions would be wrong for the rows that still have the old ones.
    if (!last || !isEven || earlier.length > 0 || ways.length === 0 || !columns.every(isPlaced))
      failWithFix(problem('cellsMoved', about), keep);
    const moves = columns.map(({ key, index }) => ({
      key,
      to: typeof key === 'number' ? ways[0][index] : `column_${ways[0][index] + 1}`,
    }));
    const follow = { label: problem('fixFollowCells'), changes: withKeys(positional, moves), or: keep };
    failWithFix(problem('cellsMoved', about), follow);
  }
}

/** Stops at a first row of mere words, where the last run had numbers or dates and the rows below still have. */
function refuseNewHeader(positional: Positional, last: Cells, rows: RowsOfWidth | undefined, source: string): void {
  const { recipe, table, columns } = positional;
  if (!rows || rows.sample.length < 2) return;
  const [first, ...below] = rows.sample;
  const [top, kinds] = [[first], below].map((sample) => kindsOf({ ...rows, sample }));
  const isTyped = (kind: string, at: number) => kind !== '' && kind !== 'text' && kind === kinds[at];
  if (top.some((kind) => kind !== 'text') || !last.kinds.some(isTyped)) return;
  const { key, index } = columns.find(({ index }) => isTyped(last.kinds[index], index)) ?? columns[0];
  const cell: Expression = { kind: 'query', path: { root: '@', steps: [childStep(key)] } };
  const test = formatTest({
    kind: 'compare',
    operator: '!=',
    operands: [cell, { kind: 'literal', value: first[index] }],
  });
  const value = table.where === undefined ? test : `(${table.where}) && ${test}`;
  failWithFix(problem('headerArrived', { source, table: table.name, row: excerpt(first.join(', ')) }), {
    label: problem('fixSkipHeader'),
    changes: [{ at: ['tables', recipe.tables.indexOf(table), 'where'], value }],
    or: { ...keepPositions(positional), label: problem('fixReadAsRecord'), once: true },
  });
}

const fit = (one: string, other: string) => one === other || !one || !other;

/**
 * By old position, the new one, or -1 for a column that has gone. Of all the ways that fit, these are the one that
 * keeps each column furthest left, and the one that keeps it furthest right. There may be none.
 */
function placesOf(old: string[], kinds: string[]): number[][] {
  if (old.length === kinds.length) {
    const changed = old.flatMap((kind, index) => (fit(kind, kinds[index]) ? [] : index));
    const isReordered = String(changed.map((at) => old[at]).sort()) === String(changed.map((at) => kinds[at]).sort());
    // Columns of one kind cannot be told apart, so any of them may have moved too.
    const first = old.map((kind) => kinds.indexOf(kind));
    return changed.length > 0 && isReordered ? [first, old.map((kind) => kinds.lastIndexOf(kind))] : [];
  }
  const [few, many] = old.length < kinds.length ? [old, kinds] : [kinds, old];
  const fromRight = within(few.toReversed(), many.toReversed())?.map((at) => many.length - 1 - at);
  const ways = [within(few, many), fromRight?.reverse()].filter((way) => way !== undefined);
  return few === old ? ways : ways.map((way) => old.map((_, index) => way.indexOf(index)));
}

/** The first places in `many`, in order, that each of `few` fits. */
function within(few: string[], many: string[]): number[] | undefined {
  const places: number[] = [];
  for (const [at, kind] of many.entries())
    if (places.length < few.length && fit(few[places.length], kind)) places.push(at);
  return places.length === few.length ? places : undefined;
}
