import { fail } from '../problem/problem';
import { recipeSchema, type Recipe } from '../recipe/schema';
import { findMistakes, validRecipe } from '../recipe/validate';
import { withoutSecrets } from './without-secrets';

const SCHEMA_FILE = 'recipe.schema.json';
export const RECIPE_LIMIT_BYTES = 8_000_000;

/** A recipe as a JSON file that points at the JSON Schema published with the site. */
export function recipeFile(recipe: Recipe, site: string): Blob {
  const { $schema, ...options } = withoutSecrets(recipe);
  const text = JSON.stringify({ $schema: new URL(SCHEMA_FILE, site).href, ...options }, null, 2);
  return new Blob([text, '\n'], { type: 'application/json' });
}

export async function readRecipeFile(file: File): Promise<Recipe> {
  return openableRecipe((await smallJson(file)) ?? fail('notARecipe', { name: file.name }));
}

/** Tells a recipe from data: it names the schema, or else is valid and has rules. */
export async function isRecipeFile(file: File): Promise<boolean> {
  const value = (await smallJson(file)) as Partial<Recipe> | undefined;
  if (!Array.isArray(value?.tables)) return false;
  return String(value.$schema).endsWith(SCHEMA_FILE) || (value.tables.length > 0 && findMistakes(value).length === 0);
}

/** A recipe that the screen can show. It may be unfinished, since one can be saved in the middle of an edit. */
export function openableRecipe(given: unknown): Recipe {
  if (Number((given as Partial<Recipe> | null)?.version) > 1) fail('newerFormat');
  const issues = recipeSchema.safeParse(given).error?.issues ?? [];
  const unfinished = issues.every(
    ({ code, path }) => code === 'too_small' || code === 'too_big' || (path[1] === 'paging' && path.length > 2),
  );
  const { $schema, ...recipe } = unfinished ? (given as Recipe) : validRecipe(given);
  return recipe;
}

async function smallJson(file: File): Promise<unknown> {
  if (file.size > RECIPE_LIMIT_BYTES) return undefined;
  const text = await file.text();
  try {
    return text.includes('"tables"') ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}
