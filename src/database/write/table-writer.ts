import { ID_COLUMN, PARENT_ID_COLUMN, TREE_PARENT_COLUMN } from '../../recipe/names';
import type { DirtyEntry, TableBatch } from '../../rows/batch';
import type { TablePlan } from '../../rows/plan';
import { quoteName } from '../../sql/quote';
import type { TableInfo } from '../catalog';
import type { Database } from '../database';
import { withStatement } from '../query';
import { Appender, ChildAppender } from './appender';
import { Binder } from './binder';
import { ChildSync, type LinkedTable } from './child-sync';
import { Destination, type WriteStrategy } from './destination';
import { ensureIndex } from './indexes';
import { deleteOrphans, prepareIds } from './links';
import { ParentIds } from './parent-ids';
import { Upserter } from './upserter';

/** Takes one table's batches: sees that the table has their columns, and hands the rows to its mode's strategy. */
export class TableWriter {
  readonly to: Destination;
  readonly #parent?: TableWriter;
  readonly #children: TableWriter[] = [];
  #strategy?: WriteStrategy;
  /** Present if the parent is upserted. */
  #sync?: ChildSync;
  /** Rows that came before any dynamic column did, and so before the table could be made. */
  #blankRows = 0;

  constructor(database: Database, table: TablePlan, stored: TableInfo | undefined, parent?: TableWriter) {
    this.to = new Destination(database, table, stored, parent?.to.target.name);
    this.#parent = parent;
    if (parent) parent.#children.push(this);
    const { target } = this.to;
    target.apply();
    if (parent) ensureIndex(database, target.name, [PARENT_ID_COLUMN]);
    if (table.recurse) ensureIndex(database, target.name, [TREE_PARENT_COLUMN]);
  }

  /** Call this when all the run's tables exist, for parents first. */
  start(): void {
    const { database, plan, target } = this.to;
    if (plan.links.includes(ID_COLUMN)) this.to.ids = new ParentIds(prepareIds(database, target.name));
    this.#strategy = this.#chooseStrategy();
  }

  /** `address` is where the text is in SQLite's memory. Returns the rows that the table refused. */
  write(batch: TableBatch, text: Uint8Array, address: number): DirtyEntry[] {
    const { database, target, ids } = this.to;
    if (batch.isFirst) ids?.startStretch();
    const binder = new Binder(database.sqlite.api, batch, text, address, this.#placesOf(batch));
    if (target.exists) this.#strategy?.write(binder);
    else this.#blankRows += batch.rowCount;
    return this.to.takeRefused();
  }

  /** Completes the rows of this table and of those under it. Call it for a table that has no parent. */
  finishRows(): void {
    const { database, target, ids } = this.to;
    this.close();
    for (const child of this.#children) {
      if (this.to.mayHaveOrphaned) {
        deleteOrphans(database, child.to.target.name, target.name, (ids as ParentIds).firstId);
        child.to.mayHaveOrphaned = true;
      }
      child.finishRows();
    }
    this.#strategy?.finish?.();
  }

  close(): void {
    this.#strategy?.forgetStatements();
  }

  #chooseStrategy(): WriteStrategy {
    const { to } = this;
    if (this.#parent) return new ChildAppender(to, this.#parent.to.ids as ParentIds, this.#sync);
    if (to.plan.mode.kind !== 'upsert') return new Appender(to);
    const syncs = this.#children.map(
      (child) => (child.#sync = new ChildSync(to.database, child.#asLinkedTable(), (to.ids as ParentIds).firstId)),
    );
    return new Upserter(to, to.plan.mode, syncs);
  }

  #asLinkedTable(): LinkedTable {
    const { target, plan, counts } = this.to;
    const children = this.#children.map((child) => child.#asLinkedTable());
    return { name: target.name, links: plan.links, counts, children };
  }

  /** Also adds the columns that are new. */
  #placesOf({ columns, kinds }: TableBatch): Int32Array {
    const { database, target, counts } = this.to;
    const width = target.columns.length;
    const places = Int32Array.from(columns, (name, index) => {
      if (kinds[index] === 0) return -1;
      const column = target.columnFor(name);
      column.kinds |= kinds[index];
      return column.place;
    });
    if (target.columns.length === width) return places;
    this.close();
    target.apply();
    if (this.#blankRows > 0) {
      withStatement(database, `INSERT INTO ${quoteName(target.name)} DEFAULT VALUES`, (insert) => {
        for (; this.#blankRows > 0; this.#blankRows--, counts.inserted++) insert.step();
      });
    }
    return places;
  }
}
