import { dynamicName, foldName } from '../../recipe/names';
import type { Database } from '../database';
import { noteComment } from '../notes';
import { quoteName } from '../../sql/quote';

/** Marks the indexes that runs make for themselves. */
export const OWN_INDEX = noteComment({});

/** SQLite sorts keys in runs as large as its cache, and then merges those. It is fastest if a run fits the processor's cache. */
const SORT_CACHE_KIB = 1000;

/** Adds an index on these columns, unless one already finds rows by them. */
export function ensureIndex(database: Database, table: string, columns: string[], unique = false): void {
  const wanted = columns.map(foldName);
  const serves = ({ names, isUnique }: Index) => {
    const leading = names.slice(0, wanted.length);
    return (
      leading.every((name) => wanted.includes(foldName(name ?? ''))) && (leading.length === wanted.length || isUnique)
    );
  };
  if (indexesOf(database, table).some(serves)) return;
  const taken = new Set(database.run('SELECT name FROM sqlite_schema').rows.map(([name]) => foldName(name as string)));
  const name = quoteName(dynamicName(`_${table}_by_${columns.join('_')}`, taken));
  const cacheSize = database.value('PRAGMA cache_size');
  database.run(`PRAGMA cache_size = -${SORT_CACHE_KIB}`);
  try {
    database.run(
      `CREATE ${unique ? 'UNIQUE ' : ''}INDEX ${name} ${OWN_INDEX} ON ${quoteName(table)} (${columns.map(quoteName)})`,
    );
  } finally {
    database.run(`PRAGMA cache_size = ${cacheSize}`);
  }
}

interface Index {
  /** Null for an expression. */
  names: (string | null)[];
  isUnique: boolean;
}

/** A primary key counts as an index. */
function indexesOf(database: Database, table: string): Index[] {
  const sql = `SELECT (SELECT json_group_array(name ORDER BY seqno) FROM pragma_index_info(list.name)), "unique"
      FROM pragma_index_list(:table) AS list WHERE NOT partial
    UNION ALL SELECT json_group_array(name ORDER BY pk), 1 FROM pragma_table_info(:table) WHERE pk HAVING count(*)`;
  return database
    .run(sql, { table })
    .rows.map(([names, unique]) => ({ names: JSON.parse(names as string), isUnique: unique === 1 }));
}
