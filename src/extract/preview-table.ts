import { startsWith } from '../path/format';
import { isPlural } from '../path/steps';
import { foldName } from '../recipe/names';
import {
  CELL_KIND_BITS,
  cellValue,
  firstCell,
  LIST_MARK,
  RECORD,
  ROW_FIELDS,
  type Batch,
  type DirtyEntry,
  type TableBatch,
} from '../rows/batch';
import { dynamicName } from '../rows/dynamic-name';
import type { TablePlan } from '../rows/plan';
import type { PreviewCell, PreviewRow, TablePreview } from './preview-types';
import type { TableTally } from './table-extractor';

const MOST_ROWS = 200;
const FEWEST_ROWS = 10;
const LONGEST_TEXT = 2000;

interface SampledRow {
  cells: PreviewCell[];
  faults: DirtyEntry['faults'];
}

/** Keeps the first rows of one table, for a preview. */
export class TableSample {
  readonly #table: TablePlan;
  readonly #mostCells: number;
  readonly #rows: SampledRow[] = [];
  /** By exact name, in order: its place, and in how many rows it has a cell. */
  readonly #columns: Map<string, { index: number; cells: number }>;

  constructor(table: TablePlan, mostCells: number) {
    this.#table = table;
    this.#mostCells = mostCells;
    this.#columns = new Map(table.columns.map(({ name }, index) => [name, { index, cells: 0 }]));
  }

  add({ text, dirty }: Batch, rows: TableBatch): void {
    const columns = rows.columns.map((name) => {
      const column = this.#columns.get(name) ?? { index: this.#columns.size, cells: 0 };
      this.#columns.set(name, column);
      return column;
    });
    const faults = new Map(dirty.filter(({ table }) => table === rows.table).map((entry) => [entry.row, entry.faults]));
    for (let row = 0; row < rows.rowCount; row++) {
      if (rows.rows[row * ROW_FIELDS + RECORD] === LIST_MARK) continue;
      const isShown = this.#rows.length < Math.min(MOST_ROWS, Math.max(FEWEST_ROWS, this.#mostCells / columns.length));
      const cells: PreviewCell[] = [];
      for (let cell = firstCell(rows, row), end = firstCell(rows, row + 1); cell < end; cell++) {
        const column = columns[rows.tags[cell] >> CELL_KIND_BITS];
        column.cells++;
        if (isShown) cells[column.index] = { kind: 'value', value: shortened(cellValue(text, rows, cell)) };
      }
      if (isShown) this.#rows.push({ cells, faults: faults.get(row) ?? [] });
    }
  }

  /** `isCut`: the preview saw only the start of a document. */
  finish({ records, rows, misses, combines }: TableTally, isCut: boolean): TablePreview {
    const { name, columns: fixed, links } = this.#table;
    const taken = new Set([...links, ...fixed.map((column) => foldName(column.name))]);
    const columns = [...this.#columns].map(([key, { index, cells }]) => {
      if (index < fixed.length) return { name: key, dynamic: false, matches: rows - misses[index] };
      const name = dynamicName(key, taken);
      taken.add(foldName(name));
      return { name, dynamic: true, matches: cells };
    });
    const later = new Set(
      fixed.filter((_, index) => isCut && misses[index] === rows && this.#isOuter(index)).map((column) => column.name),
    );
    const shown = this.#rows.map((row) => this.#present(row, later));
    return { name, columns, rows: shown, recordCount: records, rowCount: rows, combines };
  }

  #isOuter(column: number): boolean {
    const { rows, columns } = this.#table;
    const toRecords = rows.slice(0, rows.findIndex(isPlural) + 1);
    return toRecords.length === 0 || !startsWith(columns[column].steps ?? rows, toRecords);
  }

  #present({ cells, faults }: SampledRow, later: Set<string>): PreviewRow {
    const certain = faults.filter(({ column }) => column === null || !later.has(column));
    return {
      dirty: certain[0]?.reason,
      cells: [...this.#columns.keys()].map((name, index) => {
        const reason = certain.find(({ column }) => column === name)?.reason;
        if (reason) return { kind: 'dirty', reason };
        return later.has(name) ? { kind: 'later' } : (cells[index] ?? { kind: 'unset' });
      }),
    };
  }
}

function shortened<Shown>(value: Shown): Shown | string {
  return typeof value === 'string' && value.length > LONGEST_TEXT
    ? `${value.slice(0, LONGEST_TEXT).toWellFormed()}…`
    : value;
}
