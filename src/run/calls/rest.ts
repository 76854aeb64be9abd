import type { Sqlite } from '../../database/sqlite';
import { discover, findPaging, testRequest, type Trying } from '../../rest/discover';
import type { HttpHost } from '../../rest/http/host';
import type { PageStore } from '../../rest/page-store';
import { propose } from '../../rest/propose/propose';
import { RestService, type KeptChange } from '../../rest/service';
import type { FetchProgress, NextRun, RunQuery, SourceRequest } from '../../rest/types';
import type { Control } from '../../task/control';

export interface RestHost {
  http: HttpHost;
  /** Without it, pages are kept in memory only. */
  pages?: PageStore;
  /** Called once, when a source first has a loop. */
  sqlite(): Promise<Sqlite>;
}

/** The calls that use the network. None touches the project's database: the rows of `each` are passed in. */
export function restCalls({ http, pages, sqlite }: RestHost) {
  let loading: Promise<Sqlite> | undefined;
  async function openScratch() {
    const [{ Database }, { readRows }] = await Promise.all([
      import('../../database/database'),
      import('../source-sql'),
    ]);
    const scratch = new Database(await (loading ??= sqlite()));
    const query: RunQuery = (sql, parameters) => readRows(scratch, sql, parameters);
    return { query, close: () => scratch.close() };
  }

  const service = new RestService({ http, pages, openScratch });
  return {
    testRequest: (request: SourceRequest, control?: Control) => testRequest(service, request, control),
    findPaging: (request: SourceRequest & { row?: number }, control?: Control<Trying>) =>
      findPaging(service, request, control),
    propose,
    discover: (request: SourceRequest, control?: Control<FetchProgress>) => discover(service, request, control),
    fetch: (request: SourceRequest, control?: Control<FetchProgress>) => service.fetch(request, control),
    keptPages: (request: SourceRequest) => service.kept(request),
    watch: ({ prefix }: { prefix: string }, control: Control<KeptChange>) => service.watch(prefix, control),
    chooseNextRun: ({ key, nextRun }: { key: string; nextRun: NextRun }) => service.chooseNextRun(key, nextRun),
    markLoaded: ({ key }: { key: string }) => service.markLoaded(key),
    forget: ({ prefix }: { prefix: string }) => service.forget(prefix),
  };
}
