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
