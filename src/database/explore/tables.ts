import { problem, ProblemError, type Problem } from '../../problem/problem';
import { isSameName } from '../../recipe/names';
import { inMain } from '../../sql/quote';
import { describeTable, rowidOf, tableNames, type TableInfo } from '../catalog';
import type { Database } from '../database';
import { columnsOfTable, type TypedColumn } from './hints';

export interface Overview {
  tables: TableSummary[];
  links: Link[];
}

export interface TableSummary {
  name: string;
  kind: TableInfo['kind'];
  columns: TypedColumn[];
  /** Absent for a view, whose rows may take any time to count. */
  rows?: number;
  /** Whether it is a table with rowids, and so can be searched and sorted in short steps. */
  hasRowid?: boolean;
  /** Why it cannot be read: a view of a dropped table, say. */
  problem?: Problem;
}

/** A foreign key. Columns are given by index, and pair up in order. */
export interface Link {
  parent: string;
  parentColumns: number[];
  child: string;
  childColumns: number[];
}

export function overview(database: Database): Overview {
  const readable: TableInfo[] = [];
  const tables = tableNames(database).map((name): TableSummary => {
    try {
      const table = describeTable(database, name) as TableInfo;
      const columns = columnsOfTable(database, table);
      const rows = table.kind === 'table' ? Number(database.value(`SELECT count(*) FROM ${inMain(name)}`)) : undefined;
      readable.push(table);
      return { name, kind: table.kind, columns, rows, hasRowid: rowidOf(database, table) !== undefined };
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      const isVirtual = database.value(
        `SELECT 1 FROM sqlite_schema WHERE type = 'table' AND name = ? AND rootpage = 0`,
        [name],
      );
      const why = isVirtual ? problem('virtualTableUnreadable') : error.problem;
      return { name, kind: kindOf(database, name), columns: [], problem: why };
    }
  });
  return { tables, links: readable.flatMap((child) => linksOf(child, readable)) };
}

export function dropTable(database: Database, name: string): void {
  database.run(`DROP ${kindOf(database, name)} ${inMain(name)}`);
}

function kindOf(database: Database, name: string): TableInfo['kind'] {
  return database.value(`SELECT 1 FROM sqlite_schema WHERE type = 'view' AND name = ?`, [name]) ? 'view' : 'table';
}

/** SQLite lets a foreign key name a table or a column that is not there: such a key is no link. */
function linksOf(child: TableInfo, tables: TableInfo[]): Link[] {
  return child.foreignKeys.flatMap((key) => {
    const parent = tables.find(({ name }) => isSameName(name, key.parent));
    if (!parent) return [];
    const childColumns = key.columns.map((column) => child.columns.findIndex(({ name }) => isSameName(name, column)));
    const parentColumns = key.parentColumns.map((column, place) =>
      parent.columns.findIndex(({ name, primaryKey }) =>
        column === null ? primaryKey === place + 1 : isSameName(name, column),
      ),
    );
    return parentColumns.includes(-1) ? [] : [{ parent: parent.name, parentColumns, child: child.name, childColumns }];
  });
}
