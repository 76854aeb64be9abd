import type { RowCursor } from '../../database/row-cursor';
import { quoteName } from '../../sql/quote';
import { Escapes } from '../output';
import { writeDouble } from '../numbers';
import { byteLength, type NameRules } from '../names';
import * as cell from '../types/cell';
import { updateFrom, type SqlDialect, type Storage } from './dialect';
import { APOSTROPHE } from './literal';
import type { ScriptColumn, ScriptTable } from './target';
import { typedSchema } from './typed-schema';

/** E'…' reads the same whatever standard_conforming_strings says, and keeps each row on one line. */
const ESCAPES = new Escapes({ "'": "''", '\\': '\\\\', '\r': '\\r', '\n': '\\n', '\x1a': '\\x1a' });
const NAMES: NameRules = { barred: /\r|^$/g, fits: (name) => byteLength(name) <= 63 };
const MOST_VARCHAR = 10_485_760;
const MOST_DIGITS = 1000;
const MOST_INDEX_BYTES = 2600;
const MOST_ROW_BYTES = 8160;
/** A value of up to this size stays in its row; a longer one can be swapped for a pointer. */
const [INLINE_BYTES, POINTER_BYTES] = [24, 18];
const FIXED_BYTES: Record<string, number | undefined> = {
  boolean: 1,
  date: 4,
  integer: 8,
  real: 8,
  timestamp: 8,
  utc: 8,
};

const TYPES = {
  boolean: 'BOOLEAN',
  integer: 'BIGINT',
  real: 'DOUBLE PRECISION',
  decimal: 'NUMERIC',
  date: 'DATE',
  timestamp: 'TIMESTAMP',
  utc: 'TIMESTAMPTZ',
  // JSONB would reorder keys.
  json: 'JSON',
  text: 'TEXT',
  blob: 'BYTEA',
};

const storage: Storage = {
  layOut: () => ({
    typeOf,
    canIndex: ({ columns }) =>
      columns.length <= 32 &&
      columns.every(({ survey }) => survey.kind !== 'json') &&
      columns.reduce((bytes, { survey }) => bytes + survey.longestBytes + 8, 0) <= MOST_INDEX_BYTES,
    hasForeignKeys: true,
    options: '',
  }),
  defaultClause: (literal) => ` DEFAULT ${literal}`,
  addIndex: (table, columns) => `CREATE INDEX ON ${table} (${columns})`,
};

export const postgres: SqlDialect = {
  title: 'PostgreSQL',
  isTyped: true,
  isSchemaTransactional: true,
  opening: [`SET client_encoding = 'UTF8'`],
  closing: [],
  begin: ['BEGIN'],

  quote: quoteName,
  tableNames: NAMES,
  columnNames: { ...NAMES, reserved: /^(tableoid|[xc]min|[xc]max|ctid)$/ },
  mostColumns: () => 1600,
  rowTest,

  literals: {
    text(output, bytes, start, end) {
      if (output.copyIfPlain(bytes, start, end, ESCAPES, APOSTROPHE)) return;
      output.ascii('E');
      output.quoted(bytes, start, end, ESCAPES, APOSTROPHE);
    },
    double: writeDouble,
    blob: ["E'\\\\x", "'"],
    infinities: ["'Infinity'", "'-Infinity'"],
    holdsNul: false,
    holdsZone: true,
  },
  schema: (job, tables) => typedSchema(job, postgres, storage, tables),

  update: updateFrom,
  sameKey: ({ quoted }) => `t.${quoted} = s.${quoted}`,
};

function typeOf({ survey }: ScriptColumn): string {
  const { kind, precision, scale, hint } = survey;
  if (kind === 'decimal' && hint.size && precision <= MOST_DIGITS) return `NUMERIC(${precision},${scale})`;
  const length = survey.declaredLength;
  return length && length <= MOST_VARCHAR ? `VARCHAR(${length})` : TYPES[kind];
}

/** A row must fit in one page, which only a table of some hundred columns can fail to do. */
function rowTest({ columns }: ScriptTable) {
  if (columns.length * (INLINE_BYTES + 8) < MOST_ROW_BYTES) return undefined;
  const aligned = (bytes: number, to: number) => Math.ceil(bytes / to) * to;
  return (row: RowCursor, kinds: Int32Array) => {
    let bytes = aligned(23 + (kinds.includes(cell.NULL) ? columns.length / 8 : 0), 8);
    for (const { at, survey } of columns) {
      if (kinds[at] === cell.NULL) continue;
      const fixed = FIXED_BYTES[survey.kind];
      const length = kinds[at] < cell.DECIMAL ? String(row.numbers[at]).length + 1 : row.ends[at] - row.starts[at] + 1;
      bytes = fixed ? aligned(bytes, fixed) + fixed : bytes + (length <= INLINE_BYTES ? length : POINTER_BYTES);
    }
    return bytes <= MOST_ROW_BYTES;
  };
}
