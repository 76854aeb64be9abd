import { query } from '../../database/query';
import type { Parameters } from '../../database/statement';
import type { ExportTools } from '../../export/job';
import type { ExportProgress, ExportRequest } from '../../export/request';
import type { SourceRecipe } from '../../rest/types';
import { checkPlaceholders } from '../../sql/placeholders';
import type { RunRecord } from '../../storage/saver';
import type { Loads } from '../../storage/snapshot';
import { readSqliteFile } from '../../storage/sqlite-file';
import type { Control } from '../../task/control';
import type { RunProgress } from '../report';
import type { LoadControl, LoadRequest } from '../load-input';
import type { Rehearsal } from '../rehearse';
import type { Session } from '../session';
import { exploreCalls } from './explore';

/** Without a `pool`, large inputs are extracted in this thread too. Without `storePart`, unpacked input is a Blob. */
export type LoadTools = Pick<LoadControl, 'pool' | 'storePart'>;

/** Loading and exporting are most of the engine, and the first screen needs neither. */
const loading = () => import('../load-input');
const exporting = () => import('../../export/export');

export const databaseCalls = (
  session: Session,
  tools = async (): Promise<LoadTools> => ({}),
  exportTools: ExportTools = {},
) => session.readyFor(callsOn(session, tools, exportTools));

const callsOn = (session: Session, tools: () => Promise<LoadTools>, exportTools: ExportTools) => ({
  ...exploreCalls(session, exportTools),
  /** Gets ready for a run while the person looks at the preview. Only a large input needs the extract workers. */
  async warm({ isLarge }: { isLarge: boolean }) {
    const [{ pool }] = await Promise.all([tools(), loading()]);
    if (isLarge) pool?.warm();
  },
  rehearse: (rehearsal: Rehearsal, { signal }: Control = {}) =>
    session.use(async ({ sqlite }) =>
      (await import('../rehearse')).rehearse(sqlite, rehearsal, { ...(await tools()), signal }),
    ),
  previewQuery: (request: { recipe: unknown; table: string }) =>
    session.use(async (database) => (await loading()).previewQueryTable(database, request)),
  runnableRecipe: (recipe: unknown) =>
    session.use(async ({ sqlite }) =>
      (await import('../../extract/formulas/load')).runnableRecipe(recipe, async () => sqlite),
    ),
  eachRows: ({ recipe }: { recipe: SourceRecipe }) =>
    session.use(async (database) => (await import('../source-sql')).eachRows(database, recipe)),
  load: (request: LoadRequest & RunRecord, control?: Control<RunProgress>) =>
    session.run(
      async (database) => (await loading()).loadInput(database, request, { ...control, ...(await tools()) }),
      request,
      control?.signal,
    ),
  query({ sql, parameters }: { sql: string; parameters: Parameters }) {
    checkPlaceholders(sql, parameters);
    return session.use((database) => query(database, sql, parameters));
  },
  export: (request: ExportRequest, control?: Control<ExportProgress>) =>
    session.use(async (database) =>
      (await exporting()).exportDatabase(database, request, { ...control, ...exportTools }),
    ),
  previewExport: (request: ExportRequest, control?: Control<ExportProgress>) =>
    session.use(async (database) => (await exporting()).previewExport(database, request, control)),
  exportable: () => session.use(async (database) => (await import('../../export/sources')).exportable(database)),

  open: ({ file, loads }: { file: Blob; loads?: Loads }) => session.replace(() => readSqliteFile(file), loads),
  reset: () => session.replace(async () => undefined),
});
