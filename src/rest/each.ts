import { addColumns, freeColumnNames } from '../recipe/edit/columns';
import { renameTable } from '../recipe/edit/tables';
import { foldName } from '../recipe/names';
import type { TableRule, WriteRule } from '../recipe/schema';
import type { EachRows } from './types';

/** Suggested tables, fitted to the source's `each`. */
export function withEach(tables: TableRule[], each: EachRows | undefined): TableRule[] {
  if (!each || tables.length === 0) return tables;
  if (each.missingTable === undefined) return each.isWatermark ? tables : withEachColumns(tables, each.columns);
  // The query reads the table that this recipe makes, which must have that name and keep its rows.
  const [top, ...others] = renameTable({ version: 1, tables }, 0, each.missingTable).tables;
  return [{ ...top, write: top.write?.mode ? top.write : incrementalWrite(top) }, ...others];
}

/** The tables with a column for each variable, since a reply (an issue's comments) seldom says what it was asked for. */
function withEachColumns(tables: TableRule[], variables: string[]): TableRule[] {
  return tables.map((table) => {
    if (table.parent !== undefined || table.query !== undefined) return table;
    const names = freeColumnNames(table);
    const lacking = variables.filter((variable) => !table.columns?.some((column) => column.variable === variable));
    return addColumns(
      table,
      lacking.map((variable) => ({ name: names.claim(variable, `each_${variable}`), variable })),
    );
  });
}

/** A load from a watermark often brings the last record again, so it upserts where there is an id. */
export function incrementalWrite({ columns = [] }: TableRule): WriteRule {
  const id = columns.find(({ name }) => foldName(name) === 'id');
  return id ? { mode: 'upsert', keys: [id.name] } : { mode: 'append' };
}
