import { expose } from 'comlink';
import { problem, problemOf, type Problem } from '../problem/problem';
import type { Control } from '../task/control';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Each call has its own request and progress types.
export type Calls = Record<string, (request: any, control: Control<any>) => unknown>;

export type Outcome = { result: unknown } | { problem: Problem };

export interface Served {
  call(id: number, name: string, request: unknown): Promise<Outcome>;
  cancel(id: number): void;
}

export interface ProgressMessage {
  progressOf: number;
  progress: unknown;
}

/** Offers a worker's calls to `connect`. Neither an AbortSignal nor an error's fields can cross, so ids stand in. */
export function serve(calls: Calls): void {
  const running = new Map<number, AbortController>();
  const served: Served = {
    async call(id, name, request) {
      const controller = new AbortController();
      running.set(id, controller);
      // On the port that carries the result, so that no progress arrives after it.
      const onProgress = (progress: unknown) => postMessage({ progressOf: id, progress } satisfies ProgressMessage);
      try {
        return { result: await calls[name](request, { signal: controller.signal, onProgress }) };
      } catch (error) {
        return { problem: controller.signal.aborted ? problem('cancelled') : problemOf(error) };
      } finally {
        running.delete(id);
      }
    },
    cancel: (id) => running.get(id)?.abort(),
  };
  expose(served);
}
