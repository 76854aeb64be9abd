import { fail } from '../../problem/problem';
import { parseTemplate } from '../../recipe/template';
import { variableJson, variableText, type VariableValue } from '../values';

/** Gives the value of a `${name}`, or fails. */
export type Lookup = (name: string) => VariableValue;

export function fillText(template: string, lookup: Lookup, escape = (text: string) => text): string {
  return parseTemplate(template)
    .map((part) => (typeof part === 'string' ? part : escape(variableText(lookup(part.name)))))
    .join('');
}

/** A query entry's or a header's value; undefined if it is just a variable that has no value. */
export function fillEntry(template: string, lookup: Lookup): string | undefined {
  return isUnset(template, lookup) ? undefined : fillText(template, lookup);
}

export function fillUrl(template: string, lookup: Lookup): string {
  const [, address, query] = /^([^?#]*)(?:\?([^#]*))?/.exec(template.trim()) as (string | undefined)[];
  const url = fillAddress(address ?? '', lookup);
  const entries = fillForm(query ?? '', lookup);
  return entries ? `${url}${url.includes('?') ? '&' : '?'}${entries}` : url;
}

export function fillBody(template: string, contentType: string, lookup: Lookup): string {
  const [mediaType] = contentType.toLowerCase().split(';');
  if (mediaType.includes('json')) return fillJson(withoutUnsetCursor(template, lookup), lookup);
  if (mediaType.includes('x-www-form-urlencoded')) return fillForm(template, lookup);
  if (mediaType.includes('xml')) return fillText(template, lookup, escapeXml);
  return fillText(template, lookup, mediaType.includes('graphql') ? escapeJson : undefined);
}

export function escapeUrl(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}

/** A path with a hole in it, or one that climbs out of its folder, would fetch something other than was meant. */
function fillAddress(template: string, lookup: Lookup): string {
  let url = '';
  const segments: { name: string; start: number }[] = [];
  for (const [index, part] of parseTemplate(template).entries()) {
    if (typeof part === 'string') {
      url += part;
    } else if (index === 1 && url === '') {
      url = variableText(lookup(part.name));
    } else {
      const [{ name }, value] = [part, lookup(part.name)];
      if (value === null && name !== 'cursor') fail('unfitForPath', { name });
      segments.push({ name, start: url.lastIndexOf('/') + 1 });
      const isInHost = /^\w+:\/\/[^/]*$/.test(url);
      url += isInHost ? escapeUrl(variableText(value)).replaceAll('%3A', ':') : escapeUrl(variableText(value));
    }
  }
  const climbing = segments.find(({ start }) => /^(\.|%2e){1,2}(\/|$)/i.test(url.slice(start)));
  return climbing ? fail('unfitForPath', { name: climbing.name }) : url;
}

function fillForm(template: string, lookup: Lookup): string {
  return template
    .split('&')
    .filter((entry) => !isUnset(entry.slice(entry.indexOf('=') + 1), lookup))
    .map((entry) => fillText(entry, lookup, escapeUrl))
    .join('&');
}

/** A string is matched only so that a member's text inside it is passed over. */
const CURSOR_MEMBER_OR_STRING = /(,\s*)?"(?:\\.|[^\\"])*"\s*:\s*("?)\$\{\s*cursor\s*\}\2(\s*,\s*)?|"(?:\\.|[^\\"])*"/gs;

/** Before the first page a cursor has no value, and many APIs refuse a null for it: its member is left out. */
function withoutUnsetCursor(template: string, lookup: Lookup): string {
  const member = [...template.matchAll(CURSOR_MEMBER_OR_STRING)].find((match) => match[2] !== undefined);
  if (!member || lookup('cursor') !== null) return template;
  const { 0: text, 1: commaBefore, 3: commaAfter, index } = member;
  const comma = commaBefore && commaAfter ? commaBefore : '';
  return withoutUnsetCursor(template.slice(0, index) + comma + template.slice(index + text.length), lookup);
}

function fillJson(template: string, lookup: Lookup): string {
  const parts = parseTemplate(template);
  let json = '';
  let inString = false;
  /** The quote that the text so far ends with, if it opens a string or, escaped, a string within one (as in GraphQL). */
  let opening = '';
  let dropped = 0;
  for (const [index, part] of parts.entries()) {
    if (typeof part === 'string') {
      opening = '';
      for (const { 0: token, index: at } of part.matchAll(/\\.|"/gs)) {
        if (token === '"') inString = !inString;
        if (inString && token.endsWith('"') && at >= dropped && at + token.length === part.length) opening = token;
      }
      json += part.slice(dropped);
      dropped = 0;
      continue;
    }
    const value = lookup(part.name);
    if (value === null && opening && (parts[index + 1] as string).startsWith(opening)) {
      dropped = opening.length;
      json = `${json.slice(0, -dropped)}null`;
    } else {
      json += inString ? escapeJson(variableText(value)) : variableJson(value);
    }
  }
  return json;
}

function isUnset(template: string, lookup: Lookup): boolean {
  const [before, variable, after, ...more] = parseTemplate(template);
  return typeof variable === 'object' && !before && !after && more.length === 0 && lookup(variable.name) === null;
}

export function escapeJson(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

export function escapeXml(text: string): string {
  return text.replace(/[<>&"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function base64(text: string): string {
  return btoa(asBytes(text));
}

/** The text's UTF-8, a character for each byte, as headers and `btoa` take it. */
export function asBytes(text: string): string {
  return Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join('');
}
