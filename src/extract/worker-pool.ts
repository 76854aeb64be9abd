import { expose, transfer, wrap, type Endpoint } from 'comlink';
import type { Plan } from '../rows/plan';
import { unlessCancelled } from '../task/control';
import { loadTools, type Tools } from './tools';
import type { SqliteLoader } from './formulas/load';
import { StretchReader, type Extracted, type Stretch } from './stream/stretch';
import { warmUp } from './stream/warm-up';

/** One thread writes to SQLite, and more extractors than this would only wait for it. */
const MOST_WORKERS = 4;
const STRETCHES_PER_WORKER = 2;

/** A stretch that is being extracted. */
export interface StretchTask {
  next(): Promise<Extracted>;
  /** Gives the stretch up before its end. */
  drop(): void;
}

/** The threads that extract stretches. */
export interface WorkerPool {
  /** How many stretches are worth starting ahead of the one that is being written. */
  lookahead: number;
  /** Takes over the stretch's window. `tools` are this thread's; another worker loads its own. */
  start(stretch: Stretch, tools: Tools & { lastReader?: StretchReader }): StretchTask;
  /** Starts the workers ahead of a run, so that it need not wait for them. */
  warm(): void;
  /** Ends the workers. A later run starts new ones. */
  close(): void;
}

export const thisThread: WorkerPool = {
  lookahead: 0,
  start(stretch, tools) {
    const { lastReader } = tools;
    const reader = lastReader?.restart(stretch) ? lastReader : new StretchReader(stretch, tools);
    tools.lastReader = reader;
    return { next: async () => reader.next(), drop() {} };
  },
  warm() {},
  close() {},
};

/** A worker whose script calls `serveExtraction`. */
export interface StartedWorker {
  endpoint: Endpoint;
  /** Abort it, with the error to throw, if the worker fails to start or dies: a call to it would wait for ever. */
  lost: AbortSignal;
  terminate(): void;
}

/** Extracts on other workers, which start when first needed. */
export function createWorkerPool(cores: number, startWorker: () => StartedWorker): WorkerPool {
  const size = Math.max(1, Math.min(cores, MOST_WORKERS));
  let members: PoolMember[] = [];
  let lastTask = 0;

  function warm(): void {
    members = members.filter(({ worker }) => !worker.lost.aborted);
    while (members.length < size) members.push(new PoolMember(startWorker()));
  }

  return {
    lookahead: size * STRETCHES_PER_WORKER,
    start({ plan, ...stretch }) {
      warm();
      const task = ++lastTask;
      const member = members.reduce((idlest, other) => (other.pending < idlest.pending ? other : idlest));
      let first: Promise<Extracted> | undefined = member.ask(
        task,
        transfer(stretch, [stretch.window.bytes.buffer]),
        plan,
      );
      return {
        next() {
          const extracted = first ?? member.ask(task);
          first = undefined;
          return extracted;
        },
        drop: () => void member.remote.drop(task),
      };
    },
    warm,
    close() {
      for (const { worker } of members.splice(0)) worker.terminate();
    },
  };
}

class PoolMember {
  readonly worker: StartedWorker;
  readonly remote;
  pending = 0;
  #lastPlan?: Plan;

  constructor(worker: StartedWorker) {
    this.worker = worker;
    this.remote = wrap<ExtractionService>(worker.endpoint);
  }

  ask(task: number, stretch?: Omit<Stretch, 'plan'>, plan?: Plan): Promise<Extracted> {
    const extracted = this.remote.next(task, stretch, plan === this.#lastPlan ? undefined : plan);
    this.#lastPlan = plan ?? this.#lastPlan;
    this.pending++;
    return unlessCancelled(extracted, this.worker.lost).finally(() => this.pending--);
  }
}

interface ExtractionService {
  /** A task's next batch. The first call brings the stretch, and the plan unless it is that of the call before. */
  next(task: number, stretch?: Omit<Stretch, 'plan'>, plan?: Plan): Promise<Extracted>;
  drop(task: number): void;
}

/** The whole job of a pool's worker. `sqlite` is called only for a recipe that has a formula. */
export function serveExtraction(endpoint: Endpoint, sqlite: SqliteLoader): void {
  // Tasks count from 1, which leaves room for the readers of the warm-up, which must be kept.
  const readers = new Map(warmUp().map((reader, index) => [-index, Promise.resolve(reader)]));
  let current: { plan: Plan; tools: Promise<Tools> } | undefined;

  function start(stretch: Omit<Stretch, 'plan'>, plan?: Plan): Promise<StretchReader> {
    if (plan) current = { plan, tools: loadTools(plan, sqlite) };
    const run = current as NonNullable<typeof current>;
    return run.tools.then((tools) => new StretchReader({ ...stretch, plan: run.plan }, tools));
  }

  const service: ExtractionService = {
    async next(task, stretch, plan) {
      if (stretch) readers.set(task, start(stretch, plan));
      const extracted = (await (readers.get(task) as Promise<StretchReader>)).next();
      if (extracted.end) readers.delete(task);
      return transfer(extracted, [extracted.batch.text.buffer]);
    },
    drop: (task) => void readers.delete(task),
  };
  expose(service, endpoint);
}
