import { quoteName } from '../../sql/quote';
import { RETURN } from '../../json/tokens';
import { foldName, MAX_COLUMNS } from '../../recipe/names';
import { Escapes, type Output } from '../output';
import { updateFrom, type SqlDialect } from './dialect';
import { APOSTROPHE } from './literal';
import { writeSqliteDouble } from './sqlite-double';
import { sqliteSchema } from './sqlite-schema';

const PLAIN = new Escapes({ "'": "''", '\r': '' });
const WITH_RETURNS = new Escapes({ "'": "''", '\r': '\\r', '\\': '\\b' });

export const sqlite: SqlDialect = {
  title: 'SQLite',
  isTyped: false,
  isSchemaTransactional: true,
  opening: [],
  closing: [],
  begin: ['BEGIN', 'PRAGMA defer_foreign_keys = ON'],

  quote: quoteName,
  tableNames: {},
  columnNames: { fold: foldName },
  mostColumns: () => MAX_COLUMNS,

  literals: {
    text: writeText,
    double: writeSqliteDouble,
    blob: ["X'", "'"],
    hexText: ["CAST(X'", "' AS TEXT)"],
    infinities: ['9e999', '-9e999'],
    holdsNul: true,
    holdsZone: true,
  },
  schema: sqliteSchema,

  update: updateFrom,
  // The left side's collation counts, and the stage has none.
  sameKey: ({ quoted }) => `s.${quoted} = t.${quoted}`,
};

/** The sqlite3 shell drops a CR before a line feed, even inside quotes. */
function writeText(output: Output, bytes: Uint8Array, start: number, end: number): void {
  if (output.copyIfPlain(bytes, start, end, PLAIN, APOSTROPHE)) return;
  if (!bytes.subarray(start, end).includes(RETURN)) return output.quoted(bytes, start, end, PLAIN, APOSTROPHE);
  output.ascii('replace(replace(');
  output.quoted(bytes, start, end, WITH_RETURNS, APOSTROPHE);
  output.ascii(`,'\\r',char(13)),'\\b','\\')`);
}
