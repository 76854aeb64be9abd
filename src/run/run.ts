import type { Database } from '../database/database';
import type { Language } from '../problem/describe';
import { fail } from '../problem/problem';
import type { Control } from '../task/control';
import type { FetchRequest } from './fetch-inputs';
import type { Report, RunProgress } from './report';

export interface RunRequest extends FetchRequest {
  recipe: unknown;
  /** Without it, the recipe's `source` is fetched. */
  input?: string | Blob | Blob[];
  dryRun?: boolean;
  /** For the reasons in `_dirty`. */
  language?: Language;
}

export async function runRecipe(
  database: Database,
  request: RunRequest,
  control: Control<RunProgress> = {},
): Promise<Report> {
  void [database, request, control];
  return fail('unexpected', { message: 'no engine' });
}
