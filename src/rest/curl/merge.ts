import { originsOf } from '../../recipe/origins';
import type { Recipe } from '../../recipe/schema';
import type { Source } from '../../recipe/source-schema';
import { hasSecret, isSecret, parseTemplate, SECRET_PREFIX, templateNames } from '../../recipe/template';
import { bodyFields, formFields, type Field } from '../fields/parse';
import { escapeUrl } from '../http/fill';

export interface Merged {
  /** Credentials that the present source did not have are still written out. */
  source: Source;
  /** New values for the secrets that it did have. */
  secrets: Record<string, string>;
  /** The parameters that took the copied value, and those that stay although the copy lacks them. */
  changed: string[];
  kept: string[];
}

/** A query entry, a body field, a header or a part of `auth`. */
interface Part {
  /** The same in two sources for the same part, wherever each writes it. */
  id: string;
  name: string;
  template: string;
  place: 'query' | 'url' | 'body' | 'headers' | 'auth';
  span?: Field;
}

/** Where many calls share one URL, these tell them apart. */
const OPERATION = /^(query|operation(name)?|action|method)$/i;
/** Under paging, these say only which page happened to be copied. */
const PAGE_POSITION = /page|offset|cursor|^\$?(p|pn|start|skip|after|marker|limit|size|count|first|top|rows)$/i;
/** These differ from copy to copy and mean nothing, and a changed request could not resume from the pages it has. */
const INCIDENTAL = /^(_|referer)$|(request|trace|correlation)[-_]?id$/i;

/**
 * Brings a source up to date with a fresh copy of its request, whose credentials are written out. Its variables,
 * paging, `each` and other options stay. Nothing if the copy is another request.
 */
export function mergeRequest(
  { source, variables }: Pick<Recipe, 'source' | 'variables'>,
  fresh: Source,
): Merged | undefined {
  if (!source || (source.method ?? 'GET') !== (fresh.method ?? 'GET')) return undefined;
  const [origin] = originsOf({ source: fresh });
  const secrets = secretsIn(addressOf(source), addressOf(fresh), '[^/]*');
  if (!secrets || !originsOf({ source, variables }).includes(origin)) return undefined;

  const merged: Merged = { source, secrets, changed: [], kept: [] };
  const isIgnored = ({ name, place }: Part) =>
    INCIDENTAL.test(name) || (source.paging !== undefined && place !== 'auth' && PAGE_POSITION.test(name));
  const own = new Map(partsOf(source).map((part) => [part.id, part]));
  const changes: [present: Part | undefined, copied: Part][] = [];
  for (const copied of partsOf(fresh)) {
    const present = own.get(copied.id);
    own.delete(copied.id);
    if (present && OPERATION.test(copied.name) && !hasWordsOf(present.template, copied.template)) return undefined;
    const found = present && secretsIn(present.template, copied.template);
    if (found) Object.assign(secrets, found);
    else if (isIgnored(copied) || (present && takesVariable(present))) continue;
    else if (!present && (copied.place === 'body' || copied.place === 'url')) return undefined;
    else changes.push([present, copied]);
  }
  // From the end, so that a change to the URL or the body leaves the earlier spans where they are.
  changes.sort(([one], [other]) => (other?.span?.start ?? 0) - (one?.span?.start ?? 0));
  for (const [present, copied] of changes) merged.source = withPart(merged.source, present, copied, fresh);

  const namesOf = (parts: Part[]) => [
    ...new Set(parts.filter(({ place }) => place !== 'headers' && place !== 'auth').map(({ name }) => name)),
  ];
  merged.changed = namesOf(changes.map(([, copied]) => copied));
  merged.kept = namesOf([...own.values()].filter((part) => !isIgnored(part) && !templateNames(part.template).length));
  return merged;
}

function addressOf({ url }: Source): string {
  return url.trim().split(/[?#]/, 1)[0].replace(/\/$/, '');
}

function partsOf({ url, query = {}, headers = {}, body = '', auth }: Source): Part[] {
  const counts = new Map<string, number>();
  const part = (key: string, name: string, value: unknown, place: Part['place'], span?: Field): Part => {
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return { id: `${key} ${counts.get(key)}`, name, template: String(value), place, span };
  };
  const inAuth = (key: string, template = '') => part(key, key, template, 'auth');
  const searchStart = url.indexOf('?') + 1 || url.length;
  return [
    ...formFields(url.slice(searchStart)).map(({ path, value, start, end }) =>
      part(`?${path}`, path[0], value, 'url', { path, value, start: start + searchStart, end: end + searchStart }),
    ),
    ...Object.entries(query).map(([name, value]) => part(`?${name}`, name, value, 'query')),
    ...Object.entries(headers).map(([name, value]) => part(name.toLowerCase(), name, value, 'headers')),
    ...bodyFields(body).map((field) => part(`.${field.path}`, field.path.at(-1) ?? '', field.value, 'body', field)),
    // A body with no fields, such as GraphQL's or SQL's own text, is the operation.
    ...(body && bodyFields(body).length === 0
      ? [part('.', 'query', body, 'body', { path: [], value: body, start: 0, end: body.length })]
      : []),
    ...(auth?.kind === 'bearer' ? [inAuth('authorization', `Bearer ${auth.token}`)] : []),
    ...(auth?.kind === 'oauth2' ? [inAuth('authorization', 'Bearer ${granted}')] : []),
    ...(auth?.kind === 'basic' ? [inAuth('basic name', auth.username), inAuth('basic password', auth.password)] : []),
    ...(auth?.kind === 'apiKey'
      ? [inAuth(auth.in === 'query' ? `?${auth.name}` : auth.name.toLowerCase(), auth.value)]
      : []),
  ];
}

function takesVariable({ template }: Part): boolean {
  return templateNames(template).length > 0 && !hasSecret(template);
}

/** Paging adds to a GraphQL query, so the present one need only have all the copied one's words. */
function hasWordsOf(present: string, copied: string): boolean {
  const words = (text: string) => text.match(/[\p{L}_]+/gu) ?? [];
  const known = new Set(words(present));
  // Where the present one has a variable, the copy has some value.
  const compared = present.includes('${') ? copied.replace(/"[^"]*"|\bnull\b|^[^{]*$/g, '') : copied;
  return words(compared).every((word) => known.has(word));
}

/** The values that a template's secrets have in the copied text. Nothing if the text does not fit the template. */
function secretsIn(template: string, copied: string, anyValue = '[^]*'): Record<string, string> | undefined {
  const parts = parseTemplate(template);
  const pattern = parts.map((part, at) => {
    if (typeof part === 'string') return part.replace(/[^\w]/g, '\\$&');
    // A variable at the start of a URL may hold its origin and more.
    return at === 1 && parts[0] === '' ? '([^]*)' : `(${anyValue})`;
  });
  const match = new RegExp(`^${pattern.join('')}$`).exec(parseTemplate(copied).join(''));
  if (!match) return undefined;
  const values = templateNames(template).map((name, at) => [name, match[at + 1]]);
  return Object.fromEntries(
    values.flatMap(([name, value]) => (isSecret(name) ? [[name.slice(SECRET_PREFIX.length), value]] : [])),
  );
}

function withPart(source: Source, present: Part | undefined, copied: Part, fresh: Source): Source {
  const { place, name, span } = present ?? copied;
  if (place === 'auth' || copied.place === 'auth') {
    const others = Object.entries(source.headers ?? {}).filter(([other]) => other.toLowerCase() !== 'authorization');
    const own = copied.place === 'headers' ? [[copied.name, copied.template]] : [];
    return { ...source, auth: fresh.auth, headers: Object.fromEntries([...others, ...own]) };
  }
  if (place === 'query' || place === 'headers')
    return { ...source, [place]: { ...source[place], [name]: copied.template } };
  const text = source[place] ?? '';
  const [start, end] = outerSpan(span);
  const written =
    place === 'url' ? escapeUrl(parseTemplate(copied.template).join('')) : fresh.body?.slice(...outerSpan(copied.span));
  return { ...source, [place]: text.slice(0, start) + written + text.slice(end) };
}

function outerSpan({ start = 0, end = 0, quoted }: Partial<Field> = {}): [number, number] {
  return quoted ? [start - 1, end + 1] : [start, end];
}
