import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction, type StoreNames } from 'idb';
import { fail, problem, ProblemError, type Problem } from '../problem/problem';
import type { Loads } from './snapshot';

/** Of the stores, of each record in them, and of the project file. docs/projects.md describes it. */
export const FORMAT_VERSION = 1;
/** Of work that holds bundles of files, which an earlier Rowsmith would take for files that are not data. */
export const BUNDLES_VERSION = 2;

export interface ProjectEntry {
  version: number;
  id: string;
  name: string;
  usedAt: number;
  /** The name is a placeholder, which the first input replaces. */
  untitled?: boolean;
}

/** A database file as the keys of its segments. */
export interface StoredFile {
  byteLength: number;
  keys: string[];
  loads?: Loads;
}

interface Manifest {
  version: number;
  current: StoredFile;
  /** The file before the last run, and before each of the runs that preceded it. */
  beforeRun?: StoredFile;
  earlier?: StoredFile[];
}

type PartKey = [project: string, key: string];

interface Schema extends DBSchema {
  projects: { key: string; value: ProjectEntry };
  work: { key: string; value: { version: number } };
  inputs: { key: PartKey; value: Blob | ArrayBuffer };
  manifests: { key: string; value: Manifest };
  segments: { key: PartKey; value: Uint8Array<ArrayBuffer> | Blob };
}

export type Stores = IDBPDatabase<Schema>;

export async function openStores(): Promise<Stores> {
  return openDB<Schema>('rowsmith', FORMAT_VERSION, {
    upgrade(created) {
      created.createObjectStore('projects', { keyPath: 'id' });
      for (const name of ['work', 'inputs', 'manifests', 'segments'] as const) created.createObjectStore(name);
    },
  });
}

/** Makes all the changes or none, and resolves once they are on the disk. */
export async function write<const Names extends StoreNames<Schema>[]>(
  stores: Stores,
  names: Names,
  changes: (transaction: IDBPTransaction<Schema, Names, 'readwrite'>) => Promise<unknown>[],
): Promise<void> {
  const transaction = stores.transaction(names, 'readwrite', { durability: 'strict' });
  const requests: Promise<unknown>[] = [transaction.done];
  try {
    requests.push(...changes(transaction));
    // Without this, a worker that turns to a long query would keep the stores locked.
    transaction.commit();
  } catch (error) {
    transaction.done.catch(() => {});
    transaction.abort();
    throw error;
  }
  // The requests of a transaction that ran out of room only say that they were aborted.
  await Promise.all(requests).catch((error) => Promise.reject(transaction.error ?? error));
}

/** The keys of a project's inputs or segments. */
export const partsOf = (project: string) => IDBKeyRange.bound([project], [project, []]);

export function refuseNewer({ version }: { version: number }, newest = FORMAT_VERSION): void {
  if (version > newest) fail('newerFormat');
}

export function storageProblem(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  const { name, message } = error as Error;
  if (name === 'QuotaExceededError') return problem('storageFull');
  return name === 'VersionError' ? problem('newerFormat') : problem('storageRefused', { reason: message || name });
}
