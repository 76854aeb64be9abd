import { MAX_DEPTH } from '../../json/scan';
import { tokensOf, type Token } from './tokens';

export interface Piece {
  /** A top-level object or array or a part of one, the comma between two parts, or the text outside all brackets. A comma that is missing has no text. */
  kind: 'value' | 'comma' | 'between';
  text: string;
  /** What must be put around a part to make it a value of its own. */
  opening: string;
  closing: string;
  /** The text ended while brackets were open. */
  unclosed: boolean;
}

/** jsonrepair takes time in proportion to a text's length for each fault in it, so it gets short pieces. */
export const PIECE_LENGTH = 8 << 10;

const NUMBER = /^-?\d[\d.]*(e[-+]?\d+)?$/i;

/** Whether one child of a list or an object clearly ends with `last`, and the next starts with `next`. */
function lacksComma(text: string, [before, last]: Token[], next: Token, bracket: string): boolean {
  const isBracket = last.text === '}' || last.text === ']';
  // On one line, what looks like two strings may be one that has quotes in it.
  const isLastOnLine = /^".*"$/.test(last.text) && text.slice(last.end, next.start).includes('\n');
  const isValue = (NUMBER.test(last.text) || isLastOnLine) && (bracket === '[' || before.text === ':');
  return (isBracket || isValue) && (/^["'{[]/.test(next.text) || NUMBER.test(next.text));
}

/** The brackets that are open at a place in a text, outermost first. */
class OpenBrackets {
  readonly all: string[] = [];
  readonly #counts: Record<string, number> = { '{': 0, '[': 0 };

  constructor(brackets: string[] = []) {
    for (const bracket of brackets) this.open(bracket);
  }

  get depth(): number {
    return this.all.length;
  }

  open(bracket: string): void {
    this.all.push(bracket);
    this.#counts[bracket]++;
  }

  /** A closing bracket also closes those of the other kind that were left open inside it. False if it closes none. */
  close(closer: string): boolean {
    const opener = closer === '}' ? '{' : '[';
    const count = this.#counts[opener];
    while (count > 0 && this.#counts[opener] === count) this.#counts[this.all.pop() as string]--;
    return count > 0;
  }

  /** What closes the outermost of them, or all. */
  closers(depth = this.depth): string {
    return this.all.slice(0, depth).reduce((closers, bracket) => (bracket === '{' ? '}' : ']') + closers, '');
  }
}

/** Cuts a text, as it arrives, into pieces that can be repaired one by one. Together they are the whole text. */
export class PieceCutter {
  /** The text after the last piece, and the brackets that are open where it starts. */
  rest = '';
  #open: string[] = [];
  #endsOpen = false;
  /** Cutting has stopped at a bracket that is nested deeper than the scanner would go. */
  isTooDeep = false;

  /** The pieces that end at least `margin` characters before the end of the text so far, which may split a token. */
  cut(more: string, margin = 0): Piece[] {
    const text = this.rest + more;
    const open = new OpenBrackets(this.#open);
    const pieces: Piece[] = [];
    let start = 0;
    let recent: Token[] = [];

    const cutAt = (end: number, kind: Piece['kind'], closing = '') => {
      pieces.push({ kind, text: text.slice(start, end), opening: this.#opening, closing, unclosed: false });
      [start, this.#open] = [end, [...open.all]];
    };

    for (const token of tokensOf(text)) {
      if (token.end > text.length - margin) break;
      if (token.kind === 'comment') continue;
      const closes = token.text === '}' || token.text === ']';
      const last = recent[1];
      if (last && open.depth > 0 && !closes && last.start - start > PIECE_LENGTH) {
        const hasComma = last.text === ',';
        if (hasComma || lacksComma(text, recent, token, open.all[open.depth - 1])) {
          cutAt(hasComma ? last.start : last.end, 'value', open.closers());
          cutAt(last.end, 'comma');
        }
      }
      recent = [last ?? token, token];
      if (token.text === '{' || token.text === '[') {
        if ((this.isTooDeep = open.depth === MAX_DEPTH)) break;
        if (open.depth === 0 && token.start > start) cutAt(token.start, 'between');
        open.open(token.text);
      } else if (closes && open.close(token.text) && open.depth === 0) {
        cutAt(token.end, 'value');
      }
    }
    this.rest = text.slice(start);
    this.#endsOpen = open.depth > 0;
    return pieces;
  }

  /** The remaining pieces, now that the text is known to end. */
  finish(more: string): Piece[] {
    const pieces = this.cut(more);
    const unclosed = this.#endsOpen;
    return [
      ...pieces,
      { kind: unclosed ? 'value' : 'between', text: this.rest, opening: this.#opening, closing: '', unclosed },
    ];
  }

  get #opening(): string {
    return this.#open.join('').replace(/\{(?!$)/g, '{"":');
  }
}

/**
 * A text that was cut short, up to the end of its last whole record, and the brackets that close it there. The records
 * are the children of the outermost open list, or object of objects. Undefined if no bracket is open at the end,
 * or the text is nested too deeply to be read at all.
 */
export function wholeRecordsOf(text: string): { end: number; closing: string } | undefined {
  const open = new OpenBrackets();
  /** For each open bracket: where it starts, where its last whole child ends, and what its children have been. */
  const levels: { start: number; wholeEnd: number; objects: number; others: number }[] = [];
  let previous = '';
  let hasDocument = false;
  for (const { kind, text: token, start, end } of tokensOf(text)) {
    if (kind === 'comment') continue;
    if (token === '{' || token === '[') {
      if (open.depth === MAX_DEPTH) return undefined;
      open.open(token);
      levels.push({ start, wholeEnd: end, objects: 0, others: 0 });
    } else if ((token === '}' || token === ']') && open.close(token)) {
      levels.length = open.depth;
      if (open.depth === 0) hasDocument = true;
      else levels[open.depth - 1].wholeEnd = end;
    } else if (token === ',' && open.depth > 0) {
      const parent = levels[open.depth - 1];
      parent.wholeEnd = start;
      parent[previous === '}' ? 'objects' : 'others']++;
    }
    previous = token;
  }
  if (open.depth === 0) return undefined;
  const list = levels.findIndex(({ objects, others }, at) => open.all[at] === '[' || (objects > 1 && others === 0));
  if (list < 0 || hasDocument) return { end: levels[0].start, closing: '' };
  return { end: levels[list].wholeEnd, closing: open.closers(list + 1) };
}
