import { isProjectFile } from '../../storage/project-file';
import { isRecipeFile } from '../../storage/recipe-file';
import { toastError } from '../controls/toast.svelte';
import { isDatabaseFile, openDatabaseFile, openProjectFile } from './project-actions';
import { openRecipeFile } from './recipe-actions';

const KINDS = [
  { matches: isDatabaseFile, open: openDatabaseFile },
  { matches: isProjectFile, open: openProjectFile },
  { matches: isRecipeFile, open: openRecipeFile },
];

/** Opens a database, project or recipe file, or says why it cannot. False means that the file is data. */
export async function openOwnFile(file: File): Promise<boolean> {
  for (const { matches, open } of KINDS) {
    if (!(await matches(file))) continue;
    await open(file).catch(toastError);
    return true;
  }
  return false;
}
