import { problem, type Problem } from '../../problem/problem';
import type { Paging } from '../../recipe/source-schema';
import { queryOf } from '../fields/request-fields';
import type { HttpRequest, RequestStep } from '../http/request';
import { truthOf } from '../signs/envelope';
import { FIRST_CURSOR, saysLast, type Evidence } from '../signs/evidence';
import { mayCountPages, plain } from '../signs/names';
import { SignWatch } from '../signs/watch';
import { variableText } from '../values';
import { isStep, REFUSALS, type PagedStep, type Pager, type Seen } from './pager';

const MOST_PAGES = 10_000;
/** Some servers count a next link up for ever. */
const MOST_EMPTY = 5;
/** After these, a link or cursor in the last reply is known to lead nowhere. */
const SEEN_ENDS = ['reachedTotal', 'emptyPage', 'lastPageEmpty', 'noMore', 'repeatedPage'];

/** Why paging ended. */
export interface Ending {
  reason: Problem;
  /** The reason deserves a warning. */
  isOdd?: boolean;
  /** How it is known that pages are lacking. */
  lack?: Problem;
}

export interface SeenPage extends Seen {
  evidence: Evidence;
  /** The JSON of its list. Absent if it has none. */
  records?: string;
}

interface Verdict {
  loads: boolean;
  next: PagedStep | Ending;
}

/** Text that is the same just when two requests are. */
export function requestKey({ url, headers, body }: HttpRequest): string {
  return JSON.stringify([url, headers, body]);
}

/** The rules that every kind of paging shares, followed through the pages for one row of `each`. */
export class Paginator {
  readonly #paging: Paging;
  readonly #pager: Pager;
  readonly #requestFor: (step: RequestStep) => HttpRequest;
  readonly #made = new Set<string>();
  readonly #first: PagedStep | Problem;
  readonly #signs: SignWatch;
  #pages = 0;
  #emptyInARow = 0;
  #lastRecords: string | undefined;
  #hasMore: boolean | undefined;

  constructor(paging: Paging, pager: Pager, requestFor: (step: RequestStep) => HttpRequest) {
    this.#paging = paging;
    this.#pager = pager;
    this.#requestFor = requestFor;
    this.#first = pager.first();
    const cursor = paging.kind === 'cursor' && isStep(this.#first) ? this.#first.values.get('cursor') : null;
    this.#signs = new SignWatch(paging, !FIRST_CURSOR.test(variableText(cursor ?? null)));
  }

  first(): PagedStep | Ending {
    return isStep(this.#first) ? this.#unlessMade(this.#first) : { reason: this.#first, isOdd: true };
  }

  repeats({ count, records }: SeenPage): boolean {
    return count > 0 && records === this.#lastRecords;
  }

  /** Whether this status is how the server says that the last page has gone by. */
  isEndStatus(status: number): boolean {
    const signs = this.#signs;
    if (signs.isWhole) return REFUSALS.includes(status);
    return this.#isCounted && (status === 404 || status === 416) && signs.isShort && !signs.sign(false);
  }

  after(seen: SeenPage): Verdict {
    const { hasMore, maxPages, itemsOptional } = this.#paging;
    const signs = this.#signs;
    const pages = ++this.#pages;
    if (this.repeats(seen)) {
      const ending = this.#end(problem('repeatedPage'), !signs.isWhole);
      const isStuck = pages === 2 && !signs.isWhole;
      return { loads: false, next: isStuck ? { ...ending, lack: problem('secondRepeatsFirst') } : ending };
    }
    this.#lastRecords = seen.records;

    // A reply with no list cannot take back what the one before it said, unless it says itself that it is the last.
    const isBare = seen.records === undefined && !saysLast(seen.evidence);
    const wasPromised = pages > 1 && (signs.saysMore || (!this.#isCounted && !itemsOptional && !signs.isWhole));
    if (seen.skipped) signs.skip();
    else signs.see(seen.evidence, seen.page.reply.url);
    if (!seen.skipped) this.#hasMore = hasMore === undefined ? undefined : flagIn(seen, hasMore);

    const next = this.#pager.after(seen);
    const verdict = (next: PagedStep | Ending) => ({ loads: !seen.skipped, next });
    if (signs.earlier && !this.#paging.allowPartial) return verdict({ reason: signs.earlier, lack: signs.earlier });
    if (this.#hasMore === false) return verdict(this.#end(problem('noMore')));
    if (!isStep(next)) {
      const ending = this.#end(next);
      const isCutOff =
        isBare && wasPromised && !seen.skipped && (signs.saysMore || !seen.page.isBlank || this.#isCounted);
      return verdict(isCutOff ? { ...ending, lack: ending.lack ?? problem('endedWithoutList') } : ending);
    }
    const isChained = !this.#isCounted && this.#paging.kind !== 'loop';
    if (isChained && signs.hasEnded) return verdict(this.#end(problem('noMore')));
    this.#emptyInARow = seen.count === 0 ? this.#emptyInARow + 1 : 0;
    if (this.#emptyInARow >= MOST_EMPTY && next.link && countsOn(next.link) && !signs.sign(true)) {
      return verdict(this.#end(problem('emptyPage'), !signs.isWhole));
    }
    if (pages === maxPages) return verdict(this.#end(problem('reachedMaxPages', { pages }), !signs.isWhole));
    if (pages === MOST_PAGES && maxPages === undefined) {
      const reason = problem('tooManyPages', { limit: MOST_PAGES });
      return verdict({ reason, lack: reason });
    }
    return verdict(this.#unlessMade(next, seen.count > 0 && !signs.isWhole));
  }

  /** The ending for a status that `isEndStatus`. */
  pastEnd(status: number): Ending {
    return { reason: problem('pastLastPage', { status }), lack: this.#pager.shortfall?.() };
  }

  ahead(most: number): RequestStep[] {
    return this.#pager.ahead?.(Math.min(most, this.#limit - this.#pages - 1)) ?? [];
  }

  totalPages(): number | undefined {
    const total = this.#pager.totalPages?.();
    return total === undefined ? undefined : Math.min(total, this.#limit);
  }

  get #limit(): number {
    return this.#paging.maxPages ?? MOST_PAGES;
  }

  get #isCounted(): boolean {
    return this.#paging.kind === 'page' || this.#paging.kind === 'offset';
  }

  #unlessMade(step: PagedStep, isOdd = true): PagedStep | Ending {
    const request = requestKey(this.#requestFor(step));
    if (this.#made.has(request)) return this.#end(problem('repeatedRequest'), isOdd);
    this.#made.add(request);
    return step;
  }

  #end(reason: Problem, isOdd?: boolean): Ending {
    const { kind, hasMore } = this.#paging;
    const isPastEnd = SEEN_ENDS.includes(reason.code) || (reason.code === 'repeatedRequest' && kind !== 'loop');
    const lack =
      (reason.code === 'lastPageEmpty' ? reason : this.#signs.earlier) ??
      this.#pager.shortfall?.() ??
      (this.#hasMore ? problem('stillHadMore', { path: String(hasMore) }) : this.#signs.sign(isPastEnd));
    return { reason, isOdd, lack };
  }
}

/** A reply that lacks the flag says nothing: taking that for "no more" would let a mistyped path lose pages. */
function flagIn({ page }: Seen, place: string): boolean | undefined {
  const value = page.read(place);
  return value === undefined
    ? undefined
    : (truthOf(variableText(value)) ?? !/^(|\[\]|\{\})$/.test(variableText(value)));
}

/** A link that only counts a page or an offset up finds nothing after a run of empty pages, though a cursor may. */
function countsOn(link: string): boolean {
  return [...queryOf(link)].some(([name, value]) => mayCountPages(plain(name)) && /^\d{1,8}$/.test(value));
}
