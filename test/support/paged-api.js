import { listen } from './servers.js';

const CORS = {
  'access-control-allow-origin': '*',
  'access-control-allow-headers': 'authorization, *',
  'access-control-expose-headers': '*',
};

/** An API on loopback that allows any origin. `answer` returns a JSON value, or a Response for anything else. */
export async function serveApi(answer) {
  const seen = [];
  const server = await listen(async (request, response) => {
    if (request.method === 'OPTIONS') return response.writeHead(204, CORS).end();
    const url = new URL(request.url, server.url);
    const text = Buffer.concat(await request.toArray()).toString();
    const body = /^\s*\{/.test(text) ? JSON.parse(text) : Object.fromEntries(new URLSearchParams(text));
    const call = { url, query: Object.fromEntries(url.searchParams), headers: request.headers, body };
    seen.push(call);
    const value = await answer(call);
    const reply = value instanceof Response ? value : Response.json(value);
    response.writeHead(reply.status, { ...CORS, ...Object.fromEntries(reply.headers) }).end(await reply.text());
  });
  return { ...server, seen };
}
