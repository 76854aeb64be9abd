import { childStep, WILDCARD, type Step } from '../../path/steps';
import { opened, shapeOf, valuesIn, type Structure } from '../structure';
import { cellsOf, gridOf } from './grid';
import type { Part, Table } from './plan';
import { zipOf } from './zip';

const DEEPEST_FLATTENING = 10;
/** About 50 MB: more than should be read as one record. */
const MANY_VALUES = 2_000_000;

export interface Place {
  keys: string[];
  steps: Step[];
  /** No list of records lies above: each input has this place once at most. */
  isOuter: boolean;
  inputs: number;
  /** The object of which it is a member. */
  owner?: Structure;
}

/** Gives every value a place in a tree of tables, with as many tables and columns as the structure offers. */
export function layOut(documents: Structure, inputs: number): Table {
  const place = { keys: [], steps: [], isOuter: documents.count <= inputs, inputs };
  const root = opened(documents);
  const cells = !place.isOuter && shapeOf(root) === 'array' && !holdsRows(root) && cellsOf(root, place, partAt);
  const parts = cells || rowParts(documents, place);
  const embedded = documents.embedded ? [[]] : [];
  return { kind: 'records', rows: [], keys: [], count: documents.count, values: valuesIn(documents), parts, embedded };
}

function rowParts(structure: Structure, place: Place): Part[] {
  const row = opened(structure);
  if (!row.members) return [partAt(structure, place)];
  const isComplete = shapeOf(row) === 'object' && !row.partial;
  return [...memberParts(row, place), ...(isComplete ? [] : [{ keys: [], steps: place.steps, structure }])];
}

function memberParts(object: Structure, place: Place): Part[] {
  const members = [...(object.members ?? [])];
  const zip = place.isOuter ? zipOf(object, place) : undefined;
  const parts = members
    .filter(([name]) => !zip?.names.has(name))
    .map(([name, member]) => {
      // MongoDB wraps typed values, as in {"$oid": …}: the wrapper is no part of the field's name.
      const isWrapper = members.length === 1 && place.keys.length > 0 && /^\$(?!ref$)/.test(name);
      const keys = isWrapper ? place.keys : [...place.keys, name];
      return partAt(member, { ...place, keys, steps: [...place.steps, childStep(name)], owner: object });
    });
  return zip ? [...parts, zip.part] : parts;
}

function partAt(structure: Structure, place: Place): Part {
  const part = { keys: place.keys, steps: place.steps, structure };
  const value = opened(structure);
  const shape = shapeOf(value);
  if (shape === 'scalar' || shape === 'mixed' || value.partial) return part;
  if (value.members)
    return place.keys.length < DEEPEST_FLATTENING ? { ...part, inner: memberParts(value, place) } : part;

  const positions = place.isOuter && envelopePositions(value);
  if (!positions) return { ...part, table: tableAt(value, place) };
  const inner = positions.map((position, index) =>
    partAt(position, { ...place, steps: [...place.steps, childStep(index)] }),
  );
  return { ...part, inner };
}

/** The elements of an array that only wraps the records, as in `[paging, records]`. */
function envelopePositions({ positions, elements, length }: Structure): Structure[] | undefined {
  if (elements && length?.most === 1 && valuesIn(elements) > MANY_VALUES) return [elements];
  return positions?.some((position) => shapeOf(position) === 'array' && holdsRows(position)) ? positions : undefined;
}

function tableAt(container: Structure, place: Place): Table | undefined {
  const isKeyed = Boolean(container.entries);
  if (!isKeyed && !(container.elements && opened(container.elements).kinds.object && holdsRows(container))) {
    if (!container.kinds.array || !(place.isOuter || (place.steps.length === 0 && holdsRows(container))))
      return undefined;
    const grid = !holdsRows(container) && gridOf(container, place, partAt);
    if (grid) return grid;
  }

  const { rows, row, keyParts, embedded } = levelsOf(container, place.steps);
  const inside = { keys: [], steps: rows, isOuter: place.isOuter && row.count <= place.inputs, inputs: place.inputs };
  return {
    kind: isKeyed ? 'keyed' : holdsRows(container) ? 'records' : 'list',
    rows,
    keys: place.keys,
    count: row.count,
    values: valuesIn(row),
    parts: [...keyParts, ...rowParts(row, inside)],
    embedded,
  };
}

/** Goes down through containers that only group rows, as in lists by date. Each leaves its key as a column. */
function levelsOf(container: Structure, steps: Step[]) {
  const keyParts: Part[] = [];
  const embedded: Step[][] = [];
  for (let rows = [...steps, WILDCARD]; ; rows = [...rows, WILDCARD]) {
    const row = container.entries ?? container.elements ?? { count: 0, kinds: {} };
    const inner = opened(row);
    // A key whose list is empty needs a row of its own, or it would be lost.
    const isGroup = holdsRows(inner) && (!container.entries || isNeverEmpty(row));
    if (row.embedded) embedded.push(rows);
    if (container.entries || isGroup)
      keyParts.push({ keys: [container.entries ? 'key' : 'position'], steps: rows, takesKey: true });
    if (!isGroup) return { rows, row, keyParts, embedded };
    container = inner;
  }
}

/** Whether each of these containers has a row at the bottom of it. */
function isNeverEmpty(structure: Structure): boolean {
  const container = opened(structure);
  const inner = container.entries ?? container.elements;
  if (!inner || container.length?.least === 0 || container.kinds.null || container.count < structure.count)
    return false;
  return !holdsRows(opened(inner)) || isNeverEmpty(inner);
}

/** Whether these are objects keyed by ids, or arrays of objects, be it inside further arrays. */
function holdsRows(container: Structure): boolean {
  if (container.partial) return false;
  if (shapeOf(container) === 'object') return Boolean(container.entries);
  const element = shapeOf(container) === 'array' && container.elements && opened(container.elements);
  return Boolean(element && ((shapeOf(element) === 'object' && element.members) || holdsRows(element)));
}
