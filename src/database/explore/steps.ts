/**
 * sql.js cannot be interrupted, so long work is written as a generator that pauses often. The database is free at each
 * pause, and work that is no longer wanted is simply not resumed.
 */

/** Yields how much of the work is done, from 0 to 1. No statement may be open when it does. */
export type Work<Result = void> = Generator<number, Result, void>;

const ITEMS_PER_STEP = 20_000;

/** Steps that are under way. */
export class Task<Result = void> {
  share = 0;
  /** Present once the last step has been taken. */
  outcome?: { result: Result };
  readonly #steps: Work<Result>;
  #failure?: { error: unknown };

  constructor(steps: Work<Result>) {
    this.#steps = steps;
  }

  /** Takes at least one step, and more until the time is up. */
  advance(milliseconds: number): void {
    // A generator that has thrown says next that it is done, which would pass half of the work for all of it.
    if (this.#failure) throw this.#failure.error;
    const deadline = performance.now() + milliseconds;
    try {
      while (!this.outcome) {
        const step = this.#steps.next();
        if (step.done) this.outcome = { result: step.value };
        else this.share = step.value;
        if (performance.now() >= deadline) return;
      }
    } catch (error) {
      this.#failure = { error };
      throw error;
    }
  }
}

/** The same steps, as the part of some larger work that lies between the shares `from` and `to`. */
export function* between<Result>(from: number, to: number, steps: Work<Result>): Work<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    yield from + (to - from) * step.value;
  }
}

/** Visits the numbers from 0 to just under `count`. */
export function* eachIndex(count: number, visit: (index: number) => void): Work {
  for (let start = 0; start < count; start += ITEMS_PER_STEP) {
    const end = Math.min(count, start + ITEMS_PER_STEP);
    for (let index = start; index < end; index++) visit(index);
    if (end < count) yield end / count;
  }
}
