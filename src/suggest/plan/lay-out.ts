import { childStep, WILDCARD, type Step } from '../../path/steps';
import { nothing, opened, shapeOf, valuesIn, type Structure } from '../structure';
import { gridOf, linesOf } from './grid';
import { keepAsText, partsOf, type Part, type Planning, type Site, type Table } from './plan';
import { reshape } from './reshape';
import { sparseOf } from './keys-as-data';
import { treeOf } from './tree';
import { zipOf } from './zip';

const DEEPEST_FLATTENING = 10;
/** About 50 MB: more than should be read as one record. */
const MANY_VALUES = 2_000_000;

/** Gives every value a place in a tree of tables, with as many tables and columns as the structure offers. */
export function layOut(profiled: Structure, inputs: number, planning: Planning): Table {
  const documents = reshape(profiled, [], planning);
  const site = { keys: [], steps: [], isOuter: documents.count <= inputs, inputs, planning };
  const root = opened(documents);
  const lines = !site.isOuter && shapeOf(root) === 'array' && !holdsRows(root) && linesOf(root, site, partAt);
  const count = documents.count - (lines && lines.header ? inputs : 0);
  const way = [{ keys: [], steps: [], structure: documents }];
  const table = { kind: 'records' as const, rows: [], keys: [], count, values: valuesIn(documents), way };
  return { ...table, ...(lines || recordsOf(documents, site)) };
}

/** The parts of records, which may be the nodes of a tree. */
export function recordsOf(records: Structure, site: Site): Pick<Table, 'parts' | 'recurse'> {
  const tree = site.planning.off.has('tree') ? undefined : treeOf(records.original ?? records, site.steps);
  if (!tree) return { parts: rowParts(records, site) };
  // `embedded` and `lists` name places from the document's root, and so would reach only the top of the tree.
  const planning = { ...site.planning, off: new Set([...site.planning.off, 'embedded', 'lists']) };
  const nodes = reshape(tree.nodes, site.steps, planning);
  return { parts: rowParts(nodes, { ...site, isOuter: false, planning }), recurse: tree.steps };
}

function rowParts(structure: Structure, site: Site): Part[] {
  const row = opened(structure);
  if (!row.members) return [partAt(structure, site)];
  const isComplete = shapeOf(row) === 'object' && !row.partial;
  const sparse = !site.planning.off.has('sparse') && shapeOf(row) === 'object' && sparseOf(row, site.steps);
  if (sparse) return [...memberParts({ ...row, members: sparse.common }, site), sparse.part];
  const parts = memberParts(row, site);
  // A run refuses a list of objects where another table's path expects one object.
  if (row.elements?.kinds.object) for (const part of partsOf(parts)) if (part.table) keepAsText(part);
  return [...parts, ...(isComplete ? [] : [{ keys: [], steps: site.steps, structure }])];
}

function memberParts(object: Structure, site: Site): Part[] {
  const members = [...(object.members ?? [])];
  const zip = site.isOuter ? zipOf(object, site) : undefined;
  const parts = members
    .filter(([name]) => !zip?.names.has(name))
    .map(([name, member]) => {
      // MongoDB wraps typed values, as in {"$oid": …}: the wrapper is no part of the field's name.
      const isWrapper = members.length === 1 && site.keys.length > 0 && /^\$(?!ref$)/.test(name);
      const keys = isWrapper ? site.keys : [...site.keys, name];
      return partAt(member, { ...site, keys, steps: [...site.steps, childStep(name)], owner: object });
    });
  return zip ? [...parts, zip.part] : parts;
}

export function partAt(structure: Structure, site: Site): Part {
  const part = { keys: site.keys, steps: site.steps, structure };
  const value = opened(structure);
  const shape = shapeOf(value);
  if (shape === 'scalar' || shape === 'mixed' || value.partial) return part;
  if (value.members) return site.keys.length < DEEPEST_FLATTENING ? { ...part, inner: memberParts(value, site) } : part;

  const positions = site.isOuter && envelopePositions(value);
  if (!positions) return { ...part, table: tableAt(value, site) };
  const inner = positions.map((position, index) =>
    partAt(position, { ...site, steps: [...site.steps, childStep(index)] }),
  );
  return { ...part, inner };
}

/** The elements of an array that only wraps the records, as in `[paging, records]`. */
function envelopePositions({ positions, elements, length }: Structure): Structure[] | undefined {
  if (elements && length?.most === 1 && valuesIn(elements) > MANY_VALUES) return [elements];
  return positions?.some((position) => shapeOf(position) === 'array' && holdsRows(position)) ? positions : undefined;
}

function tableAt(container: Structure, site: Site): Table | undefined {
  const isKeyed = Boolean(container.entries);
  if (!isKeyed && !(container.elements && opened(container.elements).kinds.object && holdsRows(container))) {
    if (!container.kinds.array || !(site.isOuter || (site.steps.length === 0 && holdsRows(container))))
      return undefined;
    const grid = !holdsRows(container) && gridOf(container, site, partAt);
    if (grid) return grid;
  }

  const { rows, row, keyParts, way } = levelsOf(container, site.steps);
  const inside = {
    keys: [],
    steps: rows,
    isOuter: site.isOuter && row.count <= site.inputs,
    inputs: site.inputs,
    planning: site.planning,
  };
  const isPlainList = keyParts.length === 0 && holdsRows(container);
  return {
    kind: isKeyed ? 'keyed' : holdsRows(container) ? 'records' : 'list',
    rows,
    keys: site.keys,
    count: row.count,
    values: valuesIn(row),
    way,
    ...(isPlainList ? recordsOf(row, inside) : { parts: [...keyParts, ...rowParts(row, inside)] }),
  };
}

/** Goes down through containers that only group rows, as in lists by date. Each leaves its key as a column. */
function levelsOf(container: Structure, steps: Step[]) {
  const keyParts: Part[] = [];
  const way: Part[] = [];
  for (let rows = [...steps, WILDCARD]; ; rows = [...rows, WILDCARD]) {
    const row = container.entries ?? container.elements ?? nothing();
    const inner = opened(row);
    // A key whose list is empty needs a row of its own, or it would be lost.
    const isGroup =
      (holdsRows(inner) || (keyParts.length > 0 && container.entries !== undefined && holdsWords(inner))) &&
      (!container.entries || isNeverEmpty(row));
    way.push({ keys: [], steps: rows, structure: row });
    if (container.entries || isGroup)
      keyParts.push({ keys: [container.entries ? 'key' : 'position'], steps: rows, takesKey: true });
    if (!isGroup) return { rows, row, keyParts, way };
    container = inner;
  }
}

/** Whether these are lists of strings, such as the districts under a province and a city. */
function holdsWords(lists: Structure): boolean {
  return shapeOf(lists) === 'array' && !lists.partial && lists.elements?.kinds.string === (lists.elements?.count ?? 0);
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
