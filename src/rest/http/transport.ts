import type { RelayAdvice, Where } from '../../problem/messages/http';
import { fail } from '../../problem/problem';
import type { Source } from '../../recipe/source-schema';
import { isCorsRefusal } from './cors';
import { exchange, type Reply, type NoReply } from './exchange';
import type { BrowserLimits, Network } from './host';
import type { Masker } from './masker';
import { RateLimiter } from './pace';
import { adviseRelay, isRelayed, obstacleIn } from './relay-protocol';
import { parseUrl, type HttpRequest } from './request';
import { LONGEST_WAIT_MS, retryAfter, transientFailureIn, type Retry, type TransientFailure } from './retry';

/** What it took to get a reply. It is filled in as that happens, so that a failure has one too. */
export interface RequestStats {
  ms: number;
  attempts: number;
  relayed: boolean;
}

export const emptyStats = (): RequestStats => ({ ms: 0, attempts: 0, relayed: false });

/** What sending needs besides the request: the page's number for messages, its limit of attempts, and whom to tell. */
export interface SendOptions {
  page: number;
  mostAttempts: number;
  stats: RequestStats;
  signal: AbortSignal;
  onRetry?: (retry: Retry) => void;
}

const DEFAULT_TIMEOUT_MS = 60_000;
const MOST_REDIRECTS = 10;

export function concurrencyOf({ concurrency, delayMs }: Source): number {
  return concurrency ?? (delayMs ? 1 : 4);
}

/** Gets a request its reply, at the source's pace, trying again where that may help. */
export class Transport {
  readonly pace: RateLimiter;
  readonly #source: Source;
  readonly #masker: Masker;
  readonly #network: Network;
  /** Origins that have given a readable reply, and so do not refuse a browser's page. */
  readonly #readable = new Set<string>();

  constructor(source: Source, masker: Masker, network: Network) {
    this.pace = new RateLimiter(concurrencyOf(source), source.delayMs ?? 0);
    this.#source = source;
    this.#masker = masker;
    this.#network = network;
  }

  /** The last reply, whatever its status. Fails if there is none. */
  async send(request: HttpRequest, options: SendOptions): Promise<Reply> {
    const { signal, mostAttempts, stats } = options;
    const { origin } = new URL(request.url);
    stats.relayed = isRelayed(origin, this.#network.browser?.launcher);
    const [advice, obstacle] = [this.relayAdvice(origin), obstacleIn(request)];
    if (advice && obstacle) fail('needsRelay', { obstacle, ...advice });

    for (let attempt = 1; ; attempt++) {
      stats.attempts++;
      const outcome = await this.pace.spaced(() => this.#follow(request, options), signal);
      let failure: TransientFailure | undefined = {};
      if ('status' in outcome) {
        this.#readable.add(origin);
        failure = this.#source.skipStatus?.includes(outcome.status) ? undefined : await transientFailureIn(outcome);
      } else if (!outcome.timedOut && attempt === Math.min(2, mostAttempts)) {
        // CORS is tested only at the second failure, since one dropped connection is common and the test takes two requests.
        await this.#checkCors(request, options);
      }
      const retry = failure && retryAfter(attempt, mostAttempts, failure);
      if (!retry) return 'status' in outcome ? outcome : this.#failForSilence(outcome, request, options.page, attempt);
      const { status, waitMs } = retry;
      if (status && waitMs > LONGEST_WAIT_MS) {
        fail('longWait', { where: this.where(request, options.page), status, minutes: Math.ceil(waitMs / 60_000) });
      }
      options.onRetry?.(retry);
      this.pace.pause(waitMs);
      if (failure?.isRateLimit) this.pace.narrow();
    }
  }

  where({ method, url }: HttpRequest, page: number): Where {
    return { page, method, url: this.#masker.mask(url) };
  }

  /** How to start a relay for this origin. Nothing if it has one, or if the requests are not a browser's. */
  relayAdvice(origin: string): RelayAdvice | undefined {
    const browser = this.#browserFor(origin);
    if (!browser) return undefined;
    const advice = adviseRelay(origin, browser.launcher);
    return { ...advice, command: this.#masker.maskData(advice.command) };
  }

  get #timeoutMs(): number {
    return this.#source.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  }

  /** The browser, if requests to this origin are under its limits. */
  #browserFor(origin: string): BrowserLimits | undefined {
    const { browser } = this.#network;
    return isRelayed(origin, browser?.launcher) ? undefined : browser;
  }

  async #checkCors(request: HttpRequest, { page, signal }: SendOptions): Promise<void> {
    const { origin } = new URL(request.url);
    const [browser, advice] = [this.#browserFor(origin), this.relayAdvice(origin)];
    if (!browser || !advice || origin === browser.origin || this.#readable.has(origin)) return;
    if (await isCorsRefusal(browser, request, signal)) {
      fail('corsRefused', { where: this.where(request, page), isSigned: isSigned(request), ...advice });
    }
  }

  #failForSilence({ timedOut, reason }: NoReply, request: HttpRequest, page: number, attempts: number): never {
    const { origin } = new URL(request.url);
    const tried = { where: this.where(request, page), attempts };
    if (timedOut) fail('timedOut', { ...tried, timeoutMs: this.#timeoutMs });
    const advice = this.relayAdvice(origin);
    if (!advice)
      fail(this.#network.browser ? 'relayGotNoReply' : 'unreachable', { ...tried, reason: this.#masker.mask(reason) });
    // A gateway that turns a token away often leaves out the CORS headers, so the page never sees its 401.
    return fail(this.#readable.has(origin) && isSigned(request) ? 'repliesStopped' : 'noReply', {
      ...tried,
      ...advice,
    });
  }

  /** One attempt. A browser follows its own redirects; those that Node or the relay hands back are followed here. */
  async #follow(first: HttpRequest, { page, stats, signal }: SendOptions): Promise<Reply | NoReply> {
    const where = this.where(first, page);
    for (let [request, hops] = [first, 0]; hops <= MOST_REDIRECTS; hops++) {
      const started = performance.now();
      const outcome = await exchange(this.#network, request, { timeoutMs: this.#timeoutMs, signal });
      stats.ms += Math.round(performance.now() - started);
      if (!('status' in outcome) || !outcome.redirects || this.#source.skipStatus?.includes(outcome.status))
        return outcome;
      if (request.followsNoRedirect) fail('redirectWithSecret', { where });
      const target = parseUrl(outcome.headers.get('location') ?? '', this.#masker.mask, request.url);
      const advice = this.relayAdvice(target.origin);
      if (advice) fail('relayRedirect', { where, ...advice });
      request = redirected(request, outcome.status, target);
    }
    return fail('redirectLoop', { where });
  }
}

function isSigned({ headers, followsNoRedirect = false }: HttpRequest): boolean {
  return followsNoRedirect || headers.some(([name]) => name === 'authorization');
}

/** The request that a browser would send next (fetch.spec.whatwg.org, "HTTP-redirect fetch"). */
function redirected(request: HttpRequest, status: number, target: URL): HttpRequest {
  const becomesGet = status === 303 || (status <= 302 && request.method === 'POST');
  const leavesOrigin = target.origin !== new URL(request.url).origin;
  const isDropped = (name: string) =>
    (becomesGet && name.startsWith('content-')) || (leavesOrigin && (name === 'authorization' || name === 'cookie'));
  return {
    ...request,
    ...(becomesGet && { method: 'GET', body: undefined }),
    url: target.href,
    headers: request.headers.filter(([name]) => !isDropped(name)),
  };
}
