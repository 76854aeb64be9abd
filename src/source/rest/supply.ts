import type { Client } from './client';
import type { Step } from './request';
import { MOST_ATTEMPTS } from './retry';
import type { Kept, Spool } from './spool';
import type { Effort, Errand } from './transport';
import { fingerprint } from './values';

/** A step, in one row of `each`. */
export interface Wanted {
  row: number;
  step: Step;
}

export interface Delivery {
  key: string;
  effort: Effort;
  reused: boolean;
  kept: Promise<Kept>;
}

/** Gets replies in the order wanted: from the spool, or from requests that it starts ahead of need. */
export class Supply {
  readonly #client: Client;
  readonly #spool: Spool;
  readonly #control: Pick<Errand, 'signal' | 'onRetry'>;
  readonly #started = new Map<string, { delivery: Delivery; controller: AbortController }>();

  constructor(client: Client, spool: Spool, control: Pick<Errand, 'signal' | 'onRetry'>) {
    this.#client = client;
    this.#spool = spool;
    this.#control = control;
  }

  /** Only what the spool has. */
  kept(wanted: Wanted): Delivery | undefined {
    const key = keyOf(wanted);
    const kept = this.#spool.replies.get(key);
    return kept && { key, effort: kept.effort, reused: true, kept: Promise.resolve(kept) };
  }

  /** Gives the reply for this page, starts the ones `ahead` of it, and drops any others that were started. */
  take(page: number, wanted: Wanted, ahead: Wanted[]): Delivery {
    const all = [wanted, ...ahead];
    const keys = all.map(keyOf);
    this.dropAllBut(keys);
    for (const [index, key] of keys.entries()) {
      const isKept = this.#spool.replies.has(key) && !this.#spool.replies.get(key)?.isDoubtful;
      if (!isKept && !this.#started.has(key)) this.#start(key, all[index].step, page + index);
    }
    return this.#started.get(keys[0])?.delivery ?? (this.kept(wanted) as Delivery);
  }

  dropAllBut(keys: string[]): void {
    for (const [key, { controller }] of this.#started) {
      if (keys.includes(key)) continue;
      controller.abort();
      this.#started.delete(key);
    }
  }

  #start(key: string, step: Step, page: number): void {
    const controller = new AbortController();
    const signal = AbortSignal.any([this.#control.signal, controller.signal]);
    const effort = { ms: 0, attempts: 0, relayed: false };
    const errand = { ...this.#control, signal, page, effort, mostAttempts: MOST_ATTEMPTS };
    const kept = this.#client.send(step, errand).then((reply) => ({ reply, effort }));
    // Its failure counts only when its turn comes.
    kept.catch(() => {});
    this.#started.set(key, { controller, delivery: { key, effort, reused: false, kept } });
  }
}

function keyOf({ row, step }: Wanted): string {
  return `${row} ${fingerprint(step.values)} ${step.link ?? ''}`;
}
