import { problem, ProblemError, type Problem } from '../problem/problem';
import { connect, type Call } from './connect';
import type { Calls } from './serve';

export interface Supervised<Offered extends Calls> {
  call: Call<Offered>;
  /** Ends the worker. Calls that it has not answered reject with `why`. */
  end(why: Problem): void;
}

/** Connects to a worker whose calls never hang: an error that escapes in it ends it. */
export function supervise<Offered extends Calls>(worker: Worker, onCrash: (why: Problem) => void): Supervised<Offered> {
  const call = connect<Offered>(worker);
  const unanswered = new Set<(error: ProblemError) => void>();
  let ended: ProblemError | undefined;

  function end(why: Problem): void {
    ended = new ProblemError(why);
    worker.terminate();
    for (const reject of unanswered) reject(ended);
  }

  worker.addEventListener('error', (event) => {
    event.preventDefault();
    if (ended) return;
    // The event of a script that could not be fetched has no message.
    const why = event.message ? problem('workerCrashed', { reason: event.message }) : problem('workerNotLoaded');
    end(why);
    onCrash(why);
  });

  return {
    end,
    call: (name, request, control) =>
      new Promise((resolve, reject) => {
        if (ended) return reject(ended);
        unanswered.add(reject);
        call(name, request, control)
          .then(resolve, reject)
          .finally(() => unanswered.delete(reject));
      }),
  };
}
