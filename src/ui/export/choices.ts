import { TRAITS, type DialectName, type ExportRequest, type Format, type ScriptContents } from '../../export/request';

/** A table, or a query and what to call its result. */
export type Subject = Pick<ExportRequest, 'table' | 'query' | 'name'>;

/** What the dialog holds: it keeps the options of every format while another is tried. */
export interface Choices {
  format: Format;
  subject: Subject;
  /** Counts only for a format that can hold either the subject or all tables. */
  allTables: boolean;
  separator: string;
  exact: boolean;
  dialect: DialectName;
  contents: ScriptContents;
  drop: boolean;
}

export const FIRST_CHOICES: Choices = {
  format: 'csv',
  subject: {},
  allTables: true,
  separator: ',',
  exact: false,
  dialect: 'sqlite',
  contents: 'all',
  drop: false,
};

export const takesAll = ({ format, allTables }: Choices) => !TRAITS[format].one || (TRAITS[format].all && allTables);
export const canDrop = ({ contents }: Choices) => contents === 'all' || contents === 'schema';

export function requestOf(choices: Choices): ExportRequest {
  const { subject, allTables, ...options } = choices;
  return { ...options, ...(takesAll(choices) ? {} : subject) };
}

/** `whole` names a file that holds all tables. */
export function fileName({ format, table, name, query, separator }: ExportRequest, whole: string): string {
  const extension = format === 'csv' && separator === '\t' ? 'tsv' : TRAITS[format].extension;
  return `${table ?? name ?? (query === undefined ? whole : 'query')}.${extension}`;
}
