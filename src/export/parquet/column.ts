import type { SchemaElement } from 'hyparquet-writer';
import type { RowCursor } from '../../database/row-cursor';
import { formatDecimal, parseDecimal, type Decimal } from '../../extract/types/decimal';
import * as cell from '../types/cell';
import { cellText } from '../types/cell-text';
import type { ColumnKind, ColumnSurvey } from '../types/column-survey';
import { DAY_MS, microseconds, wholeMilliseconds } from '../types/times';
import { bytesReader } from './cell-bytes';

interface ParquetColumn {
  type: Omit<SchemaElement, 'name'>;
  /** A cell that is not NULL, as the library takes it. */
  read(row: RowCursor, column: number, kind: number): unknown;
}

/** The format allows more, but neither Spark nor DuckDB reads it exactly. */
const MOST_DIGITS = 38;
const DIGITS_IN_64_BITS = 18;

const encoder = new TextEncoder();

const COLUMNS: Record<Exclude<ColumnKind, 'decimal' | 'json' | 'text' | 'blob'>, ParquetColumn> = {
  boolean: { type: { type: 'BOOLEAN' }, read: (row, column) => row.numbers[column] === 1 },
  integer: {
    type: { type: 'INT64' },
    read: (row, column, kind) => BigInt(kind === cell.WIDE ? row.text(column) : row.numbers[column]),
  },
  real: { type: { type: 'DOUBLE' }, read: (row, column) => row.numbers[column] },
  date: {
    type: { type: 'INT32', converted_type: 'DATE', logical_type: { type: 'DATE' } },
    read: ({ heap, starts, ends }, column) => wholeMilliseconds(heap, starts[column], ends[column]) / DAY_MS,
  },
  timestamp: timestampColumn(false),
  utc: timestampColumn(true),
};

export function parquetColumn(survey: ColumnSurvey): ParquetColumn {
  switch (survey.kind) {
    case 'decimal':
      return isTooPrecise(survey) ? textColumn() : decimalColumn(survey);
    case 'text':
      return textColumn();
    case 'json':
      return { type: { type: 'BYTE_ARRAY', logical_type: { type: 'JSON' } }, read: bytesReader() };
    case 'blob':
      return { type: { type: 'BYTE_ARRAY' }, read: bytesReader() };
    default:
      return COLUMNS[survey.kind];
  }
}

export function isTooPrecise({ kind, precision }: ColumnSurvey): boolean {
  return kind === 'decimal' && precision > MOST_DIGITS;
}

function textColumn(): ParquetColumn {
  const readBytes = bytesReader();
  return {
    type: { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } },
    read: (row, column, kind) =>
      kind >= cell.DECIMAL && kind !== cell.BLOB ? readBytes(row, column) : encoder.encode(cellText(row, column, kind)),
  };
}

function timestampColumn(isAdjustedToUTC: boolean): ParquetColumn {
  return {
    type: { type: 'INT64', logical_type: { type: 'TIMESTAMP', isAdjustedToUTC, unit: 'MICROS' } },
    read: ({ heap, starts, ends }, column) =>
      BigInt(wholeMilliseconds(heap, starts[column], ends[column])) * 1000n +
      BigInt(microseconds(heap, starts[column], ends[column])),
  };
}

function decimalColumn({ precision, scale }: ColumnSurvey): ParquetColumn {
  return {
    type: {
      ...(precision <= DIGITS_IN_64_BITS ? { type: 'INT64' } : { type: 'FIXED_LEN_BYTE_ARRAY', type_length: 16 }),
      converted_type: 'DECIMAL',
      logical_type: { type: 'DECIMAL', precision, scale },
      precision,
      scale,
    },
    read(row, column, kind) {
      const decimal = parseDecimal(cellText(row, column, kind)) as Decimal;
      return BigInt(formatDecimal(decimal, scale).replace('.', ''));
    },
  };
}
