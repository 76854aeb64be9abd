/**
 * JSON has no header, and a value may simply be missing. But if what the rules read has vanished from a whole file,
 * and something that they do not read stands in its place, then the file has changed its shape and would load as nothing.
 */
import { describeTable } from '../database/catalog';
import type { Database } from '../database/database';
import type { Reading } from '../extract/stream/reading';
import type { TableTally } from '../extract/table-extractor';
import { shortened } from '../input/bytes';
import { namePattern } from '../input/kinds';
import type { Input } from '../json/input';
import { isPlural } from '../path/steps';
import type { Problem } from '../problem/problem';
import { foldName } from '../recipe/names';
import type { Recipe } from '../recipe/schema';
import { JSON_CELL, NULL_CELL, type Batch } from '../rows/batch';
import type { Plan } from '../rows/plan';
import type { Where } from './wrapper-check';

/** A field that one record has, or lacks, says nothing of the others. */
const TELLING_ROWS = 2;
/** Of thousands of small files, most may lack an optional list. Each look at one costs more than loading it. */
const MOST_SURVEYS = 50;
const SAMPLE_BYTES = 256 << 10;

const PLAIN_KINDS = ~((1 << JSON_CELL) | (1 << NULL_CELL));

type Counts = Pick<TableTally, 'records' | 'rows' | 'misses'>;

export class DriftCheck {
  readonly #recipe: Recipe;
  readonly #plan: Plan;
  /** By table and column: the last run found a value in every row. */
  readonly #wasFilled: boolean[][];
  /** By table, the folded names of the columns that have had a value which is no object or list. */
  readonly #plainColumns: Set<string>[];
  readonly #checksWrappers: boolean;
  readonly #hasLoadedBefore: boolean;
  /** By table, the inputs that have been looked at. */
  readonly #surveys: number[];
  #counted: Counts[] = [];
  /** The starts of the files in which no list had a record, and the patterns of the other files' names. */
  readonly #recordless: Input[] = [];
  readonly #fruitful = new Set<string>();

  /** Make this before the run drops the tables that it replaces. */
  constructor(database: Database, recipe: Recipe, plan: Plan) {
    const stored = plan.tables.map(({ name }) => describeTable(database, name)?.columns ?? []);
    this.#recipe = recipe;
    this.#plan = plan;
    this.#surveys = plan.tables.map(() => 0);
    this.#checksWrappers = !recipe.unwrap && !recipe.keepWrappers;
    this.#plainColumns = stored.map(
      (columns) =>
        new Set(
          columns.flatMap(({ name, note }) => (note?.holds?.some((kind) => kind !== 'json') ? foldName(name) : [])),
        ),
    );
    this.#hasLoadedBefore = plan.tables.some(
      ({ force }, table) => !force && stored[table].some(({ note }) => note?.holds?.length),
    );
    this.#wasFilled = plan.tables.map(({ columns }, table) => {
      const filled = new Set(stored[table].flatMap(({ name, note }) => (note?.filled ? foldName(name) : [])));
      return columns.map(({ name, missing }) => missing === undefined && filled.has(foldName(name)));
    });
  }

  /** Stops the run if typed wrappers have come in a column of plain values. One that only ever had them keeps their text. */
  async checkBatch({ text, tables }: Batch, source: string): Promise<void> {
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

  /** Call this when an input has been extracted. Stops the run if a field has been renamed in it. */
  async endInput(input: Input, { tables, totals }: Reading): Promise<void> {
    const before = this.#counted;
    this.#counted = totals.map(({ records, rows, misses }) => ({ records, rows, misses: [...misses] }));
    if (input.format === 'csv') return;
    const gained = (table: number, count: (counts: Counts) => number) =>
      count(totals[table]) - (before[table] ? count(before[table]) : 0);
    const sample = () => ({ ...shortened(input, SAMPLE_BYTES), rest: undefined });

    const lists = tables.filter((table) => isList(this.#plan.tables[table]));
    if (lists.some((table) => gained(table, ({ records }) => records) > 0)) this.#fruitful.add(namePattern(input.name));
    // A fetch has its own checks of a reply without its list.
    else if (lists.length > 0 && !input.variables) this.#recordless.push(sample());

    for (const table of tables) {
      const { parent, recipeIndex } = this.#plan.tables[table];
      const rowsOf = (each: number) => gained(each, ({ rows }) => rows);
      const hasNoList = parent !== undefined && gained(table, ({ records }) => records) === 0;
      if (rowsOf(hasNoList ? parent : table) < TELLING_ROWS) continue;
      const columns = this.#wasFilled[table].flatMap((wasFilled, column) =>
        wasFilled && gained(table, ({ misses }) => misses[column]) === rowsOf(table) ? column : [],
      );
      if (columns.length === 0 || this.#surveys[table]++ >= MOST_SURVEYS) continue;
      const { refuseDrift } = await import('../suggest/drift');
      await refuseDrift(sample(), this.#recipe, { table: recipeIndex, columns, hasOtherRows: totals[table].rows > 0 });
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
  async *strayFiles(reading: Reading): AsyncGenerator<{ source: string; reason: Problem }> {
    for (const input of this.#recordless) {
      const isExpected = this.#fruitful.size > 0 ? this.#fruitful.has(namePattern(input.name)) : this.#hasLoadedBefore;
      if (!isExpected) continue;
      const lists = reading
        .tablesFor(input.name)
        .flatMap((table) => (isList(this.#plan.tables[table]) ? this.#plan.tables[table] : []));
      const reason = await (await import('../suggest/drift')).whyNoRecords(input, this.#recipe, lists);
      if (reason) yield { source: input.name, reason };
    }
  }
}

const isList = ({ rows, parent }: Plan['tables'][number]) => parent === undefined && rows.some(isPlural);
