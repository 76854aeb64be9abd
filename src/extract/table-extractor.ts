import type { Variables } from '../json/input';
import { BROKEN, type Tape } from '../json/tape';
import { writeJson } from '../json/text';
import { compileTest } from '../path/select';
import { isPlural, isTreeStep, type Expression } from '../path/steps';
import { problem } from '../problem/problem';
import { withFormulaInputs } from '../recipe/formula-references';
import {
  DEPTH,
  IS_DELETE,
  KEY_HASH,
  LIST_MARK,
  PARENT_RECORD,
  POSITION,
  RECORD,
  RECORD_END,
  RECORD_START,
  SECOND_KEY_HASH,
  TREE_PARENT_RECORD,
  type DirtyEntry,
} from '../rows/batch';
import type { Plan, TablePlan } from '../rows/plan';
import type { BatchBuilder, BatchHeader } from './batch-builder';
import { deleteFlagCheck } from './delete-flag';
import { DynamicColumns } from './dynamic-columns';
import { addFixedCell, changeVariables, fixedColumns, type FixedColumn } from './fixed-columns';
import { headerRowTest } from './header';
import { PathTree } from './path-tree';
import { Row } from './row';
import { RowWalker } from './row-walker';
import { RowWidths, type RowsOfWidth } from './row-widths';
import type { CurrentDocument } from './shapes';
import type { Tools } from './tools';
import { unmatchedReason } from './unmatched';
import { KeyHasher } from './upsert-key';

export interface TableSetting {
  /** The table's index in the plan. */
  table: number;
  /** The records that came before in the input. */
  recordsBefore: number;
  /** Each row carries its record's JSON text, because the database may refuse the row and it must then be set aside. */
  keepsRecords: boolean;
  /** The table reads its records by position. */
  countsWidths?: boolean;
  /** The parent table's last record was filtered out or deleted. */
  isParentChildless?: boolean;
  /** If a record that `where` turns away is dirty unless another table takes it: the other tables' tests. */
  rivals?: Expression[];
}

export interface TableTally {
  records: number;
  /** The records that `where` turned away. */
  filtered: number;
  /** The records that passed the `delete` test. */
  deletes: number;
  /** For a linked table: the parent's records that lack its list. */
  listless: number;
  /** Dirty ones included, but not those that delete. */
  rows: number;
  /** By fixed column, the rows in which its path matched nothing. */
  misses: number[];
  combines: boolean;
}

/** What went into one batch, whose positions follow on from `recordsBefore`. */
export interface BatchTally extends TableTally, Pick<TableSetting, 'table' | 'recordsBefore'> {
  isLastChildless: boolean;
  /** Only if the setting `countsWidths`. */
  widths?: RowsOfWidth[];
}

export interface Extraction {
  plan: Plan;
  variables: Variables;
  tables: TableSetting[];
  /** A dirty row stays in its batch, so that a preview can show it. */
  keepsDirtyRows?: boolean;
}

interface Deletion {
  test: RecordTest;
  checkFlag: ReturnType<typeof deleteFlagCheck>;
  /** The indexes of the keys and `newest`. */
  kept: number[];
  /** Those of them that are fixed columns, and the columns that their formulas name. */
  read: FixedColumn[];
}

type RecordTest = (record: number, root: number) => boolean;

/** What is to be done with a record. */
const WRITE = 0;
const DELETE = 1;
const SKIP = 2;
/** No table's `where` takes it, and the recipe says that this is dirty. */
const UNMATCHED = 3;

/** Takes one table's rows from the documents of one stretch of input. */
export class TableExtractor {
  readonly walker: RowWalker;
  readonly #row: Row;
  readonly #table: TablePlan;
  #setting: TableSetting;
  #variables: Variables;
  readonly #keepsDirtyRows: boolean;
  readonly #document: CurrentDocument;
  readonly #tape: Tape;
  readonly #paths: PathTree;
  readonly #fixed: FixedColumn[];
  readonly #dynamic: DynamicColumns;
  readonly #keys: number[];
  readonly #hasher = new KeyHasher();
  readonly #parent: TableExtractor | undefined;
  readonly #where: RecordTest | undefined;
  /** The tests of the other tables with these records, if this table is the one to report a record that none takes. */
  readonly #rivals: RecordTest[] | undefined;
  readonly #whyUnmatched: ReturnType<typeof unmatchedReason>;
  readonly #isHeader: ((record: number) => boolean) | undefined;
  readonly #deletion: Deletion | undefined;
  readonly #widths: RowWidths | undefined;
  /** The records of this document whose children get no rows. */
  readonly #childless = new Set<number>();
  /** In a tree, by depth, the records that the current one is nested in. */
  readonly #ancestors: number[] = [];
  /** The last record that was judged, and the verdict on it. */
  #judged = -1;
  #verdict = WRITE;
  #parentRecord = 0;
  #unreadableLines = 0;
  #counts = { rows: 0, filtered: 0, deletes: 0, listless: 0 };
  #tallied: number;
  #batches = 0;
  /** The last row's cells are in this batch, and are all good. */
  #followsCleanRow = false;
  /** The last record whose JSON text was made, for its further rows. */
  #kept = { record: -1, start: 0, end: 0 };

  /** `parent` is absent if the parent table is not read in this stretch: its one record is then around the stretch. */
  constructor(
    document: CurrentDocument,
    setting: TableSetting,
    { plan, variables, keepsDirtyRows = false }: Extraction,
    tools: Tools,
    parent?: TableExtractor,
  ) {
    const { tape } = document;
    const table = plan.tables[setting.table];
    const paths = new PathTree(document, { steps: [], usage: tools.usages[setting.table] });
    for (const loop of table.loops) paths.add(loop);
    this.#row = new Row(document);
    this.#table = table;
    this.#setting = setting;
    this.#variables = variables;
    this.#tallied = setting.recordsBefore;
    this.#keepsDirtyRows = keepsDirtyRows;
    this.#document = document;
    this.#tape = tape;
    this.#paths = paths;
    this.#parent = parent;
    this.#fixed = fixedColumns(table, paths, variables, tools.formulas, table.omitsMissing && !keepsDirtyRows);
    this.#dynamic = new DynamicColumns(table, paths, this.#fixed);
    this.#keys = table.mode.kind === 'upsert' ? table.mode.keys.map((key) => this.#dynamic.indexOf(key)) : [];
    this.#where = table.where && compileTest(tape, table.where);
    this.#rivals = setting.rivals?.map((test) => compileTest(tape, test));
    this.#whyUnmatched = unmatchedReason(tape, plan, table);
    this.#isHeader = table.headerRow && headerRowTest(tape, table.name, table.headerRow, () => this.#variables.source);
    this.#deletion = this.#prepareDeletion();
    this.#widths = setting.countsWidths ? new RowWidths(tape) : undefined;
    this.walker = new RowWalker(table, paths, parent && this.#followParent(parent));
  }

  /** Makes it as new, for another stretch with the same plan and tables. The last tally must have been taken. */
  restart(setting: TableSetting, variables: Variables): void {
    changeVariables(this.#fixed, this.#variables, variables);
    this.#variables = variables;
    this.#setting = setting;
    this.#tallied = setting.recordsBefore;
    this.walker.records = this.#unreadableLines = this.#batches = 0;
    this.#judged = -1;
    this.#parentRecord = this.#parent ? -1 : 0;
    this.#childless.clear();
  }

  startDocument(): void {
    if (this.#childless.size > 0) this.#childless.clear();
    this.walker.start();
  }

  /** Adds the row at which the walker stands to the batch, or else to `dirty`. Returns how many cells it has. */
  addRow(dirty: DirtyEntry[]): number {
    const row = this.#row;
    const { out } = row;
    const record = this.walker.records - 1;
    if (record !== this.#judged) this.#judge(record);
    const verdict = this.#verdict;
    if (verdict >= SKIP) this.walker.skipRecord();
    if (verdict === SKIP) {
      this.#followsCleanRow = false;
      return 0;
    }

    const textStart = out.text.length;
    row.firstCell = out.cellCount;
    row.position = this.#position;
    if (verdict === WRITE) this.#addCells();
    else if (verdict === DELETE) this.#addKeyCells(this.#deletion as Deletion);
    else row.refuse(null, this.#whyUnmatched(this.walker.record, this.#document.root));
    if (this.#keys.length > 0) this.#hashKeys();
    const cells = out.cellCount - row.firstCell;

    this.#followsCleanRow = row.faults.length === 0 && verdict === WRITE;
    if (row.faults.length > 0) {
      if (!this.#keepsDirtyRows) [out.cellCount, out.text.length] = [row.firstCell, textStart];
      dirty.push(this.#dirtyEntry());
      if (!this.#keepsDirtyRows) return cells;
    }
    const at = this.#endRow(record);
    out.rows[at + POSITION] = row.position;
    out.rows[at + KEY_HASH] = this.#hasher.first;
    out.rows[at + SECOND_KEY_HASH] = this.#hasher.second;
    if (verdict === DELETE) out.rows[at + IS_DELETE] = 1;
    if (this.#table.recurse !== undefined) {
      const { depth } = this.walker;
      out.rows[at + TREE_PARENT_RECORD] = depth === 0 ? -1 : this.#ancestors[depth - 1];
      out.rows[at + DEPTH] = depth;
    }
    if (this.#setting.keepsRecords) {
      const { start, end } = this.#keepRecord();
      out.rows[at + RECORD_START] = start;
      out.rows[at + RECORD_END] = end;
    }
    return cells;
  }

  /** Where each line is a record, an unreadable one has its position too. */
  passUnreadableLine(): void {
    if (this.#table.rows.every((step) => !isPlural(step) || isTreeStep(step))) this.#unreadableLines++;
  }

  startBatch(out: BatchBuilder): void {
    this.#row.out = out;
    this.#batches++;
    this.#followsCleanRow = false;
    this.#kept.record = -1;
  }

  describeBatch(): BatchHeader {
    return { table: this.#setting.table, isFirst: this.#batches === 1, columns: [...this.#dynamic.names] };
  }

  /** What has been counted since the last call. */
  takeTally(): BatchTally {
    const tally = {
      table: this.#setting.table,
      recordsBefore: this.#tallied,
      records: this.#position - this.#tallied,
      ...this.#counts,
      misses: this.#fixed.map((column) => column.misses),
      combines: this.walker.combines,
      isLastChildless: this.#childless.has(this.#judged),
      widths: this.#widths?.take(),
    };
    this.#tallied = this.#position;
    this.#counts = { rows: 0, filtered: 0, deletes: 0, listless: 0 };
    for (const column of this.#fixed) column.misses = 0;
    return tally;
  }

  get #position(): number {
    return this.#setting.recordsBefore + this.#unreadableLines + this.walker.records;
  }

  #judge(record: number): void {
    const node = this.walker.record;
    this.#judged = record;
    this.#verdict = this.#verdictOn(node, record);
    if (this.#verdict !== WRITE || this.#isMisfit(node)) this.#childless.add(record);
    else this.#widths?.add(node);
  }

  #verdictOn(node: number, record: number): number {
    let isUnderChildless = false;
    if (this.#table.recurse !== undefined) {
      const { depth } = this.walker;
      this.#ancestors[depth] = record;
      isUnderChildless = depth > 0 && this.#childless.has(this.#ancestors[depth - 1]);
    }
    if (this.#isParentChildless() || this.#isHeader?.(node)) return SKIP;
    if (isUnderChildless) return (this.#counts.filtered++, SKIP);
    // No test can tell what a broken record holds, so it goes on to be dirty.
    if ((this.#where === undefined && this.#deletion === undefined) || this.#tape.kind(node) === BROKEN) return WRITE;
    const { root } = this.#document;
    if (this.#where !== undefined && !this.#where(node, root)) {
      if (this.#rivals !== undefined && !this.#rivals.some((takes) => takes(node, root))) return UNMATCHED;
      return (this.#counts.filtered++, SKIP);
    }
    return this.#deletion?.test(node, root) ? (this.#counts.deletes++, DELETE) : WRITE;
  }

  #isParentChildless(): boolean {
    const parent = this.#parent;
    if (parent === undefined) return this.#setting.isParentChildless === true;
    return parent.#childless.size > 0 && parent.#childless.has(this.#parentRecord);
  }

  #isMisfit(node: number): boolean {
    return this.#tape.kind(node) === BROKEN && this.#document.misfitAt(node) !== undefined;
  }

  #addCells(): void {
    const row = this.#row;
    const tape = this.#tape;
    const fixed = this.#fixed;
    const { nodes } = this.#paths;
    this.#counts.rows++;
    row.firstMoved = this.#followsCleanRow ? this.walker.firstMoved : 0;
    for (let index = 0; index < fixed.length; index++) addFixedCell(row, fixed[index], tape, nodes[fixed[index].slot]);
    if (this.#table.dynamic.length > 0) this.#dynamic.addCells(row, tape);
    if (tape.kind(this.walker.record) === BROKEN) row.refuseBroken(null, tape, this.walker.record);
  }

  #addKeyCells({ kept, read, checkFlag }: Deletion): void {
    const row = this.#row;
    const doubt = checkFlag?.(this.walker.record, this.#document.root);
    if (doubt) row.refuse(null, doubt);
    row.firstMoved = 0;
    for (const column of read) {
      const { misses } = column;
      addFixedCell(row, column, this.#tape, this.#paths.nodes[column.slot]);
      column.misses = misses;
    }
    if (kept.some((index) => index >= this.#fixed.length)) this.#dynamic.addCells(row, this.#tape);
    row.out.keepOnly(kept, row.firstCell);
  }

  #prepareDeletion(): Deletion | undefined {
    const { mode, columns } = this.#table;
    if (mode.kind !== 'upsert' || !mode.delete) return undefined;
    const kept = mode.newest === undefined ? this.#keys : [...this.#keys, this.#dynamic.indexOf(mode.newest)];
    const read = withFormulaInputs(columns, kept);
    return {
      test: compileTest(this.#tape, mode.delete),
      checkFlag: deleteFlagCheck(this.#tape, mode.delete, this.#table.recipeIndex),
      kept,
      read: this.#fixed.filter(({ index }) => read.has(index)),
    };
  }

  #followParent(parent: TableExtractor) {
    const { rows } = this.#table;
    const parentRows = parent.#table.rows;
    const listEnd = rows.findIndex((step, index) => index >= parentRows.length && isPlural(step) && !isTreeStep(step));
    const listSlot = this.#paths.add(rows.slice(0, listEnd >= 0 ? listEnd : this.#table.recurse ? -1 : undefined)).slot;
    const replacesChildren = parent.#table.mode.kind === 'upsert';
    this.#parentRecord = -1;
    const onMatch = () => {
      this.#parentRecord++;
      const list = this.#paths.nodes[listSlot];
      if (list === 0) this.#counts.listless++;
      const hasList = replacesChildren && list !== 0 && this.#tape.kind(list) !== BROKEN;
      if (hasList && !this.#isParentChildless()) this.#endRow(LIST_MARK);
    };
    return { end: this.#paths.add(parentRows), onMatch };
  }

  #hashKeys(): void {
    const row = this.#row;
    this.#hasher.reset();
    for (let index = 0; index < this.#keys.length; index++) {
      const key = this.#keys[index];
      if (!this.#hasher.add(row.out, row.firstCell, key)) row.refuse(this.#dynamic.names[key], problem('emptyKey'));
    }
  }

  #endRow(record: number): number {
    const { out } = this.#row;
    const at = out.endRow();
    out.rows[at + RECORD] = record;
    out.rows[at + IS_DELETE] = 0;
    out.rows[at + PARENT_RECORD] = this.#parentRecord;
    return at;
  }

  /** Takes the row's faults. A preview shows the row itself, and has no use for its record. */
  #dirtyEntry(): DirtyEntry {
    const { position, faults, out } = this.#row;
    const { table } = this.#setting;
    this.#row.faults = [];
    if (this.#keepsDirtyRows) return { table, position, faults, recordStart: 0, recordEnd: 0, row: out.rowCount };
    const { start, end } = this.#keepRecord();
    return { table, position, faults, recordStart: start, recordEnd: end };
  }

  /** Adds the record's JSON to the batch's text, once for all its rows. */
  #keepRecord(): { start: number; end: number } {
    const { text } = this.#row.out;
    const { record, records } = this.walker;
    if (this.#kept.record !== records) {
      const start = text.length;
      writeJson(this.#tape, this.#document.misfitAt(record)?.node ?? record, text);
      this.#kept = { record: records, start, end: text.length };
    }
    return this.#kept;
  }
}
