import type { TableCounts } from '../database/write/counts';
import { problemOf, type Problem } from '../problem/problem';
import type { FetchProgress } from '../rest/types';

export type { TableCounts };

/** How a run went. The page API adds a `message` to each problem. */
export interface Report {
  status: 'done' | 'failed' | 'cancelled';
  error?: Problem;
  warnings: Problem[];
  documents: number;
  pages: number;
  dirty: number;
  /** The first dirty rows, which a dry or failed run leaves in no table. */
  dirtyRows: DirtyRow[];
  tables: Record<string, TableCounts>;
}

export interface DirtyRow {
  source: string;
  position: number;
  table: string | null;
  column: string | null;
  reason: Problem;
  record: string;
}

export interface RunProgress {
  bytes: number;
  /** Unknown while pages are still being fetched. */
  totalBytes?: number;
  pages: number;
  totalPages?: number;
  rows: number;
  dirty: number;
  fetch?: FetchProgress;
}

/** How much of a run is done, from 0 to 1, if its end is known. */
export function shareOf({ bytes, totalBytes, pages, totalPages }: RunProgress): number | undefined {
  const share = totalPages ? pages / totalPages : totalBytes ? bytes / totalBytes : undefined;
  return share && Math.min(1, share);
}

export function emptyReport(): Report {
  return { status: 'done', warnings: [], documents: 0, pages: 0, dirty: 0, dirtyRows: [], tables: {} };
}

/** The report of a run that an error or a cancel ended, with what it had counted by then. */
export function reportOfError(thrown: unknown, signal?: AbortSignal, soFar = emptyReport()): Report {
  const error = problemOf(thrown, signal);
  return error.code === 'cancelled' ? { ...soFar, status: 'cancelled' } : { ...soFar, status: 'failed', error };
}
