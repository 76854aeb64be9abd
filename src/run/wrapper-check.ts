import { ByteWriter, decodeText } from '../json/byte-writer';
import { parseJson } from '../json/parse';
import { OPEN_OBJECT, QUOTE } from '../json/tokens';
import { DIALECTS, type DialectName } from '../input/unwrap/dialects';
import { PlainWriter } from '../input/unwrap/plain-writer';
import { keyOfStep } from '../path/steps';
import { failWithFix, problem } from '../problem/problem';
import { changePaths } from '../recipe/edit/header-names';
import type { Recipe } from '../recipe/schema';
import { CELL_KIND_BITS, CELL_KIND_MASK, firstCell, JSON_CELL, NULL_CELL, type TableBatch } from '../rows/batch';
import type { Plan } from '../rows/plan';

export type Where = { source: string; table: string | null; column: string | null };

const NAMES = Object.keys(DIALECTS) as DialectName[];
const WRAPPER_KEYS = new Set(NAMES.flatMap((name) => Object.keys(DIALECTS[name].rules)));
const LONGEST_KEY = Math.max(...[...WRAPPER_KEYS].map(({ length }) => length));

/** Stops at a typed wrapper, such as `{"$numberLong": "7"}`, that is about to be stored as JSON text in place of its value. */
export function refuseWrappers(
  text: Uint8Array,
  batch: TableBatch,
  isSuspect: boolean[],
  plan: Plan,
  recipe: Recipe,
  source: string,
): void {
  const { name: table, columns } = plan.tables[batch.table];
  // A column of type `json` wants the text, and a formula has made its own.
  const isPlain = batch.columns.map((_, index) => {
    const { path, type, formula } = columns.at(index) ?? { path: '' };
    return path !== undefined && type !== 'json' && formula === undefined;
  });
  for (let row = 0, cell = 0; row < batch.rowCount; row++) {
    for (const end = firstCell(batch, row + 1); cell < end; cell++) {
      const column = batch.tags[cell] >> CELL_KIND_BITS;
      const dialect = isSuspect[column] && isPlain[column] && dialectOf(text, batch, cell);
      if (!dialect || (dialect === 'dynamodb' && !isAllWrapped(text, batch, row, isPlain))) continue;
      const value = decodeText(bytesOf(text, batch, cell).subarray(0, 60));
      stop(dialect, { source, table, column: batch.columns[column], value }, recipe);
    }
  }
}

/** As `refuseWrappers`, for a value that a column's type has refused. */
export function refuseWrapper(value: string, where: Where, recipe: Recipe) {
  const key = /^\{"([$\w]+)":/.exec(value)?.[1] ?? '';
  const dialect = NAMES.find((name) => Object.hasOwn(DIALECTS[name].rules, key));
  if (dialect) stop(dialect, { ...where, value }, recipe);
}

const bytesOf = (text: Uint8Array, { spans }: TableBatch, cell: number) =>
  text.subarray(spans[2 * cell], spans[2 * cell] + spans[2 * cell + 1]);

function dialectOf(text: Uint8Array, batch: TableBatch, cell: number): DialectName | undefined {
  if ((batch.tags[cell] & CELL_KIND_MASK) !== JSON_CELL || text[batch.spans[2 * cell]] !== OPEN_OBJECT)
    return undefined;
  const bytes = bytesOf(text, batch, cell);
  const keyEnd = bytes.indexOf(QUOTE, 2);
  if (keyEnd < 0 || keyEnd > LONGEST_KEY + 2 || !WRAPPER_KEYS.has(decodeText(bytes, 2, keyEnd))) return undefined;
  const { tape, root } = parseJson(bytes);
  return NAMES.find((name) => new PlainWriter(DIALECTS[name], new ByteWriter()).use(tape).writeWrapped(root));
}

/** `{"S": "small"}` could be anybody's data, but DynamoDB wraps every value of a record. */
function isAllWrapped(text: Uint8Array, batch: TableBatch, row: number, isPlain: boolean[]): boolean {
  for (let cell = firstCell(batch, row); cell < firstCell(batch, row + 1); cell++) {
    const isValue = isPlain[batch.tags[cell] >> CELL_KIND_BITS] && (batch.tags[cell] & CELL_KIND_MASK) !== NULL_CELL;
    if (isValue && !dialectOf(text, batch, cell)) return false;
  }
  return true;
}

function stop(dialect: DialectName, about: Where & { value: string }, recipe: Recipe): never {
  // A path that ends inside a wrapper, such as `@._id['$oid']`, would match nothing once that is gone.
  const isWrapperKey = (key: unknown) => Object.hasOwn(DIALECTS[dialect].rules, String(key));
  const tables = recipe.tables.filter(({ query }) => query === undefined);
  const paths = changePaths(recipe, tables, (steps) =>
    steps.slice(0, steps.findLastIndex((step) => !isWrapperKey(keyOfStep(step))) + 1),
  );
  return failWithFix(problem('wrappedValue', { ...about, dialect }), {
    label: problem('fixUnwrap', { dialect }),
    changes: [{ at: ['unwrap'], value: dialect }, ...paths],
    or: { label: problem('fixKeepWrappers'), changes: [{ at: ['keepWrappers'], value: true }] },
  });
}
