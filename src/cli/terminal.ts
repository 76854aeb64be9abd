/** Data goes to standard output. Messages and progress go to standard error. */

import { describe, type Language } from '../problem/describe';
import { fail, problem, type Problem, type ProblemCode } from '../problem/problem';
import type { RunProgress } from '../run';
import { secretVariable } from '../recipe/command-line';
import { shareOf } from '../run/report';

const { LC_ALL, LC_MESSAGES, LANG } = process.env;
export const language: Language = /^zh/i.test(LC_ALL || LC_MESSAGES || LANG || '') ? 'zh' : 'en';

const WRONG_CALLS: ProblemCode[] = [
  'unusedVariable',
  'exportTableAndQuery',
  'exportHoldsAll',
  'exportHoldsOne',
  'binaryToTerminal',
];

const BAR_WIDTH = 20;
const CLEAR_LINE = '\r\x1b[K';
const hasBar = process.stderr.isTTY && process.env.TERM !== 'dumb';

/** Writes to standard output. A reader that has seen enough, such as `head`, is no failure. */
export async function print(pieces: Iterable<string> | AsyncIterable<Uint8Array>): Promise<void> {
  clearProgress();
  for await (const piece of pieces) {
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) =>
      process.stdout.write(piece, done),
    );
    if (error?.code === 'EPIPE') return;
    if (error) fail('cannotWrite', { path: '-', reason: error.message });
  }
}

export function tell(message: Problem): void {
  // A message may quote data, whose control characters a terminal would act on.
  const text = describe(message, language).replace(/(?![\n\t])\p{Cc}/gu, '\ufffd');
  clearProgress();
  process.stderr.write(`${text}\n`);
  for (let { fix } = message; fix; fix = fix.or)
    tell(problem('fixByEditing', { cause: fix.label, changes: fix.changes }));
}

export function tellWarning(warning: Problem): void {
  tell({ ...problem('commandWarning', { cause: warning }), fix: warning.fix });
}

export function tellFailure(failure: Problem): void {
  tell(failure);
  if (failure.code === 'missingSecret')
    tell(problem('secretFromEnvironment', { variables: [secretVariable(failure.details.name)] }));
  if (failure.code === 'unexpected' && failure.details.stack) process.stderr.write(`${failure.details.stack}\n`);
}

/** 2 if the arguments alone are at fault, and otherwise 1. */
export function exitCodeFor(failure: Problem | undefined): number {
  return failure && WRONG_CALLS.includes(failure.code) ? 2 : 1;
}

/** Draws a bar on a terminal. A long wait gets a line of its own, so that a log explains it too. */
export function showProgress(progress: RunProgress): void {
  const { pages, rows, fetch } = progress;
  if (fetch?.retry && fetch.retry.waitMs >= 1000) tell(fetch.retry.reason);
  if (!hasBar) return;
  const share = shareOf(progress);
  const bar =
    share !== undefined ? `[${'#'.repeat(share * BAR_WIDTH).padEnd(BAR_WIDTH)}] ${Math.floor(share * 100)}% ` : '';
  const counts = describe(
    fetch ? problem('pagesSoFar', { count: pages }) : problem('rowsSoFar', { count: rows }),
    language,
  );
  process.stderr.write(CLEAR_LINE + (bar + counts).slice(0, (process.stderr.columns || 80) - 4));
}

function clearProgress(): void {
  if (hasBar) process.stderr.write(CLEAR_LINE);
}
