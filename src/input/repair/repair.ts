import { jsonrepair } from 'jsonrepair';
import type { Input } from '../../json/input';
import { MAX_DEPTH } from '../../json/scan';
import { walk } from '../../json/walk';
import { fail, ProblemError } from '../../problem/problem';
import { checkpoint } from '../../task/control';
import { shortened, type ReadControl } from '../bytes';
import { convert } from '../convert';
import { countLineEnds, LINE_END, textOf, type TextFile } from '../text';
import { PIECE_LENGTH, PieceCutter, type Piece } from './pieces';
import { replaceValues, tokensOf } from './tokens';

/** The longest line or string that is repaired. */
export const MAX_MEGABYTES = 50;
/** How far from the end of the text so far a token is taken to be whole. */
const MARGIN_LENGTH = 256 << 10;

/** What is found around JSON and holds no data: separators, `)]}'`, `for(;;);`, a code fence, `const data =`, a JSONP call. */
const WRAPPING = /^(?:[\s,;)\]}']|```\w*)*(?:for ?\(;;\);|while ?\(1\);|export default|[\w$. ]+[=(]|$)\s*$/;

/** How MongoDB's shell and Python start a value that has a type, as in `ObjectId("ab")`. The value is what is inside. */
const TYPED_VALUE = /^(ObjectId|ISODate|UUID|Number(Int|Long|Decimal)|Int(32|64)|Long|Double|Decimal(128)?)\(/;

/** Two objects on lines of their own are JSON Lines, whatever the file is called. */
export const hasLines = (start: string) => /^\s*\{.*\}[ \t]*,?[\r\n]\s*\{/.test(start);

/** A file in UTF-8 as strict JSON. One that is strict already is passed on as it is. */
export async function repaired(file: TextFile, format: 'json' | 'lines', control: ReadControl): Promise<Input> {
  const { name, bytes, truncated } = shortened(file, control.atMost);
  if (await isStrict({ name, bytes, truncated, format }, control)) return { name, bytes, truncated, format };

  let byLine = format === 'lines';
  const strict = await convert(file, control, async (out, pause, position) => {
    let repairer: Repairer | undefined;
    let waiting = '';
    async function write(isLast: boolean) {
      repairer ??= new Repairer(name, (byLine ||= hasLines(waiting)));
      for (const [, now] of repairer.repair(waiting, isLast ? (file.truncated ? 'truncated' : 'end') : 'more')) {
        if (now.length > 0) await pause();
        out.text(now);
      }
      waiting = '';
    }
    for await (const text of textOf(file, position)) {
      waiting += text;
      // What is left over is read again with each addition, so the additions must grow with it.
      if (waiting.length > 2 * Math.max(MARGIN_LENGTH, repairer?.restLength ?? 0)) await write(false);
    }
    await write(true);
  });
  return { ...strict, format: byLine ? 'lines' : format };
}

async function isStrict(input: Input, { signal }: ReadControl): Promise<boolean> {
  const unreadable = () => fail('beyondRepair', { name: input.name });
  return walk(input, { unreadable, pause: () => checkpoint(signal) }).then(
    () => true,
    (error) => (error instanceof ProblemError ? false : Promise.reject(error)),
  );
}

/** Repairs a text as it arrives. It never completes what was cut short. */
export class Repairer {
  readonly #name: string;
  readonly #byLine: boolean;
  readonly #cutter = new PieceCutter();
  #lastLine = '';
  #line = 1;

  constructor(name: string, byLine: boolean) {
    [this.#name, this.#byLine] = [name, byLine];
  }

  get restLength(): number {
    return this.#lastLine.length + this.#cutter.rest.length;
  }

  /** The stretches of text that are now settled, as they were and as they are. */
  *repair(more: string, follows: 'more' | 'truncated' | 'end'): Generator<[was: string, now: string]> {
    const name = this.#name;
    if (this.restLength > MAX_MEGABYTES << 20) fail('repairTooLarge', { name, megabytes: MAX_MEGABYTES });
    if (this.#byLine) {
      const lines = (this.#lastLine + more).split(/(?<=[\r\n])/);
      this.#lastLine = follows === 'end' ? '' : (lines.pop() ?? '');
      for (const line of lines) yield [line, repairLine(line)];
      return;
    }
    const cutter = this.#cutter;
    const pieces = follows === 'end' ? cutter.finish(more) : cutter.cut(more, follows === 'more' ? MARGIN_LENGTH : 0);
    if (cutter.isTooDeep) fail('tooDeep', { limit: MAX_DEPTH });
    for (const piece of pieces) {
      if (piece.unclosed) fail('repairCutShort', { name });
      const line = this.#line + countLineEnds(/^\s*/.exec(piece.text)?.[0] ?? '');
      yield [piece.text, repairPiece(piece) ?? fail('beyondRepair', { name, line })];
      this.#line += countLineEnds(piece.text);
    }
  }
}

/** A line that cannot be repaired, or was cut short, stays as it is, and a run sets it aside as dirty. */
function repairLine(line: string): string {
  if (isJsonOrBlank(line)) return line;
  const pieces = new PieceCutter().finish(line);
  const texts = pieces.map((piece) => (piece.unclosed ? undefined : repairPiece(piece)));
  // A line of stray brackets or words is dropped only if it is the wrapping around a value.
  const isSound = !texts.includes(undefined) && (pieces.length > 1 || /^\s*(\/[/*]|```|\)\]\}')/.test(line));
  return isSound ? texts.join('') : line;
}

function repairPiece({ kind, text, opening, closing }: Piece): string | undefined {
  if (kind === 'comma') return ',';
  if (isJsonOrBlank(opening + text + closing)) return text;
  if (kind === 'between') {
    const words = [...tokensOf(text)].filter((token) => token.kind !== 'comment').map((token) => token.text);
    return WRAPPING.test(words.join(' ')) ? (text.match(LINE_END)?.join('') ?? '') : undefined;
  }
  let isAbridged = false;
  let [weight, parentheses] = [0, 0];
  const respelled = replaceValues(text, (value, next) => {
    weight += weightOf(value);
    parentheses += parenthesesIn(value.replace(TYPED_VALUE, ''));
    isAbridged ||= value === '...' || value === '…';
    return respell(value, next);
  });
  // jsonrepair would drop the dots that stand for records left out.
  if (isAbridged) return undefined;
  if (isJsonOrBlank(opening + respelled + closing)) return respelled;
  // There was nowhere to cut such a piece, and jsonrepair could take minutes over it.
  if (weight > PIECE_LENGTH) return undefined;
  try {
    // The line end keeps the closing brackets out of a comment.
    const tail = closing && `\n${closing}`;
    const whole = jsonrepair(opening + respelled + tail);
    // jsonrepair takes `Acme (UK)` for a call too, and keeps only what follows the parenthesis.
    if (parenthesesIn(whole) < parentheses) return undefined;
    const isSound = whole.startsWith(opening) && whole.endsWith(tail) && isJsonOrBlank(whole);
    return isSound ? whole.slice(opening.length, whole.length - tail.length) : undefined;
  } catch {
    return undefined;
  }
}

const parenthesesIn = (text: string) => text.split('(').length - 1;

/** How much of a piece's length a value counts for. A long one is no more work, unless it is a bare word with quotes in it. */
const weightOf = (value: string) => (/^[^"'“].*['‘’“”`´]/.test(value) ? value.length : Math.min(value.length, 8));

/** The repairs that jsonrepair gets wrong: it makes a string of NaN, and drops the backslash of an escape that JSON lacks. */
function respell(value: string, next: string): string {
  if (next !== ':' && /^[-+]?(NaN|nan|Infinity|inf)$/.test(value)) return 'null';
  if (!/^["']/.test(value)) return value;
  return value.replace(
    /\\(?:x([\da-fA-F]{2})|U(000[\da-fA-F]{5})|(u[\da-fA-F]{4}|["'\\/bfnrt]))?/g,
    (escape, byte, wide, known) => {
      if (known) return escape;
      return JSON.stringify(byte || wide ? String.fromCodePoint(parseInt(byte ?? wide, 16)) : escape)
        .slice(1, -1)
        .replace(/^'$/, '\\u0027');
    },
  );
}

export function isJsonOrBlank(text: string): boolean {
  try {
    if (/[^ \t\r\n]/.test(text)) JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
