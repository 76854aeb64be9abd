import { problem, type Problem } from '../../problem/problem';
import type { Paging } from '../../recipe/source-schema';
import type { Page } from '../page';
import type { RequestStep } from '../http/request';
import type { Values } from '../values';
import { totalIn, type Next, type Pager, type Seen } from './pager';

type Counted = Extract<Paging, { kind: 'page' | 'offset' }>;

/** Paging by page number or by offset. */
export class CountedPager implements Pager {
  readonly #paging: Counted;
  readonly #values: Values;
  readonly #start: number;
  #pages = 0;
  #items = 0;
  /** The longest list so far. */
  #size = 0;
  #total: number | undefined;
  #totalPages: number | undefined;

  constructor(paging: Counted, values: Values) {
    this.#paging = paging;
    this.#values = values;
    this.#start = paging.start ?? 0;
    this.#readTotals();
  }

  first(): Next {
    return this.#step(0);
  }

  after({ page, count, skipped }: Seen): Next {
    this.#readTotals(page, count);
    const goesOn = skipped && this.#paging.kind === 'page' && this.#pagesLeft() !== undefined;
    this.#pages++;
    this.#items += goesOn ? this.#size : count;
    this.#size = Math.max(this.#size, count);
    if (this.#pagesLeft() === 0) {
      const mayStartLate = this.#start === 1 && this.#items > 0 && count === 0 && !skipped;
      return problem(mayStartLate && this.#pages === this.#totalPages ? 'lastPageEmpty' : 'reachedTotal');
    }
    return count === 0 && !goesOn ? problem('emptyPage') : this.#step(0);
  }

  ahead(most: number): RequestStep[] {
    // Offsets can be foreseen only while every page has had the same length.
    const isForeseeable = this.#paging.kind === 'page' || this.#items === this.#pages * this.#size;
    const length = this.#pages > 0 && isForeseeable ? Math.min(most, (this.#pagesLeft() ?? 0) - 1) : 0;
    return Array.from({ length }, (_, index) => this.#step(index + 1));
  }

  totalPages(): number | undefined {
    const left = this.#pagesLeft();
    return left === undefined ? undefined : this.#pages + left;
  }

  shortfall(): Problem | undefined {
    const { pages, items } = this.#behind(0);
    if (pages < (this.#totalPages ?? 0)) {
      return problem('shortOfPages', { found: this.#pages, total: this.#totalPages as number });
    }
    if (items >= (this.#total ?? 0)) return undefined;
    return problem('shortOfItems', { found: this.#items, total: this.#total as number });
  }

  #step(further: number): RequestStep {
    const { kind } = this.#paging;
    const advance = kind === 'page' ? this.#pages + further : this.#items + further * this.#size;
    return { values: new Map(this.#values).set(kind, this.#start + advance) };
  }

  #pagesLeft(): number | undefined {
    const { pages, items } = this.#behind(1);
    if (this.#totalPages !== undefined) return Math.max(this.#totalPages - pages, 0);
    if (this.#total === undefined) return undefined;
    if (items >= this.#total) return 0;
    return this.#size === 0 ? undefined : Math.ceil((this.#total - items) / this.#size);
  }

  /**
   * How many pages and records come before the next request. A `start` above 1 skips some, and how many depends on
   * whether the server counts from 0 or 1. To decide whether to go on, assume the fewer; to report a shortfall, the more.
   */
  #behind(countsFrom: 0 | 1): { pages: number; items: number } {
    const passed = this.#start > 1 ? this.#start - countsFrom : 0;
    return {
      pages: this.#pages + passed,
      items: this.#items + passed * (this.#paging.kind === 'page' ? this.#size : 1),
    };
  }

  /** A server that does not count, or counts only for the first page, may send a total of 0 beside its records. */
  #readTotals(page?: Page, count = 0): void {
    const paging = this.#paging;
    const latest = (place: string | number | undefined, earlier?: number) => {
      const total = totalIn(page, place);
      return total === undefined || (total === 0 && count > 0) ? earlier : total;
    };
    this.#total = latest(paging.total, this.#total);
    if (paging.kind === 'page') this.#totalPages = latest(paging.totalPages, this.#totalPages);
  }
}
