import type { TableInfo } from '../../database/catalog';
import { fail } from '../../problem/problem';
import { DEPTH_COLUMN, ID_COLUMN, PARENT_ID_COLUMN, TREE_PARENT_COLUMN } from '../../recipe/names';
import type { ExportJob } from '../job';
import { allSources, named, type ExportSource } from '../sources';
import { areKeys, hasOrphans } from './checks';
import { primaryKeyOf, upsertKeysOf, type ScriptColumn, type ScriptTable } from './target';

/** One table's part in an upsert. */
export interface UpsertTable extends ScriptTable {
  /** Temporary tables: its rows, and for each `_id` of ours the one that it has in the target. */
  stage: string;
  ids: string;
  /** Empty for a child, whose rows are found through its parent's. */
  keys: ScriptColumn[];
  id?: ScriptColumn;
  link?: { parent: UpsertTable; column: ScriptColumn };
  /** For a table whose rows link to its own rows. */
  tree?: { parent: ScriptColumn; depth?: ScriptColumn };
}

/** A table's linked tables change with it, so they belong in its script. */
export function withLinkedTables(job: ExportJob, sources: ExportSource[]): ExportSource[] {
  if (job.request.table === undefined || !sources[0].table) return sources;
  const family = [...sources];
  for (const source of allSources(job.database)) {
    const parent = parentName(source.table);
    if (parent !== undefined && named(family, parent) && !named(family, source.name)) family.push(source);
  }
  return family;
}

/** Tables come parents first. */
export function planUpsert(tables: ScriptTable[]): UpsertTable[] {
  const planned: UpsertTable[] = [];
  for (const [at, table] of tables.entries()) {
    const [primary, parent] = [primaryKeyOf(table), parentName(table.source.table)];
    const id = table.source.table?.note && named(primary, ID_COLUMN);
    const treeParent = id && named(table.columns, TREE_PARENT_COLUMN);
    const tree = treeParent && { parent: treeParent, depth: named(table.columns, DEPTH_COLUMN) };
    const common = { ...table, id, tree, stage: `rowsmith_rows_${at + 1}`, ids: `rowsmith_ids_${at + 1}` };
    if (parent === undefined) {
      const keys = upsertKeysOf(table).length > 0 || id ? upsertKeysOf(table) : primary;
      if (keys.length === 0) fail('exportNoKeys', { table: table.name });
      planned.push({ ...common, keys });
    } else {
      const found = named(planned, parent);
      if (!found?.id) fail('exportUpsertOfChild', { table: table.name, parent });
      const column = named(table.columns, PARENT_ID_COLUMN) as ScriptColumn;
      planned.push({ ...common, keys: [], link: { parent: found, column } });
    }
  }
  return planned;
}

/** Refuses rows that the script would lose. Call it when the table has been surveyed. */
export function checkUpsert(job: ExportJob, table: UpsertTable, isTyped: boolean): void {
  const { name, keys, link, tree } = table;
  if (
    tree &&
    hasOrphans(job, { child: table, columns: [tree.parent], parent: table, parentColumns: primaryKeyOf(table) })
  ) {
    fail('exportOrphans', { table: name, parent: name });
  }
  if (link) {
    const { parent, column } = link;
    const reference = { child: table, columns: [column], parent, parentColumns: primaryKeyOf(parent) };
    if (column.survey.hasNull || hasOrphans(job, reference))
      fail('exportOrphans', { table: name, parent: parent.name });
  } else if (!areKeys(job, table, keys, isTyped)) {
    fail('exportKeysNotUnique', { table: name, keys: keys.map((key) => key.name).join(', ') });
  }
}

function parentName(table?: TableInfo): string | undefined {
  return table?.note && table.foreignKeys.find(({ columns }) => columns.join() === PARENT_ID_COLUMN)?.parent;
}
