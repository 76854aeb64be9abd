/**
 * JSON has no header, and a value may simply be missing. But if what the rules read has vanished from records, and
 * something that they do not read stands in its place, then those have changed their shape and would load as nothing.
 */
import type { TableInfo } from '../database/catalog';
import type { InputNote } from '../database/notes';
import type { Reading } from '../extract/stream/reading';
import { shortened } from '../input/bytes';
import { namePattern } from '../input/kinds';
import type { Input } from '../json/input';
import { isPlural } from '../path/steps';
import type { Problem } from '../problem/problem';
import { foldName } from '../recipe/names';
import type { Recipe } from '../recipe/schema';
import { JSON_CELL, NULL_CELL, type Batch } from '../rows/batch';
import type { Plan, TablePlan } from '../rows/plan';
import {
  countsOf,
  gainSince,
  isSurveyDue,
  SAMPLE_BYTES,
  SuspectFinder,
  unreadNote,
  wasUnread,
  type Counts,
} from './suspects';
import type { Where } from './wrapper-check';

/** A field that one record has, or lacks, says nothing of the others. */
const TELLING_ROWS = 2;
/** Files that are named by random ids each have a pattern of their own. */
const MOST_SAMPLES = 20;

const PLAIN_KINDS = ~((1 << JSON_CELL) | (1 << NULL_CELL));

export class DriftCheck {
  /** By table, those of the last run. Undefined if no run has given the table a value. */
  readonly #notes: (InputNote | undefined)[];
  readonly #recipe: Recipe;
  readonly #plan: Plan;
  /** By table and column: the last run found a value in every row. */
  readonly #wasFilled: boolean[][];
  /** By table and column: an earlier run found a value. Nothing is known of a column that has been added since. */
  readonly #hadValues: boolean[][];
  /** By table, the folded names of the columns that have had a value which is no object or list. */
  readonly #plainColumns: Set<string>[];
  readonly #checksWrappers: boolean;
  readonly #hasLoadedBefore: boolean;
  /** By table and column: the latest rows in a row that lacked it, and the inputs that have lacked it. */
  readonly #lacking: { rows: number; inputs: number }[][];
  #counted: Counts[] = [];
  readonly #suspects: SuspectFinder;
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
    this.#hadValues = plan.tables.map(({ columns }, table) => {
      const holding = new Set(stored[table].flatMap(({ name, note }) => (note?.holds?.length ? foldName(name) : [])));
      return columns.map(({ name }) => holding.has(foldName(name)));
    });
    this.#suspects = new SuspectFinder(recipe, plan, this.#notes, this.#hadValues, this.#wasFilled);
  }

  /** Stops the run if typed wrappers have come in a column of plain values. One that only ever had them keeps their text. */
  async checkBatch({ text, tables }: Batch, source: string, reading: Reading): Promise<void> {
    this.#suspects.followGaps(tables, reading);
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
    this.#counted = countsOf(reading);
    this.#suspects.endInput(this.#counted);
  }

  /** Call this when an input has been extracted. Stops the run if a field has been renamed in it. */
  async endInput(input: Input, reading: Reading): Promise<void> {
    const { tables, totals } = reading;
    const gained = gainSince(this.#counted, totals);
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
        if (isSurveyDue(++lacking.inputs)) isDue = true;
      }
      if (!isDue) continue;
      const { refuseDrift } = await import('../suggest/drift');
      await refuseDrift(sample(), this.#recipe, {
        table: recipeIndex,
        columns,
        hasOtherRows: totals[table].rows > 0,
        wasUnread: (name) => wasUnread(this.#notes[table], name),
        wasPlain: (column) => this.#plainColumns[table].has(foldName(rules[column].name)),
      });
    }

    const suspects = this.#suspects.find(input, reading, gained);
    if (suspects.length > 0)
      await (await import('../suggest/partial-drift')).refusePartialDrift(input, this.#recipe, suspects);
  }

  /** What the next run is to know of this one's input. A run that gave the table no row has nothing new to tell. */
  noteOf(table: number, { totals, unreadNames, plainValues }: Reading): InputNote {
    const { unread, plain } = this.#notes[table] ?? {};
    if (!this.#hasJson || totals[table].rows === 0) return { unread, plain };
    return { unread: unreadNote(unreadNames), plain: [...plainValues.keys()] };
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
        const knowsPlain = note.plain !== undefined;
        const counts = (knowsPlain ? this.#hadValues : this.#wasFilled)[table];
        const { refusePlainValue } = await import('../suggest/drift');
        refusePlainValue(value, source, this.#recipe, this.#plan.tables[table].recipeIndex, { counts, knowsPlain });
      }
    }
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

const isList = ({ rows, parent }: TablePlan) => parent === undefined && rows.some(isPlural);
