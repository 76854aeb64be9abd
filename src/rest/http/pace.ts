/** Decides when a request may start: so many at once, in the order asked, and not during a pause. */
export class RateLimiter {
  readonly #delayMs: number;
  readonly #waiting: (() => void)[] = [];
  #places: number;
  #taken = 0;
  #notBefore = 0;

  constructor(concurrency: number, delayMs: number) {
    this.#places = concurrency;
    this.#delayMs = delayMs;
  }

  /** Does the work once fewer requests than the limit are under way. */
  async inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#taken < this.#places) this.#taken++;
    else await new Promise<void>((resume) => this.#waiting.push(resume));
    try {
      return await work();
    } finally {
      const next = this.#taken <= this.#places && this.#waiting.shift();
      if (next) next();
      else this.#taken--;
    }
  }

  /** Sends once any pause is over, and keeps the delay on both sides of it. */
  async spaced<Result>(send: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
    while (performance.now() < this.#notBefore) await sleep(this.#notBefore - performance.now(), signal);
    signal.throwIfAborted();
    this.pause(this.#delayMs);
    const result = await send();
    this.pause(this.#delayMs);
    return result;
  }

  /** Lets one request fewer run at once, but always at least one. */
  narrow(): void {
    this.#places = Math.max(this.#places - 1, 1);
  }

  /** Holds back every request: a server that turns one away does not want the others either. */
  pause(ms: number): void {
    this.#notBefore = Math.max(this.#notBefore, performance.now() + ms);
  }
}

function sleep(ms: number, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal.addEventListener('abort', wake);
  });
}
