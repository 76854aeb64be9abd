import { afterAll, beforeAll, beforeEach } from 'vitest';
import { DIALECTS } from '../../../src/export/request';
import { isInstalled, startServer, type SqlServer } from '../../support/sql-servers';
import { testScripts } from './sql-scripts';
import { testUpserts } from './sql-upserts';
import { withProgram } from './support';

for (const dialect of DIALECTS) {
  withProgram(dialect, isInstalled(dialect), () => {
    let server: SqlServer;
    beforeAll(async () => void (server = await startServer(dialect)), 60_000);
    beforeEach(() => server.clear(), 60_000);
    afterAll(() => server?.stop(), 60_000);
    testScripts(dialect, () => server);
    testUpserts(dialect, () => server);
  });
}
