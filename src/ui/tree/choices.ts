import Braces from '@lucide/svelte/icons/braces';
import Brackets from '@lucide/svelte/icons/brackets';
import Columns3 from '@lucide/svelte/icons/columns-3';
import Hash from '@lucide/svelte/icons/hash';
import Link from '@lucide/svelte/icons/link';
import ListPlus from '@lucide/svelte/icons/list-plus';
import ListTree from '@lucide/svelte/icons/list-tree';
import PackageOpen from '@lucide/svelte/icons/package-open';
import Plus from '@lucide/svelte/icons/plus';
import Rows3 from '@lucide/svelte/icons/rows-3';
import Sigma from '@lucide/svelte/icons/sigma';
import Split from '@lucide/svelte/icons/split';
import Tags from '@lucide/svelte/icons/tags';
import X from '@lucide/svelte/icons/x';
import { startsWith } from '../../path/format';
import { childStep, WILDCARD } from '../../path/steps';
import type { Project } from '../../project/project.svelte';
import { changeTable, withOptions } from '../../recipe/edit/change';
import { removeColumn, removeDynamic } from '../../recipe/edit/columns';
import {
  clearBranch,
  openEmbedded,
  pickBranch,
  pickColumns,
  pickDynamic,
  pickLinkedTable,
  pickPairs,
  pickRows,
  pickTree,
  readAsList,
  type Wanted,
} from '../../recipe/edit/pick';
import { alignTo, multiplyingList, rowsOf, rulePath, sameSteps, stepsOf, type Steps } from '../../recipe/edit/steps';
import { enclosingTables } from '../../recipe/edit/tables';
import type { TableRule } from '../../recipe/schema';
import { shapeOf, type Structure } from '../../suggest/structure';
import { pairNamesAmong } from '../../suggest/vocabulary';
import type { MenuAction, MenuItem } from '../controls/action';
import { toastError } from '../controls/toast.svelte';
import { pick } from '../rules/editing';
import { t } from '../strings';
import { childCount, isLeaf, listsRecords, type TreeNode } from './nodes';
import { byHeader, inEveryRecord, leavesOf, locate, partsOf } from './places';
import { columnName, type Use } from './uses';

const MOST_REMOVALS = 4;

/** All that can be done with a node, in groups. */
export function choicesFor(project: Project, node: TreeNode, uses: Use[], isRead: boolean): MenuItem[] {
  const { content, records } = node;
  const steps = stepsToPick(project, node);
  const groups = [
    content.embedded ? [open(project, steps, content)] : [],
    isOneOrMany(content) ? [asList(project, steps)] : [],
    isLeaf(node) || content.embedded ? [columns(project, t.tree.choose.column, Plus, [{ steps }])] : [],
    isLeaf(node) ? [...gatherChoices(project, steps), ...splitChoices(project, steps)] : [],
    records ? [...pairChoices(project, records, steps), ...treeChoices(project, node, steps)] : [],
    content.kinds.array ? arrayChoices(project, content, steps) : [],
    content.kinds.object
      ? [...keyChoices(project, content, steps), whole(project, steps), ...entryChoices(project, content, steps)]
      : [],
    records ? keyChoices(project, records, [...steps, WILDCARD]) : [],
    steps.at(-1) === WILDCARD ? [columns(project, t.tree.choose.key, Hash, [{ steps, take: 'key' }])] : [],
    [
      ...uses.flatMap((use) => removal(project, use)).slice(0, MOST_REMOVALS),
      ...(isRead && childCount(node) > 0
        ? [{ label: t.tree.clear, icon: X, onclick: () => clearNode(project, node) }]
        : []),
    ],
  ];
  return groups.flatMap((group): MenuItem[] => (group.length > 0 ? ['separator', ...group] : [])).slice(1);
}

/** A click in one record makes a rule for all of them. */
export function stepsToPick(project: Project, { steps }: { steps: Steps }): Steps {
  const { structure } = project.survey;
  return structure ? byName(project, inEveryRecord(structure, steps)) : steps;
}

function byName({ survey: { structure }, work }: Project, steps: Steps): Steps {
  return structure ? byHeader(structure, work.recipe.tables, steps) : steps;
}

export function fillNode(project: Project, columns: Wanted[]): void {
  const inEach = columns.map((column) => ({ ...column, steps: stepsToPick(project, column) }));
  pick(project, (picking) => pickBranch(picking, inEach));
}

export function clearNode(project: Project, node: TreeNode): void {
  project.work.editRecipe((recipe) => clearBranch(recipe, stepsToPick(project, node)));
}

export function removeUse(project: Project, use: Use): void {
  const { work } = project;
  if (use.kind === 'rows' || !work.recipe.tables.includes(use.table)) return;
  const without = (table: TableRule) => {
    if (!('index' in use)) return withOptions(table, { recurse: undefined });
    return (use.kind === 'column' ? removeColumn : removeDynamic)(table, use.index);
  };
  work.editRecipe((recipe) => changeTable(recipe, recipe.tables.indexOf(use.table), without));
}

function arrayChoices(project: Project, array: Structure, steps: Steps): MenuAction[] {
  const each = [...steps, WILDCARD];
  const elements = array.elements ?? merged(project, each) ?? array.positions?.[0];
  const element = (index: number, label: string) => {
    const one = [...steps, childStep(index)];
    const structure = array.positions?.at(index) ?? elements;
    return columns(project, label, Hash, wanted(structure ? leavesOf(structure, one) : [one]));
  };
  const rows = shownRows(project);
  const isInRows = startsWith(rows, alignTo(rows, each));
  return [
    ...(array.positions ? [columns(project, t.tree.choose.eachPosition, Columns3, wanted(partsOf(array, steps)))] : []),
    ...listChoices(project, t.tree.choose.elementRows, each, rowColumns(elements, each)),
    ...(array.kinds.object ? [] : [whole(project, steps)]),
    ...(isInRows ? [] : [element(0, t.tree.choose.first), element(-1, t.tree.choose.last)]),
    ...(isInRows ? [] : [columns(project, t.tree.choose.length, Sigma, [{ steps: each, take: 'count' }])]),
  ];
}

/** One value for each row of the table on screen, from a field that comes many times in it. */
function gatherChoices(project: Project, steps: Steps): MenuAction[] {
  const rows = shownRows(project);
  if (!project.view.table || !multiplyingList(alignTo(rows, steps), rows)) return [];
  return (['first', 'all', 'count'] as const).map((take) =>
    columns(project, t.tree.choose.take[take], Sigma, [{ steps, take }]),
  );
}

function splitChoices({ work, survey, suggestion }: Project, steps: Steps): MenuAction[] {
  const records = stepsOf(work.job.suggested?.options?.records ?? survey.latest?.suggestion.records.path) ?? [];
  const aligned = alignTo(records, steps);
  const splitBy = rulePath(aligned, records);
  if (!splitBy.startsWith('@') || splitBy === '@' || multiplyingList(aligned, records)) return [];
  const onclick = () => suggestion.vary({ splitBy, currentState: undefined }).catch(toastError);
  return [{ label: t.tree.choose.split, description: t.tree.choose.splitHint, icon: Split, onclick }];
}

function pairChoices(project: Project, records: Structure, steps: Steps): MenuAction[] {
  const pair = pairNamesAmong([...(records.members?.keys() ?? [])]);
  if (!pair) return [];
  const onclick = () => pick(project, (picking) => pickPairs(picking, [...steps, WILDCARD], ...pair));
  return [{ label: t.tree.choose.pairs(pair[0]), description: t.tree.choose.pairsHint(pair[1]), icon: Tags, onclick }];
}

/** A list may hold a tree's children if its elements have a field in common with the record that it is in. */
function treeChoices(project: Project, { parent, records }: TreeNode, steps: Steps): MenuAction[] {
  let holder = parent;
  while (holder?.parent && !holder.records && holder.steps.at(-1) !== WILDCARD) holder = holder.parent;
  const fields = [...((holder?.records ?? holder?.content)?.members?.keys() ?? [])];
  if (!fields.some((field) => records?.members?.has(field))) return [];
  const onclick = () => pick(project, (picking) => pickTree(picking, [...steps, WILDCARD]));
  return [{ label: t.tree.choose.tree, description: t.tree.choose.treeHint, icon: ListTree, onclick }];
}

const isOneOrMany = (place: Structure) => shapeOf(place) === 'mixed' && place.elements !== undefined;

function asList({ work }: Project, steps: Steps): MenuAction {
  const onclick = () => work.editRecipe((recipe) => readAsList(recipe, steps));
  return { label: t.tree.choose.asList, description: t.tree.choose.asListHint, icon: Brackets, onclick };
}

function keyChoices(project: Project, object: Structure, steps: Steps): MenuAction[] {
  const { choose } = t.tree;
  const keys = [...(object.members?.keys() ?? [])];
  const dynamic = (label: string, description: string, type?: 'auto') => ({
    label,
    description,
    icon: ListPlus,
    onclick: () => pick(project, (picking) => pickDynamic(picking, steps, keys, type)),
  });
  return [
    ...(keys.length > 0 ? [columns(project, choose.eachKey, Columns3, wanted(partsOf(object, steps)))] : []),
    dynamic(choose.dynamicText, choose.dynamicHint),
    dynamic(choose.dynamicTyped, choose.dynamicTypedHint, 'auto'),
  ];
}

function entryChoices(project: Project, { entries, members }: Structure, steps: Steps): MenuAction[] {
  const each = [...steps, WILDCARD];
  const values = entries ? [entries] : [...(members?.values() ?? [])];
  const areRecords = values.length > 0 && values.every((value) => shapeOf(value) === 'object');
  const parts = () => (areRecords ? values.flatMap((value) => rowColumns(value, each)()) : [{ steps: each }]);
  const choices = listChoices(project, t.tree.choose.entryRows, each, () => [{ steps: each, take: 'key' }, ...parts()]);
  return entries ? choices : choices.slice(0, 1);
}

function listChoices(project: Project, label: string, list: Steps, columnsOf: () => Wanted[]): MenuAction[] {
  const { work, view } = project;
  const { choose } = t.tree;
  const rows = shownRows(project);
  const aligned = alignTo(rows, list);
  const [parent] = enclosingTables(work.recipe, aligned);
  const asRows = {
    label,
    icon: Rows3,
    onclick: () => pick(project, (picking) => pickRows(picking, list, columnsOf())),
  };
  const asTable = {
    label: parent ? choose.linkedTable : choose.ownTable,
    description: parent && choose.linkedTo(parent.name),
    icon: Link,
    onclick: () => pick(project, (picking) => pickLinkedTable(picking, list, columnsOf())),
  };
  return !view.table || sameSteps(rows, aligned) ? [asRows] : [asRows, asTable];
}

function rowColumns(element: Structure | undefined, each: Steps): () => Wanted[] {
  const hasParts = element && (shapeOf(element) === 'object' || shapeOf(element) === 'array');
  if (!hasParts) return () => wanted([each]);
  return () => {
    // Records within the rows are for a table of their own: as JSON text they would be stored twice.
    const parts = partsOf(element, each);
    const flat = parts.filter((steps) => !locate(element, steps.slice(each.length)).some(listsRecords));
    return wanted(flat.length > 0 ? flat : parts);
  };
}

/** What all the records hold at a place of one record. */
function merged(project: Project, steps: Steps): Structure | undefined {
  const { survey } = project;
  return survey.structure && locate(survey.structure, steps).at(-1);
}

function shownRows(project: Project): Steps {
  const { view } = project;
  return (view.table && rowsOf(view.table)) ?? [];
}

function columns(project: Project, label: string, icon: MenuAction['icon'], asked: Wanted[]): MenuAction {
  const named = () => asked.map((column) => ({ ...column, steps: byName(project, column.steps) }));
  return { label, icon, onclick: () => pick(project, (picking) => pickColumns(picking, named())) };
}

function whole(project: Project, steps: Steps): MenuAction {
  return columns(project, t.tree.choose.whole, Braces, [{ steps, type: 'json' }]);
}

function open(project: Project, steps: Steps, { isPartlyEmbedded }: Structure): MenuAction {
  const { work } = project;
  const onclick = () => work.editRecipe((recipe) => openEmbedded(recipe, steps));
  return {
    label: t.tree.choose.open,
    description: isPartlyEmbedded ? t.tree.choose.openHint : undefined,
    icon: PackageOpen,
    onclick,
  };
}

function removal(project: Project, use: Use): MenuAction[] {
  const { view } = project;
  if (use.kind === 'rows') return [];
  const name = columnName(use);
  const { choose } = t.tree;
  const label =
    name !== undefined ? choose.removeColumn(name) : use.kind === 'tree' ? choose.removeTree : choose.removeDynamic;
  const description = use.table === view.table ? undefined : t.tree.choose.inTable(use.table.name);
  return [{ label, description, icon: X, onclick: () => removeUse(project, use) }];
}

function wanted(places: Steps[]): Wanted[] {
  return places.map((steps) => ({ steps }));
}
