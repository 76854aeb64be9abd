/**
 * Workers that work for another worker. The page starts them on its behalf, because in Firefox a worker that calls
 * `new Worker` now and then never returns from it. The two then talk through a port, not through the page.
 */
import type { Thread } from './channel';

export type SubworkerKind = 'extract' | 'gzip';

/** The owner's end: what it gets behaves as a `Worker` does. */
export function startSubworker(subworker: SubworkerKind): Thread {
  const [calls, life] = [new MessageChannel(), new MessageChannel()];
  postMessage({ subworker }, { transfer: [calls.port2, life.port2] });
  const thread: Thread = Object.assign(calls.port1, { onerror: null, terminate: () => life.port1.postMessage(null) });
  life.port1.onmessage = ({ data: message }) => thread.onerror?.(new ErrorEvent('error', { message }));
  return thread;
}

/** The page's end: starts the subworkers that `owner` asks for, and ends them with it. */
export function withSubworkers(owner: Worker, starters: Record<SubworkerKind, () => Worker>): Worker {
  const endings = new Set([owner.terminate.bind(owner)]);
  owner.onmessage = ({ data, ports: [calls, life] }: MessageEvent<{ subworker?: SubworkerKind }>) => {
    if (!data.subworker || endings.size === 0) return;
    const worker = starters[data.subworker]();
    worker.postMessage(null, [calls]);
    worker.onerror = (event) => {
      event.preventDefault();
      life.postMessage(event.message);
    };
    const end = () => {
      worker.terminate();
      life.close();
      endings.delete(end);
    };
    life.onmessage = end;
    endings.add(end);
  };
  owner.terminate = () => {
    for (const end of endings) end();
    endings.clear();
  };
  return owner;
}

/** The subworker's end: `serve` is given the port to its owner. */
export function whenOwned(serve: (port: MessagePort) => void): void {
  onmessage = ({ ports: [port] }) => serve(port);
}
