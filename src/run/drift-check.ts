/**
 * JSON has no header, and a value may simply be missing. But if what the rules read has vanished from records, and
 * something that they do not read stands in its place, then those have changed their shape and would load as nothing.
 */
import type { TableInfo } from '../database/catalog';
import type { InputNote } from '../database/notes';
import type { Reading } from '../extract/stream/reading';
import type { TableTally } from '../extract/table-extractor';
import { shortened } from '../input/bytes';
import { namePattern } from '../input/kinds';
import type { Input } from '../json/input';
import { isPlural, namesOfStep } from '../path/steps';
import type { Problem } from '../problem/problem';
import { bareName } from '../recipe/edit/header-names';
import { foldName } from '../recipe/names';
import type { Recipe } from '../recipe/schema';
import {
  CELL_KIND_BITS,
  CELL_KIND_MASK,
  firstCell,
  JSON_CELL,
  NULL_CELL,
  type Batch,
  type TableBatch,
} from '../rows/batch';
import type { Plan, TablePlan } from '../rows/plan';
import type { Suspects } from '../suggest/drift';
import { hashOf } from '../task/ids';
import type { Where } from './wrapper-check';

/** A field that one record has, or lacks, says nothing of the others. */
const TELLING_ROWS = 2;
/**
 * Of thousands of small files, most may lack an optional list, and each look at one costs more than loading it. So of
 * the files that lack a column, this many are looked at, and from then on one in so many.
 */
const MOST_SURVEYS = 50;
const MOST_LARGE_SURVEYS = 2;
const SAMPLE_BYTES = 256 << 10;
/** Files that are named by random ids each have a pattern of their own. */
const MOST_SAMPLES = 20;

/** Names with several digits are mostly ids or dates, and every input has new ones. */
const LIKE_DATA = /\d.*\d/;

const PLAIN_KINDS = ~((1 << JSON_CELL) | (1 << NULL_CELL));

type Counts = Pick<TableTally, 'records' | 'rows' | 'misses' | 'listless'>;

const countsOf = ({ totals }: Reading): Counts[] => totals.map((tally) => ({ ...tally, misses: [...tally.misses] }));

export class DriftCheck {
  /** By table, those of the last run. Undefined if no run has given the table a value. */
  readonly #notes: (InputNote | undefined)[];
  /** By table, the names in its paths. */
  readonly #names: string[][];
  readonly #recipe: Recipe;
  readonly #plan: Plan;
  /** By table and column: the last run found a value in every row. */
  readonly #wasFilled: boolean[][];
  /** By table, the folded names of the columns that have had a value which is no object or list. */
  readonly #plainColumns: Set<string>[];
  readonly #checksWrappers: boolean;
  readonly #hasLoadedBefore: boolean;
  /** By table and column: the latest rows in a row that lacked it, and the inputs that have lacked it. */
  readonly #lacking: { rows: number; inputs: number }[][];
  /** By table and column, in this input: whether the last row lacked it, and how often that has changed. */
  #turns: { isLacking: boolean; count: number }[][] = [];
  /** The counts before this input, and before this batch. */
  #counted: Counts[] = [];
  #batched: Counts[] = [];
  /** By table, the names that the last run did not meet. They are worked out anew when `Reading` has more. */
  #newNames = { among: 0, byTable: [] as string[][] };
  /** How often an input has been read again for each suspicion. */
  readonly #surveys = new Map<string, number>();
  #plainChecked = 0;
  #hasJson = false;
  /** The starts of the files in which no list had a record, and of one other file for each pattern of name. */
  readonly #recordless: Input[] = [];
  readonly #fruitful = new Map<string, Input | undefined>();

  /** `tables` are those of the plan, as the last run left them. */
  constructor(tables: (TableInfo | undefined)[], recipe: Recipe, plan: Plan) {
    const stored = tables.map((table) => table?.columns ?? []);
    this.#notes = tables.map((table, index) =>
      stored[index].some(({ note }) => note?.holds?.length) ? table?.note : undefined,
    );
    this.#names = plan.tables.map((table) => [...new Set(namesAlong(table))]);
    this.#recipe = recipe;
    this.#plan = plan;
    this.#lacking = plan.tables.map(({ columns }) => columns.map(() => ({ rows: 0, inputs: 0 })));
    this.#checksWrappers = !recipe.unwrap && !recipe.keepWrappers;
    this.#plainColumns = stored.map(
      (columns) =>
        new Set(
          columns.flatMap(({ name, note }) => (note?.holds?.some((kind) => kind !== 'json') ? foldName(name) : [])),
        ),
    );
    this.#hasLoadedBefore = plan.tables.some(({ force }, table) => !force && this.#notes[table]);
    this.#wasFilled = plan.tables.map(({ columns }, table) => {
      const filled = new Set(stored[table].flatMap(({ name, note }) => (note?.filled ? foldName(name) : [])));
      return columns.map(({ name, missing }) => missing === undefined && filled.has(foldName(name)));
    });
  }

  /** Stops the run if typed wrappers have come in a column of plain values. One that only ever had them keeps their text. */
  async checkBatch({ text, tables }: Batch, source: string, reading: Reading): Promise<void> {
    this.#followGaps(tables, reading);
    for (const batch of this.#checksWrappers ? tables : []) {
      const { columns, kinds } = batch;
      const plain = this.#plainColumns[batch.table];
      for (const [index, name] of columns.entries()) if (kinds[index] & PLAIN_KINDS) plain.add(foldName(name));
      const isMixed = columns.map((name, index) => (kinds[index] & (1 << JSON_CELL)) > 0 && plain.has(foldName(name)));
      if (!isMixed.includes(true)) continue;
      const { refuseWrappers } = await import('./wrapper-check');
      refuseWrappers(text, batch, isMixed, this.#plan, this.#recipe, source);
    }
  }

  /** Call this for the dirty row that would fail the run. If a wrapper is the cause, it stops the run with that. */
  async checkDirty(reason: Problem, where: Where): Promise<void> {
    if (!this.#checksWrappers || reason.code !== 'valueRefused') return;
    (await import('./wrapper-check')).refuseWrapper(reason.details.value, where, this.#recipe);
  }

  /**
   * Call this before a batch is written. Under `$` or `$[*]` a file that is an error message passes for a record, and
   * would load as a row of NULLs. This gives the reason to set it aside instead.
   */
  async findError(input: Input, { tables, totals }: Reading): Promise<Problem | undefined> {
    if (input.format === 'csv' || input.variables) return undefined;
    const gained = gainSince(this.#counted, totals);
    const rowsOf = (table: number) => gained(table, ({ rows }) => rows);
    const hasValue = (table: number) => {
      const { columns, dynamic } = this.#plan.tables[table];
      const isFound = (column: number) => gained(table, ({ misses }) => misses[column]) < rowsOf(table);
      return dynamic.length > 0 || columns.some(({ path }, column) => path !== undefined && isFound(column));
    };
    const withRows = tables.filter((table) => rowsOf(table) > 0);
    if (withRows.length === 0 || withRows.some(hasValue)) return undefined;
    return (await import('../suggest/drift')).errorIn(input);
  }

  /** Call this in place of `endInput` for an input that was set aside. */
  skipInput(reading: Reading): void {
    this.#counted = this.#batched = countsOf(reading);
    this.#turns = [];
  }

  /** Call this when an input has been extracted. Stops the run if a field has been renamed in it. */
  async endInput(input: Input, reading: Reading): Promise<void> {
    const { tables, totals } = reading;
    const gained = gainSince(this.#counted, totals);
    const turns = this.#turns;
    this.skipInput(reading);
    if (input.format === 'csv') return;
    this.#hasJson = true;
    await this.#checkPlainValues(input, reading);
    const sample = () => shortened(input, SAMPLE_BYTES);

    const lists = tables.filter((table) => isList(this.#plan.tables[table]));
    // A fetch has its own checks of a reply without its list.
    if (lists.length > 0 && !input.variables) {
      const pattern = namePattern(input.name);
      if (lists.every((table) => gained(table, ({ records }) => records) === 0)) this.#recordless.push(sample());
      else if (!this.#fruitful.has(pattern))
        this.#fruitful.set(pattern, this.#fruitful.size < MOST_SAMPLES ? sample() : undefined);
    }

    for (const table of tables) {
      const { parent, recipeIndex, columns: rules } = this.#plan.tables[table];
      const rowsOf = (each: number) => gained(each, ({ rows }) => rows);
      const hasNoList = parent !== undefined && gained(table, ({ records }) => records) === 0;
      const rows = rowsOf(hasNoList ? parent : table);
      if (rows === 0) continue;
      const columns: number[] = [];
      let isDue = false;
      for (const [column, lacking] of this.#lacking[table].entries()) {
        const isGone =
          this.#wasFilled[table][column] && gained(table, ({ misses }) => misses[column]) === rowsOf(table);
        // Files of one record each tell something together.
        lacking.rows = isGone ? lacking.rows + rows : 0;
        if (lacking.rows < TELLING_ROWS) continue;
        columns.push(column);
        if (++lacking.inputs <= MOST_SURVEYS || lacking.inputs % MOST_SURVEYS === 0) isDue = true;
      }
      if (!isDue) continue;
      const { refuseDrift } = await import('../suggest/drift');
      await refuseDrift(sample(), this.#recipe, {
        table: recipeIndex,
        columns,
        hasOtherRows: totals[table].rows > 0,
        wasUnread: (name) => this.#wasUnread(table, name),
        wasPlain: (column) => this.#plainColumns[table].has(foldName(rules[column].name)),
      });
    }

    const suspects = tables.flatMap((table) => this.#suspectsIn(table, reading, gained, turns[table] ?? []) ?? []);
    if (suspects.length === 0) return;
    const suspicion = JSON.stringify(
      suspects.map(({ table, newNames, columns }) => [table, newNames.length, columns.map(Boolean)]),
    );
    const count = (this.#surveys.get(suspicion) ?? 0) + 1;
    this.#surveys.set(suspicion, count);
    // All of the input is read again, so a run does that for just the first few large ones.
    if (
      count > (input.rest || input.bytes.size > SAMPLE_BYTES ? MOST_LARGE_SURVEYS : MOST_SURVEYS) &&
      count % MOST_SURVEYS > 0
    )
      return;
    await (await import('../suggest/drift')).refusePartialDrift(input, this.#recipe, suspects);
  }

  /** What the next run is to know of this one's input. A run that gave the table no row has nothing new to tell. */
  noteOf(table: number, { totals, unreadNames, plainValues }: Reading): InputNote {
    const { unread, plain } = this.#notes[table] ?? {};
    if (!this.#hasJson || totals[table].rows === 0) return { unread, plain };
    return { unread: [...unreadNames].map(shortHash).join(' ') || undefined, plain: [...plainValues.keys()] };
  }

  #wasUnread(table: number, name: string): boolean {
    return this.#notes[table]?.unread?.split(' ').includes(shortHash(name)) ?? false;
  }

  async #checkPlainValues({ name: source }: Input, { plainValues, tables }: Reading): Promise<void> {
    if (plainValues.size === this.#plainChecked) return;
    const values = [...plainValues.values()].slice(this.#plainChecked);
    this.#plainChecked = plainValues.size;
    for (const value of values) {
      for (const table of tables) {
        const note = this.#notes[table];
        if (!note || note.plain?.includes(value.path)) continue;
        // Older notes do not list the plain values. Only a column that was always filled shows that there were none.
        const wasFilled = note.plain ? undefined : this.#wasFilled[table];
        const { refusePlainValue } = await import('../suggest/drift');
        refusePlainValue(value, source, this.#recipe, this.#plan.tables[table].recipeIndex, wasFilled);
      }
    }
  }

  /** Follows the columns that were always filled, to tell records of two versions from gaps here and there. */
  #followGaps(batches: TableBatch[], reading: Reading): void {
    if (!this.#notes.some(Boolean)) return;
    const gained = gainSince(this.#batched, reading.totals);
    this.#batched = countsOf(reading);
    for (const batch of batches) {
      const { table } = batch;
      const rows = gained(table, ({ rows }) => rows);
      const turns = (this.#turns[table] ??= []);
      this.#wasFilled[table].forEach((wasFilled, column) => {
        if (!wasFilled || rows === 0 || turns[column]?.count > 1) return;
        const misses = gained(table, ({ misses }) => misses[column]);
        for (const isLacking of misses > 0 && misses < rows ? emptyRows(batch, column) : [misses > 0]) {
          const turn = (turns[column] ??= { isLacking, count: 0 });
          turn.count += Number(turn.isLacking !== isLacking);
          turn.isLacking = isLacking;
        }
      });
    }
  }

  /** Some records may have another name for a field only if the run has met a name that the last one did not. */
  #suspectsIn(
    table: number,
    { unreadNames }: Reading,
    gained: ReturnType<typeof gainSince>,
    turns: { count: number }[],
  ): Suspects | undefined {
    if (this.#newNames.among !== unreadNames.size) {
      const names = [...unreadNames].filter((name) => !LIKE_DATA.test(name));
      const byTable = this.#notes.map((note, each) =>
        note ? names.filter((name) => !this.#wasUnread(each, name) && !this.#names[each].includes(name)) : [],
      );
      this.#newNames = { among: unreadNames.size, byTable };
    }
    const newNames = this.#newNames.byTable[table] ?? [];
    if (newNames.length === 0) return undefined;
    const bare = new Set(newNames.map(bareName));
    const { recipeIndex, columns: rules } = this.#plan.tables[table];
    const lacksList = gained(table, ({ listless }) => listless) > 0;
    const columns = rules.map(({ steps = [], gather = [], missing }, column) => {
      const isLacking = gained(table, ({ misses }) => misses[column]) > 0;
      if (missing !== undefined || steps.length === 0 || !(isLacking || lacksList)) return undefined;
      const wasFilled = isLacking && this.#wasFilled[table][column];
      const isRespelt = () => [...steps, ...gather].flatMap(namesOfStep).some((name) => bare.has(bareName(name)));
      return wasFilled || lacksList || isRespelt() ? { wasFilled, isOneGap: turns[column]?.count <= 1 } : undefined;
    });
    return columns.some(Boolean) ? { table: recipeIndex, newNames, columns } : undefined;
  }

  /** By table and column, for the next run: whether each row had a value. Undefined if there were too few to tell. */
  filled({ totals }: Reading): (boolean | undefined)[][] {
    return totals.map(({ rows, misses }, table) =>
      misses.map((count, column) => {
        if (count > 0 || this.#plan.tables[table].columns[column].path === undefined) return false;
        return rows >= TELLING_ROWS || undefined;
      }),
    );
  }

  /** The files that should have had records, to judge by their like or by earlier runs, and hold something else. */
  async strayFiles(reading: Reading): Promise<{ source: string; reason: Problem }[]> {
    const strays = [];
    for (const input of this.#recordless) {
      const pattern = namePattern(input.name);
      const usual = this.#fruitful.get(pattern);
      if (this.#fruitful.size > 0 ? !this.#fruitful.has(pattern) : !this.#hasLoadedBefore) continue;
      const lists = reading
        .tablesFor(input.name)
        .map((table) => this.#plan.tables[table])
        .flatMap((table) => (isList(table) ? this.#recipe.tables[table.recipeIndex] : []));
      const reason = await (await import('../suggest/drift')).whyNoRecords(input, this.#recipe, lists, usual);
      if (reason) strays.push({ source: input.name, reason });
    }
    return strays;
  }
}

/** Gives how much one of a table's counts has grown. */
const gainSince = (before: Counts[], now: Counts[]) => (table: number, count: (counts: Counts) => number) =>
  count(now[table]) - (before[table] ? count(before[table]) : 0);

const isList = ({ rows, parent }: TablePlan) => parent === undefined && rows.some(isPlural);

const shortHash = (name: string) => hashOf(name).slice(-4);

const namesAlong = ({ rows, columns }: TablePlan) =>
  [rows, ...columns.flatMap(({ steps = [], gather = [] }) => [steps, gather])].flat().flatMap(namesOfStep);

/** By row, whether a column has no value. */
function emptyRows(batch: TableBatch, column: number): boolean[] {
  const hasValue = (tag: number) => tag >> CELL_KIND_BITS === column && (tag & CELL_KIND_MASK) !== NULL_CELL;
  return Array.from(
    { length: batch.rowCount },
    (_, row) => !batch.tags.subarray(firstCell(batch, row), firstCell(batch, row + 1)).some(hasValue),
  );
}
