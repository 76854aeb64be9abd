import { rowidOf } from '../database/catalog';
import type { Database } from '../database/database';
import type { ListedRows } from '../database/explore/explorer';
import { RowCursor } from '../database/row-cursor';
import { inMain } from '../sql/quote';
import { problem, type Problem } from '../problem/problem';
import { checkpoint, type Control } from '../task/control';
import type { Compressor } from './gzip';
import type { ExportProgress, ExportRequest } from './request';
import type { ExportSource } from './sources';

const PREVIEW_ROWS = 50;
const CELLS_PER_CLOCK_READING = 512;
const TURN_MS = 20;

type ColumnNoticeCode =
  `export${'BlobsAsHex' | 'BooleansAsNumbers' | 'MixedAsText' | 'CellsAsText' | 'TextAsNested' | 'DefaultLeftOut'}`;

/** What a host may offer to an export. */
export interface ExportTools {
  /** Without it, a zip or a workbook is compressed in this thread. */
  startCompressor?(): Compressor;
}

export interface ExportControl extends Control<ExportProgress>, ExportTools {
  /** Rows from Explore, to export in place of a `table` or a `query`. */
  listed?: ListedRows;
}

/** One export under way: what every format needs in order to read rows and to say what it changed. */
export class ExportJob {
  readonly database: Database;
  readonly request: ExportRequest;
  readonly listed?: ListedRows;
  /** A preview reads only the first rows, and skips the checks that would read them all. */
  readonly isPreview: boolean;
  readonly startCompressor: ExportTools['startCompressor'];
  /** Set by a format whose output takes time to digest, so that rows are read no faster than that. */
  waitForOutput?: () => Promise<void>;
  readonly #control: Control<ExportProgress>;
  readonly #notices = new Map<string, Problem>();

  constructor(
    database: Database,
    request: ExportRequest,
    { isPreview = false, listed, startCompressor, ...control }: ExportControl & { isPreview?: boolean },
  ) {
    this.database = database;
    this.request = request;
    this.listed = listed;
    this.isPreview = isPreview;
    this.startCompressor = startCompressor;
    this.#control = control;
  }

  get isOfAllTables(): boolean {
    return !this.listed && this.request.table === undefined && this.request.query === undefined;
  }

  get notices(): Problem[] {
    return [...this.#notices.values()];
  }

  /** Each notice is kept once, however often it is given. */
  notify(notice: Problem): void {
    this.#notices.set(JSON.stringify(notice), notice);
  }

  /** Cheap enough to call for every cell. */
  notifyOfColumn(code: ColumnNoticeCode, source: ExportSource, column: number): void {
    const key = `${code} ${column} ${source.name}`;
    if (this.#notices.has(key)) return;
    this.#notices.set(key, problem(code, { table: source.name, column: source.columns[column].name }));
  }

  /** Lists the columns in which a format that has booleans must write some as 1 and 0. */
  notifyOfHiddenBooleans(source: ExportSource): void {
    source.columns.forEach(({ hint }, column) => {
      if (hint.hidesBooleans) this.notifyOfColumn('exportBooleansAsNumbers', source, column);
    });
  }

  /** Yields to other work, and throws if the export has been cancelled. */
  async pause(): Promise<void> {
    await this.waitForOutput?.();
    await checkpoint(this.#control.signal);
  }

  async forEachRow(source: ExportSource, visit: (row: RowCursor) => void, limit = Infinity): Promise<void> {
    const lastRow = this.isPreview ? Math.min(limit, PREVIEW_ROWS) : limit;
    const total = this.#roughCount(source);
    const row = new RowCursor(source.database, source.sql);
    try {
      do {
        this.#control.onProgress?.({ table: source.name, rows: row.position, total });
        await this.pause();
      } while (takeTurn(row, visit, lastRow));
    } finally {
      row.close();
    }
  }

  /** Counting would take a scan. Runs number their rows from 1 and leave few gaps, so the last rowid will do. */
  #roughCount({ name, table }: ExportSource): number | undefined {
    const rowid = table?.note && rowidOf(this.database, table);
    if (!rowid) return undefined;
    return Number(this.database.value(`SELECT max(${rowid}) FROM ${inMain(name)}`)) || undefined;
  }
}

/** Visits rows for a short while, and says whether there may be more. */
function takeTurn(row: RowCursor, visit: (row: RowCursor) => void, lastRow: number): boolean {
  const deadline = performance.now() + TURN_MS;
  const rowsPerReading = Math.ceil(CELLS_PER_CLOCK_READING / row.width);
  while (row.position < lastRow && row.next()) {
    visit(row);
    if (row.position % rowsPerReading === 0 && performance.now() > deadline) return true;
  }
  return false;
}
