import { problem, type Problem } from '../../problem/problem';
import type { Reply } from './exchange';

export const MOST_ATTEMPTS = 5;
/** Past this the fetch fails at once, to be resumed later, rather than hold up all other work. */
export const LONGEST_WAIT_MS = 15 * 60_000;
/** Most limits count requests by the minute. One that names no wait gets 1 + 2 + 4 + 8 + 16 + 32 seconds. */
const ATTEMPTS_TO_OUTLAST_A_MINUTE = 7;

const SAYS_RATE_LIMIT = /rate[ _-]?limit|too many (requests|calls)|throttl|request limit|限流|频繁|频率/i;

/** A wait before a request is tried again. */
export interface Retry {
  /** The attempt to come, from 2. */
  attempt: number;
  waitMs: number;
  /** When the wait ends, in milliseconds since 1970. */
  until: number;
  /** A broken connection or a timeout has none. */
  status?: number;
  /** Says why, and until when. */
  reason: Problem;
}

/** A failure that may pass. */
export interface TransientFailure {
  status?: number;
  isRateLimit?: boolean;
  /** The wait that the server asks for, if it does. */
  askedMs?: number;
}

/** Nothing if the reply is final. */
export async function transientFailureIn(reply: Reply): Promise<TransientFailure | undefined> {
  const { status, headers } = reply;
  const isRateLimit = status === 429 || (status === 403 && (await saysRateLimit(reply)));
  if (!isRateLimit && status !== 408 && status < 500) return undefined;
  return { status, isRateLimit, askedMs: askedWait(headers, isRateLimit) };
}

/** The wait after an attempt that met this failure, or nothing if that attempt was the last. */
export function retryAfter(attempt: number, mostAttempts: number, failure: TransientFailure): Retry | undefined {
  const { status, isRateLimit = false, askedMs } = failure;
  const outlastsLimit = isRateLimit && askedMs === undefined && mostAttempts > 1;
  if (attempt >= (outlastsLimit ? ATTEMPTS_TO_OUTLAST_A_MINUTE : mostAttempts)) return undefined;
  const waitMs = askedMs ?? (isRateLimit ? 1000 : 250) * 2 ** (attempt - 1);
  const until = Date.now() + waitMs;
  const reason = problem('waitingToRetry', { status, isRateLimit, seconds: Math.ceil(waitMs / 1000), until });
  return { attempt: attempt + 1, waitMs, until, status, reason };
}

/** Some servers send their quota on every reply: a 403 with requests to spare is a plain refusal, unless its text says otherwise. */
async function saysRateLimit({ headers, body }: Reply): Promise<boolean> {
  const remaining = quota(headers, 'remaining');
  const isSpent = Number.isNaN(remaining) ? quota(headers, 'reset') >= 0 : remaining === 0;
  return isSpent || headers.has('retry-after') || SAYS_RATE_LIMIT.test(await body.slice(0, 2048).text());
}

function askedWait(headers: Headers, isRateLimit: boolean): number | undefined {
  // The server's clock, where it shows, since the two may differ.
  const now = Date.parse(headers.get('date') ?? '') || Date.now();
  const stated = headers.get('retry-after') ?? '';
  const statedMs = /^[\d.]+$/.test(stated) ? Number(stated) * 1000 : Date.parse(stated) - now;
  if (statedMs >= 0) return statedMs;
  if (!isRateLimit || quota(headers, 'remaining') > 0) return undefined;
  // Servers give the reset as seconds from now, or as seconds or milliseconds since 1970.
  const reset = quota(headers, 'reset');
  const resetMs = reset > 1e12 ? reset - now : reset > 1e9 ? reset * 1000 - now : reset * 1000;
  return resetMs > 0 ? resetMs : undefined;
}

function quota(headers: Headers, field: 'remaining' | 'reset'): number {
  const names = ['x-ratelimit', 'x-rate-limit', 'ratelimit'];
  return Number(names.map((name) => headers.get(`${name}-${field}`)).find(Boolean));
}
