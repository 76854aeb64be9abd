const WORDS = 1 << 19;

/** A Bloom filter of key hashes. In a table that the run made, a key that it has not seen needs no looking up. */
export class SeenKeys {
  readonly #words = new Int32Array(WORDS);

  /** False if the key is certainly new. */
  add(hash: number): boolean {
    const word = hash & (WORDS - 1);
    const bits = (1 << (hash >>> 19)) | (1 << (hash >>> 24));
    const before = this.#words[word];
    this.#words[word] = before | bits;
    return (before & bits) === bits;
  }
}
