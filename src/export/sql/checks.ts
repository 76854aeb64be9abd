import { inMain, quoteName } from '../../sql/quote';
import type { ExportJob } from '../job';
import type { ScriptColumn, ScriptTable } from './target';

/** Whether every row has these keys, and no two share them once a column of mixed types has become text. */
export function areKeys(job: ExportJob, table: ScriptTable, keys: ScriptColumn[], isTyped = true): boolean {
  if (keys.some(({ survey }) => survey.hasNull)) return false;
  const values = keys.map(({ name, survey }) =>
    isTyped && survey.isMixed ? `CAST(${quoteName(name)} AS TEXT)` : `${quoteName(name)} COLLATE BINARY`,
  );
  return !exists(job, `SELECT 1 FROM ${inMain(table.name)} GROUP BY ${values.join(', ')} HAVING count(*) > 1`);
}

interface Reference {
  child: ScriptTable;
  columns: ScriptColumn[];
  parent: ScriptTable;
  parentColumns: ScriptColumn[];
}

/** SQLite enforces foreign keys only when it is told to, so a parent may have been deleted. */
export function hasOrphans(job: ExportJob, { child, columns, parent, parentColumns }: Reference): boolean {
  const own = columns.map(({ name }) => `c.${quoteName(name)}`);
  const match = parentColumns.map(({ name }, at) => `p.${quoteName(name)} = ${own[at]} COLLATE BINARY`);
  return exists(
    job,
    `SELECT 1 FROM ${inMain(child.name)} AS c WHERE ${own.map((name) => `${name} NOT NULL`).join(' AND ')}
      AND NOT EXISTS (SELECT 1 FROM ${inMain(parent.name)} AS p WHERE ${match.join(' AND ')})`,
  );
}

function exists(job: ExportJob, rows: string): boolean {
  return !job.isPreview && job.database.value(`SELECT EXISTS (${rows})`) === 1;
}
