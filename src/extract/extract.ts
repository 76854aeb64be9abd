import type { Input, Variables } from '../json/input';
import { FaultError, Locator, type Fault } from '../json/faults';
import { startOf } from '../json/reader';
import { refuseEmpty } from '../json/walk';
import { Windows } from '../json/windows';
import { problem, ProblemError } from '../problem/problem';
import type { Batch } from '../rows/batch';
import { headerPaths } from '../rows/header';
import type { Plan } from '../rows/plan';
import { refuseUnknownVariables } from './fixed-columns';
import { readHeader } from './header';
import { prefixOf } from './prefix';
import { projectionOf, hasStreams, isDivisible, isDivisibleAs } from './stream/projection';
import { NeedsWholeDocuments } from './stream/duplicates';
import { LargeDocument } from './stream/large-document';
import { readList } from './stream/list';
import type { Reading } from './stream/reading';
import { withIgnoreFix } from './unmatched';

/** The rows of one input of any size, in batches. Throws a ProblemError, with its place if the JSON is at fault. */
export async function* extract(reading: Reading, input: Input, variables: Variables): AsyncGenerator<Batch, void> {
  const windows = new Windows(input);
  const cursor = startOf(input);
  let locator: Locator | undefined;
  const locate = async (fault: Fault) => (locator ??= new Locator(await windows.whole())).locate(fault);
  let firstUnreadable: Fault | undefined;
  let unreadableCount = 0;

  async function* readDocuments(): AsyncGenerator<Batch, void> {
    const { plan, tables } = reading;
    // Working out how to divide an input takes longer than reading a small one.
    if (!input.rest && input.bytes.size < reading.largeBytes)
      return void (yield* readList(reading, { windows, plan, tables }, cursor));
    const projection = projectionOf(plan, tables);
    const mayStream = !reading.whole && isDivisible(projection);
    let largeBytes = !mayStream ? Infinity : hasStreams(projection) ? reading.largeBytes : reading.heldBytes;
    for (let large; (large = yield* readList(reading, { windows, plan, tables }, cursor, largeBytes));) {
      if (!isDivisibleAs(large.cursor.within, projection)) {
        largeBytes = Infinity;
        continue;
      }
      try {
        yield* new LargeDocument(reading, windows).read(cursor, large.cursor);
      } catch (error) {
        throw error instanceof FaultError && cursor.lines ? new NeedsWholeDocuments() : error;
      }
    }
  }

  reading.startInput(input, { source: input.name, ...variables, ...input.variables });
  if (reading.tables.length === 0) {
    if (reading.plan.unmatched === 'dirty' && reading.plan.tables.length > 0)
      yield unmatchedFile(input.name, reading.plan);
    return;
  }
  for (const table of reading.tables) refuseUnknownVariables(reading.plan.tables[table], reading.variables);
  const assumed = reading.plan.tables.some(({ header }) => header) ? await readHeaders(reading, input) : [];
  try {
    for await (const batch of readDocuments()) {
      for (const { offset, faults } of batch.dirty) {
        if (offset === undefined) continue;
        // A table's lines are unreadable only where `csv.ragged` has set a row aside.
        if (input.format === 'csv') faults[0].reason = problem('csvRowSetAside');
        const fault = { problem: faults[0].reason, offset };
        firstUnreadable ??= fault;
        unreadableCount++;
        if (input.format !== 'csv') faults[0].reason = await locate(fault);
      }
      yield batch;
    }
    if (cursor.count === unreadableCount) refuseEmpty(input, firstUnreadable);
    for (const table of cursor.count > 1 ? assumed : []) await confirmHeader(reading, input, table);
    reading.documents += cursor.count - unreadableCount;
  } catch (error) {
    throw error instanceof FaultError ? new ProblemError(await locate(error.fault)) : error;
  } finally {
    windows.close();
  }
}

type Headed = Parameters<typeof readHeader>[0];

/** The names in a header of an input. */
export function headerIn(reading: Reading, input: Input, table: Headed) {
  return readHeader(table, reading.plan, input, (plan) => extract(reading.by(plan), input, {}));
}

/**
 * As `headerIn`, if the start of a large input has the header, which spares a reading of the rest. Unless it is the
 * first record, it holds only for the first document, and a later one may have another.
 */
export async function headerAtStart(reading: Reading, input: Input, table: Headed): Promise<string[] | undefined> {
  const { header = 'first', rows } = table;
  const isOneOfMany = header !== 'first' && headerPaths(header, rows).holder.length > 0;
  if (reading.whole || isOneOfMany || input.bytes.size <= reading.largeBytes) return undefined;
  async function namesIn(size: number) {
    const { bytes, isCut } = await prefixOf({ ...input, rest: undefined }, Math.ceil(size));
    const isOfUse = bytes.size > 0 && (isCut || header === 'first');
    return isOfUse ? headerIn(reading, { name: input.name, format: input.format, bytes }, table) : undefined;
  }
  // A header that the start cuts short has more names in a longer one.
  const [fewer, names] = [await namesIn(reading.largeBytes / 4), await namesIn(reading.largeBytes / 2)];
  return fewer?.length === names?.length ? names : undefined;
}

/** Returns the tables whose header holds for all the input only if that has just one document. */
async function readHeaders(reading: Reading, input: Input): Promise<number[]> {
  const { plan, headers } = reading;
  const assumed = [];
  for (const index of reading.tables) {
    const table = plan.tables[index];
    if (!table.header) continue;
    // Some APIs name the columns on their first page only.
    const earlier = input.variables && headers[index];
    const atStart = await headerAtStart(reading, input, table);
    if (atStart && table.header !== 'first') assumed.push(index);
    headers[index] = atStart ?? (await headerIn(reading, input, table)) ?? earlier;
  }
  reading.resolveNames();
  return assumed;
}

/** Fails if a later document has another header. If it has a longer one, the run must start again. */
async function confirmHeader(reading: Reading, input: Input, table: number): Promise<void> {
  const names = await headerIn(reading, input, reading.plan.tables[table]);
  if (names?.length !== reading.headers[table]?.length) throw new NeedsWholeDocuments();
}

function unmatchedFile(file: string, plan: Plan): Batch {
  const faults = [{ column: null, reason: withIgnoreFix(problem('fileUnmatched', { file }), plan) }];
  return { text: new Uint8Array(), tables: [], dirty: [{ position: 1, faults, recordStart: 0, recordEnd: 0 }] };
}
