import { query } from '../../database/query';
import type { Parameters } from '../../database/statement';
import type { RunProgress } from '../../run/report';
import { runRecipe, type RunRequest } from '../../run/run';
import type { Session } from '../../run/session';
import { readSqliteFile } from '../../storage/sqlite-file';
import type { Control } from '../../task/control';
import { checkPlaceholders } from '../placeholders';
import { workerCrew } from '../worker-crew';

const crew = workerCrew();

export const databaseCalls = (session: Session) => ({
  run: (request: RunRequest, control?: Control<RunProgress>) =>
    session.run((database) => runRecipe(database, request, { ...control, crew }), request, control?.signal),
  query({ sql, parameters }: { sql: string; parameters: Parameters }) {
    checkPlaceholders(sql, parameters);
    return session.use((database) => query(database, sql, parameters));
  },
  open: (file: Blob) => session.replace(() => readSqliteFile(file)),
  reset: () => session.replace(async () => undefined),
});
