import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
import Ban from '@lucide/svelte/icons/ban';
import Braces from '@lucide/svelte/icons/braces';
import Calendar from '@lucide/svelte/icons/calendar';
import Clock from '@lucide/svelte/icons/clock';
import Copy from '@lucide/svelte/icons/copy';
import Eraser from '@lucide/svelte/icons/eraser';
import Funnel from '@lucide/svelte/icons/funnel';
import FunnelX from '@lucide/svelte/icons/funnel-x';
import Hash from '@lucide/svelte/icons/hash';
import KeyRound from '@lucide/svelte/icons/key-round';
import ListChecks from '@lucide/svelte/icons/list-checks';
import Pencil from '@lucide/svelte/icons/pencil';
import Shapes from '@lucide/svelte/icons/shapes';
import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
import Split from '@lucide/svelte/icons/split';
import SquareFunction from '@lucide/svelte/icons/square-function';
import ToggleLeft from '@lucide/svelte/icons/toggle-left';
import Trash2 from '@lucide/svelte/icons/trash-2';
import Type from '@lucide/svelte/icons/type';
import type { PreviewCell } from '../../extract/preview-types';
import type { Literal } from '../../path/steps';
import type { Project } from '../../project/project.svelte';
import { cleanColumns, duplicateColumn, type CleaningStep } from '../../recipe/edit/clean';
import {
  changeColumns,
  isKey,
  keepColumns,
  moveColumns,
  removeColumns,
  renameColumns,
  snakeCase,
  toggleKey,
} from '../../recipe/edit/columns';
import { fieldOf, filterByValue } from '../../recipe/edit/conditions';
import { COLUMN_TYPES } from '../../recipe/names';
import type { TableRule } from '../../recipe/schema';
import type { Value } from '../../rows/batch';
import type { MenuAction, MenuItem, Submenu } from '../controls/action';
import { copyText } from '../controls/clipboard';
import { formatNumber } from '../controls/format';
import { toastError } from '../controls/toast.svelte';
import { t } from '../strings/build';
import { ColumnEditor, type StepKind } from './column-editor.svelte';
import { editTable } from './editing';
import { cellsOf, shownText, tally, valuesIn } from './preview-values';
import { retype } from './retype';

export const TYPE_ICONS = {
  auto: Shapes,
  mixed: Shapes,
  text: Type,
  integer: Hash,
  real: Hash,
  decimal: Hash,
  boolean: ToggleLeft,
  date: Calendar,
  timestamp: Clock,
  json: Braces,
};

const MOST_VALUES = 12;
const LONGEST_LABEL = 32;
/** The preview cuts longer text, and a filter by the cut text would match nothing. */
const LONGEST_FILTERED = 1000;

/** All that can be done to one column, or to several together. */
export function columnMenu(project: Project, indexes: number[]): MenuItem[] {
  const editor = project.part(ColumnEditor);
  const words = t.cleaning;
  const [index] = indexes;
  const type = { label: t.rules.type, icon: Shapes, items: typeItems(project, indexes) };
  const clean = { label: words.clean, icon: Eraser, items: cleanItems(project, indexes) };
  const move = { label: t.rules.move, icon: ArrowLeftRight, items: moveItems(project, indexes) };
  if (indexes.length > 1) {
    const rename = { label: words.rename, icon: Pencil, items: renameItems(project, indexes) };
    return [rename, type, clean, move, 'separator', keepOnly(project, indexes), remove(project, indexes)];
  }
  return [
    { label: words.renameOne, icon: Pencil, onclick: () => editor.ask({ kind: 'rename', index }) },
    type,
    clean,
    { label: words.editFormula, icon: SquareFunction, onclick: () => editor.ask({ kind: 'formula', index }) },
    'separator',
    ...rowItems(project, index),
    ...keyItems(project, editor.columns[index].name),
    'separator',
    move,
    { label: words.duplicate, icon: Copy, onclick: () => editTable(project, (table) => duplicateColumn(table, index)) },
    { label: words.select, icon: ListChecks, onclick: () => editor.toggle(index) },
    showRule(project, index),
    remove(project, indexes),
  ];
}

/** A dynamic column has no rule of its own to change. */
export function dynamicColumnMenu(project: Project, name: string): MenuItem[] {
  return [...keyItems(project, name), showRule(project, project.part(ColumnEditor).columns.length)];
}

/** What can be done with one value of the preview. A dynamic column has no `index`. */
export function cellMenu(project: Project, index: number | undefined, cell: PreviewCell): MenuItem[] {
  const text = shownText(cell);
  const copy = {
    label: t.cleaning.copyValue,
    icon: Copy,
    disabled: text === '',
    onclick: () => copyText(text, t.cleaning.copied),
  };
  if (index === undefined) return [copy];
  const items: MenuItem[] = [];
  const value = cell.kind === 'value' ? literalOf(project, index, cell.value) : undefined;
  if (value !== undefined && canFilter(project, index)) {
    const filter = (comparison: '==' | '!=') => () =>
      editTable(project, (table) => filterByValue(table, index, value, comparison));
    items.push(
      { label: t.cleaning.keepValue(labelOf(value)), icon: Funnel, onclick: filter('==') },
      { label: t.cleaning.dropValue(labelOf(value)), icon: FunnelX, onclick: filter('!=') },
    );
  }
  // A type or a format respells a value after the formula has seen it.
  const { type = 'auto' } = project.part(ColumnEditor).columns[index];
  const isAsSeen =
    cell.kind === 'dirty' ? text !== '' && !text.includes('…') : value != null && (type === 'auto' || type === 'text');
  if (isAsSeen) {
    const onclick = () => clean(project, [index], { kind: 'null', words: [text] });
    items.push({ label: t.cleaning.nullValue(labelOf(value ?? text)), icon: Ban, onclick });
  }
  return [...items, copy];
}

export function typeItems(project: Project, indexes: number[]): MenuItem[] {
  const { columns } = project.part(ColumnEditor);
  return COLUMN_TYPES.map((type) => ({
    label: t.rules.types[type],
    icon: TYPE_ICONS[type],
    checked: indexes.every((index) => (columns[index].type ?? 'auto') === type),
    onclick: () => retype(project, indexes, type),
  }));
}

export function cleanItems(project: Project, indexes: number[]): MenuItem[] {
  const editor = project.part(ColumnEditor);
  const words = t.cleaning;
  const steps: StepKind[] = ['replace', 'split', 'extract', 'map', 'null', 'join'];
  if (indexes.length === 1) steps.push('fallback');
  // A column that is nothing but a formula cannot do without it.
  const cleaned = indexes.filter((index) => {
    const { formula, path, variable } = editor.columns[index];
    return formula !== undefined && (path ?? variable) !== undefined;
  });
  const clear = () => editTable(project, (table) => changeColumns(table, cleaned, { formula: undefined }));
  return [
    { label: words.asNumber, onclick: () => retype(project, indexes, 'number') },
    { label: words.asDate, onclick: () => retype(project, indexes, 'time') },
    'separator',
    { label: words.trim, onclick: () => clean(project, indexes, { kind: 'trim' }) },
    ...(['upper', 'lower'] as const).map((to) => ({
      label: words[to],
      onclick: () => clean(project, indexes, { kind: 'case', to }),
    })),
    'separator',
    ...steps.map((step) => ({
      label: `${words.steps[step]}…`,
      onclick: () => editor.ask({ kind: 'step', step, indexes }),
    })),
    ...(cleaned.length > 0 ? (['separator', { label: words.clearFormula, onclick: clear }] as const) : []),
  ];
}

export function renameItems(project: Project, indexes: number[]): MenuItem[] {
  return [
    { label: t.cleaning.snakeCase, onclick: () => rename(project, indexes, snakeCase) },
    { label: t.cleaning.stripPrefix, onclick: () => project.part(ColumnEditor).ask({ kind: 'prefix', indexes }) },
  ];
}

/** The columns that were selected stay so under their new names. */
export function rename(project: Project, indexes: number[], nameFor: (name: string) => string): void {
  const editor = project.part(ColumnEditor);
  const { selected } = editor;
  editTable(project, (table) => renameColumns(table, indexes, nameFor));
  editor.select(selected);
}

export function clean(project: Project, indexes: number[], step: CleaningStep): void {
  editTable(project, (table) => cleanColumns(table, indexes, step));
}

export function keepOnly(project: Project, indexes: number[]): MenuAction {
  function onclick() {
    editTable(project, (table) => keepColumns(table, indexes));
    project.part(ColumnEditor).search = '';
  }
  return { label: t.cleaning.keepOnly, icon: ListChecks, onclick };
}

export function remove(project: Project, indexes: number[]): MenuAction {
  const onclick = () => editTable(project, (table) => removeColumns(table, indexes));
  return { label: t.cleaning.remove, icon: Trash2, danger: true, onclick };
}

function moveItems(project: Project, indexes: number[]): MenuItem[] {
  const { length } = project.part(ColumnEditor).columns;
  const [first, last] = [indexes[0], indexes[indexes.length - 1]];
  const [isAtStart, isAtEnd] = [last === indexes.length - 1, first === length - indexes.length];
  const item = (move: keyof typeof t.cleaning.moves, before: number, disabled: boolean) => ({
    label: t.cleaning.moves[move],
    disabled,
    onclick: () => editTable(project, (table) => moveColumns(table, indexes, before)),
  });
  return [
    item('first', 0, isAtStart),
    item('left', first - 1, isAtStart),
    item('right', last + 2, isAtEnd),
    item('last', length, isAtEnd),
  ];
}

/** The ways to choose rows by a column. */
function rowItems(project: Project, index: number): MenuItem[] {
  const { view, survey, suggestion } = project;
  const table = view.table as TableRule;
  const values = tally(valuesIn(cellsOf(project, project.part(ColumnEditor).columns[index].name)));
  const choices = values.slice(0, MOST_VALUES).flatMap(([stored, times]) => {
    const value = literalOf(project, index, stored);
    if (value === undefined) return [];
    const onclick = () => editTable(project, (edited) => filterByValue(edited, index, value));
    return { label: labelOf(value), detail: formatNumber(times), onclick };
  });
  const isFilterable = canFilter(project, index);
  const filter: Submenu = {
    label: t.cleaning.filter,
    icon: Funnel,
    description: isFilterable ? undefined : t.cleaning.notFilterable,
    disabled: !isFilterable || choices.length === 0,
    items: choices,
  };
  const splitBy = fieldOf(table, index);
  if (!splitBy?.startsWith('@') || table.parent !== undefined || !survey.current) return [filter];
  const onclick = () => suggestion.suggest({ records: table.rows, splitBy }).catch(toastError);
  return [filter, { label: t.cleaning.splitTables, icon: Split, onclick }];
}

function keyItems(project: Project, name: string): MenuItem[] {
  const { table } = project.view;
  if (!table || table.parent !== undefined) return [];
  const label = isKey(table, name) ? t.cleaning.stopKey : t.cleaning.useAsKey;
  return [{ label, icon: KeyRound, onclick: () => editTable(project, (edited) => toggleKey(edited, name)) }];
}

function showRule({ view }: Project, index: number): MenuAction {
  return { label: t.cleaning.showRule, icon: SlidersHorizontal, onclick: () => view.showRule(index, 'options') };
}

function canFilter(project: Project, index: number): boolean {
  return fieldOf(project.view.table as TableRule, index) !== undefined;
}

/** A cell's value as the input has it. Undefined if a test cannot name it. */
function literalOf(project: Project, index: number, value: Value): Literal | undefined {
  const { columns, previewed } = project.part(ColumnEditor);
  const type = previewed.get(columns[index].name)?.type;
  if (value === null) return null;
  if (type === 'boolean') return value === 1;
  return type === 'json' || value instanceof Uint8Array || String(value).length > LONGEST_FILTERED ? undefined : value;
}

function labelOf(value: Literal): string {
  if (typeof value !== 'string') return value === null ? 'NULL' : String(value);
  return `“${value.length > LONGEST_LABEL ? `${value.slice(0, LONGEST_LABEL).toWellFormed()}…` : value}”`;
}
