import { wrap } from 'comlink';
import { ProblemError } from '../problem/problem';
import type { Calls, ProgressMessage, Served } from './serve';

/** Makes a call in a worker. It rejects with a ProblemError, whose code is `cancelled` after a cancel. */
export type Call<Offered extends Calls> = <Name extends keyof Offered & string>(
  name: Name,
  request: Parameters<Offered[Name]>[0],
  control?: Parameters<Offered[Name]>[1],
) => Promise<Awaited<ReturnType<Offered[Name]>>>;

export function connect<Offered extends Calls>(worker: Worker): Call<Offered> {
  const served = wrap<Served>(worker);
  const listeners = new Map<number, ((progress: unknown) => void) | undefined>();
  worker.addEventListener('message', ({ data }: MessageEvent<ProgressMessage>) => {
    listeners.get(data.progressOf)?.(data.progress);
  });

  let lastId = 0;
  return async (name, request, control) => {
    const id = ++lastId;
    const cancel = () => void served.cancel(id);
    listeners.set(id, control?.onProgress);
    const pending = served.call(id, name, request);
    if (control?.signal?.aborted) cancel();
    control?.signal?.addEventListener('abort', cancel);
    try {
      const outcome = await pending;
      if ('problem' in outcome) throw new ProblemError(outcome.problem);
      return outcome.result as never;
    } finally {
      listeners.delete(id);
      control?.signal?.removeEventListener('abort', cancel);
    }
  };
}
