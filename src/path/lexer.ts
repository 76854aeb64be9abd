import { fail } from '../problem/problem';
import type { PathFault } from '../problem/messages/recipe';

const MAX_NESTING = 100;
const SPACE = /[ \t\r\n]*/y;
const INTEGER = /0|-?[1-9]\d*/y;
const STRINGS = {
  '"': /"(?:[^"\\]|\\(?:[bfnrt/\\"]|u[\da-fA-F]{4}))*"/y,
  "'": /'(?:[^'\\]|\\(?:[bfnrt/\\']|u[\da-fA-F]{4}))*'/y,
};

/** A position in a path's text, and the tokens that can be taken there. */
export class Lexer {
  readonly text: string;
  at = 0;
  #nesting = 0;

  constructor(text: string) {
    this.text = text;
  }

  /** Takes the token if it is next. A pattern must be sticky. */
  take(token: string | RegExp): string | undefined {
    let found: string | undefined;
    if (typeof token === 'string') {
      found = this.text.startsWith(token, this.at) ? token : undefined;
    } else {
      token.lastIndex = this.at;
      found = token.exec(this.text)?.[0];
    }
    this.at += found?.length ?? 0;
    return found;
  }

  /** Takes the token with any white space around it, or else takes nothing. */
  takeSpaced(token: string | RegExp): string | undefined {
    const start = this.at;
    this.skipSpace();
    const found = this.take(token);
    if (found === undefined) this.at = start;
    else this.skipSpace();
    return found;
  }

  skipSpace(): void {
    this.take(SPACE);
  }

  integer(): number | undefined {
    const digits = this.take(INTEGER);
    if (digits === undefined) return undefined;
    return Number.isSafeInteger(Number(digits)) ? Number(digits) : this.refuse('index');
  }

  string(): string | undefined {
    const quote = this.text[this.at];
    if (quote !== '"' && quote !== "'") return undefined;
    const start = this.at;
    const body = this.take(STRINGS[quote])?.slice(1, -1);
    const isPlainText = body !== undefined && ![...body].some((character) => character < ' ');
    const asJson = body?.replace(/\\.|"/g, (found) => (found === "\\'" ? "'" : found === '"' ? '\\"' : found));
    const text: string | undefined = isPlainText ? JSON.parse(`"${asJson}"`) : undefined;
    return text?.isWellFormed() ? text : this.refuse('string', start);
  }

  /** Parses something that may hold more of its kind, within a limit that spares the stack. */
  nested<Result>(parse: () => Result): Result {
    if (++this.#nesting > MAX_NESTING) this.refuse('nesting');
    const result = parse();
    this.#nesting--;
    return result;
  }

  refuse(fault: PathFault, at = this.at): never {
    return fail('badPath', { path: this.text, at: at + 1, fault });
  }
}
