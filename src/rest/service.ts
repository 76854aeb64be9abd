import { loadPatternsFor } from '../path/pattern';
import { fail } from '../problem/problem';
import { findMistakes, optionName } from '../recipe/validate';
import type { Control } from '../task/control';
import { createQueue, throttle } from '../task/pacing';
import { Fetcher, type FetchControl } from './fetcher';
import type { HttpHost } from './http/host';
import { identityOf } from './identity';
import { PageCache } from './page-cache';
import type { PageStore } from './page-store';
import { planFetch, type FetchPlan } from './plan';
import type { FetchProgress, FetchState, NextRun, RunQuery, SourceRecipe, SourceRequest } from './types';

const PROGRESS_EVERY_MS = 50;
/** A state is sent less often than progress, since it holds the whole log. */
const STATE_EVERY_MS = 250;

export interface ServiceHost {
  http: HttpHost;
  pages?: PageStore;
  /** Opens an empty database for a loop's expressions. */
  openScratch(): Promise<{ query: RunQuery; close(): void }>;
}

export interface KeptChange {
  key: string;
  /** Absent once its pages are forgotten. */
  state?: FetchState;
}

/** Fetches sources, and is the one owner of their pages. */
export class RestService {
  readonly #host: ServiceHost;
  readonly #slots = new Map<string, Slot>();
  readonly #watchers = new Set<(change: KeptChange) => void>();

  constructor(host: ServiceHost) {
    this.#host = host;
  }

  /** Rejects only if fetching cannot begin. It settles when the state is final, after a cancel too. */
  fetch(
    request: SourceRequest,
    control: Control<FetchProgress> & Pick<FetchControl, 'received' | 'isDiscovery'> = {},
  ): Promise<FetchState> {
    const { key } = request;
    const slot = key === undefined ? new Slot() : this.#slot(key);
    const signal = slot.takeOver(control.signal);
    return slot.inTurn(() =>
      this.withPlan(request, signal, async (plan) => {
        const cache = await this.#cacheFor(request, slot);
        const progress = throttle(() => cache.progress && control.onProgress?.(cache.progress), PROGRESS_EVERY_MS);
        const states = throttle(() => this.#publish(key), STATE_EVERY_MS);
        const onProgress = (now: FetchProgress) => {
          cache.progress = now;
          for (const telling of [progress, states]) (now.retry ? telling.now : telling.soon)();
        };
        states.now();
        await new Fetcher(plan, cache, {
          ...control,
          signal,
          onProgress,
          isPartial: request.fetched === 'partial',
        }).run();
        progress.stop();
        states.now();
        return cache.state();
      }),
    );
  }

  /** Checks the source, and does the work with all that its requests need. */
  async withPlan<Result>(
    request: SourceRequest,
    signal: AbortSignal | undefined,
    work: (plan: FetchPlan) => Promise<Result>,
  ): Promise<Result> {
    await loadPatternsFor(request.recipe);
    checkWithoutTables(request.recipe);
    let scratch: Awaited<ReturnType<ServiceHost['openScratch']>> | undefined;
    const openQuery = async () => (scratch ??= await this.#host.openScratch()).query;
    try {
      return await work(await planFetch(request, { http: this.#host.http, openQuery, signal }));
    } finally {
      scratch?.close();
    }
  }

  /** What is kept under the key, if this recipe's requests made it. */
  async kept({ key, recipe, variables }: SourceRequest): Promise<FetchState | undefined> {
    const cache = key === undefined ? undefined : await this.#slot(key).restored();
    return cache?.identity === identityOf(recipe, variables) ? cache.state() : undefined;
  }

  /** Tells what is kept under keys with this prefix, and then every change, until it is cancelled. */
  async watch(prefix: string, { signal, onProgress }: Control<KeptChange>): Promise<void> {
    const watcher = (change: KeptChange) => change.key.startsWith(prefix) && onProgress?.(change);
    this.#watchers.add(watcher);
    for (const key of await this.#keys(prefix)) {
      const cache = await this.#slot(key).restored();
      if (cache) watcher({ key, state: cache.state() });
    }
    if (!signal?.aborted) await new Promise((end) => signal?.addEventListener('abort', end));
    this.#watchers.delete(watcher);
    // Another tab may now take the project and fetch, so its pages are read from the store when they are next wanted.
    for (const [key, { cache }] of this.#host.pages ? this.#slots : []) {
      if (key.startsWith(prefix) && cache?.status !== 'fetching') this.#slots.delete(key);
    }
  }

  async chooseNextRun(key: string, nextRun: NextRun): Promise<void> {
    (await this.#slot(key).restored())?.choose(nextRun);
    this.#publish(key);
  }

  async markLoaded(key: string): Promise<void> {
    await (await this.#slot(key).restored())?.markLoaded();
    this.#publish(key);
  }

  async forget(prefix: string): Promise<void> {
    for (const key of await this.#keys(prefix)) {
      const slot = this.#slot(key);
      slot.takeOver();
      await slot.inTurn(() => slot.replace(undefined));
      this.#publish(key);
    }
  }

  /** The kept pages if they serve this request, and otherwise an empty cache in their place. */
  async #cacheFor({ key, recipe, variables, secrets = {}, fetched }: SourceRequest, slot: Slot): Promise<PageCache> {
    const identity = identityOf(recipe, variables);
    const given = Object.entries(secrets).sort();
    const credentials = given.length > 0 ? JSON.stringify([given, recipe.source?.auth]) : '';
    let cache = await slot.restored();
    if (cache?.identity !== identity || !serves(cache, credentials, fetched)) {
      if (fetched === 'partial') fail('nothingFetched');
      const store = this.#host.pages;
      cache = new PageCache(identity, store && key !== undefined ? { store, key } : undefined);
      await slot.replace(cache);
    }
    cache.begin(credentials);
    return cache;
  }

  #slot(key: string): Slot {
    const store = this.#host.pages;
    const slot = this.#slots.get(key) ?? new Slot(store && PageCache.restore(store, key));
    this.#slots.set(key, slot);
    return slot;
  }

  async #keys(prefix: string): Promise<Set<string>> {
    const stored = (await this.#host.pages?.keys(prefix).catch(() => [])) ?? [];
    return new Set([...stored, ...this.#slots.keys()].filter((key) => key.startsWith(prefix)));
  }

  #publish(key: string | undefined): void {
    if (key === undefined || this.#watchers.size === 0) return;
    const state = this.#slot(key).cache?.state();
    for (const watcher of this.#watchers) watcher({ key, state });
  }
}

/** One key's cache, and the queue that gives it to one fetch at a time. */
class Slot {
  readonly inTurn = createQueue();
  cache: PageCache | undefined;
  readonly #restoring: Promise<unknown> | undefined;
  #holder: AbortController | undefined;

  constructor(stored?: Promise<PageCache | undefined>) {
    this.#restoring = stored?.then((cache) => (this.cache = cache));
  }

  async restored(): Promise<PageCache | undefined> {
    await this.#restoring;
    return this.cache;
  }

  /** Stops the fetch that is under way, and gives the signal for the next. */
  takeOver(signal?: AbortSignal): AbortSignal {
    this.#holder?.abort();
    this.#holder = new AbortController();
    return signal ? AbortSignal.any([signal, this.#holder.signal]) : this.#holder.signal;
  }

  async replace(cache: PageCache | undefined): Promise<void> {
    await (await this.restored())?.unstore();
    this.cache = cache;
  }
}

/**
 * Whether the kept pages may be used. An unfinished fetch may be resumed with a renewed token. A finished one is not
 * reused with other secrets, since those may be another account's.
 */
function serves(cache: PageCache, credentials: string, fetched: SourceRequest['fetched']): boolean {
  const isAsked = fetched !== undefined || cache.reusedUntil === Infinity;
  // After a reload the earlier secrets are not known, and only the person can say that they were the same account's.
  const isSameAccount = credentials === (cache.credentials ?? (isAsked ? credentials : ''));
  if (fetched === undefined) return isSameAccount && Date.now() < cache.reusedUntil;
  return fetched !== 'fresh' && (isSameAccount || cache.status !== 'complete');
}

/** A source can be tried before the recipe has any rules. */
function checkWithoutTables({ source, variables, encoding }: SourceRecipe): void {
  const mistakes = findMistakes({ version: 1, source, variables, encoding, tables: [] });
  const mistake = mistakes.find(({ at }) => at[0] !== 'tables');
  if (mistake) fail('badRecipe', { option: optionName(mistake.at), cause: mistake.problem });
}
