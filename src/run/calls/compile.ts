import { TARGETS } from '../../compile/targets';
import { runnableRecipe, type SqliteLoader } from '../../extract/formulas/load';
import { fail } from '../../problem/problem';
import type { Control } from '../../task/control';

/** As a script or a form gave it: the call checks each part. */
export interface CompileRequest {
  recipe: unknown;
  /** The sample, which settles the types of `auto` columns and the keys of dynamic ones. */
  input?: string | Blob | Blob[];
  /** `duckdb` or `spark`. */
  to: string;
  /** The glob of the files that the script will read. */
  from: string;
}

export const compileCalls = (sqlite: SqliteLoader) => ({
  /** One SQL script that makes the recipe's tables in DuckDB or Spark. */
  async compile({ recipe: given, input, to, from }: CompileRequest, { signal }: Control = {}): Promise<string> {
    const target = TARGETS.find((name) => name === to) ?? fail('unknownTarget', { targets: [...TARGETS] });
    if (typeof from !== 'string' || from.trim() === '') fail('noGlob');
    const recipe = await runnableRecipe(given, sqlite);
    const parts = [input ?? []].flat();
    const hasSample = parts.length > 0 && parts.every((part) => typeof part === 'string' || part instanceof Blob);
    if (!hasSample && !recipe.source) fail('noSample');
    const { compileRecipe } = await import('../../compile/compile');
    return compileRecipe({ recipe, input: input ?? [], to: target, from }, { sqlite, signal });
  },
});
