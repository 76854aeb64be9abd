import { ByteWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import { snappyCompressor } from 'hysnappy';
import type { RowCursor } from '../../database/row-cursor';
import { fail, problem } from '../../problem/problem';
import { BlobSink } from '../output';
import type { ExportJob } from '../job';
import { anyCase, columnNamesFor, type NameRules } from '../names';
import { placeOf, type ExportSource } from '../sources';
import * as cell from '../types/cell';
import { TableSurvey, type TypedWriter } from '../types/survey';
import { Chunk } from './chunk';
import { isTooPrecise, parquetColumn } from './column';

/** A row group is encoded at one go, so it is kept small enough for a cancel to be noticed soon. */
const GROUP_CELLS = 500_000;
const GROUP_BYTES = 16_000_000;
/** Every group adds an entry for each column to the footer, so a wide table's groups have more cells. */
const FEWEST_GROUP_ROWS = 1000;
/** Spark and DuckDB disregard case. */
const NAMES: NameRules = { barred: /^$/g, fold: anyCase };

export async function writeParquet(job: ExportJob, [source]: ExportSource[]): Promise<Blob> {
  const names = columnNamesFor(job, source, NAMES, 'Parquet');
  const survey = new TableSurvey(job, source, { fixesDigits: true });
  const blob = await survey.write(() => groupWriter(source, names, survey));
  survey.notifyOfMixed();
  source.columns.forEach(({ name }, column) => {
    if (!isTooPrecise(survey.columns[column])) return;
    job.notify(problem('exportTypeAsText', { table: source.name, column: name, target: 'Parquet' }));
  });
  return blob;
}

function groupWriter(source: ExportSource, names: string[], survey: TableSurvey): TypedWriter {
  const columns = survey.columns.map(parquetColumn);
  const fields = columns.map(({ type }, at): SchemaElement => ({
    name: names[at],
    repetition_type: 'OPTIONAL',
    ...type,
  }));
  const sink = new BlobSink();
  // In WebAssembly, which is three times as fast as hyparquet-writer's own Snappy.
  const compress = snappyCompressor();
  const bytes = new ByteWriter();
  const file = new ParquetWriter({ writer: bytes, schema: [{ name: 'root', num_children: fields.length }, ...fields] });
  const groupRows = Math.max(FEWEST_GROUP_ROWS, Math.floor(GROUP_CELLS / columns.length));
  const chunks = fields.map((field) => new Chunk(field, groupRows));
  let [heldRows, heldBytes] = [0, 0];

  function spill(): void {
    sink.add(bytes.getBytes() as Uint8Array<ArrayBuffer>);
    bytes.index = 0;
  }

  function writeGroup(): void {
    const columns = chunks.map((chunk) => ({
      file_offset: BigInt(bytes.offset),
      meta_data: chunk.writeTo(bytes, compress),
    }));
    const total_byte_size = columns.reduce((sum, { meta_data }) => sum + meta_data.total_uncompressed_size, 0n);
    file.row_groups.push({ columns, total_byte_size, num_rows: BigInt(heldRows) });
    file.num_rows += BigInt(heldRows);
    spill();
    heldRows = heldBytes = 0;
  }

  return {
    write(row: RowCursor, kinds: Int32Array) {
      for (let column = 0; column < columns.length; column++) {
        const kind = kinds[column];
        if (kind === cell.NOT_UTF8) fail('exportNotUtf8', placeOf(source, row, column));
        if (kind >= cell.DECIMAL) heldBytes += row.ends[column] - row.starts[column];
        if (kind === cell.NULL) chunks[column].addNull();
        else columns[column].add(chunks[column], row, column, kind);
      }
      if (++heldRows === groupRows || heldBytes > GROUP_BYTES) writeGroup();
    },
    end() {
      if (heldRows > 0) writeGroup();
      void file.finish();
      spill();
      return sink.blob();
    },
  };
}
