import { freshId } from '../task/ids';
import { FORMAT_VERSION, partsOf, write, type ProjectEntry, type Stores } from './stores';

/** The most recently used first. */
export async function listProjects(stores: Stores): Promise<ProjectEntry[]> {
  return (await stores.getAll('projects')).sort((a, b) => b.usedAt - a.usedAt);
}

export function newEntry(name: string): ProjectEntry {
  return { version: FORMAT_VERSION, id: freshId(), name, usedAt: Date.now() };
}

/** A number is added to a name that another project has. */
export function freeName(wanted: string, others: ProjectEntry[]): string {
  let name = wanted;
  for (let number = 2; others.some((other) => other.name === name); number++) name = `${wanted} ${number}`;
  return name;
}

/** The caller holds the project's lock. */
export function deleteProject(stores: Stores, id: string): Promise<void> {
  return write(stores, ['projects', 'work', 'manifests', 'inputs', 'segments'], (transaction) => [
    ...(['projects', 'work', 'manifests'] as const).map((name) => transaction.objectStore(name).delete(id)),
    ...(['inputs', 'segments'] as const).map((name) => transaction.objectStore(name).delete(partsOf(id))),
  ]);
}
