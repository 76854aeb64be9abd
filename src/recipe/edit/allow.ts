import { foldName } from '../names';
import type { Recipe } from '../schema';

export function allowDirtyRows(recipe: Recipe): Recipe {
  return { ...recipe, maxDirty: null };
}

export function allowPartialFetch(recipe: Recipe): Recipe {
  const { source } = recipe;
  if (!source?.paging) return recipe;
  return { ...recipe, source: { ...source, paging: { ...source.paging, allowPartial: true } } };
}

/** Lets the table be replaced with no rows, and its linked tables with it. */
export function allowEmptying(recipe: Recipe, name: string): Recipe {
  const tables = recipe.tables.map((table) =>
    foldName(table.name) === foldName(name) ? { ...table, write: { ...table.write, force: true } } : table,
  );
  return { ...recipe, tables };
}

/** Lets this one table be replaced though no run made it. Its linked tables would otherwise inherit the `force`. */
export function allowReplacing(recipe: Recipe, name: string): Recipe {
  const tables = recipe.tables.map((table) =>
    table.parent === undefined ? table : { ...table, write: { force: false, ...table.write } },
  );
  return allowEmptying({ ...recipe, tables }, name);
}
