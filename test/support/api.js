import { listen } from './servers.js';

const OPEN_CORS = {
  'access-control-allow-origin': '*',
  'access-control-allow-headers': 'authorization, *',
  'access-control-allow-methods': '*',
  'access-control-expose-headers': '*',
};

/**
 * An API on loopback. `answer(call, number)` gives a JSON value, a Response for anything else, or `'drop'` to break
 * the connection. `calls` has what it was asked, and `mostAtOnce` how many of them were ever open together.
 */
export async function serveApi(answer, cors = OPEN_CORS) {
  const api = { calls: [], mostAtOnce: 0 };
  let open = 0;
  const server = await listen(async (request, response) => {
    if (request.method === 'OPTIONS' || request.method === 'HEAD') return response.writeHead(204, cors).end();
    const { method, headers, url: target } = request;
    const url = new URL(server.url + target);
    const body = Buffer.concat(await request.toArray()).toString();
    const call = {
      method,
      headers,
      target,
      body,
      path: url.pathname,
      query: Object.fromEntries(url.searchParams),
      at: performance.now(),
    };
    api.mostAtOnce = Math.max(api.mostAtOnce, ++open);
    const value = await answer(call, api.calls.push(call));
    open--;
    if (value === 'drop') return request.socket.destroy();
    const reply = value instanceof Response ? value : Response.json(value);
    response.writeHead(reply.status, { ...cors, ...Object.fromEntries(reply.headers) });
    response.end(Buffer.from(await reply.arrayBuffer()));
  });
  return Object.assign(api, server);
}

export const withStatus = (status, headers = {}, body = null) => new Response(body, { status, headers });
