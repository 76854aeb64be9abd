/** What the page asks Explore for. All of it is plain data, since it crosses to the worker. */
import type { Value } from '../../rows/batch';
import type { TypedColumn } from './hints';

/** What a grid shows: the rows of a source that pass every filter and hold the search text, in some order. */
export interface Listing {
  source: RowSource;
  search: string;
  filters: Filter[];
  sort?: Sort;
}

export type RowSource = { kind: 'table'; name: string } | ResultSource;

/** What the page keeps of a result. With `query`, that is enough to read it again in a new worker. */
export interface ResultSource {
  kind: 'result';
  id: string;
  columns: TypedColumn[];
  query?: string;
  /** Present if the result goes on past the rows held, and cannot be read again: how many are held. */
  cutAt?: number;
}

export const COMPARISONS = ['=', '≠', '<', '≤', '>', '≥'] as const;
export type FilterOperator = (typeof COMPARISONS)[number];

/** `is` matches a stored value; the other tests take text as a person typed it. */
export type Filter = { column: number } & (
  { test: 'contains' | FilterOperator; text: string } | { test: 'is'; value: Value } | { test: 'null' | 'notNull' }
);

export interface Sort {
  column: number;
  descending: boolean;
}

export interface OpenListing {
  id: string;
  /** How many rows can be read. While there is `progress`, more are to come. */
  count: number;
  progress?: ListingProgress;
  /** Whether any row can be reached at once. If not, reading rows may run a slow query. */
  seeks: boolean;
  /** Whether its columns can be profiled unasked, without holding up other work. */
  isSmall: boolean;
}

export interface ListingProgress {
  /** How much of the work is done, from 0 to 1. */
  share: number;
  /** How many rows have passed the filters so far. */
  found: number;
  /** Whether the rows that can be read may yet give way to others that sort before them. */
  isProvisional: boolean;
}

/** Whether a search or a filter may leave rows out. */
export function isNarrowed({ search, filters }: Listing): boolean {
  return search !== '' || filters.length > 0;
}

/** The name of the table or view, if the listing is all of it, as it stands. */
export function wholeTableOf(listing: Listing): string | undefined {
  const { source, sort } = listing;
  return source.kind === 'table' && !isNarrowed(listing) && !sort ? source.name : undefined;
}
