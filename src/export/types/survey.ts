import type { RowCursor } from '../../database/row-cursor';
import type { ExportJob } from '../job';
import type { ExportSource } from '../sources';
import { ColumnSurvey } from './column-survey';

const FIRST_ROWS = 2000;

/** Writes rows whose cells all fit their columns' kinds. `kinds` holds each cell's own: see cell.ts. */
export interface TypedWriter {
  write(row: RowCursor, kinds: Int32Array): void;
  end(): Blob;
}

/** Finds the types of a source's columns, for a target that needs one type a column. */
export class TableSurvey {
  readonly columns: ColumnSurvey[];
  readonly #job: ExportJob;
  readonly #source: ExportSource;
  readonly #kinds: Int32Array;
  readonly #fixesDigits: boolean;

  /** `fixesDigits` is for a writer that must know a decimal's precision before its first row. */
  constructor(job: ExportJob, source: ExportSource, { fixesDigits = false } = {}) {
    this.#fixesDigits = fixesDigits;
    this.#job = job;
    this.#source = source;
    this.columns = source.columns.map(({ hint }) => new ColumnSurvey(hint));
    this.#kinds = new Int32Array(this.columns.length);
  }

  async read(limit?: number): Promise<void> {
    await this.#job.forEachRow(this.#source, (row) => this.#observe(row), limit);
  }

  /**
   * Writes while it surveys, with the types of the first rows. In the rare case that a later row overturns those, it
   * only surveys the rest, and then begins again.
   */
  async write(begin: () => TypedWriter): Promise<Blob> {
    await this.read(FIRST_ROWS);
    for (;;) {
      const writer = begin();
      const begunAt = this.columns.reduce((sum, column) => sum + this.#revisionOf(column), 0);
      let revision = begunAt;
      await this.#job.forEachRow(this.#source, (row) => {
        revision = this.#observe(row);
        if (revision === begunAt) writer.write(row, this.#kinds);
      });
      if (revision === begunAt) return writer.end();
    }
  }

  /** For a writer that goes by each cell's own kind alone. */
  async writeUntyped(writer: TypedWriter): Promise<Blob> {
    await this.#job.forEachRow(this.#source, (row) => {
      this.#observe(row);
      writer.write(row, this.#kinds);
    });
    return writer.end();
  }

  /** Lists the columns whose values change, for having to share one type. */
  notifyOfMixed(): void {
    this.columns.forEach(({ isMixed, numbersBooleans }, column) => {
      if (isMixed) this.#job.notifyOfColumn('exportMixedAsText', this.#source, column);
      if (numbersBooleans) this.#job.notifyOfColumn('exportBooleansAsNumbers', this.#source, column);
    });
    this.#job.notifyOfHiddenBooleans(this.#source);
  }

  /** Returns the sum of the columns' revisions. */
  #observe(row: RowCursor): number {
    const { columns } = this;
    const kinds = this.#kinds;
    let revision = 0;
    for (let column = 0; column < columns.length; column++) {
      kinds[column] = columns[column].observe(row, column);
      revision += this.#revisionOf(columns[column]);
    }
    return revision;
  }

  #revisionOf({ revision, wholeDigits, scale }: ColumnSurvey): number {
    return this.#fixesDigits ? revision + wholeDigits + scale : revision;
  }
}
