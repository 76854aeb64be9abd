import type { Parameters } from '../database/statement';
import type { ExportProgress, ExportRequest } from '../export/request';
import { bundled, listed, LOOSE_FILES } from '../input/bundle';
import type { Language } from '../problem/describe';
import { fail, ProblemError, problemOf, type Problem } from '../problem/problem';
import {
  compile,
  reportOfError,
  run,
  suggest,
  wordProblem,
  wordReport,
  type CompileRequest,
  type Host,
  type RunProgress,
  type RunRequest,
  type SuggestOrder,
} from '../run';
import type { Control } from '../task/control';
import { createQueue } from '../task/pacing';
import { checkedOptions, checkFile, checkQuery } from './page-arguments';

interface Noticing {
  onNotice?: (notice: { code: string; message: string }) => void;
}

type RunOptions = Pick<RunRequest, 'input' | 'variables' | 'secrets' | 'dryRun'> & Control<RunProgress>;
type SuggestOptions = SuggestOrder & Control<RunProgress> & Noticing;
type ExportOptions = ExportRequest & Control<ExportProgress> & Noticing;

/** The project that is open, or being opened. */
type OpenProject = Host & { save(): Promise<void> };
/** What a call does in its turn, once its arguments have been checked and copied. */
type Task<Result> = (project: OpenProject) => Promise<Result>;

/** `window.rowsmith`, as docs/page-api.md describes it. */
export function createPageApi(whenOpen: () => Promise<OpenProject>, language: () => Language) {
  const inTurn = createQueue();
  const tell = (notices: Problem[], onNotice: Noticing['onNotice'] = ({ message }) => console.warn(message)) =>
    notices.forEach((notice) => onNotice(wordProblem(notice, language())));

  function throwWorded(error: unknown): never {
    const { message, ...facts } = wordProblem(problemOf(error), language());
    throw Object.assign(new Error(message), facts);
  }

  /** A call takes its arguments and its project at once, and then waits for the calls that were made before it. */
  function inOrder<Given extends unknown[], Result>(
    prepare: (...given: Given) => Task<Result>,
    onError: (error: unknown) => Result = throwWorded,
  ) {
    return (...given: Given): Promise<Result> => {
      const ready = Promise.allSettled([(async () => prepare(...given))(), whenOpen()]);
      return inTurn(async () => {
        const [task, project] = await ready;
        if (task.status === 'rejected') throw task.reason;
        if (project.status === 'rejected') throw project.reason;
        return task.value(project.value);
      }).catch(onError);
    };
  }

  return {
    run: inOrder(
      (recipe: unknown, given?: RunOptions) => {
        const { signal, onProgress, ...options } = checkedOptions('run', given);
        const request = copied({ ...options, recipe, language: language() });
        return async (project) =>
          wordReport(await run(project, await withBundles(request, signal), { signal, onProgress }), language());
      },
      (error) => wordReport(reportOfError(error), language()),
    ),
    suggest: inOrder((given: SuggestOptions) => {
      const { signal, onProgress, onNotice, ...options } = checkedOptions('suggest', given);
      const order = copied(options as SuggestOrder);
      return async (project) => {
        const { recipe, notices } = await suggest(project, await withBundles(order, signal), { signal, onProgress });
        tell(notices, onNotice);
        return recipe;
      };
    }),
    query: inOrder((sql: string, given?: Parameters) => {
      checkQuery(sql, given ?? []);
      const request = copied({ sql, parameters: given ?? [] });
      return (project) => project.callDatabase('query', request);
    }),
    export: inOrder((given: ExportOptions) => {
      const { signal, onProgress, onNotice, ...options } = checkedOptions('export', given);
      return async (project) => {
        const request = { ...options, language: language() };
        const { blob, notices } = await project.callDatabase('export', request, { signal, onProgress });
        tell(notices, onNotice);
        return blob;
      };
    }),
    compile: inOrder((recipe: unknown, given: Omit<CompileRequest, 'recipe'> & Control) => {
      const { signal, ...options } = checkedOptions('compile', given);
      const request = copied({ ...options, recipe });
      return async (project) => compile(project, await withBundles(request, signal), { signal });
    }),
    open: inOrder((file: Blob) => {
      checkFile(file);
      return (project) => project.callDatabase('open', { file });
    }),
    reset: inOrder(() => (project) => project.callDatabase('reset', undefined)),
    saved: inOrder(() => (project) => project.save()),
  };
}

/** Sending thousands of files to a worker at once would hold up the page. */
async function withBundles<Request extends object>(request: Request, signal?: AbortSignal): Promise<Request> {
  const { input } = request as { input?: unknown };
  if (!Array.isArray(input) || input.length <= LOOSE_FILES || !input.every((item) => item instanceof Blob))
    return request;
  const files = await bundled(input.map(listed), { signal }).catch((error) => {
    throw new ProblemError(problemOf(error, signal));
  });
  return { ...request, input: files };
}

/** The request as it is now, whatever the script does to its objects afterwards. Text and Blobs cannot change. */
function copied<Request extends object>(request: Request): Request {
  const { input, ...rest } = request as { input?: unknown };
  try {
    return {
      ...structuredClone(rest),
      ...(input !== undefined && { input: Array.isArray(input) ? [...input] : input }),
    } as Request;
  } catch {
    return fail('notPlainData');
  }
}
