import type { Input } from '../json/input';
import { ARRAY, ESCAPED, isString, NULL, type Tape } from '../json/tape';
import { jsonOf, textOf } from '../json/text';
import { formatPath } from '../path/format';
import { fail } from '../problem/problem';
import { cellValue, firstCell, type Batch } from '../rows/batch';
import { headerPaths, likenessTo } from '../rows/header';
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

/** Passes the records that are the header itself, and stops the run at one that is another header. */
export function headerRowTest(tape: Tape, table: string, names: string[], sourceOf: () => unknown) {
  const first = new TextEncoder().encode(names.find(Boolean) ?? '');
  // A name may have been written as another value than a string, such as a year.
  const hasOtherNames = names.some((name) => /^([-\d[{]|true$|false$)/.test(name));

  /** Most records are told from a header by this, which makes no string. */
  function mayBeHeader(record: number): boolean {
    let hasFirst = first.length === 0;
    for (let cell = tape.first(record); cell !== 0; cell = tape.next(cell)) {
      const kind = tape.kind(cell);
      if (kind !== NULL && !isString(kind) && !hasOtherNames) return false;
      const start = tape.start(cell);
      const isAsLong = tape.end(cell) - start === first.length;
      hasFirst ||= kind === ESCAPED || (isAsLong && tape.source.bytes[start] === first[0]);
    }
    return hasFirst;
  }

  const nameOf = (cell: number) =>
    isString(tape.kind(cell))
      ? textOf(tape, cell)
      : tape.kind(cell) === NULL
        ? ''
        : JSON.stringify(JSON.parse(jsonOf(tape, cell)));

  return (record: number): boolean => {
    if (tape.kind(record) !== ARRAY || !mayBeHeader(record)) return false;
    const others = tape.children(record).map(nameOf);
    const likeness = likenessTo(names, others);
    if (likeness === 'other') fail('headersDiffer', { source: String(sourceOf() ?? ''), table, names, others });
    return likeness === 'same';
  };
}
