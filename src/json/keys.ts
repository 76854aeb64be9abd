import { ByteWriter, decodeText } from './byte-writer';

/** Per spelling: where its bytes are, how many, which key it spells, and when that key was last met. */
export const SPELLING_START = 0;
export const SPELLING_LENGTH = 1;
export const SPELLING_KEY = 2;
export const LAST_MET = 3;
/** Guesses: the spelling that came next after this key, and the one that came first inside its value. */
export const NEXT_GUESS = 4;
export const INNER_GUESS = 5;
const HASH = 6;
export const MARK = 7;
export const FIELDS = 8;

/** Where a spelling's field is. Unlike a product and a sum, this needs no checks for overflow. */
export const fieldOf = (spelling: number, field: number) => (spelling << 3) | field;

/**
 * Gives each distinct member name a small number, its key, so that no string is made for a name met before.
 * A name may be spelled in several ways; its key is the number of the spelling that JSON.stringify gives it.
 */
export class Keys {
  /** Each spelling's bytes, from after the opening quote through the closing one. */
  readonly spellings = new ByteWriter();
  fields = new Int32Array(64 * FIELDS);
  /** Number 0 spells nothing: it is no guess, and holds the guesses for values that have no key. */
  count = 1;
  #buckets = new Int32Array(128);
  readonly #names: string[] = [];
  readonly #spelled = new ByteWriter();

  keyOf(name: string): number {
    const spelled = this.#spelled;
    spelled.length = 0;
    spelled.text(JSON.stringify(name.toWellFormed()));
    return this.spellingOf(spelled, 1, spelled.length, false);
  }

  nameOf(key: number): string {
    return (this.#names[key] ??= this.#decode(key));
  }

  /** The number of the spelling at `start` to `end`, closing quote included. */
  spellingOf(source: ByteWriter, start: number, end: number, escaped: boolean): number {
    const { bytes } = source;
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
    hash ^= hash >>> 15;
    const mask = this.#buckets.length - 1;
    for (let bucket = hash & mask; this.#buckets[bucket] !== 0; bucket = (bucket + 1) & mask) {
      const spelling = this.#buckets[bucket];
      if (this.fields[fieldOf(spelling, HASH)] !== hash) continue;
      if (isSpelledAt(spelling, this.fields, this.spellings.view, source.view, start)) return spelling;
    }
    const spelling = this.#add(source, start, end, hash);
    const key = escaped ? this.keyOf(this.#decode(spelling)) : spelling;
    this.fields[fieldOf(spelling, SPELLING_KEY)] = key;
    return spelling;
  }

  writeName(key: number, out: ByteWriter): void {
    const start = this.fields[fieldOf(key, SPELLING_START)];
    out.byte(0x22);
    out.copy(this.spellings, start, start + this.fields[fieldOf(key, SPELLING_LENGTH)]);
  }

  #decode(spelling: number): string {
    const start = this.fields[fieldOf(spelling, SPELLING_START)];
    const length = this.fields[fieldOf(spelling, SPELLING_LENGTH)];
    const text = decodeText(this.spellings.bytes, start, start + length - 1);
    return text.includes('\\') ? JSON.parse(`"${text}"`) : text;
  }

  #add(source: ByteWriter, start: number, end: number, hash: number): number {
    if (this.count * FIELDS === this.fields.length) this.#grow();
    const spelling = this.count++;
    this.fields[fieldOf(spelling, SPELLING_START)] = this.spellings.length;
    this.fields[fieldOf(spelling, SPELLING_LENGTH)] = end - start;
    this.fields[fieldOf(spelling, HASH)] = hash;
    this.spellings.copy(source, start, end);
    this.#file(spelling);
    return spelling;
  }

  #grow(): void {
    const fields = new Int32Array(this.fields.length * 2);
    fields.set(this.fields);
    this.fields = fields;
    this.#buckets = new Int32Array(this.#buckets.length * 2);
    for (let spelling = 1; spelling < this.count; spelling++) this.#file(spelling);
  }

  #file(spelling: number): void {
    const mask = this.#buckets.length - 1;
    let bucket = this.fields[fieldOf(spelling, HASH)] & mask;
    while (this.#buckets[bucket] !== 0) bucket = (bucket + 1) & mask;
    this.#buckets[bucket] = spelling;
  }
}

/**
 * Whether `view` holds this spelling at `at`. The padding after any input stops the comparison in time. Eight bytes
 * are compared as a double, which is exact: no spelling's bytes make a zero or a NaN.
 */
export function isSpelledAt(spelling: number, fields: Int32Array, own: DataView, view: DataView, at: number): boolean {
  let start = fields[fieldOf(spelling, SPELLING_START)];
  let left = fields[fieldOf(spelling, SPELLING_LENGTH)];
  for (; left > 8; left -= 8, at = (at + 8) | 0, start = (start + 8) | 0) {
    if (view.getFloat64(at, true) !== own.getFloat64(start, true)) return false;
  }
  if (left > 4) {
    if (view.getInt32(at, true) !== own.getInt32(start, true)) return false;
    left -= 4;
    at = (at + 4) | 0;
    start = (start + 4) | 0;
  }
  return (view.getInt32(at, true) ^ own.getInt32(start, true)) << (32 - (left << 3)) === 0;
}
