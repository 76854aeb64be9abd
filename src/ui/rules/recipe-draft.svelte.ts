import { ProjectPart } from '../../project/part';
import type { Recipe } from '../../recipe/schema';
import { createQueue } from '../../task/pacing';
import { readRecipe, recipeText, type Fault } from './recipe-text';

/** The recipe as JSON text. What is typed outlives the editor, so that a look at the form loses nothing. */
export class RecipeDraft extends ProjectPart {
  #typed = $state.raw<{ over: Recipe; text: string }>();
  readonly #inTurn = createQueue();
  faults = $state.raw<Fault[]>([]);

  /** What has been typed over the recipe on screen, if anything. */
  readonly typed = $derived(this.#typed?.over === this.project.work.recipe ? this.#typed.text : undefined);
  readonly text = $derived(this.typed ?? recipeText(this.project.work.recipe));

  type(text: string): void {
    this.#typed = { over: this.project.work.recipe, text };
    // A run may be asked for before the last keystroke has been checked.
    this.project.work.expect(this.#inTurn(() => (text === this.text ? this.apply() : undefined)));
  }

  discard(): void {
    this.#typed = undefined;
  }

  /** Makes the text the recipe if it is valid, and lists its faults if not. */
  async apply(): Promise<void> {
    const { text } = this;
    const { recipe, faults } = await readRecipe(this.project, text);
    if (text !== this.text) return;
    this.faults = faults;
    if (!recipe || JSON.stringify(recipe) === JSON.stringify(this.project.work.recipe)) return;
    this.project.work.editRecipe(() => recipe, 'recipe-json');
    this.#typed = { over: this.project.work.recipe, text };
  }
}
