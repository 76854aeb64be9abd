import type { Variables } from '../../json/input';
import type { Source } from '../../recipe/source-schema';
import { parseTemplate } from '../../recipe/template';
import { plain } from '../signs/names';
import { formFields, jsonFields, looksLikeJson, type Field } from './parse';

/** A query entry, a header or a field of the body. */
export interface RequestField {
  name: string;
  /** Its name, made plain. */
  key: string;
  template: string;
  /** As it was sent. */
  value: string;
  place: FieldLocation;
  /** The source with this field holding another template. */
  holding(template: string): Source;
}

/** In a body, the names of the objects around the field. */
export type FieldLocation = 'query' | 'header' | 'path' | string[];

/** A number in text that is itself JSON or GraphQL: `{"pageNo":3}`, `orders(offset: 20)`. */
const INNER_NUMBER = /(\w+)\\?"?\s*:\s*(?:\\?")?(\d+|\$\{\w+\})(?=\\?"|[\s,)}]|\\n)/dg;

export function requestFields(source: Source, variables: Variables): RequestField[] {
  const { url, query = {}, headers = {}, body = '' } = source;
  const field = (
    path: string[],
    template: string,
    place: FieldLocation,
    holding: RequestField['holding'],
  ): RequestField => {
    const name = path.at(-1) ?? '';
    const key = keyOf(path);
    const parts = parseTemplate(template).map((part) => (typeof part === 'string' ? part : variables[part.name]));
    return { name, key, template, value: parts.join(''), place, holding };
  };
  const inner = (text: string, place: FieldLocation, holding: RequestField['holding']) =>
    [...(text.includes('{') ? text.matchAll(INNER_NUMBER) : [])].map(({ 1: name, 2: value, indices }) => {
      const [start, end] = indices?.[2] ?? [0, 0];
      return field([name], value, place, (template) => holding(spliced(text, { start, end }, template)));
    });

  const entries = [...Object.entries(query), ...formFields(searchOf(url)).map(({ path, value }) => [path[0], value])];
  const isJson = looksLikeJson(body);
  return [
    ...entries.flatMap(([key, value]) => {
      const [name, text] = [String(key), String(value)];
      const holding = (template: string) => withNewField(source, name, template, 'query');
      return [field([name], text, 'query', holding), ...inner(text, 'query', holding)];
    }),
    ...(isJson ? jsonFields(body).fields : formFields(body)).flatMap((found) => {
      const holding = (template: string) => ({ ...source, body: spliced(body, found, template) });
      const place = found.path.slice(0, -1);
      // A form's value is percent-encoded, so a number in it has no span of its own.
      const within = isJson ? inner(body.slice(found.start, found.end), place, holding) : [];
      return [field(found.path, found.value, place, holding), ...within];
    }),
    ...Object.entries(headers).map(([name, value]) =>
      field([name], String(value), 'header', (template) => withNewField(source, name, template, 'header')),
    ),
  ];
}

/** The source with one more field. One meant for a body that cannot take it goes in the query. */
export function withNewField(source: Source, name: string, template: string, place: FieldLocation): Source {
  const { body = '' } = source;
  if (place === 'header') return { ...source, headers: { ...source.headers, [name]: template } };
  if (Array.isArray(place) && looksLikeJson(body)) {
    const added = withMember(body, place, `${JSON.stringify(name)}: ${template}`);
    if (added) return { ...source, body: added };
  } else if (Array.isArray(place) && /^[\w.%[\]-]+=/.test(body)) {
    return { ...source, body: `${body}&${encodeURIComponent(name)}=${template}` };
  }
  return { ...source, url: urlWithout(source.url, name), query: { ...source.query, [name]: template } };
}

/** A JSON body with a member put first in the object at `path`, if there is one. */
export function withMember(body: string, path: string[], member: string): string | undefined {
  const object = jsonFields(body).objects.find((found) => String(found.path) === String(path));
  if (!object) return undefined;
  const after = body.slice(object.end);
  const [indent] = /^\s*/.exec(after) ?? [''];
  const text = after[indent.length] === '}' ? member : `${indent}${member},${indent ? '' : ' '}`;
  return body.slice(0, object.end) + text + after;
}

export function withoutQueryEntry({ query = {}, ...source }: Source, name: string): Source {
  const kept = Object.entries(query).filter(([other]) => other !== name);
  return { ...source, url: urlWithout(source.url, name), ...(kept.length > 0 && { query: Object.fromEntries(kept) }) };
}

/** A link's query, decoded. */
export function queryOf(link: string): Map<string, string> {
  return new Map(formFields(searchOf(link)).map(({ path, value }) => [path[0], value]));
}

export function spliced(text: string, { start, end }: Pick<Field, 'start' | 'end'>, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

function searchOf(url: string): string {
  return /\?([^#]*)/.exec(url)?.[1] ?? '';
}

function urlWithout(url: string, name: string): string {
  const pairs = searchOf(url).split('&');
  const kept = pairs.filter((pair) => formFields(pair)[0]?.path[0] !== name);
  return kept.length === pairs.length ? url : url.split('?', 1)[0] + (kept.length ? `?${kept.join('&')}` : '');
}

/** `filter[pageSize]`, `X-Page` and `paging.offset` go by their last part, but `page[number]` by both. */
function keyOf(path: string[]): string {
  const parts = path
    .flatMap((name) => name.replace(/^x-/i, '').split(/[[\].]/))
    .filter(Boolean)
    .map(plain);
  const [last = '', parent = ''] = parts.reverse();
  return parent === 'page' && /^(number|index|no|num|size)$/.test(last) ? parent + last : last;
}
