import { RowCursor } from '../../database/row-cursor';
import { decodeText } from '../../json/byte-writer';
import { Output } from '../output';
import type { ExportJob } from '../job';
import * as cell from '../types/cell';
import { ColumnSurvey } from '../types/column-survey';
import type { SqlDialect } from './dialect';
import { literalWriter } from './literal';
import type { ScriptColumn, ScriptTable } from './target';

const CONSTANT = /^(?:[+-]?[\d.]+(?:e[+-]?\d{1,2})?|x?(?:'[^']*')+|true|false)$/i;

/** The DEFAULTs of a table's columns, as the dialect spells them. Those that cannot be carried over are listed. */
export function defaultsOf(job: ExportJob, dialect: SqlDialect, table: ScriptTable): Map<ScriptColumn, string> {
  const defaults = new Map<ScriptColumn, string>();
  let literal = '';
  const output = new Output({ add: (bytes) => (literal = decodeText(bytes)) });
  const writeLiteral = literalWriter(output, dialect, table.source);

  for (const column of table.columns) {
    const sql = column.info?.defaultSql ?? 'NULL';
    if (sql.toUpperCase() === 'NULL') continue;
    const row = new RowCursor(job.database, `SELECT ${CONSTANT.test(sql) ? sql : 'NULL'}`);
    row.next();
    const alone = new ColumnSurvey(column.survey.hint);
    const kind = alone.observe(row, 0);
    if (kind !== cell.NULL && admits(column.survey, alone)) {
      writeLiteral(row, { ...column, at: 0 }, kind);
      output.flush();
      defaults.set(column, literal);
    } else job.notifyOfColumn('exportDefaultLeftOut', table.source, column.at);
    row.close();
  }
  return defaults;
}

function admits(column: ColumnSurvey, value: ColumnSurvey): boolean {
  if (!value.fitsLength || value.scale > column.scale || value.wholeDigits > column.wholeDigits) return false;
  return column.kind === value.kind || column.kind === 'text' || (column.kind === 'real' && value.kind === 'integer');
}
