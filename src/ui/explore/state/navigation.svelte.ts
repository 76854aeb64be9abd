import { on } from 'svelte/events';
import type { Filter } from '../../../database/explore/listing';
import type { TableSummary } from '../../../database/explore/tables';
import { ProjectPart } from '../../../project/part';
import type { Project } from '../../../project/project.svelte';
import { freshId } from '../../../task/ids';
import { toastError } from '../../controls/toast.svelte';
import { Browser } from './browser.svelte';
import { Catalog } from './catalog.svelte';

/** A link, seen from a row at one end of it. */
export interface Route {
  toward: 'parent' | 'children';
  ownColumns: number[];
  table: string;
  columns: number[];
}

/** Which table is on show, if the SQL editor is not, and the links that were followed to it. */
export class Navigation extends ProjectPart {
  /** The tables passed on the way to the one on show, which is the last. */
  trail = $state.raw<Browser[]>([]);
  #choseSql = $state(false);
  readonly #catalog = this.project.part(Catalog);
  /** The trail of each entry that was put in the browser's history, by the id in the entry's state. */
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- Nothing is drawn from it.
  readonly #visits = new Map<string, Browser[]>();

  readonly showsSql = $derived(this.#choseSql && this.project.view.exploredTable === undefined);
  readonly table: TableSummary | undefined = $derived.by(() => {
    if (this.showsSql) return undefined;
    const { exploredTable, table: inBuild } = this.project.view;
    return this.#catalog.table(exploredTable) ?? this.#catalog.table(inBuild?.name) ?? this.#catalog.tables[0];
  });
  readonly browser = $derived(this.trail.slice(-1).find((browser) => this.table && isOf(browser, this.table)));

  constructor(project: Project) {
    super(project);
    $effect(() =>
      on(window, 'popstate', () => {
        const trail = this.#visitedTrail();
        if (trail) this.#arrive(trail);
      }),
    );
  }

  /** Call it from a component. A table whose columns change starts afresh, as filters go by a column's place. */
  follow(): void {
    $effect(() => {
      const { table } = this;
      if (table && !this.browser) this.trail = [this.#browse(table)];
    });
  }

  showSql(): void {
    this.#choseSql = true;
    this.project.view.exploredTable = undefined;
  }

  /** With `column`, the grid's cursor goes to that column. */
  showTable(name: string, column?: number): void {
    const table = this.#catalog.table(name);
    if (!table) return;
    if (this.trail.length !== 1 || !isOf(this.trail[0], table)) this.trail = [this.#browse(table)];
    if (column !== undefined) this.trail[0].showColumn(column);
    this.project.view.explore(name);
  }

  /** Shows the rows that a row is linked to. The browser's Back button returns. */
  async take(route: Route, from: Browser, row: number): Promise<void> {
    const [{ rows }, table] = [from, this.#catalog.table(route.table)];
    if (!rows || !table) return;
    try {
      const filters = route.ownColumns.map(async (column, place): Promise<Filter> => {
        const [[value]] = await rows.call('readValues', { id: rows.opened.id, row, rows: 1, column, columns: 1 });
        return { column: route.columns[place], test: 'is', value };
      });
      const trail = [...this.trail, this.#browse(table, await Promise.all(filters))];
      history.replaceState(this.#visit(this.trail), '');
      history.pushState(this.#visit(trail), '');
      this.#arrive(trail);
    } catch (error) {
      toastError(error);
    }
  }

  back(): void {
    if (this.#visitedTrail() === this.trail) history.back();
    else this.#arrive(this.trail.slice(0, -1));
  }

  routesFrom(table: string): Route[] {
    return this.#catalog.links.flatMap(({ parent, parentColumns, child, childColumns }) => {
      const up: Route = { toward: 'parent', ownColumns: childColumns, table: parent, columns: parentColumns };
      const down: Route = { toward: 'children', ownColumns: parentColumns, table: child, columns: childColumns };
      return [...(child === table ? [up] : []), ...(parent === table ? [down] : [])];
    });
  }

  #visit(trail: Browser[]): { visit: string } {
    const visit = freshId();
    this.#visits.set(visit, trail);
    return { visit };
  }

  #visitedTrail(): Browser[] | undefined {
    return this.#visits.get(history.state?.visit);
  }

  #arrive(trail: Browser[]): void {
    const { name, grid } = trail[trail.length - 1];
    this.trail = trail;
    grid.focus();
    this.project.view.explore(name);
  }

  /** A browser outlives the component, and what it derives would freeze when an effect that owned it ended. */
  #browse({ name, columns }: TableSummary, filters?: Filter[]): Browser {
    return this.project.own(() => new Browser(this.project, name, { kind: 'table', name }, columns, filters));
  }
}

function isOf(browser: Browser, { name, columns }: TableSummary): boolean {
  return browser.name === name && JSON.stringify(browser.columns) === JSON.stringify(columns);
}
