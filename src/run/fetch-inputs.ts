import type { Database } from '../database/database';
import type { Input } from '../json/input';
import { fail, type Problem } from '../problem/problem';
import type { Recipe } from '../recipe/schema';
import type { FetchProgress, FetchRequest } from '../source/rest/types';
import type { Control } from '../task/control';

export type { FetchProgress, FetchRequest };

/**
 * The pages of the recipe's source, in order. A run calls this before its transaction begins, and takes the pages
 * inside it, counting each as one of `Report.pages`.
 */
export async function fetchInputs(
  database: Database,
  recipe: Recipe,
  request: FetchRequest,
  control: Control<FetchProgress> & { warn(warning: Problem): void },
): Promise<AsyncIterable<Input>> {
  void [database, recipe, request, control];
  return fail('unexpected', { message: 'no REST source' });
}
