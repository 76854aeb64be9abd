import type { Input } from '../json/input';
import type { Problem } from '../problem/problem';
import { createQueue } from '../task/pacing';
import type { PageStore, StoredPage } from './page-store';
import type { FetchProgress, FetchState, LogEntry, NextRun } from './types';

const MOST_ALIKE_WARNINGS = 20;
/** For this long, pages that were fetched and not yet loaded count as fresh. */
const FRESH_MS = 10 * 60_000;
/** Once loaded, pages only feed the preview, which is not worth more of the room that the database needs. */
const MOST_LOADED_BYTES = 20e6;

/**
 * The pages of one recipe's last fetch. To resume, paging runs again from the start and takes each page from here while
 * it can, so no state of paging needs saving, and its options may change in between.
 */
export class PageCache {
  readonly identity: string;
  readonly pages = new Map<string, StoredPage>();
  fetchedAt = Date.now();
  status: FetchState['status'] = 'stopped';
  error: Problem | undefined;
  warnings: Problem[] = [];
  log: LogEntry[] = [];
  inputs: Input[] = [];
  eachVariables: string[] = [];
  progress: FetchProgress | undefined;
  /** What the last fetch signed in with. It is never stored, so it is not known after a reload. */
  credentials: string | undefined;
  #freshUntil = 0;
  #wasComplete = false;
  #chosen: NextRun | undefined;
  #storage: { store: PageStore; key: string } | undefined;
  readonly #inTurn = createQueue();

  constructor(identity: string, storage?: { store: PageStore; key: string }) {
    this.identity = identity;
    this.#storage = storage;
  }

  static async restore(store: PageStore, key: string): Promise<PageCache | undefined> {
    const stored = await store.read(key).catch(() => undefined);
    if (!stored) return undefined;
    const { identity, freshUntil, status, ...rest } = stored.fetch;
    const cache = Object.assign(new PageCache(identity, { store, key }), rest);
    cache.status = status === 'fetching' ? 'stopped' : status;
    cache.#freshUntil = freshUntil;
    for (const page of stored.pages.sort((one, other) => one.entry.page - other.entry.page)) {
      const { id, bytes, format, entry } = page;
      cache.pages.set(id, page);
      cache.log.push(entry);
      if (page.status < 300) cache.inputs.push({ name: entry.url, bytes, format, variables: entry.variables });
    }
    return cache;
  }

  /** Run means fresh data, unless the pages are whole, recent and not yet loaded, or the person chose otherwise. */
  get reusedUntil(): number {
    if (this.status !== 'complete') return 0;
    if (this.#chosen) return this.#chosen === 'reuse' ? Infinity : 0;
    return this.#freshUntil;
  }

  choose(nextRun: NextRun): void {
    this.#chosen = nextRun;
  }

  begin(credentials: string): void {
    this.#wasComplete = this.status === 'complete';
    Object.assign(this, { status: 'fetching', error: undefined, warnings: [], log: [], inputs: [], credentials });
    void this.#storeFetch();
  }

  keep(page: StoredPage): void {
    this.pages.set(page.id, page);
    if (!page.hasGuess) void this.#store((store, key) => store.putPage(key, page));
  }

  drop(id: string): void {
    this.pages.delete(id);
    void this.#store((store, key) => store.removePage(key, id));
  }

  /** Resolves once all is stored that can be. */
  end(status: FetchState['status'], error?: Problem): Promise<void> {
    if (status === 'complete' && !this.#wasComplete) this.#freshUntil = Date.now() + FRESH_MS;
    Object.assign(this, { status, error, progress: undefined });
    return this.#storeFetch();
  }

  markLoaded(): Promise<void> {
    this.#freshUntil = 0;
    const bytes = this.inputs.reduce((sum, input) => sum + input.bytes.size, 0);
    return this.status === 'complete' && bytes > MOST_LOADED_BYTES ? this.unstore() : this.#storeFetch();
  }

  /** Removes the stored copy, and stores no more. */
  unstore(): Promise<void> {
    return this.#inTurn(() => this.#stopStoring());
  }

  addWarning(warning: Problem): void {
    const alike = this.warnings.filter(({ code }) => code === warning.code);
    if (alike.length >= MOST_ALIKE_WARNINGS) return;
    if (!alike.some((other) => JSON.stringify(other) === JSON.stringify(warning))) this.warnings.push(warning);
  }

  state(): FetchState {
    const { identity, status, error, warnings, log, eachVariables, fetchedAt, reusedUntil, progress } = this;
    const inputs = status === 'fetching' ? [] : this.inputs;
    const copies = { warnings: [...warnings], log: [...log] };
    return { identity, status, error, ...copies, inputs, eachVariables, fetchedAt, reusedUntil, progress };
  }

  #storeFetch(): Promise<void> {
    const { identity, status, error, warnings, eachVariables, fetchedAt } = this;
    const fetch = { identity, status, error, warnings, eachVariables, fetchedAt, freshUntil: this.#freshUntil };
    return this.#store((store, key) => store.putFetch(key, fetch));
  }

  /** When storage refuses, the pages give back the room that they took: the database needs it more. */
  #store(write: (store: PageStore, key: string) => Promise<void>): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#storage) await write(this.#storage.store, this.#storage.key).catch(() => this.#stopStoring());
    });
  }

  async #stopStoring(): Promise<void> {
    const storage = this.#storage;
    this.#storage = undefined;
    await storage?.store.remove(storage.key).catch(() => {});
  }
}
