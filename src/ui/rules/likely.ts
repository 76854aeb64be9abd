import { stepsOf, type Steps } from '../../recipe/edit/steps';
import type { ColumnRule, TableRule } from '../../recipe/schema';
import type { Structure } from '../../suggest/structure';
import type { Suggestion } from '../../suggest/suggestion';
import { locate } from '../tree/places';

/** The table's column that reads what was found to be a unique id, whatever it has been named since. */
export function likelyKey(table: TableRule, suggestion: Suggestion | undefined): string | undefined {
  const suggested = suggestion?.recipe.tables[0];
  const id = suggested?.columns?.find(({ name }) => name === suggestion?.key);
  if (!id || suggested?.rows !== table.rows) return undefined;
  return table.columns?.find(({ path, take }) => path === id.path && take === id.take)?.name;
}

/** The format to start a date or timestamp with: since 2001, unix times have 10 digits, or 13 in milliseconds. */
export function likelyFormat(sample: Structure | undefined, column: ColumnRule, rows: Steps): string | undefined {
  const steps = stepsOf(column.path, rows);
  const example = (sample && steps && locate(sample, steps).at(0)?.example) ?? '';
  return /^\d{10}(\.\d+)?$/.test(example) ? 'unix' : /^\d{13}$/.test(example) ? 'unix-ms' : undefined;
}
