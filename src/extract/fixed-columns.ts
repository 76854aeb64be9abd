import type { Variables } from '../json/input';
import { BROKEN, type Tape } from '../json/tape';
import { fail, problem } from '../problem/problem';
import { NULL_CELL } from '../rows/batch';
import type { TablePlan } from '../rows/plan';
import type { Places } from './places';
import { columnOf, type Column, type Row } from './row';
import { constantTape, countTape, keyTape, ONLY_NODE } from './scalars';

export interface FixedColumn extends Column {
  takes: 'value' | 'key' | 'position' | 'constant';
  slot: number;
  /** A variable's value, or what stands in for a missing one. */
  constant: Tape | undefined;
  /** The rows in which the path matched nothing. */
  misses: number;
}

export function fixedColumns(table: TablePlan, places: Places, variables: Variables): FixedColumn[] {
  return table.columns.map((rule, index) => {
    const { steps, variable, missing, take = 'value' } = rule;
    const column = { ...columnOf(rule, index), slot: steps ? places.add(steps).slot : 0, misses: 0 };
    if (variable === undefined) {
      const constant = typeof missing === 'object' ? constantTape(missing.value) : undefined;
      return { ...column, takes: take, constant };
    }
    if (Object.hasOwn(variables, variable))
      return { ...column, takes: 'constant', constant: constantTape(variables[variable]) };
    if (variable !== 'position') fail('unknownColumnVariable', { variable, column: rule.name });
    return { ...column, takes: 'position', constant: undefined };
  });
}

/** `node` is what the column's path matched. */
export function addFixedCell(row: Row, column: FixedColumn, tape: Tape, node: number, position: number): void {
  const { takes, constant } = column;
  if (takes === 'value' && node !== 0) return row.add(column, tape, node);
  if (takes === 'position') return row.add(column, countTape(position), ONLY_NODE);
  if (takes === 'key' && tape.label(node) !== 0) {
    return tape.kind(node) === BROKEN ? row.add(column, tape, node) : row.add(column, keyTape(tape, node), ONLY_NODE);
  }

  if (takes !== 'constant') column.misses++;
  const { missing, name, path = '' } = column.rule;
  if (constant) row.add(column, constant, ONLY_NODE);
  else if (missing === 'dirty') row.refuse(name, problem('valueMissing', { path }));
  else if (missing !== 'unset') row.out.addNumber(column.index, NULL_CELL, 0);
}
