import type { Windows } from '../../json/windows';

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
  readonly #windows: Windows;
  readonly #closer: string;
  readonly #pattern: string;

  static async learn(windows: Windows, itemEnd: number): Promise<SplitGuesser> {
    const around = await textAt(windows, itemEnd - 1, SAMPLE_BYTES);
    const [, closer = '', following = ''] = BOUNDARY.exec(around) ?? [];
    return new SplitGuesser(windows, closer, following);
  }

  constructor(windows: Windows, closer: string, following: string) {
    this.#windows = windows;
    this.#closer = closer;
    this.#pattern = closer + following;
  }

  async firstAfter(offset: number): Promise<number | undefined> {
    for (const size of SEARCH_BYTES) {
      const found = (await textAt(this.#windows, offset, size)).indexOf(this.#pattern);
      if (found >= 0) return offset + found + this.#closer.length;
    }
    return undefined;
  }
}

async function textAt(windows: Windows, start: number, size: number): Promise<string> {
  const bytes = new Uint8Array(Math.min(size, windows.input.bytes.size - start));
  await windows.copy(start, bytes);
  return latin1.decode(bytes);
}
