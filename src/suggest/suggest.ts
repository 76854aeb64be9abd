import { formatPath, startsWith } from '../path/format';
import { parsePath } from '../path/parse';
import { isPlural } from '../path/steps';
import { decisionsOf } from './decisions';
import { globsFor } from './file-shapes';
import { withLists } from './lists';
import { offersOf } from './offers';
import { byWeight, chooseMain, mayBeRecords } from './plan/choose';
import { dropMinorTables, fit } from './plan/fit';
import { flatten } from './plan/flat';
import { pivotPairs } from './plan/keys-as-data';
import { layOut } from './plan/lay-out';
import { childrenOf, columnsOf, lineageOf, lineagesOf, type Plan, type Planning, type Table } from './plan/plan';
import { splitMain } from './plan/split';
import { placesOf, toRecipe, type Written } from './plan/to-recipe';
import { placesIn, reach } from './reach';
import { opened, shapeOf, type Structure } from './structure';
import { typesIn } from './subsets';
import type { Candidate, FileShape, Profile, Suggestion, SuggestOptions } from './suggestion';
import { OWN_ID_NAME } from './vocabulary';

const MOST_CANDIDATES = 8;

/**
 * A recipe that loses no value of the profiled input. Each group of like files is laid out as a tree of tables, its main
 * records are chosen, and the tree is then cut down to what was asked for and what fits.
 */
export function suggest(profile: Profile, options: SuggestOptions = {}): Suggestion {
  const planning: Planning = {
    off: new Set(options.off),
    open: new Set(options.open),
    barred: new Set(),
    doubtsPoints: shapesOf(profile, options).some(({ structure }) =>
      placesIn(structure).some(([, cell]) => cell.doubtsPoints),
    ),
  };
  const first = planAll(profile, options, planning);
  const barred = conflictsIn(first.plans, profile, options);
  const { plans, main, others } = barred.size > 0 ? planAll(profile, options, { ...planning, barred }) : first;

  const { recipe, written } = toRecipe(plans, profile, options.taken ?? []);
  const split = splitOf(profile, options);
  const { structure } = shapesOf(profile, options)[0];
  return {
    recipe,
    ...(split && { types: typesIn(withLists(structure, recipe.lists), split, plans[0].files) }),
    options,
    records: candidateOf(main),
    others,
    key: plans[0].mains[0] === main ? keyOf(written[0], profile) : undefined,
    decisions: [...(profile.read?.decisions ?? []), ...decisionsOf(plans, written, planning)],
    offers: [...(profile.read?.offers ?? []), ...offersOf({ main, written, options, planning })],
  };
}

/** The groups of files that get tables of their own. The first has the main records. */
export function shapesOf(profile: Profile, { off }: SuggestOptions): FileShape[] {
  return (!off?.includes('files') && profile.shapes) || [profile];
}

function planAll(profile: Profile, options: SuggestOptions, planning: Planning) {
  const shapes = shapesOf(profile, options);
  const globs = shapes.length > 1 ? globsFor(shapes) : [];
  const plans = shapes.map(({ structure, names, isRemainder }, index): Plan => {
    const root = layOut(structure, names.length, planning);
    const asked = index === 0 && options.records !== undefined && tableAt(root, options.records);
    const main = asked || chooseMain(root, names.length);
    if (isRemainder && names.length > 1) main.name = 'other_files';
    return { root, mains: [main], inputNames: names, files: globs[index] };
  });
  const [main] = plans[0].mains;
  const others = otherRecords(plans[0].root, main);

  for (const { root, mains } of plans) dropMinorTables(root, mains[0]);
  const split = splitOf(profile, options);
  if (split) plans[0] = splitMain(plans[0], split, planning, options.currentState);
  for (const plan of plans) {
    if (!planning.off.has('pairs')) recordTablesOf(plan).forEach(pivotPairs);
    if (options.layout === 'flat') flatten(plan, planning);
  }
  fit(plans);
  return { plans, main, others };
}

const splitOf = ({ split }: Profile, { splitBy }: SuggestOptions) => (splitBy === undefined ? undefined : split);

/** The main tables and the lists beside them. An envelope's own list of pairs is a table like any other. */
function recordTablesOf({ root, mains }: Plan): Table[] {
  const envelopes = lineageOf(root, mains[0]).slice(1);
  return envelopes.length === 0 ? mains : envelopes.flatMap(childrenOf).filter((table) => !envelopes.includes(table));
}

/**
 * `embedded` and `lists` hold for a whole recipe. These are the paths at which one shape of file or type of record calls
 * for them, while another has values that they would change.
 */
function conflictsIn(plans: Plan[], profile: Profile, options: SuggestOptions): Set<string> {
  const shapes = shapesOf(profile, options);
  const isSplit = splitOf(profile, options) !== undefined;
  if (shapes.length === 1 && !isSplit) return new Set();
  const filled = ({ count, kinds }: Structure) => count > (kinds.null ?? 0);
  const conflicts = placesOf(plans).filter(({ structure, steps }) => {
    const isOpened = structure?.embedded !== undefined;
    const isListed = structure !== undefined && opened(structure).reshapedBy === 'lists';
    if (!isOpened && !isListed) return false;
    if (options.open?.includes(formatPath({ root: '$', steps }))) return false;
    const places = shapes.flatMap((shape) => reach(shape.structure, steps)).filter(filled);
    const count = places.reduce((sum, place) => sum + place.count, 0);
    if (count === structure.count) return false;
    return isListed
      ? places.some((place) => place !== structure.original && shapeOf(opened(place)) !== 'array')
      : places.some((place) => !place.embedded || place.isPartlyEmbedded);
  });
  return new Set(conflicts.map(({ steps }) => formatPath({ root: '$', steps })));
}

function otherRecords(root: Table, main: Table): Candidate[] {
  const isOffered = (table: Table) =>
    candidateOf(table).path !== candidateOf(main).path && mayBeRecords(table) && columnsOf(table.parts).length > 0;
  // What lies within a tree is spread over its levels, and so has no one path.
  const tables = lineagesOf(root).flatMap(([table, ...above]) => (above.some(({ recurse }) => recurse) ? [] : table));
  const others = tables.filter(isOffered).sort((a, b) => Number(a === root) - Number(b === root) || byWeight(a, b));
  return others.slice(0, MOST_CANDIDATES).map(candidateOf);
}

function candidateOf({ rows, count }: Table): Candidate {
  return { path: formatPath({ root: '$', steps: rows }), count };
}

function tableAt(root: Table, path: string): Table | undefined {
  const { steps } = parsePath(path);
  const within = lineagesOf(root).flatMap(([table]) => (startsWith(table.rows, steps) ? table : []));
  return within.findLast((table) => table.rows.length === steps.length) ?? within[0];
}

function keyOf({ table, rule: { parent, columns = [] } }: Written, { structure }: Profile): string | undefined {
  // A linked table is written as its parent is.
  if (parent !== undefined) return undefined;
  const parts = columnsOf(table.parts);
  const isOneObject = table.kind === 'keyed' && structure.count === 1 && table.rows.filter(isPlural).length === 1;
  if (isOneObject) return columns[0].name;

  const unique = parts.filter((part) => part.structure?.unique && part.structure.count === table.count);
  const own = unique.find(({ keys }) => keys.length === 1 && OWN_ID_NAME.test(keys[0]));
  const [shallowest] = table.count > 1 ? unique.toSorted((a, b) => a.keys.length - b.keys.length) : [];
  return columns[parts.indexOf(own ?? shallowest)]?.name;
}
