import type { Variables } from '../json/input';
import { pagingOf } from '../recipe/paging-paths';
import { hasSecret } from '../recipe/template';
import { hashOf } from '../task/ids';
import type { FetchState, SourceRecipe } from './types';
import { fingerprint, valuesFrom } from './values';

/**
 * The same for two fetches if a page of one can stand in for that page of the other. Credentials are left out, so that
 * a renewed token keeps the pages however it was entered. It is a hash because it is stored.
 */
export function identityOf(recipe: SourceRecipe, variables?: Variables): string {
  const { url, method = 'GET', query, headers, body, each } = recipe.source ?? {};
  const open = (entries = {}) =>
    Object.entries(entries)
      .filter(([, value]) => !hasSecret(String(value)))
      .sort();
  const request = JSON.stringify([url, method, open(query), open(headers), body]).replace(/\$\{secret\.[^}]*\}/g, '');
  const decoding = [recipe.encoding, recipe.format, recipe.csv, recipe.repair];
  return hashOf([
    request,
    each,
    pagingOf(recipe.source ?? {})?.kind,
    decoding,
    fingerprint(valuesFrom(recipe.variables, variables)),
  ]);
}

/** Whether these pages came from this recipe's requests. */
export function isFetchOf(state: FetchState | undefined, recipe: SourceRecipe): state is FetchState {
  return recipe.source !== undefined && state?.identity === identityOf(recipe);
}
