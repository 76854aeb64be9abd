import type { Input, Variables } from '../json/input';
import type { Recipe } from '../recipe/schema';
import type { Preview } from './preview-types';

/** How much of the input a preview reads. */
export const PREVIEW_BYTES = 2 << 20;

export async function preview(recipe: Recipe, inputs: Input[], variables?: Variables): Promise<Preview> {
  void [recipe, inputs, variables];
  return { tables: [], unreadable: [], complete: true };
}
