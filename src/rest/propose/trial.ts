import { problem, ProblemError } from '../../problem/problem';
import type { Paging, Source } from '../../recipe/source-schema';
import { PageReader } from '../accept';
import type { RequestStep } from '../http/request';
import type { Retry } from '../http/retry';
import { emptyStats } from '../http/transport';
import { isStep, REFUSALS } from '../paging/pager';
import { requestKey, type SeenPage } from '../paging/paginator';
import type { FetchPlan } from '../plan';
import type { PendingReply } from '../prefetcher';
import { recordIdsOf } from '../signs/envelope';
import { lengthOf, moreFlag, pageSize, statedPages, statedTotal, type Evidence } from '../signs/evidence';
import { HAS_MORE } from '../signs/names';
import type { LogEntry } from '../types';
import { toVariables, type Values } from '../values';
import type { PagingCandidate, Chain, CounterParameter, UnpagedRequest } from './candidate';

/** With the test request itself. */
const MOST_REQUESTS = 12;

/** Paging that the server has been seen to follow. */
export interface Proven {
  source: Source;
  paging: Paging;
  /** The server took the parameter, but had no records for a second page. */
  isOnePage: boolean;
  first: Evidence;
  /** The first page's number is a guess: the server did not answer for page 0. */
  startUnsure?: boolean;
}

/** What came for one request: a page, a refusal of the request, or a fault that says nothing about it. */
type Outcome = { seen: SeenPage; records: string[] } | 'refused' | 'fault';

interface TrialControl {
  signal: AbortSignal;
  /** Called when the log has grown, or a request waits to be tried again. */
  onNews?(retry?: Retry): void;
}

class OutOfRequests extends Error {}

/** Puts candidates to the server, for one row of `each`. No request is sent twice. */
export class Trial {
  readonly log: LogEntry[] = [];
  /** The replies that a fetch may take in place of asking again. */
  readonly received = new Map<string, PendingReply>();
  /** The server has taken a paging parameter, and has had no records for a second page. */
  hasSeenEnd = false;
  readonly #plan: FetchPlan;
  readonly #control: TrialControl;
  readonly #sent = new Map<string, PendingReply>();

  constructor(plan: FetchPlan, control: TrialControl) {
    this.#plan = plan;
    this.#control = control;
  }

  /** Sends a request once, and logs it. */
  async send(source: Source, step: RequestStep, mostAttempts = 1) {
    const { signal, onNews } = this.#control;
    const client = this.#plan.client.with(source);
    const request = client.requestFor(step);
    const key = requestKey(request);
    const where = client.transport.where(request, this.log.length + 1);
    const known = this.#sent.get(key);
    if (known) return { reply: await known.reply, where, stats: known.stats };
    const left = MOST_REQUESTS - this.log.reduce((sum, { attempts }) => sum + attempts, 0);
    if (left <= 0) throw new OutOfRequests();

    const stats = emptyStats();
    const options = { page: where.page, mostAttempts: Math.min(mostAttempts, left), stats, signal, onRetry: onNews };
    const pending = { stats, reply: client.send(step, options) };
    this.#sent.set(key, pending);
    const reply = await pending.reply.catch(() => undefined);
    signal.throwIfAborted();
    const variables = toVariables(
      new Map([...step.values].filter(([name]) => this.#plan.columns.includes(name))),
      this.#plan.masker.mask,
    );
    this.log.push({
      ...where,
      ...stats,
      variables,
      status: reply?.status,
      bytes: reply?.body.size ?? 0,
      reused: false,
    });
    if (reply && reply.status < 300) this.received.set(key, pending);
    onNews?.();
    return { reply: await pending.reply, where, stats };
  }

  /** What the reply to this source's request says, if it is a page. */
  async evidenceFor(source: Source, values: Values): Promise<Evidence | undefined> {
    const outcome = await this.#ask(source, { values }).catch((error) => {
      if (!(error instanceof OutOfRequests)) throw error;
    });
    return typeof outcome === 'object' ? outcome.seen.evidence : undefined;
  }

  /** The first candidate that brings a second page, or else one that the server took though it had no more. */
  async prove(sample: UnpagedRequest, values: Values, candidates: PagingCandidate[]) {
    let onePage: (Proven & Pick<PagingCandidate, 'parameter'>) | undefined;
    this.hasSeenEnd = false;
    try {
      for (const candidate of candidates) {
        const { parameter, isGuess } = candidate;
        if (this.hasSeenEnd && isGuess) break;
        const logged = this.log.length;
        const proven = await ('kind' in candidate
          ? this.#proveCounter(sample, values, candidate)
          : this.#proveChain(sample, values, candidate));
        const last = this.log.length > logged ? this.log.at(-1) : undefined;
        const paging = proven?.paging.kind ?? ('kind' in candidate ? candidate.kind : candidate.paging.kind);
        if (last)
          last.ending = problem(proven && !proven.isOnePage ? 'pagingWorks' : 'pagingFails', { paging, parameter });
        if (proven && !proven.isOnePage) return { ...proven, parameter };
        // A guessed cursor may get an empty page as a filter would. A counter has been seen to give the first page too.
        if (proven && (!isGuess || 'kind' in candidate)) this.hasSeenEnd = true;
        if (proven && !isGuess) onePage ??= { ...proven, parameter };
      }
    } catch (error) {
      if (!(error instanceof OutOfRequests)) throw error;
    }
    return onePage;
  }

  async #proveChain(sample: UnpagedRequest, values: Values, chain: Chain): Promise<Proven | undefined> {
    const { source, paging, starts = [], ifInclusive } = chain;
    const tried = withItems(sample, source, paging);
    const pager = await this.#plan.pagerFor(paging, values, this.#plan.client.with(tried));
    const begin = pager.first();
    const first = isStep(begin) ? await this.#ask(tried, begin) : 'refused';
    if (typeof first === 'string' || first.seen.records === undefined) {
      const [start, ...rest] = starts;
      if (first === 'fault' || start === undefined || paging.kind !== 'cursor') return undefined;
      return this.#proveChain(sample, values, { source, paging: { ...paging, start }, starts: rest });
    }

    // A server that filters after it pages may send empty pages before the next record.
    for (let [page, empties] = [first, 0]; ; empties++) {
      const next = nextOrNothing(() => pager.after(page.seen));
      const proven = {
        source,
        first: first.seen.evidence,
        paging: { ...paging, ...flagOption(first.seen.evidence, paging) },
      };
      if (!next || !isStep(next) || empties === 2)
        return next && empties > 0 ? { ...proven, isOnePage: true } : undefined;
      let second = await this.#ask(tried, next);
      const isSame = (outcome: Outcome) => typeof outcome !== 'string' && overlap(outcome.records, first.records) > 0.5;
      if (next.otherwise && (second === 'refused' || isSame(second))) second = await this.#ask(tried, next.otherwise());
      if (typeof second === 'string') return undefined;
      if (second.records[0] !== undefined && second.records[0] === first.records.at(-1)) {
        return ifInclusive && first.records.length > 1 ? this.#proveChain(sample, values, ifInclusive) : undefined;
      }
      if (second.records.length > 0) return isSame(second) ? undefined : { ...proven, isOnePage: false };
      if (paging.kind === 'link' && !moreFlag(second.seen.evidence)) return { ...proven, isOnePage: true };
      page = second;
    }
  }

  /** A name is never taken as proof: `offset` may count pages, and `pageNum` may start at 0. */
  async #proveCounter(
    sample: UnpagedRequest,
    values: Values,
    counter: CounterParameter & Pick<PagingCandidate, 'isGuess'>,
  ): Promise<Proven | undefined> {
    const probed = withItems(sample, counter.holding('${page}'), { kind: 'page', start: 0 });
    const ask = (number: number) => this.#ask(probed, { values: new Map(values).set('page', number) });
    const at = async (number: number) => {
      const outcome = await ask(number);
      return typeof outcome === 'string' ? [] : outcome.records;
    };
    const given = recordIdsOf(sample.envelope);
    if (counter.isGuess) {
      // One request is enough to see that the server does not know the name.
      const second = await ask(counter.kind === 'page' ? 2 : given.length);
      if (typeof second === 'string' || overlap(second.records, given) === 1) return undefined;
      if (counter.mustShift && (given.length < 2 || (await at(1))[0] !== given[1])) return undefined;
    }

    const [zero, one] = [await at(0), await at(1)];
    const isShifted = (later: string[], earlier: string[]) =>
      earlier.length > 1 ? later[0] === earlier[1] : counter.kind === 'offset' && later[0] !== earlier[0];
    // A server that counts from 1 refuses 0, or takes it for 1, for "everything" or for the last page.
    const isFromZero =
      zero.length >= Math.max(one.length, 1) &&
      zero[0] !== one[0] &&
      (isShifted(one, zero) || overlap(one, zero) < 0.5);
    const [start, first] = isFromZero ? [0, zero] : [1, one];
    if (first.length === 0 || (counter.isGuess && overlap(first, given) < 0.5 && overlap(given, first) < 0.5))
      return undefined;

    const following = await at(start + 1);
    // Some servers round an offset down to the start of its page.
    const isRounded = counter.kind === 'offset' && following[0] === first[0];
    const kind = isRounded || isShifted(following, first) ? 'offset' : 'page';
    const [head, next] = [await ask(start), await ask(start + (kind === 'page' ? 1 : first.length))];
    if (typeof head === 'string' || next === 'fault') return undefined;
    const second = next === 'refused' ? undefined : next;
    if (second && overlap(second.records, first) >= 0.5) return undefined;
    const options = {
      ...totalOption(kind, head.seen.evidence, second?.seen.evidence),
      ...flagOption(head.seen.evidence),
    };
    return {
      source: counter.holding(`\${${kind}}`),
      paging: { kind, start, ...options },
      first: head.seen.evidence,
      isOnePage: !second?.records.length,
      startUnsure: (await ask(0)) === 'fault',
    };
  }

  async #ask(source: Source, step: RequestStep): Promise<Outcome> {
    const { signal } = this.#control;
    try {
      const logged = this.log.length;
      const { reply, where } = await this.send(source, step, 2);
      // A 500 that comes twice is often a negative OFFSET in the server's SQL.
      if (reply.status >= 300) return [...REFUSALS, 500].includes(reply.status) ? 'refused' : 'fault';
      const reader = new PageReader(this.#plan, source);
      const { page } = await reader.read(reply, { where, step, signal });
      const seen = reader.see(page, step);
      const { envelope } = seen.evidence;
      if (this.log.length > logged) this.log[logged].items = seen.count;
      if (page.isFailure(source.success, envelope)) return 'refused';
      return { seen, records: seen.records === undefined ? [] : recordIdsOf(envelope) };
    } catch (error) {
      if (!(error instanceof ProblemError) || signal.aborted) throw error;
      return 'fault';
    }
  }
}

/** With no tables yet, nothing else says where a page's list is. */
export function withItems({ envelope }: Evidence, source: Source, paging: Paging): Source {
  return { ...source, paging: { ...paging, items: envelope.list?.place } };
}

/** The share of these records that are among those. */
function overlap(these: string[], those: string[]): number {
  const known = new Set(those);
  return these.filter((record) => known.has(record)).length / Math.max(these.length, 1);
}

/** What is not a URL, or not SQL that can run, leads to no next page. */
function nextOrNothing<Next>(find: () => Next): Next | undefined {
  try {
    return find();
  } catch (error) {
    if (error instanceof ProblemError) return undefined;
    throw error;
  }
}

export function flagOption({ envelope }: Evidence, paging?: Paging): { hasMore?: string } {
  const flag = envelope.flags(HAS_MORE).find(({ key, value, isPart }) => !isPart && (value || !key.startsWith('next')));
  return flag && paging?.hasMore === undefined ? { hasMore: flag.place } : {};
}

/** A number ends the paging only if it counts the whole list: it is more than a page, and the same on both. */
export function totalOption(kind: 'page' | 'offset', first: Evidence, second?: Evidence) {
  const [total, pages, size] = [statedTotal(first), statedPages(first), pageSize(first) ?? lengthOf(first)];
  if (total?.isPart || pages?.isPart) return {};
  const later = second && statedTotal(second)?.value;
  const isExact = total && !total.isLowerBound && !total.key.startsWith('estimated');
  const counts = isExact && total.value > lengthOf(first) && !(later && later <= total.value - lengthOf(first));
  const fits = counts ? pages?.value === Math.ceil(total.value / size) : pages && !pages.isVague && !total;
  if (kind === 'page' && pages && fits) return { totalPages: pages.place };
  return counts ? { total: total.place } : {};
}
