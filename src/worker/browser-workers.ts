import type { RestCalls, SampleCalls } from '../run/calls';
import { callOnDemand } from './on-demand';
import { withSubworkers } from './subworkers';

/** The page's workers. The bundler finds their scripts by these very expressions, so they cannot share a helper. */
export function browserWorkers() {
  return {
    startDatabaseWorker: () =>
      withSubworkers(new Worker(new URL('./database.worker.ts', import.meta.url), { type: 'module' }), {
        extract: () => new Worker(new URL('./extract.worker.ts', import.meta.url), { type: 'module' }),
        gzip: () => new Worker(new URL('./gzip.worker.ts', import.meta.url), { type: 'module' }),
      }),
    callSample: callOnDemand<SampleCalls>(
      () => new Worker(new URL('./sample.worker.ts', import.meta.url), { type: 'module' }),
    ),
    callRest: callOnDemand<RestCalls>(
      () => new Worker(new URL('./fetch.worker.ts', import.meta.url), { type: 'module' }),
    ),
  };
}
