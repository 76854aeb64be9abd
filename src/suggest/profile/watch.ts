import { parseString } from '../../json/parse';
import { isString, NULL, OBJECT, type Tape } from '../../json/tape';
import { jsonOf, textOf } from '../../json/text';
import { BACKSLASH, OPEN_ARRAY, OPEN_OBJECT, skipSpace } from '../../json/tokens';
import { NOT_NUMERIC, spellingOf } from './spelling';
import type { Tally } from './tally';

const EXAMPLE_LENGTH = 80;
const MOST_LABELS = 250;

/** Looks closely at a scalar for as long as its place has open questions. Returns the JSON that it holds, or 0. */
export function watch(tally: Tally, tape: Tape, node: number, isCsv: boolean): number {
  const kind = tape.kind(node);
  if (tally.distinct && !tally.distinct.add(tape, node)) tally.distinct = undefined;
  if (kind === NULL) return 0;

  tally.example ??= exampleOf(tape, node);
  if (!(tally.spellings & NOT_NUMERIC)) tally.spellings |= isCsv ? spellingOf(tape, node) : NOT_NUMERIC;
  if (tally.labels) {
    const isLabel = isString(kind) && tape.end(node) - tape.start(node) <= EXAMPLE_LENGTH;
    if (!isLabel || tally.labels.push(textOf(tape, node)) > MOST_LABELS) tally.labels = undefined;
  }
  const inner = tally.mayEmbed ? jsonIn(tape, node) : 0;
  if (inner < 0) giveUpEmbedded(tally);
  tally.watched = tally.mayEmbed || !(tally.spellings & NOT_NUMERIC) || Boolean(tally.distinct ?? tally.labels);
  return Math.max(inner, 0);
}

export function giveUpEmbedded(tally: Tally): void {
  tally.mayEmbed = false;
  tally.embedded = undefined;
}

function exampleOf(tape: Tape, node: number): string {
  const json = jsonOf(tape, node);
  if (json.length <= EXAMPLE_LENGTH) return json;
  if (!isString(tape.kind(node))) return `${json.slice(0, EXAMPLE_LENGTH)}…`;
  return JSON.stringify(`${[...textOf(tape, node).slice(0, 2 * EXAMPLE_LENGTH)].slice(0, EXAMPLE_LENGTH).join('')}…`);
}

/** The object or array that a string holds; 0 if the string is blank, and -1 for any other value. */
function jsonIn(tape: Tape, node: number): number {
  if (!isString(tape.kind(node))) return -1;
  const start = skipSpace(tape.source.bytes, tape.start(node));
  if (start === tape.end(node)) return 0;
  const first = tape.source.bytes[start];
  if (first !== OPEN_OBJECT && first !== OPEN_ARRAY && first !== BACKSLASH) return -1;
  const root = parseString(tape, node);
  return tape.kind(root) >= OBJECT ? root : -1;
}
