import { formatPath } from '../../path/format';
import { childStep } from '../../path/steps';
import { opened, shapeOf, valuesIn } from '../structure';
import { partAt } from './lay-out';
import { childrenOf, keepAsText, lineageOf, partsOf, type Part, type Plan, type Planning, type Table } from './plan';

/** An envelope is repeated in every row, so one with more values than this keeps a table of its own. */
const SMALL_ENVELOPE = 200;

/** Leaves one table for the main records, and as few others as will hold what lies outside them. */
export function flatten({ root, mains }: Plan, planning: Planning): void {
  const kept = new Set(mains.flatMap((main) => lineageOf(root, main)));
  if (mains.length === 1) absorbEnvelopes(lineageOf(root, mains[0]));
  const visit = (table: Table) => {
    const isAround = kept.has(table) && !mains.includes(table);
    if (!isAround) inlineLists(table, table.parts, planning);
    childrenOf(table).forEach(visit);
  };
  visit(root);
}

/** A list that never held two elements becomes columns, and any other JSON text. */
export function inlineLists(table: Table, parts: Part[], planning: Planning): void {
  for (const part of parts) {
    if (part.table) keepAsText(part);
    const list = part.structure && opened(part.structure);
    // The guard below needs the list to lie within the row.
    const isInRow = part.keys.length > 0 && !part.isOutside;
    if (
      isInRow &&
      !part.pairs &&
      list?.elements &&
      shapeOf(list) === 'array' &&
      list.length?.most === 1 &&
      !list.partial
    ) {
      const site = { keys: part.keys, steps: [...part.steps, childStep(0)], isOuter: false, inputs: 1, planning };
      part.inner = [partAt(list.elements, site)];
      // Should a later record have a second element, it must not be dropped in silence.
      const second = formatPath({ root: '@', steps: [...part.steps.slice(table.rows.length), childStep(1)] });
      table.where = [...(table.where ?? []), `!${second}`];
    }
    inlineLists(table, part.inner ?? [], planning);
  }
}

/** Moves the envelopes' values into the main table, if they are few and every envelope has a record to carry them. */
function absorbEnvelopes([main, ...envelopes]: Table[]): void {
  const lineage = [main, ...envelopes];
  const leadsDown = (part: Part) => partsOf([part]).some(({ table }) => table && lineage.includes(table));
  const isAbsorbable = (envelope: Table, index: number) => {
    const { structure: list, steps = [] } = partsOf(envelope.parts).find(({ table }) => table === lineage[index]) ?? {};
    const headerRows = lineage[index].madeBy === 'header' ? 1 : 0;
    const isAlwaysFilled =
      list?.count === envelope.count && !list.kinds.null && (opened(list).length?.least ?? 0) > headerRows;
    const isPlain = lineage[index].rows.length === steps.length + 1;
    return (
      isAlwaysFilled &&
      isPlain &&
      !envelope.recurse &&
      envelope.values - valuesIn(list) <= SMALL_ENVELOPE * envelope.count
    );
  };
  if (!envelopes.every(isAbsorbable)) return;

  /** Removes and returns the parts that do not lead to the main records. */
  const takeFrom = (parts: Part[]): Part[] => {
    const taken = parts.flatMap((part) => (leadsDown(part) ? takeFrom(part.inner ?? []) : part));
    parts.splice(0, parts.length, ...parts.filter(leadsDown));
    return taken;
  };
  for (const envelope of envelopes) {
    const moved = takeFrom(envelope.parts);
    for (const part of partsOf(moved)) if (part.table) keepAsText(part);
    for (const part of partsOf(moved)) part.isOutside = true;
    main.parts.push(...moved);
    envelope.isAbsorbed = true;
  }
}
