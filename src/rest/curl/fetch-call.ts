import * as z from 'zod/mini';
import { fail, problem, type Problem } from '../../problem/problem';
import type { CurlOption } from './options';
import { FETCH_START } from './recognise';

const argumentsSchema = z.tuple([
  z.string(),
  z.optional(
    z.object({
      method: z.optional(z.string()),
      headers: z.optional(z.record(z.string(), z.string())),
      referrer: z.optional(z.string()),
      credentials: z.optional(z.string()),
      body: z.nullish(z.string()),
    }),
  ),
]);

/** The curl options that make the same request as a browser's "Copy as fetch", which writes its arguments as JSON. */
export function readFetchCall(text: string): { options: CurlOption[]; notes: Problem[] } {
  const call = text.replace(FETCH_START, '');
  const end = [...call.matchAll(/"(?:\\.|[^\\"])*"|\)/g)].find(([token]) => token === ')')?.index;
  const [url, { method = 'GET', headers = {}, referrer, credentials, body } = {}] = readArguments(call.slice(0, end));

  const options: CurlOption[] = [
    { name: 'globoff', value: '' },
    { name: 'url', value: url },
    { name: 'request', value: method },
    ...Object.entries(headers).map(([name, value]) => ({
      name: 'header',
      value: value ? `${name}: ${value}` : `${name};`,
    })),
    ...(referrer ? [{ name: 'referer', value: referrer }] : []),
    ...(body ? [{ name: 'data-raw', value: body }] : []),
  ];
  const notes: Problem[] = [];
  // Browsers write `include` for a request that had cookies or an Authorization header, and copy only the latter.
  const isSigned = Object.keys(headers).some((name) => /^(authorization|cookie)$/i.test(name));
  if (credentials === 'include' && !isSigned) notes.push(problem('fetchLacksCookies'));
  if (/\bfetch\(/.test(call.slice(end ?? call.length))) notes.push(problem('curlSeveral'));
  return { options, notes };
}

function readArguments(json: string) {
  try {
    return argumentsSchema.parse(JSON.parse(`[${json}]`));
  } catch {
    return fail('fetchUnreadable');
  }
}
