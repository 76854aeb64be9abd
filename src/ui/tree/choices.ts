import Braces from '@lucide/svelte/icons/braces';
import Columns3 from '@lucide/svelte/icons/columns-3';
import Hash from '@lucide/svelte/icons/hash';
import Link from '@lucide/svelte/icons/link';
import ListPlus from '@lucide/svelte/icons/list-plus';
import PackageOpen from '@lucide/svelte/icons/package-open';
import Plus from '@lucide/svelte/icons/plus';
import Rows3 from '@lucide/svelte/icons/rows-3';
import X from '@lucide/svelte/icons/x';
import { startsWith } from '../../path/format';
import { childStep, WILDCARD } from '../../path/steps';
import { changeTable } from '../../recipe/edit/change';
import { removeColumn, removeDynamic } from '../../recipe/edit/columns';
import { openEmbedded, pickColumns, pickDynamic, pickLinkedTable, pickRows, type Wanted } from '../../recipe/edit/pick';
import { alignTo, rowsOf, sameSteps, type Steps } from '../../recipe/edit/steps';
import { enclosingTables } from '../../recipe/edit/tables';
import { shapeOf, type Structure } from '../../suggest/structure';
import type { MenuAction, MenuItem } from '../controls/action';
import { pick } from '../rules/editing.svelte';
import { survey } from '../state/survey.svelte';
import { view } from '../state/view.svelte';
import { work } from '../state/work.svelte';
import { t } from '../strings';
import { isLeaf, listsRecords, type TreeNode } from './nodes';
import { inEveryRecord, leavesOf, locate, partsOf } from './places';
import { columnName, type Use } from './uses';

const MOST_REMOVALS = 4;

/** All that can be done with a node, in groups. */
export function choicesFor(node: TreeNode, uses: Use[]): MenuItem[] {
  const { content, records } = node;
  const steps = stepsToPick(node);
  const groups = [
    content.embedded ? [open(steps)] : [],
    isLeaf(node) || content.embedded ? [columns(t.tree.choose.column, Plus, [{ steps }])] : [],
    content.kinds.array ? arrayChoices(content, steps) : [],
    content.kinds.object ? [...keyChoices(content, steps), whole(steps), ...entryChoices(content, steps)] : [],
    records ? keyChoices(records, [...steps, WILDCARD]) : [],
    steps.at(-1) === WILDCARD ? [columns(t.tree.choose.key, Hash, [{ steps, take: 'key' }])] : [],
    uses.flatMap(removal).slice(0, MOST_REMOVALS),
  ];
  return groups.flatMap((group): MenuItem[] => (group.length > 0 ? ['separator', ...group] : [])).slice(1);
}

/** A click in one record makes a rule for all of them. */
export function stepsToPick({ steps }: TreeNode): Steps {
  return survey.structure ? inEveryRecord(survey.structure, steps) : steps;
}

export function removeUse(use: Use): void {
  if (use.kind === 'rows' || !work.recipe.tables.includes(use.table)) return;
  const remove = use.kind === 'column' ? removeColumn : removeDynamic;
  work.editRecipe((recipe) =>
    changeTable(recipe, recipe.tables.indexOf(use.table), (table) => remove(table, use.index)),
  );
}

function arrayChoices(array: Structure, steps: Steps): MenuAction[] {
  const each = [...steps, WILDCARD];
  const elements = array.elements ?? merged(each) ?? array.positions?.[0];
  const element = (index: number, label: string) => {
    const one = [...steps, childStep(index)];
    const structure = array.positions?.at(index) ?? elements;
    return columns(label, Hash, wanted(structure ? leavesOf(structure, one) : [one]));
  };
  const rows = shownRows();
  const isInRows = startsWith(rows, alignTo(rows, each));
  return [
    ...(array.positions ? [columns(t.tree.choose.eachPosition, Columns3, wanted(partsOf(array, steps)))] : []),
    ...listChoices(t.tree.choose.elementRows, each, rowColumns(elements, each)),
    ...(array.kinds.object ? [] : [whole(steps)]),
    ...(isInRows ? [] : [element(0, t.tree.choose.first), element(-1, t.tree.choose.last)]),
  ];
}

function keyChoices(object: Structure, steps: Steps): MenuAction[] {
  const { choose } = t.tree;
  const keys = [...(object.members?.keys() ?? [])];
  const dynamic = (label: string, description: string, type?: 'auto') => ({
    label,
    description,
    icon: ListPlus,
    onclick: () => pick((picking) => pickDynamic(picking, steps, keys, type)),
  });
  return [
    ...(keys.length > 0 ? [columns(choose.eachKey, Columns3, wanted(partsOf(object, steps)))] : []),
    dynamic(choose.dynamicText, choose.dynamicHint),
    dynamic(choose.dynamicTyped, choose.dynamicTypedHint, 'auto'),
  ];
}

function entryChoices({ entries, members }: Structure, steps: Steps): MenuAction[] {
  const each = [...steps, WILDCARD];
  const values = entries ? [entries] : [...(members?.values() ?? [])];
  const areRecords = values.length > 0 && values.every((value) => shapeOf(value) === 'object');
  const parts = () => (areRecords ? values.flatMap((value) => rowColumns(value, each)()) : [{ steps: each }]);
  const choices = listChoices(t.tree.choose.entryRows, each, () => [{ steps: each, take: 'key' }, ...parts()]);
  return entries ? choices : choices.slice(0, 1);
}

function listChoices(label: string, list: Steps, columnsOf: () => Wanted[]): MenuAction[] {
  const { choose } = t.tree;
  const rows = shownRows();
  const aligned = alignTo(rows, list);
  const [parent] = enclosingTables(work.recipe, aligned);
  const asRows = { label, icon: Rows3, onclick: () => pick((picking) => pickRows(picking, list, columnsOf())) };
  const asTable = {
    label: parent ? choose.linkedTable : choose.ownTable,
    description: parent && choose.linkedTo(parent.name),
    icon: Link,
    onclick: () => pick((picking) => pickLinkedTable(picking, list, columnsOf())),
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
function merged(steps: Steps): Structure | undefined {
  return survey.structure && locate(survey.structure, steps).at(-1);
}

function shownRows(): Steps {
  return (view.table && rowsOf(view.table)) ?? [];
}

function columns(label: string, icon: MenuAction['icon'], asked: Wanted[]): MenuAction {
  return { label, icon, onclick: () => pick((picking) => pickColumns(picking, asked)) };
}

function whole(steps: Steps): MenuAction {
  return columns(t.tree.choose.whole, Braces, [{ steps, type: 'json' }]);
}

function open(steps: Steps): MenuAction {
  const onclick = () => work.editRecipe((recipe) => openEmbedded(recipe, steps));
  return { label: t.tree.choose.open, icon: PackageOpen, onclick };
}

function removal(use: Use): MenuAction[] {
  if (use.kind === 'rows') return [];
  const name = columnName(use);
  const label = name === undefined ? t.rules.removeDynamic : t.rules.removeColumn(name);
  const description = use.table === view.table ? undefined : t.tree.choose.inTable(use.table.name);
  return [{ label, description, icon: X, onclick: () => removeUse(use) }];
}

function wanted(places: Steps[]): Wanted[] {
  return places.map((steps) => ({ steps }));
}
