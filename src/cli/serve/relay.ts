import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { OutgoingRequest } from '../../rest/http/host';
import { encodeHead, HEAD_HEADER } from '../../rest/http/relay-protocol';
import { sendRequest } from '../http-host';
import { HttpError } from './refusal';

/** Sends one request for the page. A redirect is handed back like any reply: the relay itself follows none. */
export async function relay(origins: string[], request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (request.method !== 'POST') throw new HttpError(405, 'The relay takes only POST.');
  const wanted = await readRequest(request);
  const { origin, protocol } = new URL(wanted.url);
  if (!origins.includes(origin) || !/^https?:$/.test(protocol)) {
    throw new HttpError(403, `${origin} was not named with --relay.`);
  }

  const pageLeft = new AbortController();
  response.on('close', () => response.writableFinished || pageLeft.abort());
  const reply = await sendRequest(wanted, pageLeft.signal).catch((error: Error) => {
    throw new HttpError(502, error.message);
  });
  // The reply's own status and headers travel as data, so the browser never acts on them or shows the body as a page.
  response.writeHead(200, {
    [HEAD_HEADER]: encodeHead(reply),
    'content-type': 'application/octet-stream',
    'content-security-policy': 'sandbox',
    'cache-control': 'no-store',
  });
  await pipeline(reply.body, response);
}

async function readRequest(request: IncomingMessage): Promise<OutgoingRequest> {
  const wanted = (await json(request).catch(() => undefined)) as OutgoingRequest | undefined;
  if (typeof wanted?.url !== 'string' || !URL.canParse(wanted.url) || !Array.isArray(wanted.headers)) {
    throw new HttpError(400, 'The relay takes JSON with a method, a url, headers and perhaps a body.');
  }
  return wanted;
}
