import type { Database } from '../../../src/database/database';
import { exportDatabase } from '../../../src/export/export';
import type { ExportRequest } from '../../../src/export/request';
import { describe } from '../../../src/problem/describe';
import { problemOf } from '../../../src/problem/problem';
import { emptyDatabase } from '../../support/database';

export function databaseOf(script: string): Database {
  const database = emptyDatabase();
  database.run(script);
  return database;
}

/** An export's bytes and text, with its notices as codes and in words. */
export async function exported(database: Database, request: ExportRequest) {
  const { blob, notices } = await exportDatabase(database, request);
  const bytes = Buffer.from(await blob.arrayBuffer());
  return {
    bytes,
    text: bytes.toString(),
    codes: notices.map(({ code }) => code),
    notices: notices.map((notice) => describe(notice)),
  };
}

/** The words in which an export is refused. */
export function refusal(database: Database, request: ExportRequest): Promise<string> {
  return exportDatabase(database, request).then(
    () => 'It was not refused.',
    (error) => describe(problemOf(error)),
  );
}
