import { exportDatabase, previewExport } from '../../export/export';
import type { ExportTools } from '../../export/job';
import type { ExportProgress, ExportRequest } from '../../export/request';
import { exportable } from '../../export/sources';
import type { Session } from '../session';
import type { Control } from '../../task/control';

export const exportCalls = (session: Session, tools: ExportTools) => ({
  export: (request: ExportRequest, control?: Control<ExportProgress>) =>
    session.use((database) => exportDatabase(database, request, { ...control, ...tools })),
  exportable: () => session.use(exportable),
  previewExport: (request: ExportRequest, control?: Control<ExportProgress>) =>
    session.use((database) => previewExport(database, request, control)),
});
