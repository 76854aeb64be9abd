import { startsWith } from '../path/format';
import { isPlural } from '../path/steps';
import { problem } from '../problem/problem';
import { dynamicName, foldName } from '../recipe/names';
import {
  BOOLEAN_CELL,
  CELL_KIND_BITS,
  CELL_KIND_MASK,
  cellValue,
  firstCell,
  INTEGER_CELL,
  IS_DELETE,
  JSON_CELL,
  LIST_MARK,
  NULL_CELL,
  PARENT_RECORD,
  REAL_CELL,
  RECORD,
  ROW_FIELDS,
  TEXT_CELL,
  TREE_PARENT_RECORD,
  WIDE_CELL,
  type Batch,
  type DirtyEntry,
  type TableBatch,
} from '../rows/batch';
import type { TablePlan } from '../rows/plan';
import type { PreviewCell, PreviewColumn, PreviewRow, TablePreview } from './preview-types';
import type { TableTally } from './table-extractor';

const MOST_ROWS = 200;
const FEWEST_ROWS = 16;
const MOST_LATER_DIRTY = 16;
const LONGEST_TEXT = 2000;
/** A wide table is mostly these, and an object that recurs is sent to the page only once. */
const NULL: PreviewCell = { kind: 'value', value: null };
const UNSET: PreviewCell = { kind: 'unset' };

/** The first entry that has all of a column's kinds of cell is what `auto` comes to. */
const AUTO_TYPES: [PreviewColumn['type'], number[]][] = [
  [undefined, []],
  ['boolean', [BOOLEAN_CELL]],
  ['integer', [INTEGER_CELL, WIDE_CELL]],
  ['real', [INTEGER_CELL, WIDE_CELL, REAL_CELL]],
  ['text', [TEXT_CELL]],
  ['json', [JSON_CELL]],
];

/** What is wrong with a row. Which faults count is known only at the end, because a missing outer value may yet come. */
interface Trouble {
  faults: DirtyEntry['faults'];
  /** The trouble of its parent in a linked table, and in a tree. */
  above: Trouble[];
  isLeftOut?: boolean;
}

interface SampledRow {
  cells: PreviewCell[];
  deletes: boolean;
  trouble?: Trouble;
}

interface SampledColumn {
  index: number;
  cells: number;
  /** A bit for each kind of cell. */
  kinds: number;
  isEmpty: boolean;
}

/** Keeps the first rows of one table, and the first dirty ones after them, for a preview. */
export class TablePreviewBuilder {
  readonly #table: TablePlan;
  readonly #parent?: TablePreviewBuilder;
  readonly #mostCells: number;
  readonly #rows: SampledRow[] = [];
  readonly #laterDirty: (SampledRow & { position: number })[] = [];
  #position = 0;
  /** By exact name, in order. */
  readonly #columns = new Map<string, SampledColumn>();
  readonly #troubles: Trouble[] = [];
  /** For the current stretch of input. */
  readonly #troubleByRecord = new Map<number, Trouble>();
  /** The names of the columns whose values may stand further on than the preview reads. */
  #later = new Set<string>();

  constructor(table: TablePlan, mostCells: number, parent?: TablePreviewBuilder) {
    this.#table = table;
    this.#mostCells = mostCells;
    this.#parent = parent;
    for (const { name } of table.columns) this.#columnNamed(name);
  }

  /** Call this for parents first. */
  add({ text, dirty }: Batch, batch: TableBatch): void {
    const columns = batch.columns.map((name) => this.#columnNamed(name));
    const faults = new Map(
      dirty.filter(({ table }) => table === batch.table).map((entry) => [entry.row, entry.faults]),
    );
    if (batch.isFirst) this.#troubleByRecord.clear();
    for (let row = 0; row < batch.rowCount; row++) {
      const fields = batch.rows.subarray(row * ROW_FIELDS, (row + 1) * ROW_FIELDS);
      if (fields[RECORD] === LIST_MARK) continue;
      const isShown = this.#rows.length < Math.min(MOST_ROWS, Math.max(FEWEST_ROWS, this.#mostCells / columns.length));
      const isLaterDirty = !isShown && faults.has(row) && this.#laterDirty.length < MOST_LATER_DIRTY;
      const position = ++this.#position;
      const deletes = fields[IS_DELETE] === 1;
      const cells: PreviewCell[] = [];
      for (let cell = firstCell(batch, row), end = firstCell(batch, row + 1); cell < end; cell++) {
        const column = columns[batch.tags[cell] >> CELL_KIND_BITS];
        const kind = batch.tags[cell] & CELL_KIND_MASK;
        column.cells++;
        column.kinds |= 1 << kind;
        column.isEmpty &&= kind === NULL_CELL || (kind === TEXT_CELL && batch.spans[2 * cell + 1] === 0);
        if (isShown || isLaterDirty)
          cells[column.index] =
            kind === NULL_CELL ? NULL : { kind: 'value', value: shortened(cellValue(text, batch, cell)) };
      }
      const trouble = this.#noteTrouble(fields, faults.get(row));
      if (isShown) this.#rows.push({ cells, deletes, trouble });
      if (isLaterDirty) this.#laterDirty.push({ cells, deletes, trouble, position });
    }
  }

  /** Call this for parents first. `isCut` says that the preview saw only the start of a document. */
  finish({ records, filtered, deletes, rows, misses, combines }: TableTally, isCut: boolean): TablePreview {
    const { name, columns: fixed, links } = this.#table;
    const isLater = (index: number) => isCut && misses[index] === rows && this.#isOuter(index);
    this.#later = new Set(fixed.filter((_, index) => isLater(index)).map((column) => column.name));
    let [dirtyCount, withheldCount] = [0, 0];
    for (const trouble of this.#troubles) {
      const isDirty = this.#certain(trouble).length > 0;
      trouble.isLeftOut = isDirty || trouble.above.some(({ isLeftOut }) => isLeftOut);
      if (isDirty) dirtyCount++;
      else if (trouble.isLeftOut) withheldCount++;
    }

    const refused = new Set(
      this.#troubles.flatMap(({ faults }) =>
        faults.filter(({ reason }) => reason.code !== 'valueMissing').map(({ column }) => column),
      ),
    );
    const taken = new Set([...links, ...fixed.map((column) => foldName(column.name))]);
    const columns = [...this.#columns].map(([key, column]): PreviewColumn => {
      const { index, cells, kinds } = column;
      const { type = 'auto' } = fixed.at(index) ?? {};
      const isEmpty = column.isEmpty && rows > 0 && !refused.has(key) && !this.#later.has(key);
      const about = { type: type === 'auto' ? autoType(kinds) : type, isEmpty };
      if (index < fixed.length) return { name: key, dynamic: false, matches: rows - misses[index], ...about };
      const name = dynamicName(key, taken);
      taken.add(foldName(name));
      return { name, dynamic: true, matches: cells, ...about };
    });
    return {
      name,
      columns,
      rows: [
        ...this.#rows.map((row) => this.#present(row)),
        ...this.#laterDirty
          .map((row) => ({ ...this.#present(row), position: row.position }))
          .filter(({ dirty }) => dirty),
      ],
      recordCount: records,
      rowCount: rows,
      passedCount: records - filtered,
      deleteCount: deletes,
      dirtyCount,
      withheldCount,
      combines,
    };
  }

  #columnNamed(name: string): SampledColumn {
    const column = this.#columns.get(name) ?? { index: this.#columns.size, cells: 0, kinds: 0, isEmpty: true };
    this.#columns.set(name, column);
    return column;
  }

  #noteTrouble(fields: Int32Array, faults: Trouble['faults'] = []): Trouble | undefined {
    const inParent = this.#parent && this.#parent.#troubleByRecord.get(fields[PARENT_RECORD]);
    const inTree = this.#table.recurse && this.#troubleByRecord.get(fields[TREE_PARENT_RECORD]);
    if (faults.length === 0 && !inParent && !inTree) return undefined;
    const trouble = { faults, above: [inParent ?? [], inTree ?? []].flat() };
    this.#troubleByRecord.set(fields[RECORD], trouble);
    this.#troubles.push(trouble);
    return trouble;
  }

  #certain(trouble?: Trouble): Trouble['faults'] {
    return trouble?.faults.filter(({ column }) => column === null || !this.#later.has(column)) ?? [];
  }

  #isOuter(column: number): boolean {
    const { rows, columns } = this.#table;
    const { steps } = columns[column];
    const toRecords = rows.slice(0, rows.findIndex(isPlural) + 1);
    return steps !== undefined && (toRecords.length === 0 || !startsWith(steps, toRecords));
  }

  #present({ cells, deletes, trouble }: SampledRow): PreviewRow {
    const faults = this.#certain(trouble);
    const isWithheld = faults.length === 0 && trouble?.isLeftOut;
    return {
      dirty: isWithheld ? problem('parentDirty') : faults[0]?.reason,
      ...(isWithheld && { withheld: true }),
      ...(deletes && { deletes }),
      cells: [...this.#columns.keys()].map((name, index) => {
        const reason = faults.find(({ column }) => column === name)?.reason;
        if (reason) return { kind: 'dirty', reason };
        return this.#later.has(name) ? { kind: 'later' } : (cells[index] ?? UNSET);
      }),
    };
  }
}

function autoType(kinds: number): PreviewColumn['type'] {
  const fitting = AUTO_TYPES.find(
    ([, allowed]) => (allowed.reduce((left, kind) => left & ~(1 << kind), kinds) & ~(1 << NULL_CELL)) === 0,
  );
  return fitting ? fitting[0] : 'mixed';
}

function shortened<Shown>(value: Shown): Shown | string {
  return typeof value === 'string' && value.length > LONGEST_TEXT
    ? `${value.slice(0, LONGEST_TEXT).toWellFormed()}…`
    : value;
}
