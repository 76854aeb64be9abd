import type { Overview, TableSummary } from '../../../database/explore/tables';
import { problemOf, type Problem } from '../../../problem/problem';
import { callDatabase, onDatabaseChange } from '../../../worker/client';
import { createLatest } from '../../state/latest';
import { wasStopped } from './activity.svelte';

/** The database's tables and links. `overview` is a new value after each change, so rows on show follow it too. */
class Catalog {
  overview = $state.raw<Overview>();
  problem = $state.raw<Problem>();
  #isStale = $state(true);
  readonly #latest = createLatest();

  readonly tables = $derived(this.overview?.tables ?? []);
  readonly links = $derived(this.overview?.links ?? []);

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
      this.overview = await callDatabase('overview', undefined);
      this.problem = undefined;
    } catch (error) {
      if (!wasStopped(error)) this.problem = problemOf(error);
    }
  }
}

export const catalog = new Catalog();

onDatabaseChange(() => catalog.refresh());
