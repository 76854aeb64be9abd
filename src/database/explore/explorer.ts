import { fail } from '../../problem/problem';
import { freshId } from '../../task/ids';
import { describeTable } from '../catalog';
import type { Database } from '../database';
import { whereClause } from './filter';
import type { TypedColumn } from './hints';
import type { Listing, OpenListing, ResultSource, RowSource } from './listing';
import { literal } from './spelling';
import { orderClause, orderRows, type Order } from './order';
import { isSmall, Profiler, type ProfileSoFar } from './profile';
import { columnList, queryRelation, tableRelation, type FilteredRelation, type Relation } from './relation';
import { runScript, type ScriptRun } from './script';
import type { RowsSnapshot } from './snapshot';

export type ScriptOutcome = Omit<ScriptRun, 'result'> & { result?: ResultSource };

/** A SELECT of a listing's rows, and the database to run it in, which for a result is that of its copy. */
export interface ListedRows {
  database: Database;
  sql: string;
  columns: TypedColumn[];
  /** Whether the rows come from a query or a view that was too large to copy, so that the SELECT runs it afresh. */
  isRunAgain: boolean;
}

interface HeldOrder {
  id: string;
  order: Order;
  isSmall: boolean;
  /** The profiles that have been begun and not finished, by column. */
  profilers: Map<number, Profiler>;
  /** The same for any two listings of the same rows in the same order. */
  key: string;
  /** The database's version when the rows were listed. Absent if they are a copy, which no change touches. */
  version?: string;
}

/** What is held between calls while a person browses one database: each query's result, and the order of open rows. */
export class Explorer {
  readonly database: Database;
  /** By the name of the editor's tab that ran the query. */
  readonly #results = new Map<string, { id: string; snapshot: RowsSnapshot }>();
  /** The screen shows one table and one result at most. */
  readonly #orders = new Map<RowSource['kind'], HeldOrder>();

  constructor(database: Database) {
    this.database = database;
  }

  /** The result takes the place of the last one of that `tab`. */
  run(script: string, tab = ''): ScriptOutcome {
    this.dropResult(tab);
    const { result, ...outcome } = runScript(this.database, script);
    if (!result) return outcome;
    const { snapshot, query } = result;
    const id = freshId();
    this.#results.set(tab, { id, snapshot });
    const cutAt = snapshot.isWhole || query ? undefined : snapshot.count;
    return { ...outcome, result: { kind: 'result', id, columns: snapshot.columns, query, cutAt } };
  }

  /** Starts to list the rows, or takes up an earlier start on the same ones, and works on that for about so long. */
  open(listing: Listing, milliseconds = Infinity): OpenListing {
    return this.advance((this.#heldOrder(listing) ?? this.#begin(listing)).id, milliseconds);
  }

  /** Works on an open listing for about so long. It is whole when the result has no `progress`. */
  advance(id: string, milliseconds: number): OpenListing {
    const { order, isSmall } = this.#held(id);
    const { search, rows } = order;
    search?.task.advance(milliseconds);
    const opened = { id, count: order.count, seeks: Boolean(rows.rowid), isSmall };
    if (!search || search.task.outcome) return opened;
    const { task, found, isProvisional } = search;
    return { ...opened, progress: { share: task.share, found, isProvisional } };
  }

  /** Works on the profile of an open listing's column for about so long. The next call goes on from there. */
  profile(id: string, column: number, milliseconds = Infinity): ProfileSoFar {
    const { order, profilers } = this.#held(id);
    const profiler = profilers.get(column) ?? new Profiler(order.rows, column);
    profilers.delete(column);
    const soFar = profiler.advance(milliseconds);
    if ('share' in soFar) profilers.set(column, profiler);
    return soFar;
  }

  /** Refuses a filter that its column cannot be compared to. */
  check(listing: Listing): void {
    this.#filter(listing);
  }

  /** The rows that `open` listed. Refuses once they may be out of date. */
  order(id: string): Order {
    return this.#held(id).order;
  }

  /** The listing's rows, for a chart: the very ones on screen, if it is open. */
  rowsOf(listing: Listing): FilteredRelation {
    return this.#heldOrder(listing)?.order.rows ?? this.#filter(listing);
  }

  /** The listing's rows in their order, for an export. */
  select(listing: Listing): ListedRows {
    const { source, sort } = listing;
    const rows = this.rowsOf(listing);
    const { database, from, where, columns } = rows;
    const sql = `SELECT ${columnList(columns)} FROM ${from} ${where} ${orderClause(rows, sort)}`;
    const isQuery = source.kind === 'result' || describeTable(this.database, source.name)?.kind === 'view';
    return { database, sql, columns, isRunAgain: isQuery && database === this.database };
  }

  dropResult(tab: string): void {
    const result = this.#results.get(tab);
    if (!result) return;
    const isListed = this.#orders.get('result')?.key.startsWith(result.id);
    if (isListed) this.#dropOrder('result');
    result.snapshot.database.close();
    this.#results.delete(tab);
  }

  close(): void {
    this.#dropOrder('table');
    this.#dropOrder('result');
    for (const tab of this.#results.keys()) this.dropResult(tab);
  }

  #begin(listing: Listing): HeldOrder {
    const { source, sort } = listing;
    const rows = this.#filter(listing);
    this.#dropOrder(source.kind);
    const order = orderRows(rows, sort);
    const version = rows.database === this.database ? this.#version() : undefined;
    const held = { id: freshId(), order, isSmall: isSmall(rows), profilers: new Map(), key: keyOf(listing), version };
    this.#orders.set(source.kind, held);
    return held;
  }

  #held(id: string): HeldOrder {
    const held = [...this.#orders.values()].find((held) => held.id === id);
    return held && this.#isCurrent(held) ? held : fail('listingExpired');
  }

  #filter(listing: Listing): FilteredRelation {
    const relation = this.#relationOf(listing.source);
    return { ...relation, where: whereClause(relation, listing) };
  }

  #relationOf(source: RowSource): Relation {
    if (source.kind === 'table') return tableRelation(this.database, source.name);
    const snapshot = [...this.#results.values()].find(({ id }) => id === source.id)?.snapshot;
    if (snapshot && (snapshot.isWhole || !source.query)) return snapshot;
    return queryRelation(this.database, source.query ?? fail('resultGone'), source.columns);
  }

  #heldOrder(listing: Listing): HeldOrder | undefined {
    const held = this.#orders.get(listing.source.kind);
    return held?.key === keyOf(listing) && this.#isCurrent(held) ? held : undefined;
  }

  #isCurrent({ version }: HeldOrder): boolean {
    return version === undefined || version === this.#version();
  }

  #version(): string {
    return this.database.value(`SELECT total_changes() || ' ' || schema_version FROM pragma_schema_version`) as string;
  }

  #dropOrder(kind: RowSource['kind']): void {
    this.#orders.get(kind)?.order.close();
    this.#orders.delete(kind);
  }
}

function keyOf({ source, search, filters, sort }: Listing): string {
  const tests = filters.map((filter) => (filter.test === 'is' ? [filter.column, literal(filter.value)] : filter));
  return (source.kind === 'result' ? source.id : source.name) + JSON.stringify([search, tests, sort]);
}
