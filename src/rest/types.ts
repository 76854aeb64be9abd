import type { Input, Variables } from '../json/input';
import type { RelayAdvice } from '../problem/messages/http';
import type { Problem } from '../problem/problem';
import type { InputOptions } from '../recipe/input-options';
import type { Recipe } from '../recipe/schema';
import type { Value } from '../rows/batch';
import type { Retry } from './http/retry';

/** What fetching reads of a recipe. */
export type SourceRecipe = Pick<Recipe, 'source' | 'variables' | 'embedded'> &
  InputOptions &
  Partial<Pick<Recipe, 'tables'>>;

/** `fresh` drops the kept pages. `reuse` takes them and fetches only what is lacking, so it also resumes. */
export type NextRun = 'fresh' | 'reuse';

/** What a fetch is told about its source, besides the recipe. */
export interface FetchRequest {
  variables?: Variables;
  secrets?: Record<string, string>;
  /**
   * What to do with the kept pages, if the same requests made them. `partial` takes them and no more. By default they
   * are reused until `FetchState.reusedUntil`.
   */
  fetched?: NextRun | 'partial';
}

export interface SourceRequest extends FetchRequest {
  recipe: SourceRecipe;
  /** The rows of the source's `each`, if it has one. */
  each?: EachRows;
  /** The name under which the pages are kept, one for each recipe. Without it they last only for the call. */
  key?: string;
}

export interface EachRows extends QueryRows {
  /** The one row says where to go on from, like `max(updated)`, and names no parent of the records. */
  isWatermark?: boolean;
  /** The table that the query reads, if it does not exist and the recipe has no tables yet: the one to be made. */
  missingTable?: string;
}

export interface FetchProgress {
  pages: number;
  totalPages?: number;
  /** Which row of `each` is being fetched, from 1. */
  each?: { row: number; rows: number };
  /** Set while a request waits to be tried again. */
  retry?: Retry;
}

/** The row of `each` (or 0) from which the paging can be found, if this problem is about pages that were not fetched. */
export function pagingRowOf({ code, details }: Problem): number | undefined {
  return code === 'moreNotFetched' || code === 'likelyMore' || code === 'mayBeMore' ? details.row : undefined;
}

/** Runs SQL that cannot change the database. */
export type RunQuery = (sql: string, parameters?: Record<string, Value | boolean>) => QueryRows;

export interface QueryRows {
  columns: string[];
  rows: Value[][];
}

/** One request of a fetch. Secrets show as `***`, here and in all that follows. */
export interface LogEntry {
  /** The page's number in the whole fetch, from 1. */
  page: number;
  method: string;
  url: string;
  /** The paging variables and the row of `each`. */
  variables: Variables;
  /** Absent if no reply could be read. */
  status?: number;
  ms: number;
  attempts: number;
  bytes: number;
  /** The length of the page's list. */
  items?: number;
  relayed: boolean;
  /** The page was kept from an earlier fetch. */
  reused: boolean;
  /** Why paging ended here, or why the fetch failed here. */
  ending?: Problem;
}

/** A recipe's last fetch, whether or not a run made it. */
export interface FetchState {
  /** Tells whose requests it made: see `isFetchOf`. */
  identity: string;
  /** `stopped`: by a cancel or a reload, or because only the kept pages were asked for. */
  status: 'fetching' | 'complete' | 'failed' | 'stopped';
  error?: Problem;
  warnings: Problem[];
  log: LogEntry[];
  /** The pages kept, in order, ready for a profile or a preview. None are given until the fetch has ended. */
  inputs: Input[];
  /** The columns of `each`, if they say what a page's records belong to. */
  eachVariables: string[];
  /** When the first of them was fetched, in milliseconds since 1970. */
  fetchedAt: number;
  /** Until this time, a run loads these pages and does not fetch them again. */
  reusedUntil: number;
  /** Set while it is fetching. */
  progress?: FetchProgress;
}

/** The reply to a source's first request, whatever its status. */
export interface TestReply {
  method: string;
  url: string;
  status: number;
  /** Names are in lower case. */
  headers: [string, string][];
  ms: number;
  /** The decoded body, which may be empty or not JSON. */
  input: Input;
  /** The start of the body. */
  excerpt: string;
  relayed: boolean;
  /** Set if the reply is not data: a bad status, a sign-in page, or an error sent with a good status. */
  trouble?: Problem;
  /** Present if the browser may be hiding a `Link` header: how to start a relay for this origin. */
  linkMayBeHidden?: RelayAdvice;
}
