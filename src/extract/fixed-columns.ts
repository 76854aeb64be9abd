import type { Variables } from '../json/input';
import { parseJson } from '../json/parse';
import { BROKEN, NODE_SIZE, NULL, type Tape } from '../json/tape';
import { fail, problem } from '../problem/problem';
import { NULL_CELL } from '../rows/batch';
import type { ColumnPlan, TablePlan } from '../rows/plan';
import type { Formula, Formulas } from './formulas/load';
import { Gatherer, type PathTree } from './path-tree';
import { columnOf, holdCount, holdName, type Column, type Row } from './row';

export interface FixedColumn extends Column {
  takes: NonNullable<ColumnPlan['take']> | 'position' | 'constant';
  /** The column stores the node that its path matched, with no formula. Most do, and they have the shortest way. */
  isPlain: boolean;
  /** A missing value gives no cell: see `TablePlan.omitsMissing`. */
  omitsMissing: boolean;
  slot: number;
  /** The index in `PathTree.loops` of the last loop that moves its slot. */
  loop: number;
  /** Its cell in the last row. */
  cell: number;
  /** A variable's value, or what stands in for a missing one. It has a tape of its own, so that the same converters serve. */
  constant: Tape | undefined;
  gatherer: Gatherer | undefined;
  formula: Formula | undefined;
  /** The rows in which the path matched nothing. */
  misses: number;
}

export function fixedColumns(
  { columns }: TablePlan,
  paths: PathTree,
  variables: Variables,
  formulas: Formulas | undefined,
  omitsMissing: boolean,
): FixedColumn[] {
  return columns.map((rule, index) => {
    const column = columnOf(rule, index);
    const { takes, constant } = sourceOf(rule, variables);
    const end = rule.steps && paths.add(rule.steps);
    const isPlain = takes === 'value' && rule.formula === undefined;
    return {
      index,
      rule,
      convert: column.convert,
      takes,
      isPlain,
      omitsMissing: omitsMissing && isPlain && (rule.missing ?? 'null') === 'null',
      slot: end?.slot ?? 0,
      loop: end ? paths.loops.indexOf(end.loop) : 0,
      cell: 0,
      constant,
      gatherer: end && rule.gather && new Gatherer(paths.document, end, rule.gather),
      formula: rule.formula === undefined ? undefined : (formulas as Formulas).compile(columns, column),
      misses: 0,
    };
  });
}

/** Gives the columns that read a variable its value for another input. */
export function changeVariables(columns: FixedColumn[], before: Variables, now: Variables): void {
  for (const column of columns) {
    const { variable } = column.rule;
    if (variable !== undefined && now[variable] !== before[variable]) Object.assign(column, sourceOf(column.rule, now));
  }
}

function sourceOf(
  { path, variable, missing, take = 'value' }: ColumnPlan,
  variables: Variables,
): Pick<FixedColumn, 'takes' | 'constant'> {
  if (path !== undefined)
    return { takes: take, constant: typeof missing === 'object' ? constantTape(missing.value) : undefined };
  if (variable === undefined) return { takes: 'constant', constant: constantTape(null) };
  if (Object.hasOwn(variables, variable)) return { takes: 'constant', constant: constantTape(variables[variable]) };
  return { takes: 'position', constant: undefined };
}

/** Call this before extracting. `position` is the one variable that needs no value. */
export function refuseUnknownVariables({ columns }: TablePlan, variables: Variables): void {
  for (const { name: column, variable } of columns) {
    const isKnown = variable === undefined || variable === 'position' || Object.hasOwn(variables, variable);
    if (!isKnown) fail('unknownColumnVariable', { variable, column });
  }
}

function constantTape(value: Variables[string] | object): Tape {
  return parseJson(typeof value === 'bigint' ? String(value) : JSON.stringify(value)).tape;
}

/** `node` is what the column's steps matched. */
export function addFixedCell(row: Row, column: FixedColumn, tape: Tape, node: number): void {
  if (node === 0 && column.omitsMissing) return void column.misses++;
  if (node === 0 || !column.isPlain) return addOtherCell(row, column, tape, node);
  if (column.loop < row.firstMoved) return row.out.repeat(column.cell);
  column.cell = row.out.cellCount;
  row.add(column, tape, node);
}

function addOtherCell(row: Row, column: FixedColumn, tape: Tape, node: number): void {
  const { takes } = column;
  if (takes === 'value') return node === 0 ? addMissing(row, column) : addValue(row, column, tape, node);
  if (takes === 'constant') return addValue(row, column, column.constant as Tape, NODE_SIZE);
  if (takes === 'position') return addCount(row, column, row.position);
  if (tape.kind(node) === BROKEN) return row.add(column, tape, node);
  if (column.gatherer) return addGathered(row, column, column.gatherer, node);

  const label = tape.label(node);
  if (label === 0) addMissing(row, column);
  else if (label < 0) addCount(row, column, ~label);
  else addValue(row, column, row.scratch, holdName(row.scratch, tape.keys, label));
}

function addGathered(row: Row, column: FixedColumn, gatherer: Gatherer, from: number): void {
  const { tape } = gatherer;
  const { nodes, length } = gatherer.gather(from);
  // No match is a count of 0 and an empty list, unless the column says what to do without a value.
  if (length === 0 && (column.takes === 'first' || column.rule.missing !== undefined)) return addMissing(row, column);
  if (column.takes === 'first') {
    let index = 0;
    while (index < length - 1 && tape.kind(nodes[index]) === NULL) index++;
    return addValue(row, column, tape, nodes[index]);
  }
  if (gatherer.broken !== 0) return row.add(column, tape, gatherer.broken);
  if (length === 0) column.misses++;
  if (column.takes === 'count') return addCount(row, column, length);
  const tapeLength = tape.length;
  addValue(row, column, tape, tape.addArray(nodes, length));
  tape.length = tapeLength;
}

function addMissing(row: Row, column: FixedColumn): void {
  column.misses++;
  const { missing, name, path = '' } = column.rule;
  if (column.constant) addValue(row, column, column.constant, NODE_SIZE);
  else if (missing === 'dirty') row.refuse(name, problem('valueMissing', { path }));
  else if (missing === 'unset') return;
  else if (column.formula) column.formula(row, row.scratch, 0, row.firstCell);
  else row.out.addNumber(column.index, NULL_CELL, 0);
}

function addCount(row: Row, column: FixedColumn, count: number): void {
  addValue(row, column, row.scratch, holdCount(row.scratch, count));
}

function addValue(row: Row, column: FixedColumn, tape: Tape, node: number): void {
  if (column.formula === undefined || tape.kind(node) === BROKEN) row.add(column, tape, node);
  else column.formula(row, tape, node, row.firstCell);
}
