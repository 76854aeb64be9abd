import { ByteWriter } from '../../json/byte-writer';
import { FaultError } from '../../json/place';
import { ARRAY } from '../../json/tape';
import type { Cursor } from '../../json/reader';
import { ProblemError } from '../../problem/problem';
import { POSITION, ROW_FIELDS, type Batch } from '../../rows/batch';
import type { TablePlan } from '../../rows/plan';
import { unlessCancelled } from '../../task/control';
import type { Job } from './crew';
import { hasDuplicates, NeedsWholeDocuments } from './duplicates';
import type { Reading } from './reading';
import { SplitGuesser } from './splits';
import type { Piece, Stretch, StretchEnd } from './stretch';

export type List = Pick<Stretch, 'input' | 'outer' | 'stopsAtLarge'> & { tables: number[] };

interface Started {
  stretch: Stretch;
  job: Job;
  piece: Promise<Piece>;
  /** Its `until` is where an item seems to end, so another stretch can start there. */
  endsAtGuess: boolean;
}

/**
 * Extracts a list's items from the cursor on, in stretches, several at a time where it can guess where they start.
 * Batches come in order. It moves the cursor, and says whether the list ended or a large item is next.
 */
export async function* readList(
  reading: Reading,
  list: List,
  cursor: Cursor,
): AsyncGenerator<Batch, 'closed' | 'large'> {
  const { crew, plan, windowBytes, signal } = reading;
  const size = Math.max(windowBytes, list.outer?.json.length ?? 0);
  const mayGuess = crew.lookahead > 0 && !list.tables.some((table) => needsCounts(plan.tables[table], list, cursor));
  const queue: Started[] = [];
  const nameHashes = new ByteWriter();
  let guesser: SplitGuesser | undefined;

  function start(offset: number, until: number, endsAtGuess: boolean): Started {
    const { input, outer, stopsAtLarge } = list;
    const { variables, keepsDirtyRows } = reading;
    const tables = reading.settingsOf(list.tables);
    const stretch = {
      input,
      outer,
      stopsAtLarge,
      plan,
      variables,
      keepsDirtyRows,
      tables,
      cursor: { ...cursor, offset },
      until,
      windowBytes: size,
    };
    const job = crew.start(stretch);
    return { stretch, job, piece: asked(job), endsAtGuess };
  }

  async function startFrom(offset: number): Promise<Started> {
    const guess = offset + size < list.input.bytes.size ? await guesser?.firstAfter(offset + size) : undefined;
    return start(offset, guess ?? offset + size, guess !== undefined);
  }

  /** Makes the queue begin at the cursor, and tops it up. */
  async function planAhead(): Promise<void> {
    while (queue.length > 0 && queue[0].stretch.cursor.offset < cursor.offset) queue.shift()?.job.drop();
    if (mayGuess && cursor.count > 0) guesser ??= await SplitGuesser.learn(list.input, cursor.offset);
    const nextStart = queue[0]?.stretch.cursor.offset;
    if (nextStart > cursor.offset) queue.unshift(start(cursor.offset, nextStart, true));
    // The first stretch is short: it is there to show what the end of an item looks like.
    if (queue.length === 0 && mayGuess && !guesser)
      queue.push(start(cursor.offset, cursor.offset + (size >> 5) + 1, false));
    if (queue.length === 0) queue.push(await startFrom(cursor.offset));
    for (let last = queue[queue.length - 1]; queue.length <= crew.lookahead && last.endsAtGuess;) {
      queue.push((last = await startFrom(last.stretch.until)));
    }
  }

  try {
    await planAhead();
    for (;;) {
      const head = queue[0];
      const piece = await unlessCancelled(head.piece, signal);
      const { batch, end } = piece;
      renumber(piece, reading, cursor.count - head.stretch.cursor.count);
      reading.add(piece.tallies);
      if (end) {
        queue.shift();
        // Dirty lines come first, as they may be what the run should fail for.
        if (end.fault || end.problem) yield { ...batch, tables: [] };
        passStretch(head.stretch, end, reading, cursor);
        nameHashes.append(end.nameHashes);
        if (end.reason === 'until') await planAhead();
      } else head.piece = asked(head.job);
      yield batch;
      if (end?.reason === 'closed' && hasDuplicates(nameHashes)) throw new NeedsWholeDocuments();
      if (end && end.reason !== 'until') return end.reason;
    }
  } finally {
    for (const { job } of queue) job.drop();
  }
}

/** A piece may never be awaited, and its failure then matters to no one. */
function asked(job: Job): Promise<Piece> {
  const piece = job.next();
  piece.catch(() => {});
  return piece;
}

/** A stretch that starts at a guess cannot know how many items came before it. */
function needsCounts({ rows, columns }: TablePlan, { outer }: List, { within }: Cursor): boolean {
  const picks = outer && rows[outer.keys.length].selectors[0];
  if (picks?.kind === 'slice' && (picks.start ?? 0) > 1) return true;
  const itemDepth = within === ARRAY && outer ? outer.keys.length + 1 : undefined;
  return columns.some(
    ({ variable, take, steps }) => variable === 'position' || (take === 'key' && steps?.length === itemDepth),
  );
}

/** Corrects a batch's positions, which were counted from what was known when its stretch started. */
function renumber({ batch: { tables, dirty }, tallies }: Piece, reading: Reading, lineShift: number): void {
  const shifts = new Map(tallies.map(({ table, recordsBefore }) => [table, reading.records[table] - recordsBefore]));
  for (const entry of dirty) entry.position += shifts.get(entry.table ?? -1) ?? lineShift;
  for (const { table, rows, rowCount } of tables) {
    const shift = shifts.get(table) ?? 0;
    for (let row = 0; row < rowCount && shift !== 0; row++) rows[row * ROW_FIELDS + POSITION] += shift;
  }
}

function passStretch(stretch: Stretch, end: StretchEnd, reading: Reading, cursor: Cursor): void {
  if (end.fault) throw new FaultError(end.fault);
  if (end.problem) throw new ProblemError(end.problem);
  Object.assign(cursor, end.cursor, { count: cursor.count + end.cursor.count - stretch.cursor.count });
  if (end.reason === 'until') reading.onRead?.(cursor.offset);
}
