import type { Input } from '../../json/input';
import { readBytes } from '../../json/reader';

const SAMPLE_BYTES = 256;
const SEARCH_BYTES = [8 << 10, 256 << 10];
/** One character for each byte. */
const latin1 = new TextDecoder('latin1');

/** How an item ends, what separates it from the next, and how that begins, up to its first key. */
const BOUNDARY = /^(?:([}\]"])|[^])([\s,]*(?:\{\s*"[^"]{0,40}"|[[{"])?)/;

/**
 * Guesses where items end, far ahead of any scanning, by looking for text like that around an end that is known.
 * The same text may stand in a string or deeper down, so a guess holds only once the scan before it ends there.
 */
export class SplitGuesser {
  readonly #input: Input;
  readonly #closer: string;
  readonly #pattern: string;

  static async learn(input: Input, itemEnd: number): Promise<SplitGuesser> {
    const around = latin1.decode(await readBytes(input, itemEnd - 1, itemEnd + SAMPLE_BYTES));
    const [, closer = '', following = ''] = BOUNDARY.exec(around) ?? [];
    return new SplitGuesser(input, closer, following);
  }

  constructor(input: Input, closer: string, following: string) {
    this.#input = input;
    this.#closer = closer;
    this.#pattern = closer + following;
  }

  async firstAfter(offset: number): Promise<number | undefined> {
    for (const size of SEARCH_BYTES) {
      const found = latin1.decode(await readBytes(this.#input, offset, offset + size)).indexOf(this.#pattern);
      if (found >= 0) return offset + found + this.#closer.length;
    }
    return undefined;
  }
}
