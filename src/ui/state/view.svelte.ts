import { SvelteSet } from 'svelte/reactivity';
import type { TableRule } from '../../recipe/schema';
import { isBlank } from '../../storage/work';
import { work } from './work.svelte';

/** Where the person is looking. None of it is saved or undone. */
class ViewState {
  screen = $state<'build' | 'explore'>('build');
  results = $state<'preview' | 'dirty' | 'log'>('preview');
  /** The column that is pointed at, whether in the tree, the rules or the preview. All three light it. */
  pointed = $state.raw<{ table: string; column: string }>();
  /** The database table that Explore shows. */
  exploredTable = $state<string>();

  listsShortcuts = $state(false);

  #pastStart = new SvelteSet<string>();
  /** The job is blank, and the person has not yet worked in its panes. */
  readonly atStart = $derived(isBlank(work.job) && work.input.tab === 'paste' && !this.#pastStart.has(work.job.id));

  #tableIndex = $state(0);
  readonly table: TableRule | undefined = $derived(work.recipe.tables[this.tableIndex]);

  /** Which of the recipe's tables the rules and the preview show. */
  get tableIndex(): number {
    return Math.max(0, Math.min(this.#tableIndex, work.recipe.tables.length - 1));
  }

  set tableIndex(index: number) {
    this.#tableIndex = index;
  }

  leaveStart(): void {
    this.#pastStart.add(work.job.id);
  }

  showResults(tab: ViewState['results']): void {
    this.results = tab;
    this.screen = 'build';
  }

  explore(table?: string): void {
    this.exploredTable = table ?? this.exploredTable;
    this.screen = 'explore';
  }
}

export const view = new ViewState();
