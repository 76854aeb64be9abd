import { foldedWordsIn } from '../../database/catalog';
import { readNotes } from '../../database/notes';
import { foldName } from '../../recipe/names';
import { quoteName } from '../../sql/quote';
import { OWN_INDEX } from '../../database/write/indexes';
import type { ExportJob } from '../job';
import { named, unreadableTables } from '../sources';
import type { Schema } from './dialect';
import type { ScriptTable } from './target';

interface SchemaObject {
  type: 'index' | 'view' | 'trigger';
  name: string;
  sql: string;
}

/** Only types whose affinity changes no value in a column of that kind. */
const TYPES: Record<string, string | undefined> = { integer: ' INTEGER', real: ' REAL', text: ' TEXT', blob: ' BLOB' };

/** The database's own statements. Triggers come after the rows, so that loading does not fire them. */
export function sqliteSchema(job: ExportJob, tables: ScriptTable[]): Schema {
  const others = otherObjects(job, tables);
  const views = others.filter(({ type }) => type === 'view');
  return {
    drop: [
      ...views.map(({ name }) => `DROP VIEW IF EXISTS ${quoteName(name)}`),
      ...tables.map(({ quoted }) => `DROP TABLE IF EXISTS ${quoted}`).reverse(),
    ],
    before: tables.map((table) => (table.source.table ? withoutNotes(table.source.table.sql) : createTable(table))),
    // A statement may end in a comment, which would swallow its semicolon.
    after: others.map(({ sql }) => (/--.*$/.test(sql) ? `${sql}\n` : sql).replace(` ${OWN_INDEX}`, '')),
  };
}

/** The indexes and triggers of these tables, and with all tables the views too. */
export function otherObjects({ database, isOfAllTables }: ExportJob, tables: ScriptTable[]): SchemaObject[] {
  const sql = `SELECT type, name, sql, tbl_name FROM sqlite_schema WHERE type <> 'table' AND sql NOT NULL ORDER BY type = 'trigger', rowid`;
  const objects = (database.run(sql).rows as string[][]).map(([type, name, sql, owner]) => ({
    type,
    name,
    sql,
    owner,
  }));
  const owners = [
    ...tables.filter(({ source }) => source.table),
    ...objects.filter(({ type }) => isOfAllTables && type === 'view'),
  ];
  // A trigger that fills a table which the script leaves out would make every later INSERT fail.
  const leftOut = unreadableTables(database);
  const namesLeftOut = (sql: string) => leftOut.some(({ name }) => foldedWordsIn(sql).has(foldName(name)));
  return objects.filter(({ owner, sql }) => named(owners, owner) && !namesLeftOut(sql)) as SchemaObject[];
}

function withoutNotes(createTable: string): string {
  const { table, columns } = readNotes(createTable);
  return [...columns.values(), ...(table ? [table] : [])]
    .sort((one, other) => other.end - one.end)
    .reduce((sql, { end }) => sql.slice(0, sql.lastIndexOf('/*', end - 2)).trimEnd() + sql.slice(end), createTable);
}

function createTable({ quoted, columns }: ScriptTable): string {
  const definitions = columns.map(({ quoted, survey }) => quoted + (survey.isMixed ? '' : (TYPES[survey.kind] ?? '')));
  return `CREATE TABLE ${quoted} (\n  ${definitions.join(',\n  ')}\n)`;
}
