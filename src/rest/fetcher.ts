import type { Where } from '../problem/messages/rest';
import { fail, problem, ProblemError, problemOf, type Fix, type Problem } from '../problem/problem';
import { pagingOf } from '../recipe/paging-paths';
import type { Paging } from '../recipe/source-schema';
import { checkpoint } from '../task/control';
import { hashOf } from '../task/ids';
import { PageReader, type Accepted } from './accept';
import { Doubts } from './doubts';
import { FetchLog } from './fetch-log';
import { ALLOW_PARTIAL, ONE_REQUEST, settleGuess, START_AT_ZERO } from './fixes';
import { HiddenHeaderWatch } from './hidden-header';
import type { Reply } from './http/exchange';
import type { RequestStep } from './http/request';
import { concurrencyOf } from './http/transport';
import type { PageCache } from './page-cache';
import type { StoredPage } from './page-store';
import { REFUSALS } from './paging/pager';
import { Paginator, type Ending } from './paging/paginator';
import type { FetchPlan } from './plan';
import { Prefetcher, type PendingReply, type WantedPage } from './prefetcher';
import { findCutList } from './signs/cut-lists';
import { signOfEarlier, signOfMore, tallyOf } from './signs/signs';
import type { FetchProgress, LogEntry } from './types';
import { fingerprint } from './values';

export interface FetchControl {
  signal: AbortSignal;
  /** Take only the pages that the cache has. */
  isPartial: boolean;
  onProgress(progress: FetchProgress): void;
  /** Replies that have just come while the paging was found, by `requestKey`. */
  received?: Map<string, PendingReply>;
  /** The caller is finding the paging, and follows up a warning of more itself. */
  isDiscovery?: boolean;
}

/** The endings at which paging has only the recipe's word that nothing follows. */
const UNSEEN_ENDS = ['noNextCursor', 'noNextLink', 'whileFalse', 'reachedTotal'];

type Received = Accepted & { where: Where; stored: StoredPage };

/** One pass through a source's rows and pages, which it leaves in the cache in order. */
export class Fetcher {
  readonly #plan: FetchPlan;
  readonly #control: FetchControl;
  readonly #log: FetchLog;
  readonly #prefetcher: Prefetcher;
  readonly #hiddenHeader: HiddenHeaderWatch;
  /** More than run at once, so that a request starts the moment another ends, while its page is still being read. */
  readonly #mostAhead: number;
  /** For each row of `each`, how many before it were the same. */
  readonly #repeats: number[] = [];
  readonly #rowsSeen = new Map<string, number>();
  readonly #doubts: Doubts;
  #hasWarnedOfGuess = false;

  constructor(plan: FetchPlan, cache: PageCache, control: FetchControl) {
    this.#plan = plan;
    this.#control = control;
    this.#log = new FetchLog(plan, cache, control.onProgress);
    this.#doubts = new Doubts(plan, this.#log);
    this.#prefetcher = new Prefetcher(plan.client, cache, {
      signal: control.signal,
      received: control.received,
      onRetry: (retry) => this.#log.report(retry),
    });
    this.#hiddenHeader = new HiddenHeaderWatch(pagingOf(plan.source), plan.client.transport);
    this.#mostAhead = 2 * (concurrencyOf(plan.source) - 1);
  }

  /** Never rejects: the cache tells how it ended. */
  async run(): Promise<void> {
    const { source, rowCount } = this.#plan;
    try {
      if (rowCount === 0) this.#log.warn(problem('eachHasNoRows'));
      const paging = pagingOf(source);
      const reader = new PageReader(this.#plan);
      let goesOn = true;
      for (let row = 0; row < rowCount && goesOn; row++) {
        this.#log.row = row;
        goesOn = await (paging ? this.#fetchPages(reader, row, paging) : this.#fetchOne(reader, row));
      }
      const { signal, isPartial, isDiscovery } = this.#control;
      const fault = goesOn && (await this.#doubts.settle(isPartial || isDiscovery ? undefined : signal));
      if (fault) throw new ProblemError(fault);
      await this.#log.close(goesOn ? 'complete' : 'stopped');
    } catch (error) {
      this.#prefetcher.close();
      if (this.#control.signal.aborted) await this.#log.close('stopped');
      else await this.#log.close('failed', problemOf(error));
    } finally {
      this.#prefetcher.close();
    }
  }

  async #fetchOne(reader: PageReader, row: number): Promise<boolean> {
    const { source, rowCount, valuesOf } = this.#plan;
    const length = Math.min(1 + this.#mostAhead, rowCount - row);
    const [wanted, ...ahead] = Array.from({ length }, (_, at) =>
      this.#wanted(row + at, { values: valuesOf(row + at) }),
    );
    this.#log.totalPages = rowCount;
    const received = await this.#receive(reader, wanted, ahead);
    if (typeof received !== 'object') return false;
    if (received.skipped) return true;
    this.#log.load(received.stored, wanted.step);
    return (
      source.paging?.kind === 'none' ||
      (this.#checkAlone(received, row, wanted.step) && this.#checkInnerLists(received))
    );
  }

  async #fetchPages(reader: PageReader, row: number, paging: Paging): Promise<boolean> {
    const { client, rowCount, valuesOf, pagerFor } = this.#plan;
    const paginator = new Paginator(paging, await pagerFor(paging, valuesOf(row)), (step) => client.requestFor(step));
    let next = paginator.first();
    let last: Received | undefined;
    while ('values' in next) {
      const { otherwise } = next;
      const ahead = paginator.ahead(this.#mostAhead).map((step) => this.#wanted(row, step));
      const expects = (status: number) => (otherwise ? REFUSALS.includes(status) : paginator.isEndStatus(status));
      const received = await this.#receive(reader, this.#wanted(row, next), ahead, expects);
      if (received === undefined) return false;
      if (otherwise && (typeof received === 'number' || paginator.repeats(received))) {
        this.#log.endedBy(problem('linkTakenAsItIs'));
        next = otherwise();
      } else if (typeof received === 'number') {
        next = paginator.pastEnd(received);
      } else {
        const verdict = paginator.after(received);
        this.#log.totalPages = rowCount === 1 ? paginator.totalPages() : undefined;
        if (verdict.loads) this.#log.load(received.stored, next);
        if (!this.#checkInnerLists(received)) return false;
        this.#hiddenHeader.see(received);
        if (!last && 'reason' in verdict.next) this.#doubtOnlyPage(paging, verdict.next, received, row, next);
        [last, next] = [received, verdict.next];
      }
    }
    if (!last) this.#log.warn(problem('nothingRequested', { cause: next.reason }));
    return !last || this.#end(paging, next, last);
  }

  /** A page is known by its variables, not its row's number, so that it is found again when `each` has gained rows. */
  #wanted(row: number, step: RequestStep): WantedPage {
    const { valuesOf, masker } = this.#plan;
    while (this.#repeats.length <= row) {
      const values = hashOf(fingerprint(valuesOf(this.#repeats.length)));
      const earlier = this.#rowsSeen.get(values) ?? 0;
      this.#repeats.push(earlier);
      this.#rowsSeen.set(values, earlier + 1);
    }
    const link = step.link && masker.maskData(step.link);
    return { row, step, id: hashOf([fingerprint(step.values), link, this.#repeats[row]]) };
  }

  /** Gives just the status if the paging `expects` it, and nothing if only kept pages are wanted and this is not one. */
  async #receive(
    reader: PageReader,
    wanted: WantedPage,
    ahead: WantedPage[],
    expects?: (status: number) => boolean,
  ): Promise<Received | number | undefined> {
    const { client, masker } = this.#plan;
    const { signal, isPartial } = this.#control;
    const page = this.#log.nextPage;
    const request = client.requestFor(wanted.step);
    const pending = isPartial ? this.#prefetcher.kept(wanted) : this.#prefetcher.take(page, wanted, ahead);
    if (!pending) {
      if (page === 1) fail('nothingFetched');
      this.#log.warn(problem('onlyKeptPages', { pages: page - 1 }));
      return undefined;
    }
    if (request.withheld) {
      this.#log.warn(problem('secretsWithheld', { origin: masker.mask(new URL(request.url).origin) }));
    }

    const where = client.transport.where(request, page);
    let reply: Reply | undefined;
    let accepted: Accepted | undefined;
    let entry: LogEntry;
    try {
      await checkpoint(signal);
      reply = await pending.reply;
      if (expects?.(reply.status)) return reply.status;
      accepted = await reader.accept(reply, { where, step: wanted.step, format: pending.kept?.format, signal });
    } finally {
      const items = pagingOf(this.#plan.source) ? accepted?.count : accepted?.evidence.envelope.list?.length;
      entry = this.#log.add(where, wanted.step, pending, reply, items);
    }
    const stored = await this.#log.keep(wanted.id, pending.kept ?? { reply, request, input: accepted.input, entry });
    await this.#checkGuesses(stored, where);
    if (accepted.skipped) this.#log.warn(problem('skippedStatus', { where, status: reply.status }));
    if (accepted.warning) this.#log.warn(accepted.warning);
    return { ...accepted, where, stored };
  }

  /** Masking a guessed secret might spoil data, and loading it might leak a key. Only the person knows which it is. */
  async #checkGuesses({ hasGuess, bytes }: StoredPage, where: Where): Promise<void> {
    const { masker, source, recipe } = this.#plan;
    const name = hasGuess ? masker.keyLikeGuessIn(await bytes.text()) : undefined;
    if (name === undefined) return;
    const fault = { ...problem('guessInReply', { where, name }), fix: settleGuess(source, name) };
    // With no rules yet nothing will be loaded, and the pages are needed to make some.
    if (recipe.tables?.length) throw new ProblemError(fault);
    if (!this.#hasWarnedOfGuess) this.#log.warn(fault);
    this.#hasWarnedOfGuess = true;
  }

  // Each check says whether the fetch may go on.

  /** For a reply that no paging follows. */
  #checkAlone(received: Received, row: number, { values }: RequestStep): boolean {
    const { evidence, page, where, stored } = received;
    const tally = tallyOf(evidence, page.reply.url);
    const cause = signOfMore(tally) ?? signOfEarlier(evidence);
    if (cause) return this.#stop(problem('moreNotFetched', { where, row, cause }), ONE_REQUEST);
    this.#doubts.see({ row, where, values, tally, stored });
    return true;
  }

  /** Paging that ends after one page, at a cursor or link that the reply lacks or at a total, may have a wrong path. */
  #doubtOnlyPage(paging: Paging, { reason, lack }: Ending, only: Received, row: number, { values }: RequestStep): void {
    const { evidence, page, where, stored } = only;
    const isEndStated = 'next' in paging && typeof paging.next === 'string' && page.read(paging.next) !== undefined;
    if (lack || isEndStated || !UNSEEN_ENDS.includes(reason.code)) return;
    this.#doubts.see({ row, where, values, tally: tallyOf(evidence, page.reply.url), stored });
  }

  #checkInnerLists({ evidence: { envelope }, where }: Received): boolean {
    const place = envelope.json && findCutList(envelope.json, envelope.list?.node);
    if (!place) return true;
    const { source, recipe } = this.#plan;
    const paging = pagingOf(source);
    // With no rules yet nothing will be loaded, and the pages are needed to make some.
    if (!paging?.allowPartial && recipe.tables?.length) {
      return this.#stop(problem('innerListCut', { where, place }), paging ? ALLOW_PARTIAL : ONE_REQUEST);
    }
    this.#log.warn(problem('partialFetch', { where, cause: problem('signInnerList', { place }) }));
    return true;
  }

  #end(paging: Paging, ending: Ending, last: Received): boolean {
    const [{ reason, isOdd, lack }, { where, stored }] = [ending, last];
    const hidden = this.#hiddenHeader.suspicion(last, ending);
    const fault = hidden?.isLikely ? hidden.problem : lack && problem('incompleteFetch', { where, cause: lack });
    const isDoubtful = fault !== undefined && !paging.allowPartial;
    if (isDoubtful) this.#log.amend(stored, { isDoubtful: true });
    if (isDoubtful && !this.#control.isPartial) {
      const startsLate = lack?.code === 'lastPageEmpty' || lack?.code === 'signEarlier';
      throw new ProblemError({ ...fault, fix: startsLate ? START_AT_ZERO : ALLOW_PARTIAL });
    }
    this.#log.endedBy(hidden?.problem ?? reason);
    if (hidden) this.#log.warn(hidden.problem);
    else if (lack) this.#log.warn(problem('partialFetch', { where, cause: lack }));
    else if (isOdd) this.#log.warn(problem('pagingEnded', { where, cause: reason }));
    return !isDoubtful;
  }

  /** Fails, unless just the kept pages were asked for: those are known not to be all. */
  #stop(fault: Problem, fix: Fix): boolean {
    if (!this.#control.isPartial) throw new ProblemError({ ...fault, fix });
    this.#log.warn(fault);
    return true;
  }
}
