import { formatStep } from '../../path/format';
import type { Literal, Step } from '../../path/steps';
import type { WriteRule } from '../../recipe/schema';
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
  /** A path to read in place of `steps`, of whose matches the column takes the first. */
  path?: string;
  /** The list's elements are pairs of these two members, and each key becomes a column. */
  pairs?: { key: string; value: string; keys: string[] };
  /** It belongs to the envelope, and is repeated in each row. */
  isOutside?: boolean;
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
  /** The places on the way down to its rows, which may have to be opened or read as lists. */
  way?: Part[];
  /** The name that it should have, if not that of its key or file. */
  name?: string;
  /** The way from a row to its children in a tree. */
  recurse?: Step[];
  /** The tests that a record must pass. One that no table takes must be dirty. */
  where?: string[];
  /** For rows that are arrays: the path to their names, or `true` if the first row has them. */
  header?: Step[] | true;
  write?: WriteRule;
  /** The rule that made it, if that can be switched off. */
  madeBy?: 'header' | 'sparse';
  /** Its columns have moved to the table beneath it, so the recipe leaves it out. */
  isAbsorbed?: boolean;
}

/** The tables for one group of like files. */
export interface Plan {
  /** The documents. It is a table of the recipe only if it has columns, or is the main one. */
  root: Table;
  /** The main records: one table, or one for each type. */
  mains: Table[];
  inputNames: string[];
  /** The glob that tells these files from the others. */
  files?: string;
}

/** What all the rules of planning go by. */
export interface Planning {
  /** The names of the rules that are switched off. */
  off: ReadonlySet<string>;
  /** The paths to open although some of their strings hold no JSON. */
  open: ReadonlySet<string>;
  /** The paths that must not be opened or read as lists, because other tables read them as they are. */
  barred: ReadonlySet<string>;
  /** A point may group thousands in this CSV, as it has numbers such as `3,50`, or `1.200` beside `950`. */
  doubtsPoints: boolean;
}

/** Where a value stands, while its part is being worked out. */
export interface Site {
  keys: string[];
  steps: Step[];
  /** No list of records lies above: each input has this place once at most. */
  isOuter: boolean;
  inputs: number;
  planning: Planning;
  /** The object of which it is a member. */
  owner?: Structure;
}

/** The parts at all levels of flattening. */
export function partsOf(parts: Part[]): Part[] {
  return parts.flatMap((part) => [part, ...partsOf(part.inner ?? [])]);
}

export function columnsOf(parts: Part[]): Part[] {
  return partsOf(parts).filter((part) => !part.inner && !part.table && !part.pairs);
}

export function hasColumns({ parts }: Table): boolean {
  return partsOf(parts).some((part) => !part.inner && !part.table);
}

export function childrenOf(table: Table): Table[] {
  return partsOf(table.parts).flatMap((part) => part.table ?? []);
}

/** Each table with those above it, nearest first, in the input's order. */
export function lineagesOf(table: Table, above: Table[] = []): Table[][] {
  const lineage = [table, ...above];
  return [lineage, ...childrenOf(table).flatMap((child) => lineagesOf(child, lineage))];
}

/** A table and those above it, nearest first. */
export function lineageOf(root: Table, table: Table): Table[] {
  return lineagesOf(root).find(([other]) => other === table) ?? [table];
}

/** Undoes a part's flattening or table. */
export function keepAsText(part: Part): void {
  part.inner = part.instead;
  part.table = part.instead = undefined;
}

/** A value as it is written in a JSONPath test. */
export function literalOf(value: Literal): string {
  return formatStep({ descends: false, selectors: [{ kind: 'filter', test: { kind: 'literal', value } }] }).slice(
    2,
    -1,
  );
}
