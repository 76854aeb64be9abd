import { DEPTH, IS_DELETE, RECORD } from '../../rows/batch';
import type { Upsert } from '../../rows/plan';
import type { Binder } from './binder';
import type { ChildSync } from './child-sync';
import type { Destination, WriteStrategy } from './destination';
import { refusalOf } from './guard';
import { Inserter } from './inserter';
import { checkKeyOrigins } from './key-origin';
import { deletionsUnder, idList, IDS_IN_LIST, storedChildren } from './links';
import { ABSENT, DIFFERENT, Matcher, OLDER, type Matches } from './matcher';
import { deleteBranches, descendantsOf, isStoredTree, moveRow, setDepths } from './tree';

/** Inserts, updates or deletes each row, as its keys are found or not, with the effect of going one row at a time. */
export class Upserter implements WriteStrategy {
  readonly #to: Destination;
  readonly #mode: Upsert;
  readonly #inserter: Inserter;
  readonly #matcher: Matcher;
  readonly #children: ChildSync[];
  /** For the linked tables that an earlier recipe left: a delete takes their rows along too. */
  readonly #otherDeletions: string[];
  /** For each parent that was found: whether it has been counted as changed. */
  readonly #isCounted = new Map<number, boolean>();
  /** The stored rows are a tree, even if the recipe no longer says so. */
  readonly #isTree: boolean;
  readonly #checkKeys: () => void;
  #depthsMayBeStale = false;

  constructor(to: Destination, mode: Upsert, children: ChildSync[]) {
    const { database, target } = to;
    this.#to = to;
    this.#mode = mode;
    this.#children = children;
    this.#otherDeletions = (mode.delete ? storedChildren(database, target.name) : [])
      .filter((child) => !children.some(({ table }) => table.name === child))
      .flatMap((child) => deletionsUnder(database, child, IDS_IN_LIST));
    this.#isTree = to.plan.recurse !== undefined || (mode.delete !== undefined && isStoredTree(database, target.name));
    this.#checkKeys = checkKeyOrigins(to, mode);
    this.#inserter = new Inserter(to);
    this.#matcher = new Matcher(to, mode, to.ids !== undefined || this.#isTree || this.#otherDeletions.length > 0);
  }

  write(binder: Binder): void {
    const rows: number[] = [];
    for (let row = 0; row < binder.batch.rowCount; row++) if (this.#to.admits(binder, row)) rows.push(row);
    this.#matcher.startBatch();
    for (let from = 0, count; from < rows.length; from += count) {
      count = this.#matcher.groupSize(binder, rows, from);
      this.#writeGroup(binder, rows, from, this.#matcher.match(binder, rows, from, count));
    }
  }

  forgetStatements(): void {
    this.#inserter.statements.clear();
    this.#matcher.statements.clear();
  }

  finish(): void {
    const { database, target, counts } = this.#to;
    this.#matcher.finish();
    this.#checkKeys();
    if (this.#depthsMayBeStale) setDepths(database, target.name);
    for (const id of new Set(this.#children.flatMap((child) => child.finish()))) {
      if (this.#isCounted.get(id) !== false) continue;
      counts.unchanged--;
      counts.updated++;
    }
  }

  /** The rows of a group have different keys, so their order does not matter. */
  #writeGroup(binder: Binder, rows: number[], from: number, matches: Matches): void {
    const { states, ids } = matches;
    const deleting: number[] = [];
    for (let index = 0; index < states.length; index++) {
      const row = rows[from + index];
      if (binder.field(row, IS_DELETE) === 1) {
        if (!(states[index] & OLDER)) this.#matcher.rememberDelete(binder, row);
        if (states[index] & (OLDER | ABSENT)) this.#to.counts.unchanged++;
        else deleting.push(index);
      } else if (states[index] === ABSENT) this.#inserter.add(binder, row);
      else if (states[index] & ABSENT) this.#to.counts.unchanged++;
      else this.#writeFound(binder, row, matches, index);
    }
    this.#inserter.flush(binder);
    if (deleting.length === 0) return;
    this.#delete(
      binder,
      deleting.map((index) => rows[from + index]),
      deleting.flatMap((index) => ids[index] ?? []),
    );
  }

  #writeFound(binder: Binder, row: number, { states, ids, treeParents }: Matches, index: number): void {
    const to = this.#to;
    const isLeftAlone = !this.#mode.updates || (states[index] & OLDER) !== 0;
    const treeParent = to.plan.recurse && to.treeParentOf(binder, row);
    if (to.plan.recurse && treeParent === undefined) return void to.counts.skipped++;
    let isChanged = false;
    try {
      if (!isLeftAlone && states[index] & DIFFERENT) isChanged = this.#matcher.update(binder, row);
      if (treeParent !== undefined && treeParent !== treeParents[index]) {
        this.#depthsMayBeStale = true;
        this.#inserter.flush(binder);
        for (const id of isLeftAlone ? [] : ids[index])
          isChanged = moveRow(to.database, to.target.name, id, treeParent, binder.field(row, DEPTH)) || isChanged;
      }
    } catch (error) {
      return to.refuse(binder, row, refusalOf(error, to.database, to.target.name));
    }
    if (isChanged) to.counts.updated++;
    else to.counts.unchanged++;
    to.ids?.addFound(binder.field(row, RECORD), ids[index], isLeftAlone);
    if (this.#children.length > 0 && !isLeftAlone)
      this.#isCounted.set(ids[index][0], isChanged || this.#isCounted.get(ids[index][0]) === true);
  }

  /** `ids` are those of the rows to delete, if anything is linked to them. */
  #delete(binder: Binder, rows: number[], ids: number[]): void {
    const to = this.#to;
    const { database, target, guards } = to;
    const branches = this.#isTree ? descendantsOf(database, target.name, ids) : [];
    const all = [...ids, ...branches];
    // A table that may refuse has one row to a group. If it does refuse, the linked rows must come back.
    if (guards.mayRefuse) database.run('SAVEPOINT one_delete');
    let deleted = 0;
    try {
      if (all.length > 0) {
        for (const child of this.#children) child.clear(all);
        for (const sql of this.#otherDeletions) database.run(sql, [idList(all)]);
      }
      if (branches.length > 0) deleteBranches(database, target.name, branches);
      for (const row of rows) deleted += this.#matcher.delete(binder, row);
      if (deleted === 0) to.counts.unchanged++;
    } catch (error) {
      to.refuse(binder, rows[0], refusalOf(error, database, target.name));
    }
    if (guards.mayRefuse) database.run(`${deleted === 0 ? 'ROLLBACK TO one_delete;' : ''} RELEASE one_delete`);
    if (deleted === 0) return;
    to.counts.deleted += deleted + branches.length;
    to.ids?.markDeleted(all);
    to.mayHaveOrphaned = true;
    for (const id of all) this.#isCounted.delete(id);
  }
}
