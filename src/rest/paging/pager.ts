import type { Problem } from '../../problem/problem';
import type { Page } from '../page';
import type { RequestStep } from '../http/request';
import { variableText } from '../values';

/** The statuses with which servers refuse a parameter. */
export const REFUSALS = [400, 404, 416, 422];

export interface PagedStep extends RequestStep {
  /** The step to take in its place, if the server refuses it or answers with the same page again. */
  otherwise?(): RequestStep;
}

/** The request to make next, or why there is none. */
export type Next = PagedStep | Problem;

export interface Seen {
  page: Page;
  /** The length of its list. */
  count: number;
  /** Its status was one of `skipStatus`. */
  skipped: boolean;
}

/** What one kind of paging knows: how to go from a page to the next. */
export interface Pager {
  first(): Next;
  after(seen: Seen): Next;
  /** Where a total is known: up to `most` of the steps that will follow the one last given. */
  ahead?(most: number): RequestStep[];
  /** How many pages there are likely to be. */
  totalPages?(): number | undefined;
  /** What the pages seen so far lack of a stated total. */
  shortfall?(): Problem | undefined;
}

export function isStep(next: Next): next is PagedStep {
  return 'values' in next;
}

/** Anything but a count, such as the -1 that some servers send for "unknown", states no total. */
export function totalIn(page: Page | undefined, place: string | number | undefined): number | undefined {
  if (typeof place !== 'string') return place;
  // The total of a `Content-Range` follows its slash.
  const text = variableText(page?.read(place) ?? null)
    .replace(/^.*\//, '')
    .trim();
  return /^\d/.test(text) && Number.isFinite(Number(text)) ? Math.ceil(Number(text)) : undefined;
}
