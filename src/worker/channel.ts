import { expose, wrap, type Endpoint } from 'comlink';
import { problem, ProblemError, problemOf, type Problem } from '../problem/problem';
import type { Call, Calls } from '../task/calls';

/** The part of a `Worker` that is used here. */
export interface Thread extends Endpoint {
  terminate(): void;
  onerror: ((event: ErrorEvent) => void) | null;
}

export interface Connection<Offered extends Calls> {
  call: Call<Offered>;
  /** Ends the worker. Calls that it has not answered reject with `why`. */
  end(why: Problem): void;
}

/** What crosses between the two ends. Neither an AbortSignal nor an error's fields can, so ids and data stand in. */
interface Protocol {
  call(id: number, name: string, request: unknown): Promise<{ result: unknown } | { problem: Problem }>;
  cancel(id: number): void;
}

interface ProgressMessage {
  progressOf: number;
  progress: unknown;
}

/** The worker's end: offers its calls to `connect`. */
export function serve(calls: Calls, port: Endpoint = globalThis as Endpoint): void {
  const running = new Map<number, AbortController>();
  const protocol: Protocol = {
    async call(id, name, request) {
      const controller = new AbortController();
      const { signal } = controller;
      running.set(id, controller);
      // On the port that carries the result, so that no progress arrives after it.
      const onProgress = (progress: unknown) =>
        port.postMessage({ progressOf: id, progress } satisfies ProgressMessage);
      try {
        return { result: await calls[name](request, { signal, onProgress }) };
      } catch (error) {
        return { problem: problemOf(error, signal) };
      } finally {
        running.delete(id);
      }
    },
    cancel: (id) => running.get(id)?.abort(),
  };
  expose(protocol, port);
}

/** The page's end. Its calls never hang on a dead worker: an error that escapes in the worker ends it. */
export function connect<Offered extends Calls>(worker: Thread, onCrash: (why: Problem) => void): Connection<Offered> {
  const remote = wrap<Protocol>(worker);
  const unanswered = new Map<number, { reject(error: unknown): void; onProgress?(progress: unknown): void }>();
  let ended: ProblemError | undefined;
  let lastId = 0;

  function end(why: Problem): void {
    ended ??= new ProblemError(why);
    worker.terminate();
    for (const { reject } of unanswered.values()) reject(ended);
  }

  worker.addEventListener('message', (event) => {
    const { progressOf, progress } = (event as MessageEvent<ProgressMessage>).data;
    if (!ended) unanswered.get(progressOf)?.onProgress?.(progress);
  });
  worker.onerror = (event) => {
    event.preventDefault();
    if (ended) return;
    // The event of a script that could not be fetched has no message.
    const why = event.message ? problem('workerCrashed', { reason: event.message }) : problem('workerNotLoaded');
    end(why);
    onCrash(why);
  };

  const call: Call<Offered> = async (name, request, control) => {
    if (ended) throw ended;
    const id = ++lastId;
    const cancel = () => void (ended ?? remote.cancel(id));
    try {
      const outcome = await new Promise<Awaited<ReturnType<Protocol['call']>>>((resolve, reject) => {
        unanswered.set(id, { reject, onProgress: control?.onProgress });
        remote.call(id, name, request).then(resolve, reject);
        if (control?.signal?.aborted) cancel();
        control?.signal?.addEventListener('abort', cancel);
      });
      if ('problem' in outcome) throw new ProblemError(outcome.problem);
      return outcome.result as never;
    } finally {
      unanswered.delete(id);
      control?.signal?.removeEventListener('abort', cancel);
    }
  };
  return { call, end };
}
