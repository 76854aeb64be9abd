/** Ways to keep tasks from running over each other, or too often. */

export type Queue = <Result>(task: () => Result | Promise<Result>) => Promise<Result>;

/** Runs tasks one at a time, in the order given. */
export function createQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return (task) => {
    const result = last.then(task);
    last = result.catch(() => {});
    return result;
  };
}

/** Runs one task at a time. Of those given while one runs, only the last is run. */
export function createLatest(): (task: () => Promise<void>) => void {
  let waiting: (() => Promise<void>) | undefined;
  let busy = false;

  async function drain() {
    busy = true;
    try {
      while (waiting) {
        const task = waiting;
        waiting = undefined;
        await task();
      }
    } finally {
      busy = false;
    }
  }

  return (task) => {
    waiting = task;
    if (!busy) void drain();
  };
}

/** Calls `act` at once, then at most once in `ms`. A call in between is made up for, unless `stop` comes first. */
export function throttle(act: () => void, ms: number) {
  let actedAt = -Infinity;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function stop(): void {
    clearTimeout(timer);
    timer = undefined;
  }

  function now(): void {
    stop();
    actedAt = performance.now();
    act();
  }

  function soon(): void {
    const wait = actedAt + ms - performance.now();
    if (wait <= 0) now();
    else timer ??= setTimeout(now, wait);
  }

  return { soon, now, stop };
}
