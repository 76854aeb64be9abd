import { problem } from '../../problem/problem';
import type { ExportJob } from '../job';
import type { DialectName } from '../request';
import type { ExportSource } from '../sources';
import type { SqlDialect, Script } from './dialect';
import { writeInserts } from './inserts';
import { mysql } from './mysql';
import { postgres } from './postgres';
import { sqlite } from './sqlite';
import { fractionalColumnsOf, targetTables, type ScriptTable } from './target';
import { upsertScript } from './upsert';
import { withLinkedTables } from './upsert-plan';

const DIALECTS: Record<DialectName, SqlDialect> = { sqlite, postgres, mysql };

export async function writeScript(job: ExportJob, sources: ExportSource[]): Promise<Blob> {
  const dialect = DIALECTS[job.request.dialect ?? 'sqlite'];
  const isUpsert = job.request.contents === 'upsert';
  const tables = targetTables(job, dialect, isUpsert ? withLinkedTables(job, sources) : sources);
  const body = await (isUpsert ? upsertScript : copyScript)(job, dialect, tables);
  if (dialect.isTyped) for (const table of tables) notifyOfTypes(job, dialect, table);

  const { describe } = await import('../../problem/describe');
  const notices = job.notices.map((notice) => describe(notice, job.request.language));
  const script = [...dialect.opening, ...body, ...dialect.closing];
  return new Blob([
    [`Rowsmith export (${dialect.title})`, ...notices].map(comment).join(''),
    ...script.map((part) => (typeof part === 'string' ? `${part};\n` : part)),
  ]);
}

/** The rows are written first, as the schema follows from what they turn out to hold. */
async function copyScript(job: ExportJob, dialect: SqlDialect, tables: ScriptTable[]): Promise<Script> {
  const { contents, drop: drops } = job.request;
  const rows: Blob[] = [];
  for (const table of tables) {
    if (contents !== 'schema') rows.push(await writeInserts(job, dialect, table));
    else if (dialect.isTyped || !table.source.table) await table.survey.read();
  }
  if (contents === 'rows') return [...dialect.begin, ...rows, 'COMMIT'];

  const { drop, before, after } = dialect.schema(job, tables);
  const creation = drops ? [...drop, ...before] : before;
  return dialect.isSchemaTransactional
    ? [...dialect.begin, ...creation, ...rows, ...after, 'COMMIT']
    : [...creation, ...dialect.begin, ...rows, 'COMMIT', ...after];
}

function notifyOfTypes(job: ExportJob, { literals, title }: SqlDialect, table: ScriptTable): void {
  table.survey.notifyOfMixed();
  const fillsExisting = job.request.contents === 'rows' || job.request.contents === 'upsert';
  const fractional = fillsExisting ? fractionalColumnsOf(table).map(({ name }) => name) : [];
  if (fractional.length > 0) {
    job.notify(problem('exportFractionsAtRisk', { table: table.name, columns: fractional.join(', ') }));
  }
  for (const { name, survey } of table.columns) {
    if (survey.kind !== 'utc' || literals.holdsZone) continue;
    job.notify(problem('exportUtcWithoutZone', { table: table.name, column: name, target: title }));
  }
}

/** Notices quote users' names, in which a line end would start a statement. */
function comment(text: string): string {
  return `-- ${text.replace(/[\p{Cc}\u2028\u2029]/gu, ' ')}\n`;
}
