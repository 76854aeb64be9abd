import { fail } from '../problem/problem';
import type { ProjectEntry } from './stores';

const CHANNEL = 'rowsmith:handover';

/** Takes the lock that lets one tab alone read and write a project. Resolves to the way to release it. */
export function lockProject({ id, name }: ProjectEntry, waitMs: number): Promise<() => void> {
  return new Promise<() => void>((granted, refused) => {
    const hold = () => new Promise<void>((release) => granted(release));
    navigator.locks.request(`rowsmith:project:${id}`, { signal: AbortSignal.timeout(waitMs) }, hold).catch(refused);
  }).catch(() => fail('openElsewhere', { name }));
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
