import type { ExportTools } from '../../export/job';
import type { ExportProgress, ExportRequest } from '../../export/request';
import type { Control } from '../../task/control';
import type { Session } from '../session';

/** The first screen needs none of the code that exports. */
export const exporting = () => import('../../export/export');

export const exportCalls = (session: Session, tools: ExportTools) => ({
  export: (request: ExportRequest, control?: Control<ExportProgress>) =>
    session.use(async (database) => (await exporting()).exportDatabase(database, request, { ...control, ...tools })),
  exportable: () => session.use(async (database) => (await import('../../export/sources')).exportable(database)),
  previewExport: (request: ExportRequest, control?: Control<ExportProgress>) =>
    session.use(async (database) => (await exporting()).previewExport(database, request, control)),
});
