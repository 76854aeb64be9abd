import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { fail } from '../problem/problem';
import type { Recipe } from '../recipe/schema';
import { openableRecipe, RECIPE_LIMIT_BYTES } from './recipe-file';
import { withoutSecrets } from './without-secrets';

/** A link to the site with the recipe in its fragment, which a browser sends to no server. */
export function recipeLink(recipe: Recipe, site: string): string {
  const packed = deflateSync(strToU8(JSON.stringify(withoutSecrets(recipe))));
  const base64 = btoa(strFromU8(packed, true));
  return new URL(`#recipe=${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`, site).href;
}

/** Takes what follows `#recipe=`. */
export function readRecipeLink(encoded: string): Recipe {
  let value: unknown;
  try {
    const packed = strToU8(atob(encoded.replaceAll('-', '+').replaceAll('_', '/')), true);
    value = JSON.parse(strFromU8(inflateSync(packed, { out: new Uint8Array(RECIPE_LIMIT_BYTES) })));
  } catch {
    fail('brokenLink');
  }
  return openableRecipe(value);
}
