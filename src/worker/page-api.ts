import type { Parameters } from '../database/statement';
import type { ExportProgress, ExportRequest } from '../export/request';
import { describe, type Language } from '../problem/describe';
import { fail, problem, problemOf, type Problem } from '../problem/problem';
import { emptyReport, type Report, type RunProgress } from '../run/report';
import type { RunRequest } from '../run/run';
import type { GivenSource } from '../run/suggest-source';
import type { Control } from '../task/control';
import { createQueue } from '../task/queue';
import { callDatabase, callSample } from './client';
import { checkedOptions, checkFile, checkQuery } from './page-arguments';

interface Noticing {
  onNotice?: (notice: { code: string; message: string }) => void;
}

type RunOptions = Pick<RunRequest, 'input' | 'variables' | 'secrets' | 'dryRun'> & Control<RunProgress>;
type SuggestOptions = ({ input: string | Blob | Blob[]; encoding?: string; source?: never } | GivenSource) & Noticing;
type ExportOptions = ExportRequest & Control<ExportProgress> & Noticing;

/** `window.rowsmith`, as docs/page-api.md describes it. */
export function createPageApi(language: () => Language, save: () => Promise<void>) {
  const answers = createQueue();
  const worded = (problem: Problem) => ({ code: problem.code, message: describe(problem, language()) });
  const tell = (notices: Problem[], onNotice: Noticing['onNotice'] = ({ message }) => console.warn(message)) =>
    notices.forEach((notice) => onNotice(worded(notice)));

  /**
   * A call is sent at once, which keeps its place among the screen's calls and its arguments as they are now. Not all
   * go to one worker, so each is answered only after those before it.
   */
  function inOrder<Given extends unknown[], Result>(call: (...given: Given) => Promise<Result>) {
    const send = async (given: Given) => call(...given);
    return async (...given: Given): Promise<Result> => {
      const sent = Promise.allSettled([send(given)]);
      const [outcome] = await answers(() => sent);
      if (outcome.status === 'fulfilled') return outcome.value;
      const { code, message } = worded(problemOfCall(outcome.reason));
      throw Object.assign(new Error(message), { code });
    };
  }

  async function reportOf(recipe: unknown, given?: RunOptions): Promise<Report> {
    try {
      const { signal, onProgress, ...options } = checkedOptions('run', given);
      return await callDatabase('run', { ...options, recipe, language: language() }, { signal, onProgress });
    } catch (error) {
      return { ...emptyReport(), status: 'failed', error: problemOfCall(error) };
    }
  }

  return {
    run: inOrder(async (recipe: unknown, options?: RunOptions) => {
      const { error, warnings, dirtyRows, ...counts } = await reportOf(recipe, options);
      return { ...counts, ...(error && { error: worded(error) }), warnings: warnings.map(worded) };
    }),
    suggest: inOrder(async (options: SuggestOptions) => {
      const { onNotice, ...request } = checkedOptions('suggest', options);
      if (!request.source && request.input === undefined) fail('noInput');
      if (!request.source) return callSample('suggest', request);
      const { recipe, notices } = await callDatabase('suggestForSource', request);
      tell(notices, onNotice);
      return recipe;
    }),
    query: inOrder((sql: string, given?: Parameters) => {
      const parameters = given ?? [];
      checkQuery(sql, parameters);
      return callDatabase('query', { sql, parameters });
    }),
    export: inOrder(async (given: ExportOptions) => {
      const { signal, onProgress, onNotice, ...options } = checkedOptions('export', given);
      const request = { ...options, language: language() };
      const { blob, notices } = await callDatabase('export', request, { signal, onProgress });
      tell(notices, onNotice);
      return blob;
    }),
    open: inOrder((file: Blob) => {
      checkFile(file);
      return callDatabase('open', file);
    }),
    reset: inOrder(() => callDatabase('reset', undefined)),
    saved: inOrder(save),
  };
}

function problemOfCall(error: unknown): Problem {
  return error instanceof DOMException && error.name === 'DataCloneError' ? problem('notPlainData') : problemOf(error);
}
