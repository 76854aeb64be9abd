import type { ColumnRule } from '../recipe/schema';
import type { ColumnSample } from './sample';
import type { Helper, Option } from './sql';

/** The column that a value is converted for. */
export interface Conversion {
  rule: ColumnRule;
  sample: ColumnSample;
  /** A literal of the table's and the column's name, for errors. */
  label: string;
  at: Option;
}

/** A helper that takes a node, and the column's label for its errors. */
export const converter = (name: string, returns: Helper['returns'], comment: string, body: Helper['body']): Helper => ({
  name,
  comment,
  parameters: { v: 'node', col: 'text' },
  returns,
  body,
});
