import { withOptions } from '../../recipe/edit/change';
import type { Recipe } from '../../recipe/schema';
import type { Source } from '../../recipe/source-schema';
import { moveSecrets } from '../../source/secrets/move-secrets';
import { work } from '../state/work.svelte';
import { secrets } from './secrets.svelte';

/** Changes options of the source, or with `undefined` removes them. Typing into one option is one step to undo. */
export function editSource(change: Partial<Source>): void {
  editRequest({ source: withOptions(work.recipe.source ?? { url: '' }, change) }, `source.${Object.keys(change)}`);
}

export function editRequest(change: Pick<Recipe, 'source' | 'variables'>, coalesceKey: string): void {
  const given = secrets.of();
  work.editRecipe((recipe) => withOptions<Recipe>(recipe, change), coalesceKey);
  // A host that the person types is one that they mean their secrets for.
  secrets.give(given);
}

/** Takes any credential that was typed into the form out of the recipe. */
export function keepSecretsOut(): void {
  const { source: typed } = work.recipe;
  if (!typed) return;
  const { source, secrets: moved } = moveSecrets(typed);
  if (Object.keys(moved).length === 0) return;
  const given = secrets.of();
  work.amendJob((job) => ({ ...job, recipe: { ...job.recipe, source } }));
  secrets.give({ ...given, ...moved });
}
