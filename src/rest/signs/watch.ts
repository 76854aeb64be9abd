import type { Problem } from '../../problem/problem';
import type { Paging } from '../../recipe/source-schema';
import { earlierPage, lengthOf, moreFlag, saysLast, statedPages, statedTotal, type Evidence } from './evidence';
import { isWhole, sameLink, signOfEarlier, signOfMore, type PageTally } from './signs';

/** Keeps the tally of one row's pages, to tell at their end whether the replies said that there was more. */
export class SignWatch {
  /** Set if the first reply says that it is not the first page. */
  earlier: Problem | undefined;
  readonly #paging: Paging;
  /** False where the totals cover records that are not asked for: before a given cursor, or on a skipped page. */
  #isCounting: boolean;
  #tally: PageTally | undefined;
  #longest = 0;
  #isTotalSteady = true;

  constructor(paging: Paging, startsLate: boolean) {
    this.#paging = paging;
    this.#isCounting = !startsLate;
  }

  see(evidence: Evidence, url: string): void {
    const before = this.#tally;
    const length = lengthOf(evidence);
    const start = this.#start;
    if (!before && start === 1) this.earlier = signOfEarlier(evidence);
    const passed = before || start <= 1 ? 0 : start;
    const total = statedTotal(evidence);
    const isStated = total && (total.value > 0 || !before) && !(before?.total && total.place !== before.total.place);
    this.#isTotalSteady &&= !isStated || !before?.total || before.total.value === total.value;
    this.#longest = Math.max(this.#longest, length);
    this.#tally = {
      evidence,
      url,
      records: (before?.records ?? passed * (this.#paging.kind === 'page' ? length : 1)) + length,
      pages: (before?.pages ?? passed) + 1,
      total: isStated ? total : before?.total,
      totalPages: statedPages(evidence) ?? before?.totalPages,
      fetched: (before?.fetched ?? new Set<string>()).add(sameLink(url)),
      goesBack:
        before?.goesBack ??
        (this.#paging.hasMore !== undefined && earlierPage(evidence)?.place === this.#paging.hasMore),
    };
  }

  skip(): void {
    this.#isCounting = false;
  }

  /** Whether the replies so far say that nothing is left. */
  get isWhole(): boolean {
    return this.#tally !== undefined && isWhole(this.#tally) && !this.sign(true);
  }

  /** Whether the last page was shorter than one before it. */
  get isShort(): boolean {
    return this.#tally !== undefined && lengthOf(this.#tally.evidence) < this.#longest;
  }

  /** Whether it is safe to leave a next link or cursor unfollowed. Some servers send one for ever. */
  get hasEnded(): boolean {
    const tally = this.#tally;
    if (!tally || !this.isWhole) return false;
    const { evidence, records } = tally;
    // Some totals count only their own page. Those change from page to page, or are 0 on an empty page in mid-list.
    const hasAll = this.#isTotalSteady && records > 0 && statedTotal(evidence)?.value === records;
    return (hasAll || saysLast(evidence)) && (lengthOf(evidence) === 0 || this.isShort);
  }

  /** Whether the last reply has a flag that says that there is more. */
  get saysMore(): boolean {
    return this.#tally !== undefined && !this.#tally.goesBack && moreFlag(this.#tally.evidence) !== undefined;
  }

  /** `isPastEnd`: the paging has seen for itself that a link or cursor leads nowhere. */
  sign(isPastEnd: boolean): Problem | undefined {
    const totals = this.#isCounting ? {} : { total: undefined, totalPages: undefined };
    return this.#tally && signOfMore({ ...this.#tally, ...totals, isPastEnd });
  }

  get #start(): number {
    const paging = this.#paging;
    return paging.kind === 'page' || paging.kind === 'offset' ? (paging.start ?? 0) : 0;
  }
}
