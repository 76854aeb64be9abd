import type { Link, Overview, TableSummary } from '../../../database/explore/tables';
import { problemOf, type Problem } from '../../../problem/problem';
import { ProjectPart } from '../../../project/part';
import type { Project } from '../../../project/project.svelte';
import { createLatest } from '../../../task/pacing';
import { wasStopped } from './activity.svelte';

/** The database's tables and links. `overview` is a new value after each change, so rows on show follow it too. */
export class Catalog extends ProjectPart {
  overview = $state.raw<Overview>();
  problem = $state.raw<Problem>();
  #isStale = $state(true);
  readonly #latest = createLatest();

  readonly tables = $derived(this.overview?.tables ?? []);
  readonly links = $derived(this.overview?.links ?? []);

  constructor(project: Project) {
    super(project);
    project.onDatabaseChange(() => this.refresh());
  }

  /** Call it from a component. Counting rows is put off while Explore is out of sight. */
  follow(): void {
    $effect(() => {
      if (!this.#isStale) return;
      this.#isStale = false;
      this.#latest(() => this.#read());
    });
  }

  table(name: string | undefined): TableSummary | undefined {
    return this.tables.find((table) => table.name === name);
  }

  columnNames(table: string, columns: number[]): string {
    return columns.map((column) => this.table(table)?.columns[column]?.name).join(', ');
  }

  refresh(): void {
    this.#isStale = true;
  }

  async #read(): Promise<void> {
    try {
      this.overview = await this.project.callDatabase('overview', undefined);
      this.problem = undefined;
    } catch (error) {
      if (!wasStopped(error)) this.problem = problemOf(error);
    }
  }
}

export interface TableNode {
  table: TableSummary;
  children: TableNode[];
}

/* eslint-disable svelte/prefer-svelte-reactivity -- Nothing is drawn from these collections. */
/** Puts each table under the first table that it links to. Tables that link in a circle are each listed once. */
export function nestTables(tables: TableSummary[], links: Link[]): TableNode[] {
  const parents = new Map(
    links.toReversed().flatMap(({ parent, child }) => (parent === child ? [] : [[child, parent] as const])),
  );
  const listed = new Set<TableSummary>();
  function nest(table: TableSummary): TableNode[] {
    if (listed.has(table)) return [];
    listed.add(table);
    return [{ table, children: tables.filter(({ name }) => parents.get(name) === table.name).flatMap(nest) }];
  }
  return [...tables.filter(({ name }) => !parents.has(name)), ...tables].flatMap(nest);
}
