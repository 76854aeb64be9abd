import type { Problem } from '../problem/problem';

/** A problem in a recipe, and the option that it is about, as in `['tables', 0, 'columns', 2, 'path']`. */
export interface Mistake {
  at: (string | number)[];
  problem: Problem;
}
