import type { Step } from '../../path/steps';
import type { Structure } from '../structure';

/** A place in a table's row, and what is made of it. */
export interface Part {
  /** The member names on the way from the row, which name the column or table. */
  keys: string[];
  /** From the document's root. */
  steps: Step[];
  structure?: Structure;
  /** The column takes the member name or index, not the value. */
  takesKey?: boolean;
  /** The column has this very name. */
  name?: string;
  /** An object's members, flattened. */
  inner?: Part[];
  table?: Table;
  /** The columns that keep the same values as JSON text, if the place itself cannot. */
  instead?: Part[];
}

export interface Table {
  /**
   * `records`, the documents or an array's objects; `keyed`, the entries of an object; `grid`, arrays as rows; `zip`,
   * arrays as columns; `list`, any other elements. The last three are worth a table only as the main records.
   */
  kind: 'records' | 'keyed' | 'grid' | 'zip' | 'list';
  rows: Step[];
  keys: string[];
  count: number;
  /** The scalars in its rows, at any depth. */
  values: number;
  parts: Part[];
  /** The places on the way to its rows whose strings hold JSON. */
  embedded: Step[][];
}

/** The parts at all levels of flattening. */
export function partsOf(parts: Part[]): Part[] {
  return parts.flatMap((part) => [part, ...partsOf(part.inner ?? [])]);
}

export function columnsOf(parts: Part[]): Part[] {
  return partsOf(parts).filter((part) => !part.inner && !part.table);
}

export function childrenOf(table: Table): Table[] {
  return partsOf(table.parts).flatMap((part) => part.table ?? []);
}

/** Each table with those above it, nearest first, in the input's order. */
export function lineagesOf(table: Table, above: Table[] = []): Table[][] {
  const lineage = [table, ...above];
  return [lineage, ...childrenOf(table).flatMap((child) => lineagesOf(child, lineage))];
}

/** Undoes a part's flattening or table. */
export function keepAsText(part: Part): void {
  part.inner = part.instead;
  part.table = part.instead = undefined;
}
