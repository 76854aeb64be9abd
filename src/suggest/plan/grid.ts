import { childStep, WILDCARD, type Step } from '../../path/steps';
import { MAX_COLUMNS } from '../../recipe/names';
import { scalarCount, shapeOf, valuesIn, type Structure } from '../structure';
import { LABELS_NAME } from '../vocabulary';
import type { Place } from './lay-out';
import type { Part, Table } from './plan';

const AFTER_FIRST: Step = { descends: false, selectors: [{ kind: 'slice', start: 1 }] };

type PartAt = (structure: Structure, place: Place) => Part;

/** The table for an array of arrays, with a column for each index. */
export function gridOf({ elements: row, header }: Structure, place: Place, partAt: PartAt): Table | undefined {
  if (!row?.elements || shapeOf(row) !== 'array' || scalarCount(row.elements) * 2 < row.elements.count)
    return undefined;
  const rows = [...place.steps, header ? AFTER_FIRST : WILDCARD];
  const inside = { keys: [], steps: rows, isOuter: false, inputs: place.inputs };
  // With a header, what was counted at each index includes it, and says little of the rest.
  const parts = cellsOf(
    header ? { ...row, positions: undefined } : row,
    inside,
    partAt,
    labelsBeside(place.owner, row),
  );
  if (!parts) return undefined;
  header?.forEach((name, index) => Object.assign(parts[index], { name, keys: [name] }));
  const count = row.count - (header ? (place.owner ?? { count: place.inputs }).count : 0);
  return { kind: 'grid', rows, keys: place.keys, count, values: valuesIn(row), parts, embedded: [] };
}

export function cellsOf(row: Structure, place: Place, partAt: PartAt, labels?: string[]): Part[] | undefined {
  const width = row.length?.most ?? 0;
  if (width === 0 || width > MAX_COLUMNS - 2) return undefined;
  return Array.from({ length: width }, (_, index) => {
    const cell = { keys: [labels?.[index] ?? `column_${index + 1}`], steps: [...place.steps, childStep(index)] };
    return row.positions?.[index] ? partAt(row.positions[index], { ...place, ...cell }) : cell;
  });
}

/** Column names listed near the rows: `"columns": ["a", "b"]` or `"fields": [{"name": "a"}, …]`. */
function labelsBeside(owner: Structure | undefined, row: Structure): string[] | undefined {
  const width = row.length?.most ?? 0;
  const fitting = membersNear(owner).flatMap(([name, { elements, length, count }]) => {
    if (!elements || length?.least !== width || length.most !== width) return [];
    const labels = [elements, ...(elements.members?.values() ?? [])].find((each) => each.labels)?.labels;
    const isSameEachTime =
      labels?.length === width * count && labels.every((label, at) => label === labels[at % width]);
    return isSameEachTime && new Set(labels).size === width ? [{ name, labels }] : [];
  });
  const named = fitting.filter(({ name }) => LABELS_NAME.test(name));
  return (named[0] ?? (fitting.length === 1 && width !== row.count ? fitting[0] : undefined))?.labels;
}

/** An object's members, and then those further in that are named like a list of columns: `schema.fields`. */
function membersNear(object: Structure | undefined): [string, Structure][] {
  const members = [...(object?.members ?? [])];
  const inner = members.flatMap(([, member]) => membersNear(member));
  return [...members, ...inner.filter(([name]) => LABELS_NAME.test(name))];
}
