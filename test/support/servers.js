import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';

const SUB_PATH = '/some/sub-path/';
const CONTENT_TYPES = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** An HTTP server on a free loopback port. */
export async function listen(handler) {
  const server = http.createServer(handler);
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Serves a folder as a plain static host would, from a sub-path. */
export async function serveSite(folder = 'dist') {
  const server = await listen((request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    const file = path.join(folder, pathname.slice(SUB_PATH.length) || 'index.html');
    if (!pathname.startsWith(SUB_PATH) || !fs.existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': CONTENT_TYPES[path.extname(file)] ?? 'application/octet-stream' });
    fs.createReadStream(file).pipe(response);
  });
  return { ...server, url: server.url + SUB_PATH };
}
