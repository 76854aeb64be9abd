import type { UnreadableLine } from '../json/reader';
import type { Tape } from '../json/tape';
import type { Batch, DirtyEntry } from '../rows/batch';
import { pack, type BatchBuilder, type BatchBuilders } from './batch-builder';
import { Reshaper } from './reshape';
import { CurrentDocument, type PlainValue } from './shapes';
import { TableExtractor, type Extraction, type BatchTally } from './table-extractor';
import type { Tools } from './tools';

/** A batch ends at about this many cells, so that writing it is brief and a cancel is noticed soon. */
const BATCH_CELLS = 250_000;
const BATCH_TEXT_BYTES = 8 << 20;
/** What a row, and a dirty one, weigh besides their cells. */
const ROW_WEIGHT = 2;
const DIRTY_WEIGHT = 100;

/** Objects that are keyed by ids bring new names without end. */
export const MOST_UNREAD_NAMES = 200;

/** What has been met for the first time, and no rule reads. */
export interface Unread {
  /** Of members, at any depth. */
  names: string[];
  plainValues: PlainValue[];
}

/** Takes all tables' rows from documents on a tape, in batches. It can stop in the middle of a document. */
export class Extractor {
  readonly document: CurrentDocument;
  readonly reshaper: Reshaper;
  readonly #tables: TableExtractor[];
  readonly #spareBuilders: BatchBuilders;
  #builders: BatchBuilder[] = [];
  #dirty: DirtyEntry[] = [];
  #weight = 0;
  #current = 0;
  /** The keys from the first of these up to the second are still to be reported. Those before are the rules' own. */
  #nextKey: number;
  readonly #endKey: number;

  constructor(tape: Tape, extraction: Extraction, tools: Tools) {
    this.#spareBuilders = tools.builders;
    this.document = new CurrentDocument(tape, extraction.plan);
    const byIndex = new Map<number | undefined, TableExtractor>();
    for (const setting of extraction.tables) {
      const parent = byIndex.get(extraction.plan.tables[setting.table].parent);
      byIndex.set(setting.table, new TableExtractor(this.document, setting, extraction, tools, parent));
    }
    this.#tables = [...byIndex.values()];
    this.reshaper = new Reshaper(tape, byIndex.size > 0 ? extraction.plan : { embedded: [], lists: [] });
    this.#current = this.#tables.length;
    this.#nextKey = tape.keys.count;
    this.#endKey = this.#nextKey + MOST_UNREAD_NAMES;
  }

  /** See `TableExtractor.restart`. */
  restart({ tables, variables }: Extraction): void {
    this.#tables.forEach((table, index) => table.restart(tables[index], variables));
  }

  startBatch(): void {
    this.#builders = this.#spareBuilders.begin(this.#tables.length);
    [this.#dirty, this.#weight] = [[], 0];
    this.#tables.forEach((table, index) => table.startBatch(this.#builders[index]));
  }

  start(root: number): void {
    this.document.start(root);
    this.#current = 0;
    this.#tables[0]?.startDocument();
  }

  /** Takes the rows that the last document still has. False if the batch filled up first. */
  finishDocument(): boolean {
    const tables = this.#tables;
    for (;;) {
      if (this.#weight >= BATCH_CELLS || this.#spareBuilders.text.length >= BATCH_TEXT_BYTES) return false;
      if (this.#current === tables.length) return true;
      const table = tables[this.#current];
      if (table.walker.next()) {
        const dirtyBefore = this.#dirty.length;
        this.#weight += ROW_WEIGHT + table.addRow(this.#dirty);
        if (this.#dirty.length > dirtyBefore) this.#weighDirty();
      } else if (++this.#current < tables.length) tables[this.#current].startDocument();
    }
  }

  addUnreadable({ problem, offset, text: line }: UnreadableLine, position: number): void {
    const { text } = this.#spareBuilders;
    const recordStart = text.length;
    text.text(line);
    const faults = [{ column: null, reason: problem }];
    this.#dirty.push({ position, faults, recordStart, recordEnd: text.length, offset });
    this.#weighDirty();
    for (const table of this.#tables) table.passUnreadableLine();
  }

  /** The batch goes into `spare` if it fits. */
  takeBatch(spare?: ArrayBuffer): Batch {
    return {
      ...pack(
        this.#spareBuilders.text,
        this.#builders,
        this.#tables.map((table) => table.describeBatch()),
        spare,
      ),
      dirty: this.#dirty,
    };
  }

  takeTallies(): BatchTally[] {
    return this.#tables.map((table) => table.takeTally());
  }

  takeUnread(): Unread {
    const { tape, plainValues } = this.document;
    const names = [];
    while (this.#nextKey < Math.min(tape.keys.count, this.#endKey)) names.push(tape.keys.nameOf(this.#nextKey++));
    return { names, plainValues: plainValues.splice(0) };
  }

  #weighDirty(): void {
    const { recordStart, recordEnd } = this.#dirty[this.#dirty.length - 1];
    this.#weight += DIRTY_WEIGHT + ((recordEnd - recordStart) >> 4);
  }
}
