import { isString, NULL, OBJECT, type Tape } from '../json/tape';
import { jsonOf, textOf } from '../json/text';

/** Enough to tell what kind of value each position holds. */
const SAMPLE_ROWS = 10;
const LONGEST_CELL = 100;
/** Rows of more widths than this are lists, and no table. */
const MOST_WIDTHS = 16;

/** The records that have one number of cells. */
export interface RowsOfWidth {
  width: number;
  count: number;
  /** The first few, as a CSV would have them. An object or a list is `{}`. */
  sample: string[][];
}

/** Counts a table's records by their width, so that a run can tell whether its positions have kept their meaning. */
export class RowWidths {
  readonly #tape: Tape;
  readonly #byWidth = new Map<number, RowsOfWidth>();

  constructor(tape: Tape) {
    this.#tape = tape;
  }

  add(record: number): void {
    const width = this.#tape.childCount(record);
    let rows = this.#byWidth.get(width);
    if (!rows) {
      if (width === 0 || this.#byWidth.size === MOST_WIDTHS) return;
      this.#byWidth.set(width, (rows = { width, count: 0, sample: [] }));
    }
    if (rows.count++ < SAMPLE_ROWS) rows.sample.push(this.#tape.children(record).map((cell) => this.#textOf(cell)));
  }

  /** What has been counted since the last call. */
  take(): RowsOfWidth[] {
    const taken = [...this.#byWidth.values()];
    this.#byWidth.clear();
    return taken;
  }

  #textOf(cell: number): string {
    const kind = this.#tape.kind(cell);
    if (kind === NULL) return '';
    return kind >= OBJECT ? '{}' : (isString(kind) ? textOf : jsonOf)(this.#tape, cell).slice(0, LONGEST_CELL);
  }
}

/** Adds a later batch's counts to those so far. */
export function addWidths(soFar: RowsOfWidth[], later: RowsOfWidth[]): void {
  for (const rows of later) {
    const known = soFar.find(({ width }) => width === rows.width);
    if (known) known.count += rows.count;
    else if (soFar.length < MOST_WIDTHS) soFar.push(rows);
  }
}
