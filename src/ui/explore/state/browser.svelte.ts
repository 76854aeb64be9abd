import type { Cell } from '../../../database/explore/cells';
import type { Chart } from '../../../database/explore/chart';
import type { TypedColumn } from '../../../database/explore/hints';
import {
  wholeTableOf,
  type Filter,
  type Listing,
  type OpenListing,
  type RowSource,
} from '../../../database/explore/listing';
import { problemOf, type Problem } from '../../../problem/problem';
import { ProjectPart } from '../../../project/part';
import type { Project } from '../../../project/project.svelte';
import { createLatest } from '../../../task/pacing';
import { toastError } from '../../controls/toast.svelte';
import { GridState } from '../grid/grid-state.svelte';
import { Activity, wasStopped } from './activity.svelte';
import { Catalog } from './catalog.svelte';
import { Rows } from './rows.svelte';

const SAMPLE = { rows: 64, cells: 6000 };

/** One table or result as a person is looking at it. */
export class Browser extends ProjectPart {
  readonly name: string;
  readonly columns: TypedColumn[];
  readonly grid = new GridState();
  /** What was asked for. `rows` catches up with it. */
  listing: Listing;
  rows = $state.raw<Rows>();
  /** Why there are no rows to show: `cancelled` after a Stop. */
  problem = $state.raw<Problem>();
  /** Whether the person has stopped a search or a sort part of the way, so that `rows` has only what it had found. */
  isPaused = $state(false);
  mode = $state<'rows' | 'chart'>('rows');
  chart = $state.raw<Chart>();
  showsCell = $state(false);
  /** The last listing that had rows to show. */
  #settled?: Listing;
  #wantedColumn?: number;
  readonly #latest = createLatest();
  readonly #catalog = this.project.part(Catalog);
  readonly #activity = this.project.part(Activity);

  constructor(project: Project, name: string, source: RowSource, columns: TypedColumn[], filters: Filter[] = []) {
    super(project);
    this.name = name;
    this.columns = columns;
    this.listing = $state.raw({ source, search: '', filters });
  }

  choose(choices: Partial<Listing>): void {
    this.listing = { ...this.listing, ...choices };
    this.problem = undefined;
    this.isPaused = false;
  }

  pause(isPaused: boolean): void {
    this.isPaused = isPaused;
  }

  showAs(mode: Browser['mode']): void {
    this.mode = mode;
  }

  showChart(chart: Chart): void {
    this.chart = chart;
  }

  showCell(shows: boolean): void {
    this.showsCell = shows;
  }

  /** Puts the cursor in a column, now or once there are rows. */
  showColumn(column: number): void {
    this.mode = 'rows';
    this.#wantedColumn = this.rows ? undefined : column;
    if (!this.rows) return;
    this.grid.select({ ...this.grid.cursor, column });
    this.grid.revealCursor();
    this.grid.focus();
  }

  /** Rejects, and changes nothing, if the column cannot be compared to what was typed. */
  async addFilter(filter: Filter): Promise<void> {
    const filters = [...this.listing.filters, filter];
    if ('text' in filter) await this.#callFor(this.listing, true)('checkListing', { ...this.listing, filters });
    this.choose({ filters });
  }

  /** Ascending, then descending, then not at all. */
  cycleSort(column: number): void {
    const { sort } = this.listing;
    if (sort?.column !== column) this.choose({ sort: { column, descending: false } });
    else this.choose({ sort: sort.descending ? undefined : { column, descending: true } });
  }

  /** Brings `rows` up to date, until the function that it returns is called. What was stopped stays so. */
  open(): () => void {
    let isWanted = true;
    this.#latest(async () => {
      await Promise.resolve();
      if (isWanted && this.problem?.code !== 'cancelled') await this.#open(this.listing, () => isWanted);
    });
    return () => (isWanted = false);
  }

  /** Reading rows went wrong. */
  readonly fail = (error: unknown): void => {
    const problem = problemOf(error);
    // Quick reads are cancelled only along with something else, after which the rows are opened again.
    if (problem.code === 'listingExpired' || (wasStopped(error) && this.rows?.opened.seeks)) this.#catalog.refresh();
    else this.problem = problem;
  };

  async #open(listing: Listing, isWanted: () => boolean): Promise<void> {
    try {
      const call = this.#callFor(listing, wholeTableOf(listing) === undefined);
      let opened = await call('openListing', listing);
      while (isWanted()) {
        const sample = await this.#readSample(opened, opened.seeks ? this.project.callDatabase : call);
        // Asked for first, so that the worker goes on while the page draws.
        const next = opened.progress && !this.isPaused && this.project.callDatabase('advanceListing', opened.id);
        this.#show(listing, opened, sample);
        [this.#settled, this.problem] = [listing, undefined];
        if (!opened.progress) this.isPaused = false;
        if (!next) return;
        opened = await next;
      }
    } catch (error) {
      // Opening another table drops this one's rows, which is no failure.
      if (isWanted() || problemOf(error).code !== 'listingExpired') this.#recover(error, listing);
    }
  }

  /** A call that is sure to be short need not wait for the save that makes a Stop safe. */
  #callFor({ source }: Listing, readsAll: boolean): Project['callDatabase'] {
    const table = source.kind === 'table' ? this.#catalog.table(source.name) : undefined;
    const isShort = table?.hasRowid || (table?.kind === 'table' && !readsAll);
    return isShort ? this.project.callDatabase : this.#activity.call;
  }

  async #readSample({ id, count }: OpenListing, call: Project['callDatabase']): Promise<Cell[][]> {
    const columns = this.columns.length;
    const rows = Math.min(count, SAMPLE.rows, Math.ceil(SAMPLE.cells / columns));
    const shown = this.rows;
    const isShown = shown?.opened.id === id && !shown.isProvisional && shown.sample.length === rows;
    return isShown ? shown.sample : call('readCells', { id, row: 0, rows, column: 0, columns });
  }

  #show(listing: Listing, opened: OpenListing, sample: Cell[][]): void {
    const shown = this.rows?.opened.id === opened.id ? this.rows : undefined;
    if (shown && !shown.isPartial) return;
    if (shown && this.grid.count > 0) this.grid.grow(opened.count);
    else this.grid.fit(this.columns, sample, opened.count);
    if (shown) return shown.update(opened, sample);
    if (listing !== this.rows?.listing) this.grid.toTop();
    this.rows = new Rows(this.project, listing, opened, sample);
    if (this.#wantedColumn !== undefined) this.showColumn(this.#wantedColumn);
  }

  /** Falls back on rows that are quick to list, where there are any. A Stop loses even a sort that was finished. */
  #recover(error: unknown, asked: Listing): void {
    const problem = problemOf(error);
    const before = wasStopped(error) ? (this.#settled ?? asked) : asked;
    if (problem.code === 'listingExpired') this.#catalog.refresh();
    else if (before === asked && !asked.sort) this.problem = problem;
    else {
      if (!wasStopped(error)) toastError(error);
      this.listing = before.sort ? { ...before, sort: undefined } : before;
    }
  }
}
