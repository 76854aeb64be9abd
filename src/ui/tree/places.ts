import { startsWith } from '../../path/format';
import { childStep, keyOfStep, WILDCARD, type Step } from '../../path/steps';
import { alignTo, rowsOf, type Steps } from '../../recipe/edit/steps';
import type { TableRule } from '../../recipe/schema';
import { reach } from '../../suggest/reach';
import { opened, shapeOf, type Structure } from '../../suggest/structure';

type Branch = [Step, Structure];

/** What lies one step into a value. An array's positions, if it has them, stand in for its merged elements. */
export function branchesOf({ members, entries, positions, elements }: Structure): Branch[] {
  return [
    ...Array.from(members ?? [], ([name, member]): Branch => [childStep(name), member]),
    ...(entries ? [[WILDCARD, entries] as Branch] : []),
    ...(positions?.map((element, index): Branch => [childStep(index), element]) ?? []),
    ...(elements && !positions ? [[WILDCARD, elements] as Branch] : []),
  ];
}

/** The places that the steps can lead to: as `reach`, but an array's positions are told apart. */
export function locate(root: Structure, steps: Steps): Structure[] {
  return steps.reduce((places, step) => [...new Set(places.flatMap((place) => follow(place, step)))], [root]);
}

/**
 * A place in one record, as it stands in all of them: an index on the way means every element, unless the array's
 * positions differ in meaning. An index at the end is the element that was asked for, and stays.
 */
export function inEveryRecord(merged: Structure, steps: Steps): Steps {
  return steps.map((step, at) => {
    if (typeof keyOfStep(step) !== 'number' || at === steps.length - 1) return step;
    return locate(merged, steps.slice(0, at)).some((array) => opened(array).positions) ? step : WILDCARD;
  });
}

/** The place, with a name in place of its position in a row of a table that reads by a `header`. */
export function byHeader(merged: Structure, tables: TableRule[], steps: Steps): Steps {
  return tables.reduce((named, table) => {
    const rows = table.header ? rowsOf(table) : undefined;
    if (!rows || named.length <= rows.length || !startsWith(alignTo(rows, named), rows)) return named;
    const index = keyOfStep(named[rows.length]);
    const [row] = locate(merged, rows);
    const name = typeof index === 'number' ? [...(row?.named?.keys() ?? [])][index] : undefined;
    return name === undefined ? named : named.with(rows.length, childStep(name));
  }, steps);
}

/** The single values in a structure: nested objects are flattened, and lists are taken whole. */
export function leavesOf(structure: Structure, steps: Steps): Steps[] {
  const isFlat = shapeOf(structure) === 'object' && structure.members?.size && !structure.entries;
  return isFlat ? partsOf(structure, steps) : [steps];
}

/** The leaves of a value's members or positions; the value itself if it has neither. */
export function partsOf(structure: Structure, steps: Steps): Steps[] {
  const parts = branchesOf(structure).filter(([step]) => step !== WILDCARD);
  return parts.length === 0 ? [steps] : parts.flatMap(([step, part]) => leavesOf(part, [...steps, step]));
}

function follow(place: Structure, step: Step): Structure[] {
  const { positions = [], named } = opened(place);
  const key = keyOfStep(step);
  if (named) {
    // The tree shows such rows as the arrays that they are.
    const index = [...named.keys()].findIndex((name) => name === key);
    return follow({ ...opened(place), named: undefined }, index < 0 ? step : childStep(index));
  }
  const position = typeof key === 'number' && positions.at(key);
  return position ? [position] : [...reach(place, [step]), ...(key === undefined ? positions : [])];
}
