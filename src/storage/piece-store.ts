import { piecesIn, type Piece, type PieceStore, type SavePoint, type Snapshot } from './snapshot';
import { FORMAT_VERSION, openStores, partsOf, refuseNewer, write, type StoredFile } from './stores';

/** A project's database in IndexedDB. The caller's tab holds the project's lock, so no one else writes to it. */
export async function openPieceStore(project: string): Promise<PieceStore> {
  const stores = await openStores();
  const manifest = await stores.get('manifests', project);
  if (manifest) refuseNewer(manifest);
  let last: SavePoint | undefined = manifest && {
    current: snapshotOf(manifest.current),
    beforeRun: manifest.beforeRun && snapshotOf(manifest.beforeRun),
  };
  const stored = new Set((await stores.getAllKeys('segments', partsOf(project))).map(([, key]) => key));

  async function change(pieces: Piece[], unused: string[], files?: { current: StoredFile; beforeRun?: StoredFile }) {
    await write(stores, ['segments', 'manifests'], (transaction) => {
      const segments = transaction.objectStore('segments');
      return [
        ...pieces.flatMap(({ key, held }) => (held ? [segments.put(held, [project, key])] : [])),
        ...(files ? [transaction.objectStore('manifests').put({ version: FORMAT_VERSION, ...files }, project)] : []),
        ...unused.map((key) => segments.delete([project, key])),
      ];
    });
    for (const key of unused) stored.delete(key);
    for (const piece of pieces) {
      stored.add(piece.key);
      delete piece.held;
    }
  }

  function keysOutside(pieces: Piece[]): string[] {
    const kept = new Set(pieces.map(({ key }) => key));
    return [...stored].filter((key) => !kept.has(key));
  }

  return {
    last: () => last,
    has: (key) => stored.has(key),
    read: (key) => stores.get('segments', [project, key]),
    add: (pieces) => change(pieces, []),
    async sweep(inUse) {
      const unused = keysOutside([...inUse, ...(last ? piecesIn(last) : [])]);
      if (unused.length > 0) await change([], unused);
    },
    async commit(point, inUse) {
      const pieces = piecesIn(point);
      const files = { current: fileOf(point.current), beforeRun: point.beforeRun && fileOf(point.beforeRun) };
      await change(pieces, keysOutside([...pieces, ...inUse]), files);
      last = point;
    },
  };
}

const fileOf = ({ byteLength, pieces }: Snapshot): StoredFile => ({ byteLength, keys: pieces.map(({ key }) => key) });

const snapshotOf = ({ byteLength, keys }: StoredFile): Snapshot => ({
  byteLength,
  pieces: keys.map((key) => ({ key })),
});
