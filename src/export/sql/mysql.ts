import { backquoteName } from '../../sql/quote';
import { Escapes } from '../output';
import { writeDouble } from '../numbers';
import { anyCase, byteLength, type NameRules } from '../names';
import type { SqlDialect } from './dialect';
import { APOSTROPHE } from './literal';
import { mysqlStorage } from './mysql-storage';
import { typedSchema } from './typed-schema';

const ESCAPES = new Escapes({ "'": "''", '\\': '\\\\', '\0': '\\0', '\r': '\\r', '\n': '\\n', '\x1a': '\\Z' });
const NAMES: NameRules = {
  barred: /[\r\u{10000}-\u{10ffff}]|\s$|^$/gu,
  fits: (name) => name.length <= 64,
  fold: (name) => anyCase(name.replaceAll('İ', 'i')),
};
/** MariaDB keeps a table's columns in 64 kB, less a header. */
const [DEFINITION_BYTES, BYTES_PER_COLUMN] = [65_000, 18];

export const mysql: SqlDialect = {
  title: 'MySQL',
  isTyped: true,
  isSchemaTransactional: false,
  opening: [
    // The client splits statements in its own character set. It obeys \C, in a comment that every server skips.
    '/*!999999 \\C utf8mb4 */ SET NAMES utf8mb4',
    // This mode makes backslashes escapes, and a value that does not fit an error.
    `SET @rowsmith_mode = @@sql_mode, sql_mode = 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO'`,
  ],
  closing: ['SET sql_mode = @rowsmith_mode'],
  begin: ['START TRANSACTION'],

  quote: backquoteName,
  // A foreign key is named after its table, plus _ibfk_1, and the table's file takes 5 bytes for an odd character.
  tableNames: { ...NAMES, fits: (name) => name.length <= 56 && name.replace(/\W/g, '@0000').length <= 240 },
  columnNames: { ...NAMES, reserved: /^(db_row_id|db_trx_id|db_roll_ptr|fts_doc_id)$/i },
  mostColumns(names) {
    let bytes = 0;
    return names.filter((name) => (bytes += byteLength(name) + BYTES_PER_COLUMN) <= DEFINITION_BYTES).length;
  },
  mostStatementBytes: 16 * 2 ** 20 - 1024,

  literals: {
    text: (output, bytes, start, end) => output.quoted(bytes, start, end, ESCAPES, APOSTROPHE),
    double: writeDouble,
    blob: ["X'", "'"],
    holdsNul: true,
    holdsZone: false,
  },
  schema: (job, tables) => typedSchema(job, mysql, mysqlStorage, tables),

  update: (table, stage, columns, match) =>
    `UPDATE ${table} AS t JOIN ${stage} AS s ON ${match}\n  SET ${columns.map((name) => `t.${name} = s.${name}`).join(', ')}`,
  // The first test can use an index; the second tells apart what a collation blind to case or padding does not.
  sameKey: ({ quoted, survey }) =>
    `t.${quoted} = s.${quoted}` +
    (survey.kind === 'text' ? ` AND CAST(t.${quoted} AS BINARY) = CAST(s.${quoted} AS BINARY)` : ''),
};
