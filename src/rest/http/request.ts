import { fail } from '../../problem/problem';
import type { Source } from '../../recipe/source-schema';
import { hasSecret } from '../../recipe/template';
import { formFields } from '../fields/parse';
import { queryOf } from '../fields/request-fields';
import { isCredentialOnly } from '../secrets/recognise';
import type { Credentials } from './credentials';
import { asBytes, escapeUrl, fillBody, fillEntry, fillUrl, type Lookup } from './fill';
import type { OutgoingRequest } from './host';
import { MASK } from './masker';
import type { Values } from '../values';

/** What tells one request of a source from another. */
export interface RequestStep {
  values: Values;
  /** A next link, which stands in for the source's URL and query. */
  link?: string;
}

export interface HttpRequest extends OutgoingRequest {
  /** Its origin is not the recipe's own, so the source's credentials were left out. */
  withheld: boolean;
}

type Entry = [name: string, template: string];

const ACCEPT = 'application/json, */*;q=0.8';

/** The request for a step, short of the `Authorization` that `source.auth` gives. */
export function buildRequest(source: Source, { values, link }: RequestStep, credentials: Credentials): HttpRequest {
  const lookup = credentials.lookup(values);
  const { masker } = credentials;
  const url = parseUrl(link ?? fillUrl(source.url, lookup), masker.mask);
  const isOwn = credentials.mayGoTo(url.origin);
  const [query, headers] = [entriesOf(source, 'query'), entriesOf(source, 'header')];
  const secretQuery = query.filter((entry) => entry.some(hasSecret));
  const secretHeaders = headers.filter(([name, value]) => hasSecret(value) || isCredentialOnly(name));

  const linksSecret = link !== undefined && masker.isInLink(link);
  if (link !== undefined) secretQuery.push(...takeMasked(url, source));
  const cannotDoWithout = (link === undefined ? hasSecret(source.url) : linksSecret) || hasSecret(source.body ?? '');
  if (!isOwn && cannotDoWithout) fail('secretForOtherOrigin', { origin: masker.mask(url.origin) });

  // A server rarely repeats a key in its next link, so the link gets those that it lacks.
  const wanted = link === undefined ? query : secretQuery.filter(([name]) => !url.searchParams.has(name));
  const sentQuery = wanted.filter((entry) => isOwn || !secretQuery.includes(entry));
  const sentHeaders = headers.filter((entry) => isOwn || !secretHeaders.includes(entry));
  appendQuery(url, sentQuery, lookup);

  const filled = fillHeaders(sentHeaders, lookup);
  if (!filled.has('accept')) filled.set('accept', ACCEPT);
  if (source.body && !filled.has('content-type')) filled.set('content-type', 'application/json');
  const exposed = [...sentQuery, ...sentHeaders.filter(([name]) => name.toLowerCase() !== 'authorization')];
  return {
    method: source.method ?? 'GET',
    url: url.href,
    headers: [...filled],
    body: source.body ? fillBody(source.body, filled.get('content-type') ?? '', lookup) : undefined,
    followsNoRedirect: cannotDoWithout || exposed.flat().some(hasSecret),
    withheld: !isOwn && (source.auth !== undefined || secretQuery.length + secretHeaders.length > 0),
  };
}

export function parseUrl(text: string, mask: (text: string) => string, base?: string): URL {
  const url = URL.canParse(text, base) ? new URL(text, base) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) fail('badUrl', { url: mask(text) });
  if (url.username || url.password) fail('passwordInUrl');
  url.hash = '';
  return url;
}

/** A header's value as bytes. A line break would start another header, and has no escape. */
export function headerValue(name: string, text: string): string {
  if (/(?!\t)\p{Cc}/u.test(text.trim())) fail('unfitForHeader', { name });
  // A token is often copied with its scheme, or with the whole header, which the recipe then adds again.
  const isAuthorization = name.toLowerCase() === 'authorization';
  return asBytes(isAuthorization ? text.trim().replace(/^(\w+ )\s*(?:Authorization: *)?\1\s*/i, '$1') : text.trim());
}

export function withHeader(request: HttpRequest, name: string, value: string): HttpRequest {
  return { ...request, headers: [...request.headers.filter(([other]) => other !== name), [name, value]] };
}

function entriesOf({ query, headers, auth }: Source, place: 'query' | 'header'): Entry[] {
  const entries = new Map(Object.entries((place === 'query' ? query : headers) ?? {}));
  if (auth?.kind === 'apiKey' && auth.in === place) entries.set(auth.name, auth.value);
  return [...entries].map(([name, value]) => [name, String(value)]);
}

/**
 * A link from a stored page has `***` where its secret was. Takes such entries out, so that they are sent afresh, and
 * gives those among them that the source has in its `url`.
 */
function takeMasked(link: URL, { url }: Source): Entry[] {
  const pairs = link.search.slice(1).split('&');
  const masked = formFields(pairs.filter((pair) => pair.endsWith(`=${MASK}`)).join('&')).map(({ path }) => path[0]);
  if (masked.length > 0) link.search = pairs.filter((pair) => !pair.endsWith(`=${MASK}`)).join('&');
  return [...queryOf(url)].filter(([name]) => masked.includes(name));
}

/** By text, since URLSearchParams would spell the URL's own query anew. */
function appendQuery(url: URL, entries: Entry[], lookup: Lookup): void {
  const added = entries.flatMap((entry) => {
    const filled = entry.map((template) => fillEntry(template, lookup));
    return filled.every((text) => text !== undefined) ? filled.map(escapeUrl).join('=') : [];
  });
  if (added.length > 0) url.search = [url.search, ...added].filter(Boolean).join('&');
}

function fillHeaders(entries: Entry[], lookup: Lookup): Map<string, string> {
  const headers = new Map<string, string>();
  for (const [name, template] of entries) {
    const value = fillEntry(template, lookup);
    if (value !== undefined) headers.set(name.toLowerCase(), headerValue(name, value));
  }
  return headers;
}
