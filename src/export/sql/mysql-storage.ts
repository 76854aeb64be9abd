import { problem } from '../../problem/problem';
import type { ExportJob } from '../job';
import type { ColumnSurvey } from '../types/column-survey';
import type { TableLayout, Storage } from './dialect';
import type { ScriptColumn, ScriptTable } from './target';

interface MysqlType {
  sql: string;
  /** The most that a value takes in an index, and towards the limit on a row. */
  bytes: number;
  /** Whether values are stored apart from the row, where no index reaches. */
  isApart?: boolean;
}

/** Binary, and with no padding, under each server's name for that: each skips the other's comment. */
const CHARACTER_SET = 'CHARSET=utf8mb4 /*!80017 COLLATE=utf8mb4_0900_bin */ /*M!100202 COLLATE=utf8mb4_nopad_bin */';
const ENGINES = { InnoDB: { indexBytes: 3072 }, MyISAM: { indexBytes: 1000 } };
const MOST_ROW_BYTES = 65_000;
const INNODB = { columns: 1017, pageRowBytes: 7900, longValueBytes: 41 };
/** Four keys of this length fit in one index. */
const KEY_LENGTH = 191;
const MOST_KEY_LENGTH = 768;
const [MOST_PRECISION, MOST_SCALE] = [65, 30];

const apart = (sql: string): MysqlType => ({ sql, bytes: 12, isApart: true });
const varchar = (length: number): MysqlType => ({ sql: `VARCHAR(${length})`, bytes: length * 4 });

export const mysqlStorage: Storage = {
  layOut,
  defaultClause: (literal, type) => ` DEFAULT ${/^(LONG|JSON)/.test(type) ? `(${literal})` : literal}`,
  addIndex: (table, columns) => `ALTER TABLE ${table} ADD INDEX (${columns})`,
};

function layOut(job: ExportJob, table: ScriptTable, keyed: Set<ScriptColumn>): TableLayout {
  const typesWith = (lengths: boolean) =>
    table.columns.map((column) => typeOf(column.survey, keyed.has(column), lengths));
  const types = fitsInnoDb(typesWith(true)) ? typesWith(true) : typesWith(false);
  const engine = fitsInnoDb(types) ? 'InnoDB' : 'MyISAM';
  if (engine === 'MyISAM') job.notify(problem('exportAsMyIsam', { table: table.name }));
  for (const { name, survey } of table.columns) {
    if (needsText(survey))
      job.notify(problem('exportTypeAsText', { table: table.name, column: name, target: 'MySQL' }));
  }
  return {
    typeOf: ({ at }) => types[at].sql,
    canIndex: ({ columns }) =>
      columns.length <= 16 &&
      columns.every(({ at }) => !types[at].isApart) &&
      columns.reduce((bytes, { at }) => bytes + types[at].bytes, 0) <= ENGINES[engine].indexBytes,
    hasForeignKeys: engine === 'InnoDB',
    options: ` ENGINE=${engine} ${CHARACTER_SET}`,
  };
}

/** TEXT would end at 65,535 bytes, so texts are LONGTEXT unless they are keys or `keepsLengths`. */
function typeOf(survey: ColumnSurvey, isKey: boolean, keepsLengths: boolean): MysqlType {
  const keyLength = Math.max(KEY_LENGTH, survey.longestBytes);
  const canBeKey = isKey && keyLength <= MOST_KEY_LENGTH;
  switch (needsText(survey) ? 'text' : survey.kind) {
    case 'boolean':
      return { sql: 'BOOLEAN', bytes: 1 };
    case 'integer':
      return { sql: 'BIGINT', bytes: 8 };
    case 'real':
      return { sql: 'DOUBLE', bytes: 8 };
    case 'decimal':
      return decimalType(survey);
    case 'date':
      return { sql: 'DATE', bytes: 3 };
    // TIMESTAMP would shift with the session's zone, and holds only 1970 to 2038.
    case 'timestamp':
    case 'utc':
      return { sql: `DATETIME(${survey.hasMicroseconds ? 6 : 3})`, bytes: 8 };
    case 'json':
      return apart('JSON');
    case 'blob':
      return canBeKey ? { sql: `VARBINARY(${keyLength})`, bytes: keyLength } : apart('LONGBLOB');
    case 'text': {
      const length = survey.declaredLength;
      if (length && (isKey ? length <= MOST_KEY_LENGTH : keepsLengths)) return varchar(length);
      return canBeKey ? varchar(keyLength) : apart('LONGTEXT');
    }
  }
}

/** MySQL has no decimal without a scale, and one that only just fitted would round the values that come later. */
function decimalType({ hint, precision, scale, wholeDigits }: ColumnSurvey): MysqlType {
  const widest = [MOST_PRECISION, Math.min(MOST_SCALE, MOST_PRECISION - wholeDigits)];
  const digits = hint.size === undefined ? widest : [precision, scale];
  return { sql: `DECIMAL(${digits.join()})`, bytes: Math.ceil(digits[0] / 2) + 1 };
}

function needsText({ kind, precision, scale, isModestJson }: ColumnSurvey): boolean {
  return kind === 'decimal' ? precision > MOST_PRECISION || scale > MOST_SCALE : kind === 'json' && !isModestJson;
}

function fitsInnoDb(types: MysqlType[]): boolean {
  const sum = (size: (type: MysqlType) => number) => types.reduce((total, type) => total + size(type) + 1, 0);
  const inPage = sum(({ bytes, isApart }) => (isApart || bytes > 255 ? INNODB.longValueBytes : bytes));
  return (
    types.length <= INNODB.columns && inPage <= INNODB.pageRowBytes && sum(({ bytes }) => bytes + 1) <= MOST_ROW_BYTES
  );
}
