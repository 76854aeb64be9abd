import type { Parameters } from '../database/statement';
import type { ExportProgress, ExportRequest } from '../export/request';
import { describe, type Language } from '../problem/describe';
import { problemOf, type Problem } from '../problem/problem';
import type { RunProgress } from '../run/report';
import type { RunRequest } from '../run/run';
import type { GivenSource } from '../run/suggest-source';
import type { Control } from '../task/control';
import { callDatabase, callSample } from './client';

type RunOptions = Pick<RunRequest, 'input' | 'variables' | 'secrets' | 'dryRun'> & Control<RunProgress>;

interface ExportOptions extends ExportRequest, Control<ExportProgress> {
  onNotice?: (notice: { code: string; message: string }) => void;
}

/** `window.rowsmith`, as docs/page-api.md describes it. */
export function createPageApi(language: () => Language, save: () => Promise<void>) {
  const worded = (problem: Problem) => ({ code: problem.code, message: describe(problem, language()) });
  const rejectInWords = (error: unknown): never => {
    const { code, message } = worded(problemOf(error));
    throw Object.assign(new Error(message), { code });
  };

  return {
    async run(recipe: unknown, { signal, onProgress, ...options }: RunOptions = {}) {
      const request = { ...options, recipe, language: language() };
      const report = await callDatabase('run', request, { signal, onProgress }).catch(rejectInWords);
      const { status, error, warnings, documents, pages, dirty, tables } = report;
      return {
        status,
        ...(error && { error: worded(error) }),
        warnings: warnings.map(worded),
        documents,
        pages,
        dirty,
        tables,
      };
    },
    suggest: (request: { input: string | Blob | Blob[]; encoding?: string } | GivenSource) =>
      ('source' in request ? callDatabase('suggestForSource', request) : callSample('suggest', request)).catch(
        rejectInWords,
      ),
    query: (sql: string, parameters?: Parameters) => callDatabase('query', { sql, parameters }).catch(rejectInWords),
    async export({ signal, onProgress, onNotice = ({ message }) => console.warn(message), ...options }: ExportOptions) {
      const request = { ...options, language: language() };
      const { blob, notices } = await callDatabase('export', request, { signal, onProgress }).catch(rejectInWords);
      for (const notice of notices) onNotice(worded(notice));
      return blob;
    },
    open: (file: Blob) => callDatabase('open', file).catch(rejectInWords),
    reset: () => callDatabase('reset', undefined).catch(rejectInWords),
    saved: () => save().catch(rejectInWords),
  };
}
