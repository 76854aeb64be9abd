import type { ColumnInfo } from '../../database/catalog';
import { fail } from '../../problem/problem';
import type { ExportJob } from '../job';
import { columnNamesFor, tableNamesFor, type NameRules } from '../names';
import { named, ownTableNames, type ExportSource } from '../sources';
import type { ColumnSurvey } from '../types/column-survey';
import { typedColumn } from '../../database/explore/hints';
import { TableSurvey } from '../types/survey';

/** What a database allows of a table's names and columns. */
export interface TableRules {
  title: string;
  /** Whether a column has one type, to which all its values must be brought. */
  isTyped: boolean;
  quote(name: string): string;
  tableNames: NameRules;
  columnNames: NameRules;
  /** How many of these columns a table can have. */
  mostColumns(names: string[]): number;
}

/** A source as a table of the target. */
export interface ScriptTable {
  /** Its name here, and as the target's SQL has it. */
  name: string;
  quoted: string;
  source: ExportSource;
  survey: TableSurvey;
  /** The columns that an INSERT gives values for. */
  columns: ScriptColumn[];
}

export interface ScriptColumn {
  name: string;
  quoted: string;
  /** Its place in the source. */
  at: number;
  survey: ColumnSurvey;
  info?: ColumnInfo;
}

export interface Index {
  kind: 'primary' | 'unique' | 'plain';
  columns: ScriptColumn[];
}

export function targetTables(job: ExportJob, dialect: TableRules, sources: ExportSource[]): ScriptTable[] {
  // Names are settled among all tables, so that a table gets the same one in every script.
  const allNames = [...new Set([...ownTableNames(job.database), ...sources.map(({ name }) => name)])];
  const isExported = (name: string) => sources.some((source) => source.name === name);
  const fitted = tableNamesFor(job, allNames, dialect.tableNames, dialect.title, isExported);
  return sources.map((source) => targetTable(job, dialect, source, fitted[allNames.indexOf(source.name)]));
}

export const quotedList = (columns: ScriptColumn[]) => columns.map(({ quoted }) => quoted).join(', ');

/** The columns that hold fractions. It is right only once the table has been surveyed. */
export const fractionalColumnsOf = ({ columns }: ScriptTable) => columns.filter(({ survey }) => survey.hasFractions);

export function primaryKeyOf({ columns }: ScriptTable): ScriptColumn[] {
  const placeOf = ({ info }: ScriptColumn) => info?.primaryKey ?? 0;
  return columns.filter(placeOf).sort((one, other) => placeOf(one) - placeOf(other));
}

/** The columns of the last upsert, if the table still has them all. */
export function upsertKeysOf({ source, columns }: ScriptTable): ScriptColumn[] {
  const names = source.table?.note?.keys ?? [];
  const keys = names.flatMap((name) => named(columns, name) ?? []);
  return keys.length === names.length ? keys : [];
}

function targetTable(job: ExportJob, dialect: TableRules, source: ExportSource, name: string): ScriptTable {
  const names = columnNamesFor(job, source, dialect.columnNames, dialect.title);
  const limit = dialect.mostColumns(names);
  if (names.length > limit) {
    fail('exportTooManyColumns', { table: source.name, count: names.length, limit, target: dialect.title });
  }
  const survey = new TableSurvey(job, dialect.isTyped ? source : withoutHints(source));
  const columns = source.columns.map((column, at) => ({
    name: column.name,
    quoted: dialect.quote(names[at]),
    at,
    survey: survey.columns[at],
    info: source.table?.columns[at],
  }));
  // SQLite gets the table's own definition, and computes generated columns again.
  const filled = columns.filter(({ info }) => dialect.isTyped || !info?.generated);
  return { name: source.name, quoted: dialect.quote(name), source, survey, columns: filled };
}

/** SQLite takes each value as it is stored, whatever it stands for. */
function withoutHints(source: ExportSource): ExportSource {
  return { ...source, columns: source.columns.map(({ name }) => typedColumn(name)) };
}
