import type { ExportJob } from '../job';
import { named } from '../sources';
import { areKeys } from './checks';
import { quotedList, primaryKeyOf, upsertKeysOf, type Index, type ScriptTable } from './target';

/** Indexes with an expression or a WHERE are in SQLite's own SQL. */
export const PORTABLE_INDEXES = `
  SELECT list.name, list."unique", json_group_array(info.name ORDER BY info.seqno)
  FROM pragma_index_list(?1, 'main') AS list, pragma_index_info(list.name, 'main') AS info
  WHERE NOT list.partial AND list.origin <> 'pk' GROUP BY list.seq HAVING min(info.cid) >= 0 ORDER BY list.seq DESC`;

/** The keys and indexes that a table should have in a typed database, each as strict as its rows allow. */
export function indexesOf(job: ExportJob, table: ScriptTable): Index[] {
  if (!table.source.table) return [];
  const stored = job.database.run(PORTABLE_INDEXES, [table.name]).rows.map(([, isUnique, names]): Index => {
    const columns = (JSON.parse(names as string) as string[]).flatMap((name) => named(table.columns, name) ?? []);
    return { kind: isUnique ? 'unique' : 'plain', columns };
  });
  const [primary, keys] = [primaryKeyOf(table), upsertKeysOf(table)];
  const wanted: Index[] = [
    // SQLite lets most primary keys hold NULL.
    { kind: primary.some(({ survey }) => survey.hasNull) ? 'unique' : 'primary', columns: primary },
    ...stored.filter(({ kind }) => kind === 'unique'),
    { kind: keys.length > 0 && areKeys(job, table, keys) ? 'unique' : 'plain', columns: keys },
    ...stored,
  ];
  return wanted
    .filter(({ columns }, at) => wanted.findIndex((other) => quotedList(other.columns) === quotedList(columns)) === at)
    .filter(({ columns }) => columns.length > 0);
}

/** 7 and '7' are two keys to SQLite, and one in a column of text. */
export function survivesAsText(job: ExportJob, table: ScriptTable, { kind, columns }: Index): boolean {
  return kind === 'plain' || !columns.some(({ survey }) => survey.isMixed) || areKeys(job, table, columns);
}
