import { blobOf, type Bytes } from '../../json/input';
import { isOpaque, mayBeKey } from '../secrets/recognise';
import { asBytes, base64 } from './fill';

export const MASK = '***';
/** A shorter one, such as the password `user123`, may be part of an ordinary word, such as `user1234`. */
const LONG_SECRET = 12;
/** The letters of an escape (`\n`, `%3D`, `\u003d`) are no part of the word after them. */
const WORD_START = /(?<=^|[^A-Za-z0-9]|\\[bfnrt]|%(?:25)?[\dA-Fa-f]{2}|\\u[\dA-Fa-f]{4})/.source;
const AS_IN_A_REQUEST = /(?<=[?&][\w.-]{1,40}=|Bearer |(?:[Kk]ey|[Tt]oken|[Ss]ecret|[Pp]assword)": ?")/.source;
const IN_A_LINK = /(?<=(?:[?&]|\\u0026|&amp;)[\w.-]{1,40}=)/.source;
const JSON_ESCAPES: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't' };
const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };

/** Knows the secrets that a fetch has used, and finds them however a URL, JSON, HTML or Base64 spells them. */
export class Masker {
  readonly #known = new Set<string>();
  readonly #guessed = new Set<string>();
  #inMessages: RegExp | undefined;
  #inData: RegExp | undefined;
  /** The guesses that nobody has called data, by their names. */
  readonly #doubted = new Map<string, string>();
  /** For each of those that is shaped like a key: where it stands at all, and where it stands in a link's query. */
  #keyLikeGuesses: { anywhere: RegExp; inLinks: RegExp }[] = [];
  #longest = 0;

  learn(secret: string): void {
    if (secret.trim() === '' || this.#known.has(secret)) return;
    // One that was pasted with its scheme may come back without it.
    this.#known.add(secret).add(secret.trim().replace(/^(?:Authorization: *)?(?:Bearer|Basic|Token) +/i, ''));
    const encoded = base64(secret).replace(/=+$/, '');
    if (isDistinct(secret)) this.#known.add(encoded).add(encoded.replaceAll('+', '-').replaceAll('/', '_'));
    this.#compile();
  }

  /** A value that may as well be data, as in `?token=USDT`. It is kept out of messages, and left alone in replies. */
  learnGuess(name: string, value: string, isData: boolean): void {
    if (value.trim() === '') return;
    this.#guessed.add(value.trim());
    if (!isData) this.#doubted.set(name, value.trim());
    this.#compile();
  }

  /** For URLs, headers and messages. */
  readonly mask = (text: string): string => (this.#inMessages ? text.replace(this.#inMessages, MASK) : text);

  /**
   * For what may be stored. A short word or a number is ordinary data, unless it stands as a request would hold it.
   * So is a guess, unless it is shaped like a key and stands nowhere but in links that repeat the request.
   */
  readonly maskData = (given: string): string => {
    let text = this.#inData ? given.replace(this.#inData, MASK) : given;
    for (const { anywhere, inLinks } of this.#keyLikeGuesses) {
      const masked = text.replace(inLinks, MASK);
      if (masked.search(anywhere) < 0) text = masked;
    }
    return text;
  };

  /** The name of a guess in this text that may be a real key. */
  keyLikeGuessIn(text: string): string | undefined {
    return [...this.#doubted].find(([, guess]) => mayBeKey(guess) && new RegExp(pattern(guess, '')).test(text))?.[0];
  }

  /** Whether a link's query holds a secret, even a guessed one. */
  isInLink(link: string): boolean {
    return (
      this.maskData(link) !== link ||
      [...this.#guessed].some((guess) => new RegExp(pattern(guess, IN_A_LINK)).test(link))
    );
  }

  /** The UTF-8 with its secrets masked, or the same bytes if they hold none. */
  async maskBlob<Given extends Bytes>(bytes: Given): Promise<Given | Blob> {
    const searches = [this.#inData ?? [], this.#keyLikeGuesses.map(({ inLinks }) => inLinks)].flat();
    if (searches.length === 0) return bytes;
    // No spelling takes more than this, with what must stand before it.
    const overlap = this.#longest * 16 + 64;
    let tail = '';
    const blob = blobOf(bytes);
    const reader = blob.stream().pipeThrough(new TextDecoderStream()).getReader();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      const text = tail + piece.value;
      if (searches.some((search) => text.search(search) >= 0)) {
        await reader.cancel();
        const whole = await blob.text();
        const masked = this.maskData(whole);
        return masked === whole ? bytes : new Blob([masked]);
      }
      tail = text.slice(-overlap);
    }
    return bytes;
  }

  #compile(): void {
    const all = [...this.#known, ...this.#guessed];
    this.#inMessages = anyOf(all, (each) => (isDistinct(each) ? '' : WORD_START));
    this.#inData = anyOf([...this.#known], (each) =>
      !isDistinct(each) ? AS_IN_A_REQUEST : each.length < LONG_SECRET ? WORD_START : '',
    );
    this.#keyLikeGuesses = [...this.#doubted.values()].filter(isOpaque).map((guess) => ({
      anywhere: new RegExp(pattern(guess, '')),
      inLinks: new RegExp(pattern(guess, IN_A_LINK), 'g'),
    }));
    this.#longest = Math.max(...all.map(({ length }) => length));
  }
}

/** The longest first, so that a secret which starts with another is masked whole. */
function anyOf(secrets: string[], before: (secret: string) => string): RegExp | undefined {
  const patterns = secrets
    .toSorted((one, other) => other.length - one.length)
    .map((each) => pattern(each, before(each)));
  return patterns.length > 0 ? new RegExp(patterns.join('|'), 'g') : undefined;
}

/** Whether the text is unlikely to turn up by chance. */
function isDistinct(secret: string): boolean {
  return !/^[\d.-]+$/.test(secret) && secret.length >= (/^[a-z]+$/i.test(secret) ? 9 : 6);
}

/** With something that must stand `before` it, the secret must end its word too. */
function pattern(secret: string, before: string): string {
  const spelled = [...secret].map(spellings).join('');
  return before ? `${before}${spelled}(?![A-Za-z0-9])` : spelled;
}

function spellings(character: string): string {
  if (/[A-Za-z0-9]/.test(character)) return character;
  const codes = (text: string) => text.split('').map((unit) => unit.charCodeAt(0));
  const exactly = (text: string) => codes(text).reduce((all, code) => `${all}\\u${hex(code, 4)}`, '');
  const anyCase = (digits: string) => digits.replace(/[a-f]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  const point = character.codePointAt(0) as number;
  const ways = [
    codes(asBytes(character)).reduce((all, byte) => `${all}%(?:25)?${anyCase(hex(byte, 2))}`, ''),
    codes(character).reduce((all, unit) => `${all}\\\\{1,2}u${anyCase(hex(unit, 4))}`, ''),
    `&(?:#0*${point}|#x0*${anyCase(hex(point, 2))}${character in ENTITIES ? `|${ENTITIES[character]}` : ''});`,
    `\\\\{1,3}${JSON_ESCAPES[character] ?? exactly(character)}`,
    character === ' ' ? '[ +]' : exactly(character),
    ...(point > 0x7f ? [exactly(asBytes(character))] : []),
  ];
  return `(?:${ways.join('|')})`;
}

function hex(code: number, digits: number): string {
  return code.toString(16).padStart(digits, '0');
}
