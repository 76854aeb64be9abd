import type { Recipe } from './schema';
import type { Mistake } from './mistake';

/** What the schema cannot say about a recipe's `source`. */
export function checkSource(recipe: Recipe): Mistake[] {
  void recipe;
  return [];
}
