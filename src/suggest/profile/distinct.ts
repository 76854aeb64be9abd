import { doubleOf } from '../../json/numbers';
import { INTEGER, STRING, type Tape } from '../../json/tape';

/** The hash slots that all the checks of one profile may still take: 64 MB at the start. */
export class Room {
  slots = 8 << 20;
}

/** Checks that ids never repeat. When there is no room to remember more, only rising integers can still pass. */
export class Distinct {
  readonly #room: Room;
  #hashes = new Float64Array(0);
  #count = 0;
  #isFull = false;
  /** NaN once the ids are not rising integers. */
  #highest = -Infinity;

  constructor(room: Room) {
    this.#room = room;
  }

  /** Returns false, and gives up its room, if the ids can no longer be vouched for. */
  add(tape: Tape, node: number): boolean {
    const kind = tape.kind(node);
    const number = kind === INTEGER ? doubleOf(tape, node) : NaN;
    this.#highest = number > this.#highest ? number : NaN;
    if (this.#count++ * 2 >= this.#hashes.length && !this.#isFull) this.#grow();
    if (this.#isFull) return !Number.isNaN(this.#highest);

    const isId = (kind === INTEGER || kind === STRING) && tape.end(node) > tape.start(node);
    if (isId && this.#insert(hashOf(tape.source.bytes, tape.start(node), tape.end(node)))) return true;
    this.#resize(0);
    return false;
  }

  #insert(hash: number): boolean {
    const hashes = this.#hashes;
    const mask = hashes.length - 1;
    let slot = hash & mask;
    for (; hashes[slot] !== 0; slot = (slot + 1) & mask) if (hashes[slot] === hash) return false;
    hashes[slot] = hash;
    return true;
  }

  #grow(): void {
    const old = this.#hashes;
    const length = old.length * 4 || 16;
    this.#isFull = length - old.length > this.#room.slots;
    this.#resize(this.#isFull ? 0 : length);
    if (!this.#isFull) for (const hash of old) if (hash !== 0) this.#insert(hash);
  }

  #resize(length: number): void {
    this.#room.slots += this.#hashes.length - length;
    this.#hashes = new Float64Array(length);
  }
}

/** 52 bits, and never 0. */
function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let low = 0x811c9dc5 | 0;
  let high = 0;
  for (let at = start; at < end; at++) {
    low = Math.imul(low ^ bytes[at], 0x01000193);
    high = Math.imul(high + bytes[at], 0x9e3779b1) ^ (low >>> 13);
  }
  return (high >>> 12) * 2 ** 32 + ((low ^ (low >>> 15)) >>> 0) + 1;
}
