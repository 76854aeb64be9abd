import { problem, type Problem } from '../../problem/problem';
import { queryOf } from '../fields/request-fields';
import type { Fact } from './envelope';
import { earlierPage, isFull, laterLinks, lengthOf, moreFlag, nextCursors, nextLinks, saysLast } from './evidence';
import { largerCount, pageSize, sentCounts, statedPages, statedTotal, unfinishedFlag, type Evidence } from './evidence';
import { OFFSET, PAGE, REMAINING } from './names';

/** What has come for one row of `each`, at the point where no more will be asked for. */
export interface PageTally {
  /** The last reply. */
  evidence: Evidence;
  /** Records and pages so far, with those that `start` passes over on purpose. */
  records: number;
  pages: number;
  /** The latest that were stated. */
  total?: ReturnType<typeof statedTotal>;
  totalPages?: ReturnType<typeof statedPages>;
  /** The URLs that were fetched, by `sameLink`. */
  fetched: Set<string>;
  /** The base of a relative link. */
  url: string;
  /** A link or cursor in the last reply leads nowhere: the paging has seen the end for itself. */
  isPastEnd?: boolean;
  /** The paging goes backwards, so a flag for the pages after this one says nothing. */
  goesBack?: boolean;
}

interface Sign {
  name: string;
  /** A reply that shows it, and no sign before it in the table. */
  example: string;
  find(tally: PageTally): Problem | undefined | false;
}

/** The ways in which a reply says that there is more. */
export const SIGNS: Sign[] = [
  {
    name: 'a next link, in the body or the Link header',
    example: '{"results": [1], "next": "/orders?page=2"}',
    find(tally) {
      const isNew = ({ text }: Fact) => !tally.fetched.has(sameLink(text, tally.url));
      const link = !isWhole(tally) && nextLinks(tally.evidence).find(isNew);
      return link && problem('signLink', { place: link.place });
    },
  },
  {
    name: 'a next cursor, token, page or offset',
    example: '{"items": [1], "nextPageToken": "CgNh"}',
    find(tally) {
      const { evidence, pages } = tally;
      // Once the paging has worked, a vague name is more likely an echo of its own cursor.
      const counts = ({ isVague, isPosition }: Fact & { isPosition?: boolean }) =>
        isPosition ? pages === 1 && isFull(evidence) : pages === 1 || !isVague;
      const cursor = !isWhole(tally) && nextCursors(evidence).find(counts);
      return cursor && problem('signCursor', { place: cursor.place });
    },
  },
  {
    name: 'a flag',
    example: '{"data": [1], "has_more": true}',
    find({ evidence, goesBack }) {
      const flag = !goesBack && moreFlag(evidence);
      return flag && problem('stillHadMore', { path: flag.place });
    },
  },
  {
    name: 'a total above the records received, in the body, a header or Content-Range',
    example: '{"rows": [1], "total": "57"}',
    find({ total, records: found, pages }) {
      if (!total || total.value <= found || (total.key.startsWith('estimated') && pages > 1)) return undefined;
      return problem('signTotal', { place: total.place, total: total.value, found });
    },
  },
  {
    name: 'a total that the server stopped counting at',
    example: '{"hits": {"hits": [1], "total": {"value": 1, "relation": "gte"}}}',
    find: ({ total, records }) =>
      total?.isLowerBound &&
      total.value === records &&
      problem('signLowerBound', { place: total.place, total: records }),
  },
  {
    name: 'more pages than were fetched',
    example: '{"content": [1], "totalPages": 6}',
    find(tally) {
      const { totalPages, pages: found } = tally;
      const total = pagesIn(tally);
      // A `pageTotal` may count the records instead.
      const countsRecords = found > 1 && total === tally.records;
      if (!totalPages || total <= found || hasTotal(tally) || countsRecords || tally.records === 0) return undefined;
      return problem('signPages', { place: totalPages.place, total, found });
    },
  },
  {
    name: 'a count of the records that remain',
    example: '{"items": [1], "metadata": {"remainingItemCount": 56}}',
    find({ evidence }) {
      const remaining = evidence.envelope.counts(REMAINING).find(({ value }) => value > 0);
      return remaining && problem('stillHadMore', { path: remaining.place });
    },
  },
  {
    name: 'a range in words that ends before its total',
    example: '{"items": [1], "showing": "1-1 of 57"}',
    find({ evidence, records: found }) {
      for (const { text, place, isOwn } of evidence.envelope.facts) {
        const total = Number(/^\D{0,20}\d+ ?(?:-|–|to) ?\d+ of (\d+)\D{0,20}$/.exec(text)?.[1]);
        if (!isOwn && total > found) return problem('signTotal', { place, total, found });
      }
      return undefined;
    },
  },
  {
    name: 'a link, under any name, to a later page of the same request',
    example: '{"orders": [1], "older": "/orders?page=2"}',
    find(tally) {
      const [link] = tally.pages === 1 && !isWhole(tally) ? laterLinks(tally.evidence) : [];
      return link && problem('signLink', { place: link.place });
    },
  },
  {
    name: 'a larger count, or an unfinished flag, beside a page of just the stated size',
    example: '{"people": [1], "limit": 1, "total_contacts": 57}',
    find(tally) {
      const { evidence, pages, records: found } = tally;
      if (pages > 1 || found !== pageSize(evidence) || isWhole(tally)) return undefined;
      const [count, flag] = [largerCount(evidence), unfinishedFlag(evidence)];
      if (count) return problem('signTotal', { place: count.place, total: count.value, found });
      return flag && problem('stillHadMore', { path: flag.place });
    },
  },
];

export function signOfMore(tally: PageTally): Problem | undefined {
  for (const { find } of SIGNS) {
    const sign = find(tally);
    if (sign) return sign;
  }
  return undefined;
}

/** The tally of a request that stands alone. */
export function tallyOf(evidence: Evidence, url: string): PageTally {
  const [total, totalPages] = [statedTotal(evidence), statedPages(evidence)];
  return { evidence, records: lengthOf(evidence), pages: 1, total, totalPages, url, fetched: new Set([sameLink(url)]) };
}

/** The sign that a reply is not the first page, unless the request asked for a later one. */
export function signOfEarlier(evidence: Evidence): Problem | undefined {
  const asksLater = [PAGE, OFFSET].some((names) => sentCounts(evidence, names).some(({ value }) => Number(value) > 1));
  const earlier = !asksLater && lengthOf(evidence) > 0 && earlierPage(evidence);
  return earlier ? problem('signEarlier', { place: earlier.place }) : undefined;
}

/** Whether the replies say that nothing is left, so that a link or cursor leads past the end. */
export function isWhole(tally: PageTally): boolean {
  const { evidence, isPastEnd, totalPages, pages } = tally;
  const hasPages = totalPages !== undefined && pagesIn(tally) === pages;
  return isPastEnd === true || saysLast(evidence) || hasTotal(tally) || hasPages;
}

/** The same for two spellings of one URL. */
export function sameLink(link: string, base?: string): string {
  if (!URL.canParse(link, base)) return link;
  const { pathname, search } = new URL(link, base);
  return `${pathname} ${[...queryOf(search)].sort()}`;
}

function hasTotal({ total, records }: PageTally): boolean {
  return total !== undefined && !total.isLowerBound && total.value === records;
}

/** A `lastPage` is one less than the count of pages where they are numbered from 0. */
function pagesIn({ totalPages, evidence, pages }: PageTally): number {
  const isFromZero = evidence.envelope.counts(PAGE)[0]?.value === pages - 1;
  return (totalPages?.value ?? 0) + (totalPages?.key === 'lastpage' && isFromZero ? 1 : 0);
}
