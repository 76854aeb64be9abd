import { fail } from '../problem/problem';
import type { Paging, Source } from '../recipe/source-schema';
import { Client } from './http/client';
import { Credentials } from './http/credentials';
import type { HttpHost } from './http/host';
import { Masker } from './http/masker';
import { cursorPager, linkPager } from './paging/chained';
import { CountedPager } from './paging/counted';
import { loopPager } from './paging/loop';
import type { Pager } from './paging/pager';
import type { RunQuery, SourceRecipe, SourceRequest } from './types';
import { fromSql, valuesFrom, type Values } from './values';

/** All that a fetch needs, worked out before its first request. */
export interface FetchPlan {
  recipe: SourceRecipe;
  source: Source;
  client: Client;
  masker: Masker;
  /** The columns of `each`. */
  columns: string[];
  /** Those of them that say what a page's records belong to. */
  eachVariables: string[];
  rowCount: number;
  /** The variables for a row of `each`; there is one row without it. */
  valuesOf(row: number): Values;
  /** `client` is for a source other than the plan's own, while its paging is tried. */
  pagerFor(paging: Paging, values: Values, client?: Client): Promise<Pager>;
}

/** `openQuery` gives what runs a loop's expressions. */
export async function planFetch(
  { recipe, variables, secrets = {}, each }: SourceRequest,
  { http, openQuery, signal }: { http: HttpHost; openQuery(): Promise<RunQuery>; signal?: AbortSignal },
): Promise<FetchPlan> {
  const source = recipe.source ?? fail('noSource');
  const given = valuesFrom(recipe.variables, variables);
  const masker = new Masker();
  const credentials = new Credentials(source, valuesFrom(recipe.variables), secrets, masker);
  if (source.each !== undefined && !each) throw new Error('The rows of `each` were not given.');
  const { columns, rows } = source.each !== undefined && each ? each : { columns: [], rows: [[]] };
  const client = new Client(source, given, credentials, await http.connect(signal));
  return {
    recipe,
    source,
    client,
    eachVariables: each?.isWatermark ? [] : columns,
    masker,
    columns,
    rowCount: rows.length,
    valuesOf: (row) => new Map([...given, ...columns.map((name, at) => [name, fromSql(name, rows[row][at])] as const)]),
    async pagerFor(paging, values, sender = client) {
      if (paging.kind === 'cursor') return cursorPager(paging, values);
      if (paging.kind === 'link') {
        return linkPager(paging, values, { firstUrl: sender.requestFor({ values }).url, mask: masker.mask });
      }
      return paging.kind === 'loop' ? loopPager(paging, values, await openQuery()) : new CountedPager(paging, values);
    },
  };
}
