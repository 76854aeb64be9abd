import { blobOf, type Input } from '../json/input';
import type { Where } from '../problem/messages/rest';
import { problem, type Problem } from '../problem/problem';
import type { Reply } from './http/exchange';
import type { HttpRequest, RequestStep } from './http/request';
import type { PageCache } from './page-cache';
import type { StoredPage } from './page-store';
import type { FetchPlan } from './plan';
import type { PendingReply } from './prefetcher';
import type { FetchProgress, FetchState, LogEntry } from './types';
import { toVariables } from './values';

/** A reply that has just come, and was accepted. */
interface Arrival {
  request: HttpRequest;
  reply: Reply;
  input: Input;
  entry: LogEntry;
}

/** Of other headers only the names are kept, since one may hand out a new credential. */
const PAGING_HEADER =
  /link|range|total|count|pag(e|in)|next|more|cursor|continu|marker|locator|limit|offset|truncat|after|scroll|expose-headers/;

/** Writes a fetch's pages, log and warnings into the cache, with secrets masked, and reports its progress. */
export class FetchLog {
  row = 0;
  totalPages: number | undefined;
  readonly #plan: FetchPlan;
  readonly #cache: PageCache;
  readonly #onProgress: (progress: FetchProgress) => void;
  #retry: FetchProgress['retry'];
  readonly #used = new Set<string>();
  /** The variables that differ from one request to the next. */
  readonly #varying: Set<string | undefined>;

  constructor(plan: FetchPlan, cache: PageCache, onProgress: (progress: FetchProgress) => void) {
    this.#plan = plan;
    this.#cache = cache;
    this.#onProgress = onProgress;
    cache.eachVariables = plan.eachVariables;
    const { paging } = plan.source;
    this.#varying = new Set([
      ...plan.columns,
      ...(paging?.kind === 'loop' ? Object.keys(paging.next) : [paging?.kind]),
    ]);
  }

  get nextPage(): number {
    return this.#cache.log.length + 1;
  }

  add(where: Where, { values }: RequestStep, { stats, kept }: PendingReply, reply?: Reply, items?: number): LogEntry {
    const varying = new Map([...values].filter(([name]) => this.#varying.has(name)));
    const variables = toVariables(varying, this.#plan.masker.mask);
    const bytes = kept?.entry.bytes ?? reply?.body.size ?? 0;
    const entry = { ...where, ...stats, variables, status: reply?.status, bytes, items, reused: kept !== undefined };
    this.#cache.log.push(entry);
    return entry;
  }

  /** The requests that asked for a second page, after the fetch's own. */
  addTried(entries: LogEntry[]): void {
    for (const entry of entries) this.#cache.log.push({ ...entry, page: this.nextPage });
  }

  async keep(id: string, came: StoredPage | Arrival): Promise<StoredPage> {
    this.#used.add(id);
    // A guess in a kept page may have been confirmed as a secret since.
    if ('id' in came) return came.hasGuess ? this.#keepMasked(came) : came;
    const { masker, source } = this.#plan;
    const { request, reply, input, entry } = came;
    const named = JSON.stringify(source.paging ?? '').toLowerCase();
    const isRead = (name: string) => PAGING_HEADER.test(name) || named.includes(`header:${name}`);
    const headers = [...reply.headers].map(([name, value]): [string, string] => [name, isRead(name) ? value : '']);
    const redirectedTo = reply.url === request.url ? undefined : masker.mask(reply.url);
    const { status, filtered } = reply;
    const { format, bytes } = input;
    return this.#keepMasked({
      id,
      redirectedTo,
      status,
      headers,
      filtered,
      bytes: blobOf(bytes),
      format,
      entry,
      hadSecret: false,
    });
  }

  async #keepMasked(given: StoredPage): Promise<StoredPage> {
    const { masker, source } = this.#plan;
    const headers = given.headers.map(([name, value]): [string, string] => [name, masker.maskData(value)]);
    const bytes = await masker.maskBlob(given.bytes);
    const text = source.guessedSecrets?.length ? `${headers.join()} ${await bytes.text()}` : '';
    const hadSecret = given.hadSecret || bytes !== given.bytes;
    const page = { ...given, headers, bytes, hadSecret, hasGuess: masker.mask(text) !== text };
    this.#cache.keep(page);
    return page;
  }

  /** Notes, on a kept page, what was learnt of it later. */
  amend(page: StoredPage, notes: Pick<StoredPage, 'isDoubtful' | 'secondPage'>): void {
    this.#cache.keep({ ...page, ...notes });
  }

  load({ bytes, format, entry, hadSecret }: StoredPage, { values }: RequestStep): void {
    if (hadSecret) this.warn(problem('secretInReply'));
    const variables = toVariables(values, this.#plan.masker.maskData);
    this.#cache.inputs.push({ name: entry.url, bytes, format, variables });
    this.report();
  }

  endedBy(reason: Problem): void {
    const last = this.#cache.log.at(-1);
    if (last) last.ending ??= reason;
  }

  warn(warning: Problem): void {
    this.#cache.addWarning(warning);
  }

  /** A wait goes on being reported while pages that were under way come in. */
  report(begun?: FetchProgress['retry']): void {
    if (begun && begun.until > (this.#retry?.until ?? 0)) this.#retry = begun;
    const retry = this.#retry && this.#retry.until >= Date.now() ? this.#retry : begun;
    const { source, rowCount } = this.#plan;
    const each = source.each === undefined ? undefined : { row: this.row + 1, rows: rowCount };
    this.#onProgress({ pages: this.#cache.inputs.length, totalPages: this.totalPages, each, retry });
  }

  close(status: FetchState['status'], error?: Problem): Promise<void> {
    if (status !== 'complete') this.endedBy(error ?? problem('fetchStopped'));
    else for (const id of this.#cache.pages.keys()) if (!this.#used.has(id)) this.#cache.drop(id);
    return this.#cache.end(status, error);
  }
}
