import type { Windows } from '../../json/windows';

const SAMPLE_BYTES = 256;
const SHORT_SEARCH = 8 << 10;
const LONG_SEARCH = 256 << 10;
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
  readonly #searchBytes: number[];

  /** `itemBytes` is about how long an item is. */
  static async learn(windows: Windows, itemEnd: number, itemBytes: number): Promise<SplitGuesser> {
    const around = await textAt(windows, itemEnd - 1, SAMPLE_BYTES);
    const [, closer = '', following = ''] = BOUNDARY.exec(around) ?? [];
    return new SplitGuesser(windows, closer, following, itemBytes);
  }

  constructor(windows: Windows, closer: string, following: string, itemBytes: number) {
    this.#windows = windows;
    this.#closer = closer;
    this.#pattern = closer + following;
    this.#searchBytes =
      4 * itemBytes < SHORT_SEARCH ? [SHORT_SEARCH, LONG_SEARCH] : [Math.min(Math.ceil(4 * itemBytes), LONG_SEARCH)];
  }

  async soonAfter(offset: number): Promise<number | undefined> {
    for (const size of this.#searchBytes) {
      const found = leastNested(this.#pattern, await textAt(this.#windows, offset, size));
      if (found >= 0) return offset + found + this.#closer.length;
    }
    return undefined;
  }
}

/** Where the pattern stands inside the fewest brackets, or -1. In a tree, the children end just as the items do. */
function leastNested(pattern: string, text: string): number {
  let best = { at: -1, depth: Infinity };
  let [passed, depth] = [0, 0];
  for (let at = text.indexOf(pattern); at >= 0 && at < text.length; at = text.indexOf(pattern, at + 1)) {
    for (; passed < at; passed++) {
      const character = text[passed];
      if (character === '{' || character === '[') depth++;
      else if (character === '}' || character === ']') depth--;
    }
    if (depth < best.depth) best = { at, depth };
  }
  return best.at;
}

async function textAt(windows: Windows, start: number, size: number): Promise<string> {
  const bytes = new Uint8Array(Math.min(size, await windows.sizeFrom(start, size)));
  await windows.copy(start, bytes);
  return latin1.decode(bytes);
}
