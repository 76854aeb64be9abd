import { parseTest } from '../path/parse';
import { problem, problemOf, type Mistake } from '../problem/problem';
import { checkPath } from './check-tables';
import { headerIn, itemsPath, pagingOf } from './paging-paths';
import type { Recipe, TableRule } from './schema';
import type { Auth, Paging, Source } from './source-schema';
import { hasSecret, namesIn, sqlParameters } from './template';

type At = Mistake['at'];

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** What the schema cannot say about a recipe's `source`. */
export function checkSource({ source, tables }: Recipe): Mistake[] {
  if (!source) return [];
  const { url, headers = {}, auth, origins = [], success } = source;
  const paging = pagingOf(source);
  return [
    ...checkUrl(url, ['url']),
    ...Object.keys(headers).flatMap((name) => checkHeaderName(name, ['headers', name])),
    ...(auth ? checkAuth(auth) : []),
    ...origins.flatMap((origin, index) => checkOrigin(origin, ['origins', index])),
    ...checkSuccess(success),
    ...(paging ? [...checkPlaces(paging), ...checkItems(paging, tables), ...checkAdvance(source, paging)] : []),
  ].map(({ at, problem }) => ({ at: ['source', ...at], problem }));
}

function checkUrl(url: string, at: At): Mistake[] {
  if (/^\s*\w+:\/\/[^/?#]*@/.test(url)) return [{ at, problem: problem('passwordInUrl') }];
  return /^\s*(https?:\/\/[^/?#\s]|\$\{)/i.test(url) ? [] : [{ at, problem: problem('badUrl', { url }) }];
}

function checkHeaderName(name: string, at: At): Mistake[] {
  return HEADER_NAME.test(name) ? [] : [{ at, problem: problem('badHeaderName', { name }) }];
}

function checkOrigin(origin: string, at: At): Mistake[] {
  const isOrigin = /^https?:\/\/[^/?#@*$]+\/?$/i.test(origin) && URL.canParse(origin);
  return isOrigin ? [] : [{ at, problem: problem('notAnOrigin', { origin }) }];
}

function checkAuth(auth: Auth): Mistake[] {
  const secret = (option: string, template: string): Mistake[] =>
    hasSecret(template) ? [] : [{ at: ['auth', option], problem: problem('secretWrittenOut', { option }) }];
  switch (auth.kind) {
    case 'bearer':
      return secret('token', auth.token);
    case 'basic':
      // With no password, the name is the key.
      if (!auth.password) return secret('username', auth.username);
      return isPlaceholderPassword(auth) ? [] : secret('password', auth.password);
    case 'apiKey':
      return [
        ...(auth.in === 'header' ? checkHeaderName(auth.name, ['auth', 'name']) : []),
        ...secret('value', auth.value),
      ];
    case 'oauth2':
      return [...checkUrl(auth.tokenUrl, ['auth', 'tokenUrl']), ...secret('clientSecret', auth.clientSecret)];
  }
}

/** Some APIs take the key as the name, and want a lone `X` for the password. */
function isPlaceholderPassword({ username, password }: Extract<Auth, { kind: 'basic' }>): boolean {
  return /^x$/i.test(password ?? '') && hasSecret(username);
}

function checkSuccess(success: string | undefined): Mistake[] {
  try {
    if (success !== undefined) parseTest(success);
    return [];
  } catch (error) {
    return [{ at: ['success'], problem: problemOf(error) }];
  }
}

function checkPlaces(paging: Paging): Mistake[] {
  return Object.entries(paging).flatMap(([option, place]) => {
    if (typeof place !== 'string' || !['next', 'total', 'totalPages', 'hasMore'].includes(option)) return [];
    const header = headerIn(place);
    return header === undefined
      ? checkPath(place, ['paging', option], '$')
      : checkHeaderName(header, ['paging', option]);
  });
}

function checkItems(paging: Paging, tables: TableRule[]): Mistake[] {
  const at = ['paging', 'items'];
  if (paging.items !== undefined) return checkPath(paging.items, at, '$');
  try {
    return tables.length === 0 || itemsPath(paging, tables) ? [] : [{ at, problem: problem('itemsRequired') }];
  } catch {
    // The table's own bad path is reported where it stands.
    return [];
  }
}

/** Paging that changes nothing in the request would ask for the first page again and again. */
function checkAdvance(source: Source, paging: Paging): Mistake[] {
  if (paging.kind === 'link') return [];
  if (paging.kind === 'loop' && sqlParameters(paging.while).includes('reply')) {
    return [{ at: ['paging', 'while'], problem: problem('replyInWhile') }];
  }
  const set = paging.kind === 'loop' ? Object.keys(paging.next) : [paging.kind];
  if (namesIn(source).variables.some((name) => set.includes(name))) return [];
  if (set.length === 0) return [{ at: ['paging', 'next'], problem: problem('optionEmpty', { option: 'next' }) }];
  return [{ at: ['paging', 'kind'], problem: problem('pagingUnused', { name: set[0] }) }];
}
