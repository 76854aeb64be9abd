import type { Paging, Source } from '../../recipe/source-schema';
import type { FieldLocation } from '../fields/request-fields';
import { FIRST_CURSOR, sizeField, type Evidence } from '../signs/evidence';

/** A request with no paging, and its reply. */
export interface UnpagedRequest extends Evidence {
  source: Source;
}

/** A way to page that may work. */
export type PagingCandidate = { parameter?: string; isGuess?: boolean } & (Chain | CounterParameter);

/** Each page leads to the next. */
export interface Chain {
  source: Source;
  paging: Paging;
  /** First cursors to try, if the server refuses a request that has none. */
  starts?: (string | number)[];
  /** What to try instead if the second page begins with the last record of the first. */
  ifInclusive?: Chain;
}

/** A number in the request. Whether it counts pages or records, and from 0 or 1, is for the server to show. */
export interface CounterParameter {
  /** What its name suggests. */
  kind: 'page' | 'offset';
  holding(template: string): Source;
  /** Its name says nothing. It is taken only if it moves the list on by a record, which no filter by kind does. */
  mustShift?: boolean;
}

/** A new field goes beside the page size. With no size to go by, a request with a body may want it in the query too. */
export function placesFor(sample: UnpagedRequest, parameters: string[]): [string, FieldLocation][] {
  const beside = sizeField(sample)?.place;
  const place = beside ?? (sample.source.body ? [] : 'query');
  const placed = parameters.map((name): [string, FieldLocation] => [name, place]);
  if (Array.isArray(place) && parameters.length > 0) placed.splice(beside ? 3 : 1, 0, [parameters[0], 'query']);
  return placed;
}

/** A first cursor that is kept: one that APIs start with, or a time, which says from when the records are wanted. */
export function isStartingPoint(value: string): boolean {
  return (value !== '' && FIRST_CURSOR.test(value)) || /^(1\d{9}(\d{3})?|\d{4}-\d\d-\d\d.*)$/.test(value);
}
