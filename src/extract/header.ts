import type { Input } from '../json/input';
import { formatPath } from '../path/format';
import { fail } from '../problem/problem';
import { cellValue, firstCell, type Batch } from '../rows/batch';
import { headerPaths } from '../rows/header';
import { planOf, type Plan, type TablePlan } from '../rows/plan';

/** Extracts an input by another plan than the run's. */
export type ReadBy = (plan: Plan) => AsyncIterable<Batch>;

/**
 * The names in a table's `header`, as one input has them. They may stand after the records, and each worker must know
 * them before it starts, so they are read in a pass of their own.
 */
export async function readHeader(
  { name: table, rows, header = 'first' }: Pick<TablePlan, 'name' | 'rows' | 'header'>,
  { embedded, lists }: Plan,
  input: Input,
  readBy: ReadBy,
): Promise<string[] | undefined> {
  const { names: steps, holder } = headerPaths(header, rows);
  const holders = formatPath({ root: '$', steps: holder });
  const columns = [{ name: 'names', path: formatPath({ root: '$', steps }), take: 'all' as const }];
  const plan = planOf({ version: 1, tables: [{ name: table, rows: holders, columns }] });

  let found: string[] | undefined;
  for await (const { text, tables } of readBy({ ...plan, embedded, lists })) {
    for (const batch of tables) {
      for (let row = 0; row < batch.rowCount; row++) {
        const cells: unknown[] = JSON.parse(String(cellValue(text, batch, firstCell(batch, row))));
        const names = cells.map((cell) =>
          typeof cell === 'string' ? cell : cell === null ? '' : JSON.stringify(cell),
        );
        if (names.length === 0) continue;
        if (header === 'first') return names;
        // One header may go on where another ends, but a position has one meaning in a file.
        if (found?.some((name, at) => at < names.length && name !== names[at]))
          fail('headersDiffer', { source: input.name, table, names: found, others: names });
        if (names.length > (found?.length ?? 0)) found = names;
      }
    }
  }
  return found;
}
