import { describeTable } from '../database/catalog';
import type { Database } from '../database/database';
import { rowsWritten } from '../database/write/counts';
import { Writer, type WriteOptions } from '../database/write/writer';
import { extract } from '../extract/extract';
import type { WorkerPool } from '../extract/worker-pool';
import { Reading } from '../extract/stream/reading';
import { decodeText } from '../json/byte-writer';
import type { Input, Variables } from '../json/input';
import type { Language } from '../problem/describe';
import { fail, problem, ProblemError, type Fix, type Problem } from '../problem/problem';
import { fixFor } from '../recipe/edit/stop-fixes';
import type { Recipe } from '../recipe/schema';
import type { DirtyEntry } from '../rows/batch';
import { planOf, type ColumnPlan, type Plan } from '../rows/plan';
import { checkpoint, isCrash } from '../task/control';
import { DriftCheck } from './drift-check';
import { HeaderCheck } from './header-check';
import { PositionCheck } from './position-check';
import type { Report, RunProgress } from './report';

export type { ColumnRename } from '../database/write/renames';

const REPORTED_DIRTY_ROWS = 200;
const REPORTED_RECORD_LENGTH = 2000;

export interface LoadOptions extends WriteOptions {
  variables?: Variables;
  dryRun?: boolean;
  language?: Language;
  pool?: WorkerPool;
  windowBytes?: number;
  /** See `NeedsWholeDocuments`. */
  whole: boolean;
  signal?: AbortSignal;
  onProgress(progress: Pick<RunProgress, 'bytes' | 'rows' | 'dirty'>): void;
}

/** Extracts the inputs and writes their rows in one transaction, filling in the report as it goes. */
export async function load(
  database: Database,
  recipe: Recipe,
  inputs: Iterable<Input> | AsyncIterable<Input>,
  report: Report,
  options: LoadOptions,
): Promise<void> {
  const { signal, language } = options;
  const plan = planOf(recipe);
  const variables = { loadedAt: new Date().toISOString(), ...recipe.variables, ...options.variables };
  const limit = recipe.maxDirty === null ? Infinity : (recipe.maxDirty ?? 0);
  const writer = new Writer(database, plan, options);
  let [bytesBefore, bytes] = [0, 0];
  /** A dry run reads on past the limit of dirty rows, to give all the counts, and fails with this at its end. */
  let pastLimit: ProblemError | undefined;
  let headers: HeaderCheck | undefined;
  /** For a list of records that has another name. It is a better way on than to empty the table. */
  let readRenamed: Fix | undefined;
  // The run is about to drop the tables that it replaces, and their notes with them.
  const stored = plan.tables.map(({ name }) => describeTable(database, name));
  const drift = new DriftCheck(stored, recipe, plan);
  const positions = new PositionCheck(stored, recipe, plan);

  async function setAside(entries: DirtyEntry[], text: Uint8Array, source: string): Promise<void> {
    // All messages in both languages are much to load, and most runs need none.
    const { describe } = await import('../problem/describe');
    for (const { table: index, position, faults, recordStart, recordEnd } of entries) {
      const record = text.subarray(recordStart, recordEnd);
      const { column, reason } = faults.find(isWrongShape) ?? faults[0];
      const about = { source, position, table: index === undefined ? null : plan.tables[index].name, column };
      if (report.dirty === limit) await drift.checkDirty(reason, about);
      if (report.dirtyRows.length < REPORTED_DIRTY_ROWS)
        report.dirtyRows.push({ ...about, reason, record: reportedPartOf(record) });
      if (++report.dirty > limit)
        pastLimit ??= new ProblemError(problem('tooManyDirty', { ...about, limit, cause: reason }));
      if (pastLimit && !options.dryRun) throw pastLimit;
      writer.setAside([source, position, about.table, column, describe(reason, language)], record);
    }
  }

  function setFileAside(source: string, reason: Problem): Promise<void> {
    const entry = { position: 1, faults: [{ column: null, reason }], recordStart: 0, recordEnd: 0 };
    return setAside([entry], new Uint8Array(), source);
  }

  try {
    writer.begin();
    const reading = new Reading(plan, {
      ...options,
      sqlite: async () => database.sqlite,
      keepsRecords: writer.mayRefuse,
      countsWidths: positions.countsWidths,
      onRead: (offset) => (bytes = bytesBefore + offset),
    });
    headers = new HeaderCheck(recipe, reading);
    for await (const input of inputs) {
      headers.startInput(input);
      await positions.startInput(input, reading);
      let error: Problem | undefined;
      for await (const batch of extract(reading, input, variables)) {
        if ((error = await drift.findError(input, reading))) break;
        await drift.checkBatch(batch, input.name, reading);
        const dirty = batch.dirty.concat(writer.write(batch));
        // Values in the wrong columns are often dirty, but the rows are not at fault.
        if (dirty.length > 0) await positions.check(input, reading);
        if (dirty.length > 0) await setAside(dirty, batch.text, input.name);
        options.onProgress({ bytes, rows: rowsWritten([...writer.counts.values()]), dirty: report.dirty });
        await checkpoint(signal);
      }
      if (error) {
        drift.skipInput(reading);
        await setFileAside(input.name, error);
      } else {
        headers.endInput();
        await positions.endInput(input, reading);
        await drift.endInput(input, reading);
      }
      // An input that has a `rest` is longer than its bytes.
      bytes = bytesBefore = Math.max(bytes, bytesBefore + input.bytes.size);
      report.documents = reading.documents;
    }
    reading.totals.forEach(({ filtered }, index) => (writer.countsOf(plan.tables[index].name).filtered = filtered));
    const counts = Object.fromEntries(recipe.tables.map(({ name }) => [name, writer.countsOf(name)]));
    if (options.dryRun) report.tables = counts;
    const gone = headers.findGone();
    if (gone) throw (pastLimit = new ProblemError(gone));
    const strays = await drift.strayFiles(reading);
    readRenamed = strays.find(({ reason }) => reason.fix)?.reason.fix;
    refuseEmptyRows(plan, reading, writer);
    const cells = await positions.cells();
    const notes = plan.tables.map((_, table) => ({ ...drift.noteOf(table, reading), cells: cells[table] }));
    report.warnings.push(...unmatchedColumns(plan, reading), ...writer.finish(drift.filled(reading), notes));
    for (const { source, reason } of strays) await setFileAside(source, reason);
    await checkpoint(signal);
    if (pastLimit) throw pastLimit;
    if (!options.dryRun) writer.commit();
    report.tables = counts;
  } catch (error) {
    // After a crash, a rollback would only hide it.
    if (!isCrash(error)) writer.close();
    if (!(error instanceof ProblemError)) throw error;
    const stopped = (pastLimit ?? error).problem;
    if (stopped.code === 'tooManyDirty') {
      // A key that is empty because its column has been renamed is no fault of the row.
      headers?.endInput();
      const gone = headers?.findGone(stopped.details);
      if (gone) throw new ProblemError(gone);
    }
    let fix = fixFor(stopped, recipe);
    if (readRenamed && fix?.label.code === 'fixEmpty') fix = { ...readRenamed, or: fix };
    if (fix) throw new ProblemError({ fix, ...withWhyNoRows(stopped, report, writer) });
    throw error;
  }
  writer.close();
}

function reportedPartOf(record: Uint8Array): string {
  // No character takes more than four bytes.
  return decodeText(record.subarray(0, 4 * REPORTED_RECORD_LENGTH)).slice(0, REPORTED_RECORD_LENGTH);
}

/** The writer knows that a table would be emptied, but not what became of the records. */
function withWhyNoRows(stopped: Problem, { dirty, dirtyRows }: Report, writer: Writer): Problem {
  if (stopped.code !== 'wouldEmptyTable') return stopped;
  const { details } = stopped;
  const { filtered } = writer.countsOf(details.table);
  if (dirty === 0) return filtered > 0 ? problem('onlyFilteredRows', { ...details, filtered }) : stopped;
  const cause = dirtyRows[0].reason;
  return { ...problem('onlyDirtyRows', { ...details, dirty, cause }), ...(cause.fix && { fix: cause.fix }) };
}

/** A wrong shape explains a row's other faults, such as values that are missing, so it is the one to report. */
function isWrongShape({ reason }: DirtyEntry['faults'][number]): boolean {
  return reason.code === 'listExpected' || reason.code === 'objectExpected';
}

/** An input in which no path matched is as good as one with no rows: it must not replace a table's rows with NULLs. */
function refuseEmptyRows({ tables }: Plan, { totals }: Reading, writer: Writer): void {
  const hasValues = tables.some(({ columns, dynamic }, table) => {
    const { rows, misses } = totals[table];
    // A count of 0 and a stand-in for a missing value are values too.
    const gaveValue = ({ path, gather, missing }: ColumnPlan, index: number) =>
      path !== undefined && (misses[index] < rows || gather !== undefined || typeof missing === 'object');
    return rows > 0 && (dynamic.length > 0 || columns.some(gaveValue));
  });
  if (hasValues) return;
  tables.forEach(({ name: table, force, columns }) => {
    const { replaced: rows, inserted } = writer.countsOf(table);
    const path = columns.find((column) => column.path !== undefined)?.path;
    if (rows > 0 && inserted > 0 && !force && path) fail('onlyEmptyRows', { table, rows, path });
  });
}

function unmatchedColumns({ tables }: Plan, { totals }: Reading): Problem[] {
  return totals.flatMap(({ rows, misses }, table) =>
    tables[table].columns
      .filter((_, index) => rows > 0 && misses[index] === rows)
      .map(({ name, path = '' }) => problem('neverMatched', { table: tables[table].name, column: name, path })),
  );
}
