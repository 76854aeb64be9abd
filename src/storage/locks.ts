import { fail } from '../problem/problem';
import type { ProjectEntry } from './stores';

const CHANNEL = 'rowsmith:handover';

/** Takes the lock that lets one tab alone read and write a project. Resolves to the way to release it. */
export async function lockProject({ id, name }: ProjectEntry, waitMs: number): Promise<() => void> {
  const request = (options: LockOptions) =>
    new Promise<(() => void) | undefined>((answer) => {
      const hold = (lock: Lock | null) => (lock ? new Promise<void>((release) => answer(release)) : answer(undefined));
      navigator.locks.request(`rowsmith:project:${id}`, options, hold).catch(() => answer(undefined));
    });
  // The first request has no deadline, which a busy machine could miss even for a lock that is free.
  return (
    (await request({ ifAvailable: true })) ??
    (await request({ signal: AbortSignal.timeout(waitMs) })) ??
    fail('openElsewhere', { name })
  );
}

/** Asks the tab that has a project to save it and release it. */
export function askForProject(id: string): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(id);
  channel.close();
}

export function onAskedForProject(listener: (id: string) => void): void {
  new BroadcastChannel(CHANNEL).onmessage = ({ data }) => listener(data);
}
