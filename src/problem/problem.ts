import type { Messages } from './messages';
import type { Place } from './messages/general';

export type { Place };

export type ProblemCode = keyof Messages;

/** A change to the recipe that would let a stopped run go on. The screen offers it as a button. */
export interface Fix {
  /** The button's words, as a message like any other. */
  label: Problem;
  /** Each sets the option at a path such as `['tables', 0, 'write', 'force']`, or removes it if there is no value. */
  changes: { at: (string | number)[]; value?: unknown }[];
  /** It waives a safeguard, so it holds for one run. Any other fix is kept in the recipe. */
  once?: boolean;
  /** Another way to go on. */
  or?: Fix;
}

/** Something wrong with the user's data or request, as plain data: `describe` puts it into words. */
export type Problem = {
  [Code in ProblemCode]: { code: Code; details: Parameters<Messages[Code]>[0]; place?: Place; fix?: Fix };
}[ProblemCode];

type DetailsOf<Code extends ProblemCode> = Parameters<Messages[Code]> extends [] ? [] : [Parameters<Messages[Code]>[0]];

export function problem<Code extends ProblemCode>(code: Code, ...[details]: DetailsOf<Code>): Problem {
  return { code, details } as Problem;
}

/** Carries a problem up the stack. Any other error is a bug. */
export class ProblemError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.code);
    this.problem = problem;
  }
}

export function fail<Code extends ProblemCode>(code: Code, ...details: DetailsOf<Code>): never {
  throw new ProblemError(problem(code, ...details));
}

export function failWithFix(stopped: Problem, fix: Fix): never {
  throw new ProblemError({ ...stopped, fix });
}

/** The problem that an error carries. Any other error is the task's own cancel, or else a bug. */
export function problemOf(error: unknown, signal?: AbortSignal): Problem {
  if (error instanceof ProblemError) return error.problem;
  if (signal?.aborted && error === signal.reason) return problem('cancelled');
  // From here on a bug travels as data and is shown as a sentence, so this is the place to log its stack.
  console.error(error);
  const { message = String(error), stack } = error instanceof Error ? error : ({} as Partial<Error>);
  return problem('unexpected', { message, stack });
}

/** A problem in a recipe, and the option that it is about, as in `['tables', 0, 'columns', 2, 'path']`. */
export interface Mistake {
  at: (string | number)[];
  problem: Problem;
}
