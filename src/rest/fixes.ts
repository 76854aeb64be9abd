import { problem, type Fix, type Problem } from '../problem/problem';
import type { Source } from '../recipe/source-schema';
import { moveSecrets } from './secrets/move-secrets';

// The changes to a source that let a stopped fetch go on.

const setPaging = (label: Problem, value: unknown, ...option: string[]): Fix => ({
  label,
  changes: [{ at: ['source', 'paging', ...option], value }],
});

export const ONE_REQUEST = setPaging(problem('loadOneRequest'), { kind: 'none' });
export const ALLOW_PARTIAL: Fix = { ...setPaging(problem('loadWhatCame'), true, 'allowPartial'), once: true };
export const START_AT_ZERO: Fix = { ...setPaging(problem('startAtZero'), 0, 'start'), or: ALLOW_PARTIAL };
export const ITEMS_OPTIONAL = setPaging(problem('takeAsEmpty'), true, 'itemsOptional');

/** The change to paging that was seen to work. A problem is stored and shown, so it never holds a written credential. */
export function usePaging(given: Source, found: { source: Source; startUnsure?: boolean }): Fix | undefined {
  if (found.startUnsure || Object.keys(moveSecrets(given).secrets).length > 0) return undefined;
  const changes = (['url', 'query', 'headers', 'body', 'paging'] as const)
    .filter((option) => JSON.stringify(given[option]) !== JSON.stringify(found.source[option]))
    .map((option) => ({ at: ['source', option], value: found.source[option] }));
  return { label: problem('fetchAllPages'), changes };
}

/** The two things that a person can say of a guessed secret that a reply repeats. */
export function settleGuess({ guessedSecrets = [], notSecret = [] }: Source, name: string): Fix {
  const others = guessedSecrets.filter((other) => other !== name);
  return {
    label: problem('maskGuess'),
    changes: [{ at: ['source', 'guessedSecrets'], value: others.length > 0 ? others : undefined }],
    or: { label: problem('loadGuess'), changes: [{ at: ['source', 'notSecret'], value: [...notSecret, name] }] },
  };
}

/** The source counting its pages or offsets from `start`. */
export function withStart(source: Source, start: number): Source {
  const { paging } = source;
  return paging?.kind === 'page' || paging?.kind === 'offset' ? { ...source, paging: { ...paging, start } } : source;
}
