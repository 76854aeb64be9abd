/** One version of one segment of a database file. It never changes: a changed segment gets a new piece. */
export interface Piece {
  key: string;
  /** Its bytes, until they are in storage. */
  held?: Uint8Array<ArrayBuffer> | Blob;
}

/** A database file as it stood between two calls. */
export interface Snapshot {
  byteLength: number;
  pieces: Piece[];
}

/** All that a save keeps of a database. */
export interface SavePoint {
  current: Snapshot;
  beforeRun?: Snapshot;
}

export function piecesIn({ current, beforeRun }: SavePoint): Piece[] {
  return [...new Set([...current.pieces, ...(beforeRun?.pieces ?? [])])];
}

/** Where a project's database is kept. */
export interface PieceStore {
  /** The last commit, if there was one. */
  last(): SavePoint | undefined;
  has(key: string): boolean;
  read(key: string): Promise<Piece['held']>;
  /** Writes the pieces that are still held. */
  add(pieces: Piece[]): Promise<void>;
  /** Deletes what an unfinished save left behind: all but the last commit and `inUse`. */
  sweep(inUse: Piece[]): Promise<void>;
  /** At one stroke: writes what `point` still holds, makes it the last commit, and deletes all but it and `inUse`. */
  commit(point: SavePoint, inUse: Piece[]): Promise<void>;
}
