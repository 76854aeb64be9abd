import type { Recipe, TableRule } from '../schema';
import { rootPath, rowsOf } from './steps';

/** A recipe after an edit, and the index of the table that the edit was about. */
export interface Edited {
  recipe: Recipe;
  table: number;
}

/** The rule with some options changed. An option set to `undefined` is left out. */
export function withOptions<Rule extends object>(rule: Rule, options: Partial<Rule>): Rule {
  return Object.fromEntries(Object.entries({ ...rule, ...options }).filter(([, value]) => value !== undefined)) as Rule;
}

/** Changes one table. Its `rows` is written out first, or a change of its columns could move them. */
export function changeTable(recipe: Recipe, index: number, change: (table: TableRule) => TableRule): Recipe {
  const table = recipe.tables[index];
  const implied = table.rows === undefined && rowsOf(table);
  const { name, ...options } = table;
  const changed = change(implied ? { name, rows: rootPath(implied), ...options } : table);
  return changed === table ? recipe : { ...recipe, tables: recipe.tables.with(index, changed) };
}

export function unlessEmpty<Item>(list: Item[] | undefined): Item[] | undefined {
  return list?.length ? list : undefined;
}
