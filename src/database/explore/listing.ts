import type { Narrowing } from './filter';
import type { Sort } from './order';

export type RowSource = { kind: 'table'; name: string } | ResultSource;

/** What the page keeps of a result. With `query`, that is enough to read it again in a new worker. */
export interface ResultSource {
  kind: 'result';
  id: string;
  names: string[];
  query?: string;
  /** Present if the result goes on past the rows held, and cannot be read again: how many are held. */
  cutAt?: number;
}

/** What a grid shows: some of a source's rows, in some order. */
export interface Listing extends Narrowing {
  source: RowSource;
  sort?: Sort;
}

/** The name of the table or view, if the listing is all of it, as it stands. */
export function wholeTableOf({ source, search, filters, sort }: Listing): string | undefined {
  return source.kind === 'table' && !search && filters.length === 0 && !sort ? source.name : undefined;
}

export interface OpenListing {
  id: string;
  count: number;
  /** Whether any row can be reached at once. If not, reading rows may run a slow query. */
  seeks: boolean;
  /** Whether its columns can be profiled unasked, without holding up other work. */
  isSmall: boolean;
}
