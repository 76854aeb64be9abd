import { hex } from '../database/explore/literal';
import type { Value } from '../rows/value';
import { FORMULA } from './formula';

/** One value as it is; several as tab-separated lines that paste into a spreadsheet. */
export async function clipboardText(values: Value[][]): Promise<string> {
  const rows = values.map((row) => row.map((value) => (value instanceof Uint8Array ? hex(value) : value)));
  if (rows.length === 1 && rows[0].length === 1) return String(rows[0][0] ?? '');
  const { default: papa } = await import('papaparse');
  return papa.unparse(rows, { delimiter: '\t', newline: '\n', escapeFormulae: FORMULA });
}
