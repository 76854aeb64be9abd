import { OWN_ID_NAME, PAGING_NAME, PAYLOAD_NAME } from '../vocabulary';
import { childrenOf, columnsOf, type Table } from './plan';

/** Fewer values than this in a list are a field of their record, not the records. */
const LONG_LIST = 50;

/** Finds the main records: goes down from the documents for as long as a table is only the envelope of another. */
export function chooseMain(table: Table, inputs: number): Table {
  const children = childrenOf(table);
  const isOnlyPart = table.parts.length === 1 && table.rows.length === 0 && table.parts[0].keys.length === 0;
  const [best] = children.filter((child) => isOnlyPart || mayBeRecords(child)).sort(byWeight);
  return best && isEnvelope(table, best, inputs) ? chooseMain(best, inputs) : table;
}

export function byWeight(a: Table, b: Table): number {
  return weightOf(b) - weightOf(a);
}

/** Much data makes a table likely, and so do many columns: a long narrow list is often a mere index or summary. */
function weightOf(table: Table): number {
  const width =
    table.kind === 'list' && columnsOf(table.parts).length === 1 ? -0.8 : ownValues(table) / (table.count || 1);
  return table.values * Math.log2(2 + width) * (isPayload(table) ? 4 : 1);
}

export function mayBeRecords(table: Table): boolean {
  if (table.kind === 'list') return table.count >= LONG_LIST || table.parts.length > 1;
  return table.kind !== 'grid' || table.count > 1 || isPayload(table);
}

function isEnvelope(table: Table, child: Table, inputs: number): boolean {
  const columns = columnsOf(table.parts).filter((column) => !column.takesKey);
  const isDocument = table.rows.length === 0 && table.kind === 'records';
  if (columns.length === 0 && (isDocument || table.kind === 'keyed')) {
    return table.count <= inputs || childrenOf(table).length === 1;
  }

  const own = ownValues(table);
  const hasId = table.kind === 'keyed' || columns.some(({ keys }) => isOwnId(keys));
  // Orders and carts have `items` as often as envelopes do.
  const isWrapped = isPayload(child) && !(hasId && /items/i.test(child.keys.join()));
  if (table.count > inputs) {
    const isPaged = columns.some(({ keys }) => keys.some((key) => PAGING_NAME.test(key)));
    const isBatch = table.keys.length > 0 && isPayload(table) && child.count >= 10 * table.count;
    // In a named list, `labels.nodes` is a field of each record, whatever cursor stands beside it.
    const isField = table.keys.length > 0 && !child.keys.every(isPayloadName);
    return isWrapped && !hasId && !isField && (isPaged || isBatch);
  }
  const wrapsAgain = isPayload(table) && child.count <= inputs && chooseMain(child, inputs) !== child;
  if (!isDocument && !hasId && wrapsAgain) return true;
  if (!isDocument)
    return (
      !hasId &&
      child.count > table.count &&
      (isWrapped || (child.kind !== 'grid' && child.count >= 10 && child.values >= 5 * own))
    );
  return isWrapped || child.values >= own * (hasId ? (inputs > 1 ? 50 : 5) : 0.5);
}

function isPayload({ keys, kind }: Table): boolean {
  return kind !== 'list' && isPayloadName(keys.at(-1) ?? '');
}

const isPayloadName = (key: string) => PAYLOAD_NAME.test(key);

/** `id`, or that of a single record in an envelope: `data.id`. */
function isOwnId(keys: string[]): boolean {
  return OWN_ID_NAME.test(keys.at(-1) ?? '') && keys.slice(0, -1).every(isPayloadName);
}

/** The cells that the table's own columns fill. */
function ownValues({ parts, count }: Table): number {
  return columnsOf(parts).reduce(
    (sum, { structure, takesKey }) => sum + (takesKey ? 0 : (structure?.count ?? count)),
    0,
  );
}
