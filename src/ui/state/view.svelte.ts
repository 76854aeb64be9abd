import type { TableRule } from '../../recipe/schema';
import { work } from './work.svelte';

/** Where the person is looking. None of it is saved or undone. */
class ViewState {
  screen = $state<'build' | 'explore'>('build');
  results = $state<'preview' | 'dirty' | 'log'>('preview');
  /** The column that is pointed at, whether in the tree, the rules or the preview. All three light it. */
  pointed = $state.raw<{ table: string; column: string }>();
  /** The database table that Explore shows. */
  exploredTable = $state<string>();

  #tableIndex = $state(0);
  readonly table: TableRule | undefined = $derived(work.recipe.tables[this.tableIndex]);

  /** Which of the recipe's tables the rules and the preview show. */
  get tableIndex(): number {
    return Math.max(0, Math.min(this.#tableIndex, work.recipe.tables.length - 1));
  }

  set tableIndex(index: number) {
    this.#tableIndex = index;
  }

  explore(table?: string): void {
    this.exploredTable = table ?? this.exploredTable;
    this.screen = 'explore';
  }
}

export const view = new ViewState();
