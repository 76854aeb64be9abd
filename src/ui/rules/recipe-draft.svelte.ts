import type { Recipe } from '../../recipe/schema';
import { runs } from '../state/runs.svelte';
import { work } from '../state/work.svelte';
import { readRecipe, recipeText, type Fault } from './recipe-text';

/** The recipe as JSON text. What is typed outlives the editor, so that a look at the form loses nothing. */
class RecipeDraft {
  #typed = $state.raw<{ over: Recipe; text: string }>();
  faults = $state.raw<Fault[]>([]);

  /** What has been typed over the recipe on screen, if anything. */
  readonly typed = $derived(this.#typed?.over === work.recipe ? this.#typed.text : undefined);
  readonly text = $derived(this.typed ?? recipeText(work.recipe));

  constructor() {
    // A run may be asked for before the last keystroke has been checked.
    runs.beforeRun(() => (this.typed === undefined ? undefined : this.apply()));
  }

  type(text: string): void {
    this.#typed = { over: work.recipe, text };
  }

  discard(): void {
    this.#typed = undefined;
  }

  /** Makes the text the recipe if it is valid, and lists its faults if not. */
  async apply(): Promise<void> {
    const { text } = this;
    const { recipe, faults } = await readRecipe(text);
    if (text !== this.text) return;
    this.faults = faults;
    if (!recipe || JSON.stringify(recipe) === JSON.stringify(work.recipe)) return;
    work.editRecipe(() => recipe, 'recipe-json');
    this.type(text);
  }
}

export const draft = new RecipeDraft();
