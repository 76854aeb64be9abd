import { findFormulaMistakes, type SqliteLoader } from '../../extract/formulas/load';
import type { ColumnRequest } from '../../extract/formulas/sample';
import { preview } from '../../extract/preview';
import type { SpeltType } from '../../extract/types/spellings';
import type { Input, Variables } from '../../json/input';
import type { Mistake } from '../../problem/problem';
import { recipeSchema, type Recipe } from '../../recipe/schema';
import { findMistakes } from '../../recipe/validate';
import { findValue } from '../../suggest/find-value';

interface PreviewRequest {
  recipe: Recipe;
  inputs: Input[];
  variables?: Variables;
  /** The name of the table on screen. */
  shown?: string;
}

const loadSample = () => import('../../extract/formulas/sample');

/** What the rule editor asks as a person types: the preview, the mistakes, and the values of one column. */
export const ruleCalls = (loadSqlite: SqliteLoader) => ({
  preview: ({ recipe, inputs, variables, shown }: PreviewRequest) =>
    preview(recipe, inputs, variables, loadSqlite, shown),

  async findMistakes(recipe: unknown): Promise<Mistake[]> {
    const { data } = recipeSchema.safeParse(recipe);
    return [...findMistakes(recipe), ...(data ? await findFormulaMistakes(data, loadSqlite) : [])];
  },
  sampleColumn: async (request: ColumnRequest) => (await loadSample()).sampleColumn(request, loadSqlite),
  tryColumnType: async (request: ColumnRequest & { type: SpeltType }) =>
    (await loadSample()).tryColumnType(request, loadSqlite),
  findValue: ({ inputs, text }: { inputs: Input[]; text: string }) => findValue(inputs, text),
});
