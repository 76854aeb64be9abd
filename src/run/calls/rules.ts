import { findFormulaMistakes, type SqliteLoader } from '../../extract/formulas/load';
import type { ColumnRequest } from '../../extract/formulas/sample';
import type { SpeltType } from '../../extract/types/spellings';
import type { Input } from '../../json/input';
import type { Mistake } from '../../problem/problem';
import { recipeSchema } from '../../recipe/schema';
import { findMistakes } from '../../recipe/validate';
import { findValue } from '../../suggest/find-value';

const loadSample = () => import('../../extract/formulas/sample');

export const ruleCalls = (loadSqlite: SqliteLoader) => ({
  async findMistakes(recipe: unknown): Promise<Mistake[]> {
    const { data } = recipeSchema.safeParse(recipe);
    return [...findMistakes(recipe), ...(data ? await findFormulaMistakes(data, loadSqlite) : [])];
  },
  sampleColumn: async (request: ColumnRequest) => (await loadSample()).sampleColumn(request, loadSqlite),
  tryColumnType: async (request: ColumnRequest & { type: SpeltType }) =>
    (await loadSample()).tryColumnType(request, loadSqlite),
  findValue: ({ inputs, text }: { inputs: Input[]; text: string }) => findValue(inputs, text),
});
