import { onTestFinished } from 'vitest';
import { serveApi } from './api.js';

/** `serveApi`, until the test ends. */
export async function api(answer, cors?) {
  const server = await serveApi(answer, cors);
  onTestFinished(server.close);
  return server;
}
