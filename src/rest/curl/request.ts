import { fail, problem, type Problem } from '../../problem/problem';
import { METHODS } from '../../recipe/source-schema';
import { FORM_TYPE, looksLikeJson } from '../fields/parse';
import { IMMATERIAL, splitOnce, type CurlOption } from './options';

/** The request that curl would send, credentials and all. */
export interface CurlRequest {
  url: URL;
  method: (typeof METHODS)[number];
  /** By name in lower case. */
  headers: Map<string, { name: string; value: string }>;
  body?: string;
  /** `name:password`, from `-u`. */
  user?: string;
  timeoutMs?: number;
  notes: Problem[];
}

const DATA = ['data', 'data-ascii', 'data-binary', 'data-raw', 'data-urlencode', 'json'];
const HEADER_OPTIONS = new Map([
  ['cookie', 'Cookie: '],
  ['header', ''],
  ['oauth2-bearer', 'Authorization: Bearer '],
  ['referer', 'Referer: '],
  ['user-agent', 'User-Agent: '],
]);
const UNDERSTOOD = new Set(['get', 'globoff', 'head', 'max-time', 'request', 'url', 'url-query', 'user', ...DATA]);
const BODY_NOT_IMPORTED = ['form', 'form-string', 'upload-file'];

export function curlRequestOf(given: CurlOption[]): CurlRequest {
  const notes = given.flatMap(noteOn);
  const options = given.filter((option) => !readsFile(option));
  const all = (...names: string[]) => options.filter(({ name }) => names.includes(name));
  const last = (name: string) => all(name).at(-1)?.value;
  const has = (...names: string[]) => given.some(({ name }) => names.includes(name));

  const addresses = all('url').map(({ value }) => value);
  if (addresses.length > 1) notes.push(problem('curlExtraWords', { count: addresses.length - 1 }));
  const address = addresses.find((word) => word.includes('://')) ?? addresses[0] ?? fail('curlNoUrl');
  const url = parseUrl(has('globoff') ? address : address.replace(/\\([[\]{}])/g, '$1'));

  const data = all(...DATA).map(dataText);
  const query = [url.search.slice(1), ...(has('get') ? data : []), ...all('url-query').map(dataText)];
  url.search = `?${query.filter(Boolean).join('&')}`;
  const body = data.length && !has('get') ? data.join(has('json') ? '' : '&') : undefined;

  const headers = headersOf(options);
  const addDefault = (name: string, value: string) =>
    headers.has(name.toLowerCase()) || headers.set(name.toLowerCase(), { name, value });
  if (has('json')) addDefault('Accept', 'application/json');
  if (body !== undefined && !has('json') && !looksLikeJson(body)) addDefault('Content-Type', FORM_TYPE);

  const sendsData = has(...DATA, 'form', 'form-string') && !has('get');
  const implied = has('head') ? 'HEAD' : has('upload-file') ? 'PUT' : sendsData ? 'POST' : 'GET';
  const wanted = last('request')?.toUpperCase() ?? implied;
  const method = METHODS.find((known) => known === wanted) ?? fail('curlMethod', { method: wanted.slice(0, 20) });

  const timeoutMs = Math.round(Number(last('max-time')) * 1000);
  const isTimeout = timeoutMs >= 1 && timeoutMs <= 3_600_000;
  return { url, method, headers, body, user: last('user'), ...(isTimeout && { timeoutMs }), notes };
}

function noteOn(given: CurlOption): Problem[] {
  const { name } = given;
  const option = name.length > 1 ? `--${name.slice(0, 40)}` : `-${name}`;
  if (readsFile(given)) return [problem('curlReadsFile', { option })];
  if (BODY_NOT_IMPORTED.includes(name)) return [problem('curlUpload', { option })];
  const isKnown = UNDERSTOOD.has(name) || HEADER_OPTIONS.has(name) || IMMATERIAL.has(name);
  return isKnown ? [] : [problem('curlOptionIgnored', { option })];
}

function readsFile({ name, value }: CurlOption): boolean {
  if (name === 'cookie') return value !== '' && !value.includes('=');
  if (name === 'data-urlencode' || name === 'url-query') return value.includes('@') && !value.includes('=');
  return (name === 'header' || (DATA.includes(name) && name !== 'data-raw')) && value.startsWith('@');
}

function dataText({ name, value }: CurlOption): string {
  if (name === 'url-query' && value.startsWith('+')) return value.slice(1);
  if (name !== 'data-urlencode' && name !== 'url-query') return value;
  const [field, content] = splitOnce(value.toWellFormed(), '=');
  return content === undefined ? encodeURIComponent(field) : (field && `${field}=`) + encodeURIComponent(content);
}

/** Without a scheme curl would use http, and send a token in the clear: only a local or numeric host gets that. */
function parseUrl(address: string): URL {
  const scheme = /^(localhost|[\d.]+|\[[\da-f:]+\])(?=[:/?]|$)/i.test(address) ? 'http://' : 'https://';
  const whole = /^[a-z][\w+.-]*:\/\//i.test(address) ? address : scheme + address;
  const url = URL.canParse(whole) && new URL(whole);
  if (!url || !/^https?:$/.test(url.protocol) || /[${}]/.test(url.host)) return fail('curlBadUrl');
  return url;
}

function headersOf(options: CurlOption[]): CurlRequest['headers'] {
  const headers: CurlRequest['headers'] = new Map();
  for (const option of options) {
    const prefix = HEADER_OPTIONS.get(option.name);
    if (prefix === undefined) continue;
    // `Name;` sends an empty header and `Name:` none. HTTP/2's `:authority` and the like are no headers.
    const [, name, text] = /^\s*([\w!#$%&'*+.^`|~-]+)(?:;$|:\s*(\S[^]*))/.exec(prefix + option.value) ?? [];
    if (!name) continue;
    const key = name.toLowerCase();
    const values = [headers.get(key)?.value, text?.trimEnd().replace(/[\r\n\0]+/g, ' ')].filter(Boolean);
    headers.set(key, { name, value: [...new Set(values)].join(key === 'cookie' ? '; ' : ', ') });
  }
  return headers;
}
