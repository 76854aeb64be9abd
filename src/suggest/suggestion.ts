import type { Problem } from '../problem/problem';
import type { Recipe } from '../recipe/schema';
import type { Structure } from './structure';

/** What one reading of the input found. Everything suggested later is worked out from it. */
export interface Profile {
  structure: Structure;
  /** The name of each input; empty for pasted text. */
  names: string[];
  /** The encoding that the input was read in, if one was named. */
  encoding?: string;
  /** The inputs are the pages of one fetch, not files that each have a meaning of their own. */
  paged?: boolean;
}

export interface Suggestion {
  recipe: Recipe;
  /** What the first table's rows are. */
  records: Candidate;
  /** Other things that could be the records, likeliest first. */
  others: Candidate[];
  /** A column of the first table that is named like an id, and was found present and unique. */
  key?: string;
}

export interface Candidate {
  /** A `rows` path. */
  path: string;
  count: number;
}

/** A profile, of all the input or of what has been read so far, and what it suggests. */
export interface Survey {
  profile: Profile;
  suggestion: Suggestion;
  /** The share of the input that it covers, from 0 to 1. */
  read: number;
  /** What stopped the reading early, such as a syntax error. The rest describes the input up to there. */
  error?: Problem;
}

/** A place in the input that holds values which no rule reads. */
export interface UnreadField {
  path: string;
  count: number;
}
