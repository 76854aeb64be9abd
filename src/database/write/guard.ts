import { fail, problem, type Problem } from '../../problem/problem';
import type { TableInfo } from '../catalog';
import type { Database } from '../database';
import { SqlError } from '../statement';

const CONSTRAINT = 19;
/** What an INTEGER PRIMARY KEY says of any other value. */
const MISMATCH = 20;

/** What a stored table may do to rows that are written to it. */
export interface Guards {
  /** It has something that no run made: a column, a unique index or a trigger. So it may refuse a row. */
  mayRefuse: boolean;
  /** A trigger must see each row's effects before the next is tried. */
  hasTriggers: boolean;
}

export function guardsOf(database: Database, stored: TableInfo | undefined, links: string[]): Guards {
  if (!stored) return { mayRefuse: false, hasTriggers: false };
  const has = (from: string) => database.value(`SELECT count(*) FROM ${from}`, [stored.name]) !== 0;
  const hasTriggers = has(`sqlite_schema WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE`);
  const isForeign =
    !stored.note || stored.columns.some(({ name, note, notNull }) => notNull || !(note || links.includes(name)));
  return { mayRefuse: hasTriggers || isForeign || has(`pragma_index_list(?) WHERE "unique"`), hasTriggers };
}

/** Why the table refused a row. Throws the error again if it is about more than the row. */
export function refusalOf(error: unknown, database: Database, table: string): Problem {
  if (!(error instanceof SqlError) || ![CONSTRAINT, MISMATCH].includes(error.resultCode & 0xff)) throw error;
  if (!database.isInTransaction()) fail('transactionEnded', { table, reason: error.reason });
  if ((error.resultCode & 0xff) === MISMATCH) {
    const column = database.value('SELECT name FROM pragma_table_info(?) WHERE pk', [table]) as string;
    return problem('keyNotInteger', { column });
  }
  return problem('constraintBroken', { reason: error.reason });
}
