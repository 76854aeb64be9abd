/**
 * A table that reads its records by position, as `@[2]` or a CSV's `@.column_3`, would load a column that has moved into
 * the wrong one. The input's own names show a move for certain. Without them, the width of its rows and the kinds of
 * their values are compared with the last run's.
 */
import type { TableInfo } from '../database/catalog';
import type { InputNote } from '../database/notes';
import { headerAtStart, headerIn } from '../extract/extract';
import { addWidths, type RowsOfWidth } from '../extract/row-widths';
import type { Reading } from '../extract/stream/reading';
import type { Input } from '../json/input';
import { keyOfStep } from '../path/steps';
import { ProblemError } from '../problem/problem';
import { rowsSteps } from '../recipe/rows-path';
import type { Recipe, TableRule } from '../recipe/schema';
import { impliedHeader, positionalColumns } from '../rows/header';
import type { Plan, TablePlan } from '../rows/plan';
import type { Positional } from '../suggest/moved-columns';

/** Finding a list of names costs more than loading a small file, and inputs of one run are mostly alike. */
const MOST_SEARCHES = 3;

export class PositionCheck {
  readonly countsWidths: boolean[];
  readonly #tables: Positional[];
  /** By table, the layout of the last run's rows, and the widths of those in this run's earlier inputs. */
  readonly #lastCells: InputNote['cells'][];
  readonly #widths: RowsOfWidth[][];
  /** By table, where its input has names, and how often they have been looked for. */
  readonly #headers: { header: TablePlan['header']; searches: number }[];
  /** By table: the current input's names show that each column is where it is read. */
  #isConfirmed: boolean[] = [];
  /** The tables whose names were taken from the start of the current input: see `headerAtStart`. */
  #assumed: number[] = [];
  #documentsBefore = 0;

  /** `stored` are the tables of the plan, as the last run left them. */
  constructor(stored: (TableInfo | undefined)[], recipe: Recipe, plan: Plan) {
    this.#tables = plan.tables.map(({ recipeIndex }) => {
      const table = recipe.tables[recipeIndex];
      return { recipe, table, columns: columnsByPosition(table, recipe) };
    });
    this.countsWidths = this.#tables.map(({ columns }) => columns.length > 0);
    this.#headers = this.#tables.map(({ table }) => ({ header: impliedHeader(table), searches: 0 }));
    this.#widths = plan.tables.map(() => []);
    this.#lastCells = this.#tables.map(({ columns }, table) => {
      const cells = stored[table]?.note?.cells;
      // A column that now reads another position shows that a person has seen to the new layout.
      const isRevised = columns.some(
        ({ name, index }) =>
          cells?.columns.includes(name) &&
          cells.columns[index] !== name &&
          !columns.some((other) => other.index === index && other.name === cells.columns[index]),
      );
      return isRevised || columns.length === 0 ? undefined : cells;
    });
  }

  /** Call this before an input is extracted. Stops the run if its names have a column in another place. */
  async startInput(input: Input, reading: Reading): Promise<void> {
    [this.#isConfirmed, this.#assumed, this.#documentsBefore] = [[], [], reading.documents];
    if (input.format === 'csv' || !this.countsWidths.includes(true)) return;
    for (const index of reading.tablesFor(input.name)) {
      const [positional, known] = [this.#tables[index], this.#headers[index]];
      if (!this.countsWidths[index] || positional.table.header === false) continue;
      const { findNames } = await import('../suggest/moved-columns');
      if (!known.header && known.searches++ < MOST_SEARCHES) known.header = await findNames(input, positional);
      await this.#checkNames(input, reading, index, true);
    }
  }

  async #checkNames(input: Input, reading: Reading, index: number, mayAssume: boolean): Promise<void> {
    const { header } = this.#headers[index];
    if (!header) return;
    const table = { ...reading.plan.tables[index], header };
    const read = async () => {
      const atStart = mayAssume ? await headerAtStart(reading, input, table) : undefined;
      if (atStart && header !== 'first') this.#assumed.push(index);
      return [atStart ?? (await headerIn(reading, input, table)) ?? []];
    };
    // What is passed over here need not be a header, so two that differ are no fault in themselves.
    const found = await read().catch((error) => {
      const stopped = error instanceof ProblemError ? error.problem : undefined;
      if (stopped?.code !== 'headersDiffer') throw error;
      return [stopped.details.names, stopped.details.others];
    });
    const { refuseMovedNames } = await import('../suggest/moved-columns');
    const confirmations = found.map((names) => refuseMovedNames(this.#tables[index], header, names, input.name));
    this.#isConfirmed[index] = confirmations.every(Boolean);
  }

  /** Stops the run if the input's rows so far are not laid out as those before them. */
  async check(input: Input, { widths }: Reading): Promise<void> {
    for (const [table, positional] of this.#tables.entries()) {
      if (!widths[table] || positional.table.header === false || this.#isConfirmed[table]) continue;
      const { refuseMovedCells } = await import('../suggest/moved-columns');
      refuseMovedCells(positional, this.#lastCells[table], this.#widths[table], widths[table], input);
    }
  }

  /** Call this when an input has been extracted. */
  async endInput(input: Input, reading: Reading): Promise<void> {
    if (reading.documents > this.#documentsBefore + 1)
      for (const table of this.#assumed) await this.#checkNames(input, reading, table, false);
    await this.check(input, reading);
    reading.widths.forEach((widths, table) => addWidths(this.#widths[table], widths));
  }

  /** By table, for the next run: see `InputNote.cells`. */
  async cells(): Promise<InputNote['cells'][]> {
    if (!this.countsWidths.includes(true)) return [];
    const { cellsOf } = await import('../suggest/moved-columns');
    return this.#tables.map((positional, table) => cellsOf(positional, this.#lastCells[table], this.#widths[table]));
  }
}

function columnsByPosition(table: TableRule, { csv }: Recipe): Positional['columns'] {
  const rows = rowsSteps(table);
  // A GeoJSON position may have a height after its longitude and latitude, which stay where they are.
  if (table.header || rows.some((step) => keyOfStep(step) === 'coordinates')) return [];
  return positionalColumns(table, csv?.header === false).filter(({ index }) => index >= 0);
}
