/** Tells from the counts that a load makes anyway whether an input is worth a second reading, for fields that have changed. */
import type { InputNote } from '../database/notes';
import type { Reading } from '../extract/stream/reading';
import type { TableTally } from '../extract/table-extractor';
import type { Input } from '../json/input';
import { namesOfStep, type Step } from '../path/steps';
import { bareName, steeringPaths } from '../recipe/edit/header-names';
import type { Recipe } from '../recipe/schema';
import { CELL_KIND_BITS, CELL_KIND_MASK, firstCell, NULL_CELL, type TableBatch } from '../rows/batch';
import type { Plan } from '../rows/plan';
import type { Lacked, Suspects } from '../suggest/partial-drift';
import { hashOf } from '../task/ids';

/**
 * Of thousands of small files, most may lack an optional list, and each look at one costs more than loading it. So of
 * the files that lack a column, this many are looked at, and from then on one in so many.
 */
const MOST_SURVEYS = 50;
/** The same for files over `SAMPLE_BYTES` that are read whole. */
const MOST_LARGE_SURVEYS = 2;
export const SAMPLE_BYTES = 256 << 10;
/** Names with several digits are mostly ids or dates, and every input has new ones. */
const LIKE_DATA = /\d.*\d/;

export const isSurveyDue = (count: number, most = MOST_SURVEYS) => count <= most || count % MOST_SURVEYS === 0;

export type Counts = Pick<TableTally, 'records' | 'rows' | 'misses' | 'listless'>;

export const countsOf = ({ totals }: Reading): Counts[] =>
  totals.map((tally) => ({ ...tally, misses: [...tally.misses] }));

/** Gives how much one of a table's counts has grown. */
export const gainSince = (before: Counts[], now: Counts[]) => (table: number, count: (counts: Counts) => number) =>
  count(now[table]) - (before[table] ? count(before[table]) : 0);

type Gain = ReturnType<typeof gainSince>;

const shortHash = (name: string) => hashOf(name).slice(-4);

/** See `InputNote.unread`. */
export const unreadNote = (names: Set<string>) => [...names].map(shortHash).join(' ') || undefined;
export const wasUnread = (note: InputNote | undefined, name: string) =>
  ` ${note?.unread} `.includes(` ${shortHash(name)} `);

/** How often rows that have a column and rows that lack it have taken turns, and which of them came last. */
interface Turns {
  count: number;
  isLacking: boolean;
}

export class SuspectFinder {
  readonly #recipe: Recipe;
  readonly #plan: Plan;
  readonly #notes: (InputNote | undefined)[];
  readonly #hadValues: boolean[][];
  readonly #wasFilled: boolean[][];
  /** By table and column, in the current input and in the one that has just ended. */
  #turns: Turns[][] = [];
  #lastTurns: Turns[][] = [];
  #beforeBatch: Counts[] = [];
  /** By table: see `#newsFor`. */
  readonly #news: { among: number; names: string[]; steers: boolean }[] = [];
  #readNames?: Set<string>;
  /** How many inputs have come under each suspicion. */
  readonly #suspicions = new Map<string, number>();

  /** The last three are by table, as the last run left it. */
  constructor(
    recipe: Recipe,
    plan: Plan,
    notes: (InputNote | undefined)[],
    hadValues: boolean[][],
    wasFilled: boolean[][],
  ) {
    [this.#recipe, this.#plan] = [recipe, plan];
    [this.#notes, this.#hadValues, this.#wasFilled] = [notes, hadValues, wasFilled];
  }

  /** Call this for each batch. It follows the columns that were always filled. */
  followGaps(batches: TableBatch[], reading: Reading): void {
    if (!this.#notes.some(Boolean)) return;
    const gained = gainSince(this.#beforeBatch, reading.totals);
    this.#beforeBatch = countsOf(reading);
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
          if (turn.count > 1) break;
        }
      });
    }
  }

  endInput(counts: Counts[]): void {
    [this.#beforeBatch, this.#lastTurns, this.#turns] = [counts, this.#turns, []];
  }

  /** For the input that has just ended. Empty if it is not to be read again. */
  find(input: Input, reading: Reading, gained: Gain): Suspects[] {
    const suspects = reading.tables.flatMap(
      (table) => (this.#notes[table] && this.#suspectsIn(table, reading, gained)) ?? [],
    );
    if (suspects.length === 0) return suspects;
    const suspicion = JSON.stringify(
      suspects.map(({ table, newNames, columns }) => [
        table,
        newNames.length,
        columns.flatMap(({ column, wasFilled }) => (wasFilled ? column : [])),
      ]),
    );
    const count = (this.#suspicions.get(suspicion) ?? 0) + 1;
    this.#suspicions.set(suspicion, count);
    const isLarge = input.rest || input.bytes.size > SAMPLE_BYTES;
    return isSurveyDue(count, isLarge ? MOST_LARGE_SURVEYS : MOST_SURVEYS) ? suspects : [];
  }

  #suspectsIn(table: number, reading: Reading, gained: Gain): Suspects | undefined {
    const { recipeIndex, rows, columns: rules } = this.#plan.tables[table];
    const { names: newNames, steers } = this.#newsFor(table, reading.unreadNames);
    const lacksList = newNames.length > 0 && gained(table, ({ listless }) => listless) > 0;
    const total = reading.totals[table];
    const columns: Lacked[] = [];
    let isSuspect = steers || lacksList;
    for (const [column, { steps = [], gather = [], missing }] of rules.entries()) {
      const misses = gained(table, ({ misses }) => misses[column]);
      const wasFilled = misses > 0 && this.#wasFilled[table][column];
      if (
        missing !== undefined ||
        steps.length === 0 ||
        !(wasFilled || lacksList || (misses > 0 && newNames.length > 0))
      )
        continue;
      const isOneGap = this.#lastTurns[table]?.[column]?.count <= 1;
      const isGone = !wasFilled && total.misses[column] === total.rows && this.#hadValues[table][column];
      columns.push({ column, wasFilled, isGone, isOneGap });
      const isLike = (one: string, old: string) => (isGone ? one.includes(old) : one === old);
      const mayHaveMovedUp = isOneGap && misses > 1 && steps.length > rows.length + 1;
      isSuspect ||= wasFilled
        ? newNames.length > 0 || mayHaveMovedUp
        : hasName([...steps, ...gather], newNames, isLike);
    }
    return isSuspect ? { table: recipeIndex, newNames, columns } : undefined;
  }

  /** The names that the last run did not meet, and whether one of them respells a name in the table's `steeringPaths`. */
  #newsFor(table: number, unreadNames: Set<string>) {
    if (this.#news[table]?.among === unreadNames.size) return this.#news[table];
    // A part of a large input is extracted for just some of the tables, and then reports the names of the others.
    const read = (this.#readNames ??= new Set(
      this.#plan.tables
        .flatMap(({ rows, columns }) => [rows, ...columns.map(({ steps = [] }) => steps)])
        .flat()
        .flatMap(namesOfStep),
    ));
    const names = [...unreadNames].filter(
      (name) => !LIKE_DATA.test(name) && !read.has(name) && !wasUnread(this.#notes[table], name),
    );
    const steering = steeringPaths(this.#recipe.tables[this.#plan.tables[table].recipeIndex]).flat();
    const steers = hasName(steering, names, (one, old) => one === old);
    return (this.#news[table] = { among: unreadNames.size, names, steers });
  }
}

/** Whether one of the names is like one in the path, without their case and punctuation. */
function hasName(steps: Step[], names: string[], isLike: (name: string, old: string) => boolean): boolean {
  const olds = steps.flatMap(namesOfStep);
  return names.some((name) => olds.some((old) => name !== old && isLike(bareName(name), bareName(old))));
}

/** By row, whether a column has no value. */
function* emptyRows(batch: TableBatch, column: number): Generator<boolean> {
  const hasValue = (tag: number) => tag >> CELL_KIND_BITS === column && (tag & CELL_KIND_MASK) !== NULL_CELL;
  for (let row = 0; row < batch.rowCount; row++)
    yield !batch.tags.subarray(firstCell(batch, row), firstCell(batch, row + 1)).some(hasValue);
}
