import { DEPTH_COLUMN, foldName, ID_COLUMN, PARENT_ID_COLUMN } from '../../recipe/names';
import { quoteName } from '../../sql/quote';
import type { Database } from '../database';
import { INTEGER, FLOAT, NULL, type Statement } from '../statement';
import { withStatement } from '../query';
import type { TableCounts } from './counts';
import { deletionsUnder, idList, IDS_IN_LIST } from './links';

/** How many parents' children are read at a time. */
const PARENTS_PER_READ = 10_000;

/** A table of the run that has a parent, with its own children. */
export interface LinkedTable {
  name: string;
  links: string[];
  counts: TableCounts;
  children: LinkedTable[];
}

/** For each table, by the `_id` of the upserted row that they descend from: a hash of each row, in order. */
type Fingerprints = Map<LinkedTable, Map<number, number[]>>;

/**
 * Keeps one child table of an upserted table, and the tables under it, in step with their parents. A parent that comes
 * again has its children deleted and written anew. They may arrive many batches later, so what that changed is found
 * at the end of the run, by comparing hashes of the rows from before and after.
 */
export class ChildSync {
  readonly table: LinkedTable;
  readonly #database: Database;
  readonly #firstNewId: number;
  readonly #deletions: string[];
  readonly #rowsBefore: Map<LinkedTable, number>;
  readonly #cleared = new Set<number>();
  readonly #before: Fingerprints = new Map();

  /** `firstNewId` is the first `_id` that this run gives to a parent. */
  constructor(database: Database, table: LinkedTable, firstNewId: number) {
    this.table = table;
    this.#database = database;
    this.#firstNewId = firstNewId;
    this.#deletions = deletionsUnder(database, table.name, IDS_IN_LIST);
    this.#rowsBefore = new Map(withDescendants(table).map((each) => [each, this.#countRows(each)]));
  }

  /** Deletes all that descends from these parents. */
  clear(parentIds: number[]): void {
    const firstTime = parentIds.filter((id) => id < this.#firstNewId && !this.#cleared.has(id));
    for (const id of firstTime) this.#cleared.add(id);
    this.#fingerprint(firstTime, this.#before);
    for (const sql of this.#deletions) this.#database.run(sql, [idList(parentIds)]);
  }

  /** Sets the tables' counts to what the run did in all. Returns the stored parents whose children are not as before. */
  finish(): number[] {
    const cleared = [...this.#cleared];
    const changed: number[] = [];
    for (let from = 0; from < cleared.length; from += PARENTS_PER_READ) {
      const ids = cleared.slice(from, from + PARENTS_PER_READ);
      const after: Fingerprints = new Map();
      this.#fingerprint(ids, after);
      for (const table of this.#rowsBefore.keys()) {
        for (const id of ids) {
          const isSame = compare(this.#before.get(table)?.get(id) ?? [], after.get(table)?.get(id) ?? [], table.counts);
          if (!isSame && table === this.table) changed.push(id);
        }
      }
    }
    for (const [table, rows] of this.#rowsBefore)
      table.counts.inserted = this.#countRows(table) - rows + table.counts.deleted;
    return changed;
  }

  #countRows({ name }: LinkedTable): number {
    return Number(this.#database.value(`SELECT count(*) FROM ${quoteName(name)}`));
  }

  #fingerprint(ids: number[], into: Fingerprints): void {
    if (ids.length > 0) this.#read(this.table, new Map(ids.map((id) => [id, id])), into);
  }

  /**
   * `topOf` leads from each parent whose rows are wanted to the upserted row above it. A row's hash covers its own
   * children. Returns a hash of each parent's whole list.
   */
  #read(table: LinkedTable, topOf: Map<number, number>, into: Fingerprints): Map<number, number> {
    const rows: { id: number; parent: number; hash: number }[] = [];
    const sql = `SELECT * FROM ${quoteName(table.name)} WHERE ${PARENT_ID_COLUMN} IN (${IDS_IN_LIST})`;
    const hasher = new Hasher();
    withStatement(this.#database, sql, (row) => {
      const names = row.columnNames().map(foldName);
      const [idAt, parentAt] = [names.indexOf(ID_COLUMN), names.indexOf(PARENT_ID_COLUMN)];
      const data = [...names.keys()].filter((at) => names[at] === DEPTH_COLUMN || !table.links.includes(names[at]));
      row.bind([idList([...topOf.keys()])]);
      while (row.step())
        rows.push({ id: row.number(idAt), parent: row.number(parentAt), hash: hasher.ofRow(row, data) });
    });

    for (const child of table.children) {
      const lists = this.#read(child, new Map(rows.map(({ id, parent }) => [id, topOf.get(parent) as number])), into);
      for (const row of rows) row.hash = hasher.ofPair(row.hash, lists.get(row.id) ?? 0);
    }

    const byTop = into.get(table) ?? new Map<number, number[]>();
    into.set(table, byTop);
    const lists = new Map<number, number>();
    for (const { parent, hash } of rows) {
      const top = topOf.get(parent) as number;
      if (!byTop.get(top)?.push(hash)) byTop.set(top, [hash]);
      lists.set(parent, hasher.ofPair(lists.get(parent) ?? 0, hash));
    }
    return lists;
  }
}

function withDescendants(table: LinkedTable): LinkedTable[] {
  return [table, ...table.children.flatMap(withDescendants)];
}

/**
 * Adds to the counts, and says whether two lists are the same. Children have no keys, so a row that went and a row
 * that came count as one that was updated.
 */
function compare(before: number[], after: number[], counts: TableCounts): boolean {
  if (before.length === after.length && before.every((hash, index) => hash === after[index])) {
    counts.unchanged += after.length;
    return true;
  }
  const unmatched = new Map<number, number>();
  for (const hash of before) unmatched.set(hash, (unmatched.get(hash) ?? 0) + 1);
  let kept = 0;
  for (const hash of after) {
    const left = unmatched.get(hash);
    if (!left) continue;
    unmatched.set(hash, left - 1);
    kept++;
  }
  counts.unchanged += kept;
  counts.updated += Math.min(before.length, after.length) - kept;
  counts.deleted += Math.max(0, before.length - after.length);
  return false;
}

/** Makes hashes of 53 bits. Only counts rest on them: what is stored never does. */
class Hasher {
  readonly #double = new Float64Array(1);
  readonly #halves = new Int32Array(this.#double.buffer);
  #low = 0;
  #high = 0;

  /** A NULL adds nothing, so a row's hash stays the same when the table gains a column. */
  ofRow(row: Statement, columns: number[]): number {
    for (const column of columns) {
      const type = row.type(column);
      if (type === NULL) continue;
      const number = type === INTEGER || type === FLOAT ? row.number(column) : NaN;
      const isExact = type === FLOAT || Number.isSafeInteger(number);
      this.#add(8 * column + (isExact ? 0 : type));
      if (isExact) this.#addNumber(number);
      else {
        const bytes = row.bytes(column);
        this.#add(bytes.length);
        for (let at = 0; at < bytes.length; at++) this.#add(bytes[at]);
      }
    }
    return this.#take();
  }

  ofPair(first: number, second: number): number {
    this.#addNumber(first);
    this.#addNumber(second);
    return this.#take();
  }

  #addNumber(number: number): void {
    this.#double[0] = number + 0;
    this.#add(this.#halves[0]);
    this.#add(this.#halves[1]);
  }

  #add(word: number): void {
    const low = Math.imul(this.#low ^ word, 0x9e3779b1) + 1;
    const high = Math.imul(this.#high ^ word, 0x85ebca6b) + low;
    this.#low = low ^ (low >>> 15);
    this.#high = high ^ (high >>> 13);
  }

  #take(): number {
    const hash = (this.#high >>> 11) * 2 ** 32 + (this.#low >>> 0);
    this.#low = this.#high = 0;
    return hash;
  }
}
