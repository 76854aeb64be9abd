import type { Input, Variables } from '../../json/input';
import { WINDOW_BYTES } from '../../json/windows';
import { formatPath } from '../../path/format';
import { globMatcher } from '../../path/glob';
import { isTreeStep, type Expression } from '../../path/steps';
import { byPosition } from '../../rows/header';
import type { Plan } from '../../rows/plan';
import { MOST_UNREAD_NAMES, type Unread } from '../extractor';
import { addWidths, type RowsOfWidth } from '../row-widths';
import type { PlainValue } from '../shapes';
import type { BatchTally, TableSetting, TableTally } from '../table-extractor';
import { loadTools, type Tools } from '../tools';
import type { SqliteLoader } from '../formulas/load';
import { thisThread, type WorkerPool } from '../worker-pool';

export interface ReadingOptions {
  /** Takes the inputs that are worth handing over. */
  pool?: WorkerPool;
  /** Needed if the recipe has a formula. */
  sqlite?: SqliteLoader;
  /** By table, whether the database may refuse a row, so that its record must be kept. */
  keepsRecords?: boolean[];
  /** By table, whether to fill in `Reading.widths`. */
  countsWidths?: boolean[];
  keepsDirtyRows?: boolean;
  /** No document is streamed: see `NeedsWholeDocuments`. */
  whole?: boolean;
  windowBytes?: number;
  signal?: AbortSignal;
  onRead?: (offset: number) => void;
}

/** How a run's inputs are read, and the count of what they have given. */
export class Reading {
  /** For the current input, whose headers give it its positions. */
  plan: Plan;
  readonly windowBytes: number;
  /** A container that does not fit in this many bytes is read piece by piece. */
  readonly largeBytes: number;
  /** A document or element is held whole up to this size if that costs nothing else, so a dirty row can keep all of it. */
  readonly heldBytes: number;
  readonly whole: boolean;
  readonly keepsDirtyRows?: boolean;
  readonly signal?: AbortSignal;
  readonly onRead?: (offset: number) => void;
  /** By table, over all inputs. */
  readonly totals: TableTally[];
  /** Over all inputs: see `Unread`. The plain values are by their path. */
  readonly unreadNames = new Set<string>();
  readonly plainValues = new Map<string, PlainValue>();
  documents = 0;
  /** For the current input. */
  pool = thisThread;
  variables: Variables = {};
  records: number[] = [];
  tables: number[] = [];
  widths: RowsOfWidth[][] = [];
  /** By table, the names in its `header`. */
  readonly headers: (string[] | undefined)[] = [];
  readonly #given: Plan;
  #rivals = new Map<number, Expression[]>();
  /** By table, for a child whose records are streamed inside its parent's one record. */
  readonly #isLastChildless: boolean[] = [];
  readonly #globs: ReturnType<typeof globMatcher>[][];
  readonly #options: ReadingOptions;
  #tools?: Promise<Tools>;

  constructor(plan: Plan, options: ReadingOptions = {}) {
    this.plan = this.#given = plan;
    this.windowBytes = options.windowBytes ?? WINDOW_BYTES;
    this.largeBytes = Math.ceil(this.windowBytes / 8);
    this.heldBytes = 8 * this.windowBytes;
    this.whole = options.whole ?? false;
    this.keepsDirtyRows = options.keepsDirtyRows;
    this.signal = options.signal;
    this.onRead = options.onRead;
    this.#options = options;
    this.#globs = plan.tables.map(({ files }) => files.map(globMatcher));
    this.totals = plan.tables.map(({ columns }) => ({
      records: 0,
      filtered: 0,
      deletes: 0,
      listless: 0,
      rows: 0,
      misses: columns.map(() => 0),
      combines: false,
    }));
  }

  tools(): Promise<Tools> {
    return (this.#tools ??= loadTools(this.#given, this.#options.sqlite));
  }

  startInput({ name, bytes, rest }: Input, variables: Variables): void {
    this.pool = ((rest || bytes.size > this.windowBytes) && this.#options.pool) || thisThread;
    this.variables = variables;
    this.records = this.plan.tables.map(() => 0);
    this.widths = [];
    this.tables = this.tablesFor(name);
    this.#rivals = rivalsAmong(this.plan, this.tables);
  }

  /** Call this after `startInput`, when `headers` are those of the input. */
  resolveNames(): void {
    this.plan = this.tables.reduce(
      (plan, table) => (plan.tables[table].header ? byPosition(plan, table, this.headers[table] ?? []) : plan),
      this.#given,
    );
    this.#rivals = rivalsAmong(this.plan, this.tables);
  }

  /** A reading of the same kind, by another plan. */
  by(plan: Plan): Reading {
    return new Reading(plan, { whole: this.whole, windowBytes: this.windowBytes, signal: this.signal });
  }

  /** The tables whose `files` take an input of this name. */
  tablesFor(name: string): number[] {
    return this.#globs.flatMap((globs, table) => (globs.every((matches) => matches?.(name)) ? table : []));
  }

  settingsOf(tables: number[]): TableSetting[] {
    return tables.map((table) => ({
      table,
      recordsBefore: this.records[table],
      keepsRecords: this.#options.keepsRecords?.[table] ?? false,
      countsWidths: this.#options.countsWidths?.[table],
      isParentChildless: this.#isLastChildless[this.plan.tables[table].parent ?? -1],
      rivals: this.#rivals.get(table),
    }));
  }

  add(tallies: BatchTally[], { names, plainValues }: Unread): void {
    for (const name of names) if (this.unreadNames.size < MOST_UNREAD_NAMES) this.unreadNames.add(name);
    for (const value of plainValues) if (!this.plainValues.has(value.path)) this.plainValues.set(value.path, value);
    for (const {
      table,
      records,
      filtered,
      deletes,
      listless,
      rows,
      misses,
      combines,
      isLastChildless,
      widths,
    } of tallies) {
      const total = this.totals[table];
      this.records[table] += records;
      total.records += records;
      total.filtered += filtered;
      total.deletes += deletes;
      total.listless += listless;
      if (widths) addWidths((this.widths[table] ??= []), widths);
      if (records > 0) this.#isLastChildless[table] = isLastChildless;
      total.rows += rows;
      total.combines = combines;
      misses.forEach((count, column) => (total.misses[column] += count));
    }
  }
}

/**
 * Under `unmatched: "dirty"`, tables with the same records share them out by `where`. The first of each such group
 * reports a record that none takes, so it is given the others' tests. A table with no `where` takes every record.
 */
function rivalsAmong({ tables, unmatched }: Plan, reading: number[]): Map<number, Expression[]> {
  const groups = new Map<string, number[]>();
  for (const table of unmatched === 'dirty' ? reading : []) {
    const records = `${tables[table].parent} ${formatPath({ root: '$', steps: tables[table].rows.filter((step) => !isTreeStep(step)) })}`;
    groups.set(records, [...(groups.get(records) ?? []), table]);
  }
  return new Map(
    [...groups.values()]
      .filter((group) => group.every((table) => tables[table].where))
      .map(([first, ...others]) => [first, others.flatMap((table) => tables[table].where ?? [])]),
  );
}
