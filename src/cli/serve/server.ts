import { once } from 'node:events';
import { existsSync } from 'node:fs';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { fail } from '../../problem/problem';
import { ORIGINS_HEADER, RELAY_PATH } from '../../rest/http/relay-protocol';
import { serveFile } from './files';
import { HttpError } from './refusal';
import { relay } from './relay';

interface Site {
  folder: string;
  port: number;
  /** The only origins that the relay sends to. */
  origins: string[];
}

export async function startServer(site: Site): Promise<{ url: string; server: http.Server }> {
  if (!existsSync(path.join(site.folder, 'index.html'))) fail('siteNotBuilt', { path: site.folder });
  const server = http.createServer((request, response) => {
    answer(site, request, response).catch((error: Error) => {
      if (response.headersSent) return response.destroy();
      const status = error instanceof HttpError ? error.status : 500;
      response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(error.message);
    });
  });
  await once(server.listen(site.port, '127.0.0.1'), 'listening').catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EADDRINUSE') fail('portInUse', { port: site.port });
    fail('cannotServe', { port: site.port, reason: error.message });
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, server };
}

async function answer({ folder, origins }: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  response.setHeader('x-content-type-options', 'nosniff');
  response.setHeader('x-frame-options', 'DENY');
  const ownOrigin = ownOriginOf(request);
  const { pathname } = new URL(ownOrigin + request.url);
  if (pathname === RELAY_PATH) {
    if (request.headers.origin !== ownOrigin) throw new HttpError(403, "The relay serves only Rowsmith's own page.");
    return relay(origins, request, response);
  }
  response.setHeader(ORIGINS_HEADER, origins.join(' '));
  return serveFile(folder, pathname, request, response);
}

/** Another site can point a name of its own at 127.0.0.1, and so become this origin: only our two names pass. */
function ownOriginOf({ headers, socket }: IncomingMessage): string {
  const own = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`));
  const named = own.find(({ host }) => host === headers.host);
  if (!named) throw new HttpError(403, `Rowsmith answers only at ${own[0].href}`);
  return named.origin;
}
