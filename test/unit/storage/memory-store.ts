import { piecesIn, type Piece, type PieceStore, type SavePoint, type Snapshot } from '../../../src/storage/snapshot';

/** A PieceStore in memory, which counts its writes and can be made to run out of room. */
export class MemoryStore implements PieceStore {
  readonly segments = new Map<string, Piece['held']>();
  written = 0;
  commits = 0;
  full = false;
  onCommit?: () => void;
  #last?: SavePoint;

  last = () => structuredClone(this.#last);
  has = (key: string) => this.segments.has(key);
  read = async (key: string) => this.segments.get(key)?.slice();

  async add(pieces: Piece[]) {
    await new Promise(setImmediate);
    if (this.full) throw new DOMException('', 'QuotaExceededError');
    for (const piece of pieces.filter(({ held }) => held)) {
      this.segments.set(piece.key, piece.held);
      delete piece.held;
      this.written++;
    }
  }

  async sweep(inUse: Piece[]) {
    this.#keepOnly([...inUse, ...(this.#last ? piecesIn(this.#last) : [])]);
  }

  async commit(point: SavePoint, inUse: Piece[]) {
    await this.add(piecesIn(point));
    this.#keepOnly([...piecesIn(point), ...inUse]);
    this.#last = { current: keysOf(point.current), beforeRun: point.beforeRun && keysOf(point.beforeRun) };
    this.commits++;
    this.onCommit?.();
  }

  /** What closing the tab now would leave behind. */
  copy(): MemoryStore {
    const copy = new MemoryStore();
    for (const [key, bytes] of this.segments) copy.segments.set(key, bytes);
    copy.#last = this.#last;
    return copy;
  }

  #keepOnly(pieces: Piece[]) {
    const kept = new Set(pieces.map(({ key }) => key));
    for (const key of this.segments.keys()) if (!kept.has(key)) this.segments.delete(key);
  }
}

const keysOf = ({ byteLength, pieces }: Snapshot) => ({ byteLength, pieces: pieces.map(({ key }) => ({ key })) });
