import type { BrowserLimits, HttpHost, IncomingReply, Launcher, OutgoingRequest } from './host';
import { decodeHead, HEAD_HEADER, isRelayed, ORIGINS_HEADER, RELAY_PATH } from './relay-protocol';

/** Sends from a page or a worker: through the launcher's relay for the origins that it names, and otherwise directly. */
export const browserHttp: HttpHost = {
  async connect(signal) {
    const launcher = await findLauncher(signal);
    return {
      send: (request, signal) => (isRelayed(request.url, launcher) ? sendRelayed : sendDirect)(request, signal),
      browser: { origin: globalThis.location?.origin, launcher, answers },
    };
  },
};

const NO_TRACE = { cache: 'no-store', referrerPolicy: 'no-referrer' } as const;

/**
 * Asks for the head of the running script, which every host has and no service worker answers for, so a static host
 * sees nothing fail. A launcher listens only on loopback: other hosts are not even asked.
 */
async function findLauncher(signal?: AbortSignal): Promise<Launcher | undefined> {
  if (!['127.0.0.1', 'localhost'].includes(globalThis.location?.hostname)) return undefined;
  const reply = await fetch(location.href, { method: 'HEAD', cache: 'no-store', signal }).catch(() => undefined);
  // Chromium lists a request as failed unless its body is read, even an empty one.
  await reply?.text();
  const origins = reply?.headers.get(ORIGINS_HEADER);
  if (typeof origins !== 'string') return undefined;
  return { port: Number(location.port || 80), origins: origins.split(' ').filter(Boolean) };
}

function sendDirect({ url, method, headers, body, followsNoRedirect }: OutgoingRequest, signal: AbortSignal) {
  return fetch(url, { ...NO_TRACE, method, headers, body, signal, redirect: followsNoRedirect ? 'manual' : 'follow' });
}

async function sendRelayed(request: OutgoingRequest, signal: AbortSignal): Promise<IncomingReply> {
  const relay = new URL(RELAY_PATH, location.href);
  const response = await fetch(relay, { method: 'POST', body: JSON.stringify(request), signal });
  const head = response.headers.get(HEAD_HEADER);
  if (head === null) throw new TypeError(await response.text());
  const { status, headers } = decodeHead(head);
  return { url: request.url, status, headers: new Headers(headers), body: response.body, type: 'basic' };
}

const answers: BrowserLimits['answers'] = (url, options, signal) =>
  fetch(url, { ...NO_TRACE, ...options, method: 'HEAD', credentials: 'omit', signal }).then(Boolean, () => false);
