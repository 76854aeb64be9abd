import { ByteWriter } from '../../json/byte-writer';
import { FaultError, type Fault } from '../../json/faults';
import type { Cursor, Inside } from '../../json/reader';
import { mayOpen } from '../../json/descent';
import { widened } from '../../json/windows';
import { ProblemError } from '../../problem/problem';
import { POSITION, ROW_FIELDS, type Batch } from '../../rows/batch';
import { unlessCancelled } from '../../task/control';
import { NeedsWholeDocuments, refuseDuplicates } from './duplicates';
import type { Reading } from './reading';
import { nextBatch, Schedule, type List } from './schedule';
import type { Extracted } from './stretch';

/**
 * Extracts a list's items from the cursor on, in order, moving the cursor. A batch lasts until the next is asked for.
 * It stops before a container that does not fit in `largeBytes`, and returns the way into it.
 */
export async function* readList(
  reading: Reading,
  list: List,
  cursor: Cursor,
  largeBytes = Infinity,
): AsyncGenerator<Batch, Inside | undefined> {
  const schedule = new Schedule(reading, list, cursor);
  const start = { ...cursor };
  const nameHashes = new ByteWriter();
  try {
    await schedule.fill();
    for (;;) {
      const [head] = schedule.queue;
      const extracted = await unlessCancelled(head.extracted, reading.signal);
      const { batch, end } = extracted;
      const countBefore = cursor.count - head.from.count;
      renumber(extracted, reading, countBefore);
      reading.add(extracted.tallies, extracted.unread);

      if (!end) {
        schedule.shortenAfter(head);
        head.extracted = nextBatch(head.task);
      } else if (end.needsWhole) {
        throw new NeedsWholeDocuments();
      } else if (end.fault || end.problem) {
        // Dirty rows before the fault come first, as they may be what the run should fail for.
        yield { ...batch, tables: [] };
        throw end.problem ? new ProblemError(end.problem) : new FaultError(end.fault as Fault);
      } else {
        schedule.queue.shift();
        Object.assign(cursor, end.cursor, { count: countBefore + end.cursor.count });
        nameHashes.append(end.nameHashes);
        const stuck = cursor.offset === head.from.offset ? end.cut : undefined;
        const isLarge = head.windowLength >= largeBytes && mayOpen(cursor, head.windowLength);
        if (isLarge && stuck?.inside) return stuck.inside;
        if (!end.isClosed) {
          reading.onRead?.(cursor.offset);
          await schedule.fill(stuck && widened(head.windowLength, stuck.offset));
        }
      }

      yield batch;
      list.windows.recycle(batch.text.buffer);
      if (end?.isClosed) break;
    }
  } finally {
    for (const { task } of schedule.queue) task.drop();
  }
  await refuseDuplicates(nameHashes, list.windows, start, cursor.offset - start.offset);
  return undefined;
}

/** Corrects a batch's positions, which were counted from what was known when its stretch started. */
function renumber({ batch: { tables, dirty }, tallies }: Extracted, reading: Reading, lineShift: number): void {
  const shifts = new Map(tallies.map(({ table, recordsBefore }) => [table, reading.records[table] - recordsBefore]));
  for (const entry of dirty) entry.position += shifts.get(entry.table ?? -1) ?? lineShift;
  for (const { table, rows, rowCount } of tables) {
    const shift = shifts.get(table) ?? 0;
    for (let row = 0; row < rowCount && shift !== 0; row++) rows[row * ROW_FIELDS + POSITION] += shift;
  }
}
