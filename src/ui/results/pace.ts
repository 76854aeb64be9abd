import { shareOf, type RunProgress } from '../../run/report';

export interface Pace {
  /** From 0 to 1, if the end is known. */
  share?: number;
  bytesPerSecond?: number;
  millisecondsLeft?: number;
}

/** A rate taken over less time than this is mostly start-up. */
const SETTLED_MS = 500;

export function paceOf(progress: RunProgress, elapsedMs: number): Pace {
  const share = shareOf(progress);
  if (elapsedMs < SETTLED_MS) return { share };
  return {
    share,
    bytesPerSecond: (progress.bytes / elapsedMs) * 1000,
    millisecondsLeft: share && share < 1 ? (elapsedMs * (1 - share)) / share : undefined,
  };
}
