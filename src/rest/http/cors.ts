import type { Reply } from './exchange';
import type { BrowserLimits, OutgoingRequest } from './host';

const PROBE_MS = 5000;

/**
 * To a page, a CORS refusal looks just like a broken connection. It is a refusal if the server answers a request
 * whose reply need not be read, but not the same request with a reply that must be. Neither holds a secret.
 */
export async function isCorsRefusal(
  browser: BrowserLimits,
  request: OutgoingRequest,
  signal: AbortSignal,
): Promise<boolean> {
  const { origin, pathname } = new URL(request.url);
  const url = request.followsNoRedirect ? origin : origin + pathname;
  const answers = (options: RequestInit) =>
    browser.answers(url, options, AbortSignal.any([signal, AbortSignal.timeout(PROBE_MS)]));
  const headers = request.headers.map(([name]): [string, string] => [name, 'probe']);
  const isRefusal = (await answers({ mode: 'no-cors' })) && !(await answers({ headers }));
  signal.throwIfAborted();
  return isRefusal;
}

/** Whether the server may have sent this header without letting the page see it. */
export function mayHide({ filtered, headers }: Reply, name: string): boolean {
  const exposed =
    headers
      .get('access-control-expose-headers')
      ?.toLowerCase()
      .split(/\s*,\s*/) ?? [];
  return filtered && !headers.has(name) && !exposed.includes('*') && !exposed.includes(name.toLowerCase());
}
