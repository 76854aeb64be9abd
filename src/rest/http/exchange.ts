import type { Network, OutgoingRequest } from './host';

export interface Reply {
  /** Where it came from, after any redirects. */
  url: string;
  status: number;
  headers: Headers;
  body: Blob;
  /** It crossed origins, so the browser shows only the headers that the server exposes. */
  filtered: boolean;
  /** It is a redirect that was not followed. */
  redirects: boolean;
}

/** No reply came, or none that the page may read. */
export interface NoReply {
  timedOut: boolean;
  reason: string;
}

const REDIRECTS = [301, 302, 303, 307, 308];
/** A long body moves into Blobs by this much, which the browser may keep on disk. */
const HELD_BYTES = 8 << 20;

/** Sends a request once. The timeout is for silence, so a long reply that keeps coming is never cut. */
export async function exchange(
  network: Network,
  request: OutgoingRequest,
  { timeoutMs, signal }: { timeoutMs: number; signal: AbortSignal },
): Promise<Reply | NoReply> {
  const timeout = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const restartTimer = () => {
    clearTimeout(timer);
    timer = setTimeout(() => timeout.abort(), timeoutMs);
  };
  try {
    restartTimer();
    const { url, status, headers, body, type } = await network.send(request, AbortSignal.any([signal, timeout.signal]));
    const redirects = type === 'opaqueredirect' || (REDIRECTS.includes(status) && headers.has('location'));
    return { url, status, headers, body: await collect(body, restartTimer), filtered: type === 'cors', redirects };
  } catch (error) {
    signal.throwIfAborted();
    return { timedOut: timeout.signal.aborted, reason: (error as Error).message };
  } finally {
    clearTimeout(timer);
  }
}

async function collect(body: Response['body'], onBytes: () => void): Promise<Blob> {
  if (!body) return new Blob();
  const kept: Blob[] = [];
  const held: Uint8Array<ArrayBuffer>[] = [];
  let heldBytes = 0;
  const reader = body.getReader();
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    onBytes();
    held.push(piece.value);
    heldBytes += piece.value.length;
    if (heldBytes >= HELD_BYTES) {
      kept.push(new Blob(held.splice(0)));
      heldBytes = 0;
    }
  }
  return new Blob([...kept, ...held]);
}
