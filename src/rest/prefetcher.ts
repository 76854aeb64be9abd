import type { Client } from './http/client';
import type { RequestStep } from './http/request';
import { MOST_ATTEMPTS } from './http/retry';
import type { Reply } from './http/exchange';
import type { PageCache } from './page-cache';
import type { StoredPage } from './page-store';
import { requestKey } from './paging/paginator';
import { emptyStats, type RequestStats, type SendOptions } from './http/transport';

/** A step, in one row of `each`. */
export interface WantedPage {
  row: number;
  step: RequestStep;
  /** The name of its page in the cache. */
  id: string;
}

export interface PendingReply {
  stats: RequestStats;
  reply: Promise<Reply>;
  /** The page of an earlier fetch that it comes from. */
  kept?: StoredPage;
}

type PrefetchControl = Pick<SendOptions, 'signal' | 'onRetry'> & { received?: Map<string, PendingReply> };

/** Gets replies in the order wanted: from the cache, or from requests that it starts ahead of need. */
export class Prefetcher {
  readonly #client: Client;
  readonly #cache: PageCache;
  readonly #control: PrefetchControl;
  readonly #started = new Map<string, { row: number; pending: PendingReply; controller: AbortController }>();

  constructor(client: Client, cache: PageCache, control: PrefetchControl) {
    this.#client = client;
    this.#cache = cache;
    this.#control = control;
  }

  /** Only what the cache has. */
  kept({ id, step }: WantedPage): PendingReply | undefined {
    const kept = this.#cache.pages.get(id);
    if (!kept) return undefined;
    const { redirectedTo, status, headers, bytes, filtered, entry } = kept;
    const url = redirectedTo ?? this.#client.requestFor(step).url;
    const reply = { url, status, headers: new Headers(headers), body: bytes, filtered, redirects: false };
    const { ms, attempts, relayed } = entry;
    return { stats: { ms, attempts, relayed }, reply: Promise.resolve(reply), kept };
  }

  /** Gives the reply for this page, and starts the ones `ahead` of it. */
  take(page: number, wanted: WantedPage, ahead: WantedPage[]): PendingReply {
    const all = [wanted, ...ahead];
    const keys = all.map(({ id }) => id);
    for (const [key, { row, pending, controller }] of this.#started) {
      // One that was foreseen wrongly but has been sent may yet be wanted, and is not to be sent twice.
      if (keys.includes(key) || (row === wanted.row && pending.stats.attempts > 0)) continue;
      controller.abort();
      this.#started.delete(key);
    }
    for (const [index, key] of keys.entries()) {
      const kept = this.#cache.pages.get(key);
      if ((!kept || kept.isDoubtful) && !this.#started.has(key)) this.#start(key, all[index], page + index);
    }
    const pending = this.#started.get(keys[0])?.pending ?? (this.kept(wanted) as PendingReply);
    this.#started.delete(keys[0]);
    return pending;
  }

  close(): void {
    for (const { controller } of this.#started.values()) controller.abort();
  }

  #start(key: string, { row, step }: WantedPage, page: number): void {
    const controller = new AbortController();
    const signal = AbortSignal.any([this.#control.signal, controller.signal]);
    const stats = emptyStats();
    const { onRetry, received } = this.#control;
    const options = { onRetry, signal, page, stats, mostAttempts: MOST_ATTEMPTS };
    const had = received?.size ? received.get(requestKey(this.#client.requestFor(step))) : undefined;
    const pending = had ?? { stats, reply: this.#client.send(step, options) };
    // Its failure counts only when its turn comes.
    pending.reply.catch(() => {});
    this.#started.set(key, { row, controller, pending });
  }
}
