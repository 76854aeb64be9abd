import type { Auth, Source } from '../../recipe/source-schema';
import { literal } from '../../recipe/template';
import { formDecoded } from '../fields/parse';
import { splitOnce } from './options';
import type { CurlRequest } from './request';

/** The source that sends this request, with its credentials still written out. */
export function toSource(request: CurlRequest): Source {
  const { url, method, body, timeoutMs } = request;
  const auth = authOf(request);
  const headers = [...request.headers]
    .filter(([key]) => key !== 'authorization' || !auth)
    .map(([, { name, value }]) => [name, literal(value)]);
  const { query, staying } = splitQuery(url.search.slice(1));
  const address = Object.assign(new URL(url), { search: staying && `?${staying}`, hash: '' });
  return {
    url: literal(address.href),
    ...(method !== 'GET' && { method }),
    ...(query.length > 0 && { query: Object.fromEntries(query) }),
    ...(headers.length > 0 && { headers: Object.fromEntries(headers) }),
    ...(body !== undefined && { body: literal(body) }),
    ...(auth && { auth }),
    ...(timeoutMs && { timeoutMs }),
  };
}

function authOf({ headers, user }: CurlRequest): Auth | undefined {
  const header = headers.get('authorization')?.value;
  if (header !== undefined) {
    const [, token] = /^Bearer +(\S.*)$/i.exec(header) ?? [];
    return token ? { kind: 'bearer', token: literal(token) } : undefined;
  }
  if (!user || user === ':') return undefined;
  // Given no password curl asks for one, and so does a placeholder.
  const [username, password = '<password>'] = splitOnce(literal(user), ':');
  return { kind: 'basic', username, ...(password && { password }) };
}

/** Entries that `query` cannot hold as they are (repeated, with no `=`, not UTF-8) stay in the URL. */
function splitQuery(search: string) {
  const uses = new Map<string | undefined, number>();
  const entries = search.split('&').map((pair) => {
    const [name, value] = splitOnce(pair, '=').map((part) => part && formDecoded(part));
    uses.set(name, (uses.get(name) ?? 0) + 1);
    return { pair, name, value };
  });
  const query: [string, string][] = [];
  const staying: string[] = [];
  for (const { pair, name, value } of entries) {
    const fits = name && name !== '__proto__' && value !== undefined && uses.get(name) === 1;
    if (fits) query.push([literal(name), literal(value)]);
    else if (pair) staying.push(pair);
  }
  return { query, staying: staying.join('&') };
}
