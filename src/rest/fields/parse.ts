// Finds the named values in a query string or a body, with their spans, so that one can be replaced and the rest kept as typed.

/** A named value in a request's body or query string, and where its text stands. */
export interface Field {
  /** Its name, after those of the JSON objects around it. */
  path: string[];
  /** Decoded. */
  value: string;
  /** The span of the value, without a JSON string's quotes. */
  start: number;
  end: number;
  quoted?: boolean;
}

export const FORM_TYPE = 'application/x-www-form-urlencoded';

/** The fields of a JSON, form, multipart or XML body, in order. */
export function bodyFields(body: string): Field[] {
  if (looksLikeJson(body)) return jsonFields(body).fields;
  if (body.startsWith('--')) return matchedFields(body, /; name="([^"]*)"\r?\n\r?\n(.*)/g);
  if (/^\s*</.test(body)) return matchedFields(body, /<([\w:.-]+)(?:\s[^<>]*)?>([^<]+)/g);
  return formFields(body);
}

export function looksLikeJson(body: string): boolean {
  return /^\s*[{[]/.test(body);
}

function matchedFields(body: string, nameAndValue: RegExp): Field[] {
  return [...body.matchAll(nameAndValue)].map(({ 0: whole, 1: name, 2: value, index }) => {
    const end = index + whole.length;
    return { path: [name], value, start: end - value.length, end };
  });
}

/** The fields of `a=1&b=2`. Text that is not UTF-8 is given as written. */
export function formFields(text: string): Field[] {
  return [...text.matchAll(/(?<=^|&)([^&=]*)=([^&]*)/g)].map(({ 1: name, 2: value, index }) => {
    const start = index + name.length + 1;
    return { path: [formDecoded(name) ?? name], value: formDecoded(value) ?? value, start, end: start + value.length };
  });
}

export function formDecoded(text: string): string | undefined {
  return percentDecoded(text.replaceAll('+', ' '));
}

/** Nothing if the escapes are not UTF-8. */
export function percentDecoded(text: string): string | undefined {
  try {
    return decodeURIComponent(text);
  } catch {
    return undefined;
  }
}

const TOKEN = /"(?:\\[^]|[^\\"])*"?|\$\{[^${}]*\}|[{}[\],:]|[^\s{}[\],:"]+/g;
const DEEPEST_PATH = 16;

/**
 * The scalars of a JSON body, and where each object opens. A body is a template (`{"page": ${page}}`), which is why
 * the JSON scanner cannot read it. An array's elements go by the array's name.
 */
export function jsonFields(text: string): { fields: Field[]; objects: Field[] } {
  const fields: Field[] = [];
  const objects: Field[] = [];
  const open: { isObject: boolean; key?: string }[] = [];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const inner = open.at(-1);
    const field = (value: string, margin = 0): Field => ({
      path: open.slice(-DEEPEST_PATH).flatMap(({ key }) => key ?? []),
      value,
      start: index + margin,
      end: index + token.length - margin,
      quoted: margin > 0,
    });
    if (token === '{') objects.push(field(token));
    if (token === '{' || token === '[') open.push({ isObject: token === '{' });
    else if (token === '}' || token === ']') open.pop();
    else if (token === ',' && inner) inner.key = undefined;
    else if (token === ':' || !inner) continue;
    else if (inner.isObject && inner.key === undefined) inner.key = unquoted(token) ?? token;
    else fields.push(field(unquoted(token) ?? token, unquoted(token) === undefined ? 0 : 1));
  }
  return { fields, objects };
}

function unquoted(token: string): string | undefined {
  if (!/^"[^]*"$/.test(token)) return undefined;
  try {
    return JSON.parse(token);
  } catch {
    return token.slice(1, -1);
  }
}
