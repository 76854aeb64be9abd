import type { Input } from '../json/input';
import type { FetchState, LogEntry } from './types';

/** A reply after decoding, with its secrets masked. */
export interface StoredPage {
  /** A hash of what tells its request from the fetch's others. */
  id: string;
  /** Where it came from, if the request was redirected. */
  redirectedTo?: string;
  status: number;
  headers: [string, string][];
  /** The browser showed only the headers that the server exposes. */
  filtered: boolean;
  bytes: Blob;
  format: Input['format'];
  entry: LogEntry;
  hadSecret: boolean;
  /** It holds a guessed secret, left as it came, so it is kept only in memory. */
  hasGuess?: boolean;
  /** The server was asked for a page after this one: it had `none`, or its answers left that `unknown`. */
  secondPage?: 'none' | 'unknown';
  /** The fetch failed for what this page lacked, so one that resumes asks for it again. */
  isDoubtful?: boolean;
}

/** What is stored about a fetch besides its pages. */
export type StoredFetch = Omit<FetchState, 'log' | 'inputs' | 'reusedUntil'> & {
  /** Until when its pages count as fresh. */
  freshUntil: number;
};

/** Where fetched pages outlive the service. Any call may fail, as when storage is full, and the fetch goes on. */
export interface PageStore {
  keys(prefix: string): Promise<string[]>;
  read(key: string): Promise<{ fetch: StoredFetch; pages: StoredPage[] } | undefined>;
  putFetch(key: string, fetch: StoredFetch): Promise<void>;
  putPage(key: string, page: StoredPage): Promise<void>;
  removePage(key: string, id: string): Promise<void>;
  remove(key: string): Promise<void>;
}
