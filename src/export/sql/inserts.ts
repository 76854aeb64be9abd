import { fail, problem } from '../../problem/problem';
import { BlobSink, Output } from '../output';
import type { ExportJob } from '../job';
import type { TypedWriter } from '../types/survey';
import type { SqlDialect } from './dialect';
import { literalWriter } from './literal';
import { quotedList, type ScriptTable } from './target';

/** A statement ends at whichever it reaches first: far below MySQL's packet size, and SQLite's old limit on VALUES. */
const BATCH_ROWS = 500;
const BATCH_BYTES = 256_000;
const [OPEN, CLOSE, COMMA, LINE_FEED] = [0x28, 0x29, 0x2c, 0x0a];

/** A table's rows as batched INSERT statements. When it is done, so is the table's survey. */
export function writeInserts(
  job: ExportJob,
  dialect: SqlDialect,
  table: ScriptTable,
  into = table.quoted,
): Promise<Blob> {
  const begin = () => insertWriter(job, dialect, table, into);
  return dialect.isTyped ? table.survey.write(begin) : table.survey.writeUntyped(begin());
}

function insertWriter(job: ExportJob, dialect: SqlDialect, table: ScriptTable, into: string): TypedWriter {
  const { columns, source } = table;
  const sink = new BlobSink();
  const output = new Output(sink);
  const head = new TextEncoder().encode(`INSERT INTO ${into} (${quotedList(columns)}) VALUES`);
  const writeLiteral = literalWriter(output, dialect, source);
  const fits = dialect.rowTest?.(table);
  let [batchRows, batchStart, longest] = [0, 0, 0];

  function endBatch(): void {
    output.ascii(';\n');
    longest = Math.max(longest, output.size - batchStart);
    [batchRows, batchStart] = [0, output.size];
  }

  return {
    write(row, kinds) {
      if (fits && !fits(row, kinds)) {
        fail('exportRowTooWide', { table: table.name, row: row.position, target: dialect.title });
      }
      if (batchRows++ === 0) output.copy(head);
      else output.byte(COMMA);
      output.byte(LINE_FEED);
      for (let index = 0; index < columns.length; index++) {
        output.byte(index === 0 ? OPEN : COMMA);
        writeLiteral(row, columns[index], kinds[columns[index].at]);
      }
      output.byte(CLOSE);
      if (batchRows === BATCH_ROWS || output.size - batchStart > BATCH_BYTES) endBatch();
    },
    end() {
      if (batchRows > 0) endBatch();
      if (longest > (dialect.mostStatementBytes ?? Infinity)) {
        job.notify(problem('exportLargePacket', { table: table.name, megabytes: Math.ceil(longest / 2 ** 20) + 1 }));
      }
      output.flush();
      return sink.blob();
    },
  };
}
