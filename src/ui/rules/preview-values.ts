import type { PreviewCell } from '../../extract/preview-types';
import type { Problem } from '../../problem/problem';
import type { Project } from '../../project/project.svelte';
import { readConstant } from '../../recipe/edit/constant';
import type { Value } from '../../rows/batch';

/** A column's cells in the preview of the table on screen. */
export function cellsOf({ preview }: Project, name: string): PreviewCell[] {
  const index = preview.table?.columns.findIndex((column) => column.name === name) ?? -1;
  return index < 0 ? [] : (preview.table?.rows.map(({ cells }) => cells[index]) ?? []);
}

export function valuesIn(cells: PreviewCell[]): Value[] {
  return cells.flatMap((cell) => (cell.kind === 'value' ? [cell.value] : []));
}

/** Each value with its count, the commonest first. */
export function tally<Item>(values: Item[]): [Item, number][] {
  const counts = new Map<Item, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([, one], [, other]) => other - one);
}

/** The value that a column's type would not take, if that is why a cell is dirty. */
export function refusedValue({ code, details }: Problem): string | undefined {
  return code === 'valueRefused' ? String(readConstant(details.value)) : undefined;
}

export function shownText(cell: PreviewCell): string {
  if (cell.kind === 'dirty') return refusedValue(cell.reason) ?? '';
  return cell.kind === 'value' ? String(cell.value ?? '') : '';
}
