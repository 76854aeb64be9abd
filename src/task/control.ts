/** What a long task is given: a way to be stopped, and a way to say how far it is. */
export interface Control<Progress = never> {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

const BUSY_MS = 15;
const LONGEST_PAUSE_MS = 100;
let lastPause = 0;

/**
 * Await this between pieces of work: it lets waiting messages (a cancel among them) in, and throws if the task was
 * cancelled. A MessageChannel is used because timers are throttled in a background tab.
 */
export async function checkpoint(signal?: AbortSignal): Promise<void> {
  if (performance.now() - lastPause > BUSY_MS) {
    const { port1, port2 } = new MessageChannel();
    let timer: ReturnType<typeof setTimeout> | undefined;
    await new Promise((resume) => {
      port1.onmessage = resume;
      port2.postMessage(null);
      // Nothing else refers to the task or the ports, so without this a browser might collect them, message and all.
      timer = setTimeout(resume, LONGEST_PAUSE_MS);
    });
    clearTimeout(timer);
    port1.close();
    port2.close();
    lastPause = performance.now();
  }
  signal?.throwIfAborted();
}

/** The promise's result, or a rejection as soon as the task is cancelled. */
export function unlessCancelled<Result>(promise: Promise<Result>, signal?: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const cancel = () => reject(signal?.reason);
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', cancel));
  });
}

/** Whether an error may have torn through SQLite's own code, after which nothing in its memory can be trusted. */
export function isCrash(error: unknown): boolean {
  return error instanceof WebAssembly.RuntimeError || /allocation failed|out of memory/i.test(rangeMessage(error));
}

const rangeMessage = (error: unknown) => (error instanceof RangeError ? error.message : '');
