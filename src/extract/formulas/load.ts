import type { Sqlite } from '../../database/sqlite';
import { loadPatternsFor } from '../../path/pattern';
import { problem, ProblemError, type Mistake } from '../../problem/problem';
import type { ColumnRule, Recipe } from '../../recipe/schema';
import { optionName, validRecipe } from '../../recipe/validate';
import type { Formulas } from './formulas';

// The way in to formulas. SQLite and the rest of this folder are loaded only for a recipe that has one.

export type { Formula, Formulas } from './formulas';

/** The host's way to start SQLite. It gives the same instance each time. */
export type SqliteLoader = () => Promise<Sqlite>;

type Tables = readonly { columns?: readonly ColumnRule[] }[];

function hasFormulas(tables: Tables): boolean {
  return tables.some(({ columns = [] }) => columns.some(({ formula }) => formula !== undefined));
}

/** What evaluates the tables' formulas; undefined if they have none. */
export async function loadFormulas(tables: Tables, loadSqlite?: SqliteLoader): Promise<Formulas | undefined> {
  if (!hasFormulas(tables)) return undefined;
  if (!loadSqlite) throw new Error('A recipe with a formula needs a loader for SQLite.');
  const [{ Formulas }, sqlite] = await Promise.all([import('./formulas'), loadSqlite(), loadPatternsFor(tables)]);
  return sqlite.shared(Formulas);
}

/** The wrong formulas of a recipe that fits the schema. Each problem's details have the `from` and `to` of its fault. */
export async function findFormulaMistakes({ tables }: Recipe, loadSqlite?: SqliteLoader): Promise<Mistake[]> {
  const formulas = await loadFormulas(tables, loadSqlite);
  return tables.flatMap(({ columns = [] }, table) =>
    columns.flatMap(({ formula }, index) => {
      const found = formula === undefined ? undefined : formulas?.check(columns, index);
      return found ? [{ at: ['tables', table, 'columns', index, 'formula'], problem: found }] : [];
    }),
  );
}

/** The recipe, if it is valid and SQLite takes its formulas. */
export async function runnableRecipe(given: unknown, loadSqlite?: SqliteLoader): Promise<Recipe> {
  const recipe = validRecipe(given);
  const [mistake] = await findFormulaMistakes(recipe, loadSqlite);
  if (mistake) throw new ProblemError(problem('badRecipe', { option: optionName(mistake.at), cause: mistake.problem }));
  return recipe;
}
