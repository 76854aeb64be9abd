import type { Job } from '../../storage/work';
import { t } from '../strings';

/** Until it is named, a job goes by its first table. */
export function jobName({ name, recipe }: Job): string {
  return name || recipe.tables[0]?.name || t.project.newRecipe;
}
