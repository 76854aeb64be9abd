import { ByteWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import type { RowCursor } from '../../database/row-cursor';
import { fail, problem } from '../../problem/problem';
import { BlobSink } from '../bytes/sink';
import type { Job } from '../job';
import { anyCase, columnNamesFor, type NameRules } from '../names';
import { placeOf, type Source } from '../sources';
import * as cell from '../types/cell';
import { Survey, type TypedWriter } from '../types/survey';
import { isTooPrecise, parquetColumn } from './column';

/** A row group is encoded at one go, so it is kept small enough for a cancel to be noticed soon. */
const GROUP_CELLS = 500_000;
const GROUP_BYTES = 16_000_000;
/** But every group adds an entry for each column to the footer. */
const FEWEST_GROUP_ROWS = 1000;
/** Spark and DuckDB disregard case. */
const NAMES: NameRules = { barred: /^$/g, fold: anyCase };

export async function writeParquet(job: Job, [source]: Source[]): Promise<Blob> {
  const names = columnNamesFor(job, source, NAMES, 'Parquet');
  const survey = new Survey(job, source, { fixesDigits: true });
  const blob = await survey.write(() => groupWriter(source, names, survey));
  survey.notifyOfMixed();
  source.columns.forEach(({ name }, column) => {
    if (!isTooPrecise(survey.columns[column])) return;
    job.notify(problem('exportTypeAsText', { table: source.name, column: name, target: 'Parquet' }));
  });
  return blob;
}

function groupWriter(source: Source, names: string[], survey: Survey): TypedWriter {
  const columns = survey.columns.map(parquetColumn);
  const fields = columns.map(({ type }, at): SchemaElement => ({
    name: names[at],
    repetition_type: 'OPTIONAL',
    ...type,
  }));
  const sink = new BlobSink();
  const bytes = new ByteWriter();
  const file = new ParquetWriter({ writer: bytes, schema: [{ name: 'root', num_children: fields.length }, ...fields] });
  const groupRows = Math.max(FEWEST_GROUP_ROWS, Math.floor(GROUP_CELLS / columns.length));
  let values = columns.map((): unknown[] => []);
  let heldBytes = 0;

  function spill(): void {
    sink.add(bytes.getBytes() as Uint8Array<ArrayBuffer>);
    bytes.index = 0;
  }

  function writeGroup(): void {
    // The bounds of a JSON column would be whole documents.
    const columnData = values.map((data, at) => ({
      name: names[at],
      data,
      statistics: survey.columns[at].kind !== 'json',
    }));
    void file.write({ columnData, rowGroupSize: groupRows });
    spill();
    values = columns.map(() => []);
    heldBytes = 0;
  }

  return {
    write(row: RowCursor, kinds: Int32Array) {
      for (let column = 0; column < columns.length; column++) {
        const kind = kinds[column];
        if (kind === cell.NOT_UTF8) fail('exportNotUtf8', placeOf(source, row, column));
        if (kind >= cell.DECIMAL) heldBytes += row.ends[column] - row.starts[column];
        values[column].push(kind === cell.NULL ? null : columns[column].read(row, column, kind));
      }
      if (values[0].length === groupRows || heldBytes > GROUP_BYTES) writeGroup();
    },
    end() {
      writeGroup();
      // Set only now: with it, the library would take each JSON text for a string and quote it.
      for (const field of fields) if (field.logical_type?.type === 'JSON') field.converted_type = 'JSON';
      void file.finish();
      spill();
      return sink.blob();
    },
  };
}
