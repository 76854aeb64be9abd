import type { Recipe } from '../../recipe/schema';
import { readRecipeFile, recipeFile } from '../../storage/recipe-file';
import { readRecipeLink, recipeLink } from '../../storage/recipe-link';
import { separateSecrets } from '../../storage/without-secrets';
import { chooseFiles, download } from '../controls/files';
import { toast } from '../controls/toast.svelte';
import { secrets } from '../rest/secrets.svelte';
import { view } from '../state/view.svelte';
import { work } from '../state/work.svelte';
import { t } from '../strings';
import { jobName } from './job-name';
import { withRecipe } from './job-edits';

export function downloadRecipe(): void {
  download(recipeFile(work.recipe, location.href), `${jobName(work.job)}.recipe.json`);
}

export const linkToRecipe = () => recipeLink(work.recipe, location.origin + location.pathname);

export async function chooseRecipeFile(): Promise<void> {
  const [file] = await chooseFiles({ accept: '.json' });
  if (file) await openRecipeFile(file);
}

export async function openRecipeFile(file: File): Promise<void> {
  openRecipe(await readRecipeFile(file), file.name.replace(/(\.recipe)?\.json$/i, ''));
}

export async function openRecipeLink(encoded: string): Promise<void> {
  openRecipe(readRecipeLink(encoded), '');
}

function openRecipe(given: Recipe, name: string): void {
  const { recipe, secrets: values } = separateSecrets(given);
  work.edit((value) => withRecipe(value, recipe, name));
  secrets.give(values);
  view.screen = 'build';
  toast(recipe.source ? t.project.openedRestRecipe : t.project.openedRecipe);
}
