import type { ForeignKey } from '../../database/catalog';
import { problem } from '../../problem/problem';
import type { ExportJob } from '../job';
import { named } from '../sources';
import { hasOrphans } from './checks';
import { defaultsOf } from './defaults';
import type { SqlDialect, TableLayout, Schema, Storage } from './dialect';
import { indexesOf, PORTABLE_INDEXES, survivesAsText } from './indexes';
import { otherObjects } from './sqlite-schema';
import { quotedList, primaryKeyOf, type Index, type ScriptTable } from './target';

interface PlannedTable extends ScriptTable {
  layout: TableLayout;
  indexes: Index[];
}

/** The schema for a database whose columns have types. Foreign keys come after the rows, which may then be in any order. */
export function typedSchema(job: ExportJob, dialect: SqlDialect, storage: Storage, targets: ScriptTable[]): Schema {
  const tables = targets.map((table) => plan(job, dialect, storage, table));
  notifyOfSqliteOnly(job, tables);
  const indexes = tables.flatMap(({ quoted, indexes }) =>
    indexes.filter(({ kind }) => kind === 'plain').map(({ columns }) => storage.addIndex(quoted, quotedList(columns))),
  );
  const foreignKeys = tables.flatMap((table) =>
    (table.source.table?.foreignKeys ?? []).flatMap((key) => addForeignKey(job, table, key, tables)),
  );
  const childrenFirst = tables.map(({ quoted }) => quoted).reverse();
  return {
    drop: [`DROP TABLE IF EXISTS ${childrenFirst.join(', ')}`],
    before: tables.map((table) => createTable(job, dialect, storage, table)),
    after: [...indexes, ...foreignKeys],
  };
}

function plan(job: ExportJob, dialect: SqlDialect, storage: Storage, table: ScriptTable): PlannedTable {
  const wanted = indexesOf(job, table);
  const referring = table.source.table?.foreignKeys.flatMap(({ columns }) => columnsNamed(table, columns)) ?? [];
  const layout = storage.layOut(job, table, new Set([...wanted.flatMap(({ columns }) => columns), ...referring]));
  const indexes = wanted.filter((index) => {
    if (layout.canIndex(index) && survivesAsText(job, table, index)) return true;
    const columns = index.columns.map(({ name }) => name).join(', ');
    job.notify(problem('exportIndexLeftOut', { table: table.name, columns, target: dialect.title }));
    return false;
  });
  return { ...table, layout, indexes };
}

function createTable(job: ExportJob, dialect: SqlDialect, storage: Storage, table: PlannedTable): string {
  const defaults = defaultsOf(job, dialect, table);
  const columns = table.columns.map((column) => {
    const [type, literal] = [table.layout.typeOf(column), defaults.get(column)];
    const notNull = column.info?.notNull ? ' NOT NULL' : '';
    return `${column.quoted} ${type}${notNull}${literal === undefined ? '' : storage.defaultClause(literal, type)}`;
  });
  const keys = table.indexes
    .filter(({ kind }) => kind !== 'plain')
    .map(({ kind, columns }) => `${kind === 'primary' ? 'PRIMARY KEY' : 'UNIQUE'} (${quotedList(columns)})`);
  return `CREATE TABLE ${table.quoted} (\n  ${[...columns, ...keys].join(',\n  ')}\n)${table.layout.options}`;
}

function addForeignKey(job: ExportJob, child: PlannedTable, key: ForeignKey, tables: PlannedTable[]): string[] {
  const parent = named(tables, key.parent);
  if (parent?.layout.hasForeignKeys && child.layout.hasForeignKeys) {
    const columns = columnsNamed(child, key.columns);
    const parentColumns =
      key.parentColumns[0] === null ? primaryKeyOf(parent) : columnsNamed(parent, key.parentColumns);
    const isKey = parent.indexes.some(
      (index) => index.kind !== 'plain' && quotedList(index.columns) === quotedList(parentColumns),
    );
    const kindsOf = (some: typeof columns) => some.map(({ survey }) => survey.kind).join();
    const isSound =
      isKey && kindsOf(columns) === kindsOf(parentColumns) && child.layout.canIndex({ kind: 'plain', columns });
    if (isSound && !hasOrphans(job, { child, columns, parent, parentColumns })) {
      const reference = `REFERENCES ${parent.quoted} (${quotedList(parentColumns)})`;
      return [`ALTER TABLE ${child.quoted} ADD FOREIGN KEY (${quotedList(columns)}) ${reference}`];
    }
  }
  job.notify(problem('exportForeignKeyLeftOut', { table: child.name, parent: key.parent }));
  return [];
}

function columnsNamed({ columns }: ScriptTable, names: (string | null)[]) {
  return names.flatMap((name) => named(columns, name ?? '') ?? []);
}

function notifyOfSqliteOnly(job: ExportJob, tables: ScriptTable[]): void {
  const carried = new Set(
    tables.flatMap(({ name }) => job.database.run(PORTABLE_INDEXES, [name]).rows.map(([index]) => index)),
  );
  const others = otherObjects(job, tables).filter(({ name }) => !carried.has(name));
  const names = others.map(({ type, name }) => `${type.toUpperCase()} ${name}`).join(', ');
  if (names) job.notify(problem('exportSqliteOnly', { names }));
}
