import {
  fieldOf,
  FIELDS,
  INNER_GUESS,
  isSpelledAt,
  LAST_MET,
  MARK,
  NEXT_GUESS,
  SPELLING_KEY,
  SPELLING_LENGTH,
} from './keys';
import {
  ARRAY,
  END,
  ESCAPED,
  FALSE,
  FRACTION,
  INTEGER,
  KIND_BITS,
  KIND_MASK,
  NEXT,
  NODE_SIZE,
  NULL,
  OBJECT,
  START,
  STRING,
  TAG,
  TRUE,
  type Tape,
} from './tape';
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  endOfFraction,
  endOfInteger,
  endOfString,
  fault,
  isDigit,
  last,
  MINUS,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  skipSpace,
} from './tokens';

export const MAX_DEPTH = 1000;

const WORD_NULL = 0x6c6c756e;
const WORD_TRUE = 0x65757274;
const WORD_ALSE = 0x65736c61;

/**
 * The one JSON scanner. Checks the value at `at` in the tape's source, which must end in zeros, and adds its nodes,
 * the first of them with `label`. Returns the offset after the value, or a fault (see `tokens.ts`).
 *
 * It needs no stack: while a container is open its NEXT is its parent, and its END is where its elements' first key
 * is guessed (an array) or whether a key may have come twice (an object).
 */
export function scanValue(tape: Tape, at: number, label: number, depth: number): number {
  const { keys } = tape;
  const { bytes, view } = tape.source;
  let { nodes, length } = tape;
  const clock = (tape.clock - length) | 0;
  let { fields } = keys;
  let spellings = keys.spellings.view;
  let parent = 0;
  let inObject = false;
  let guessAt = INNER_GUESS;

  for (;;) {
    let byte = bytes[at];
    if (byte <= 0x20) byte = bytes[(at = skipSpace(bytes, at))];

    if (inObject) {
      if (byte !== QUOTE) return stop(tape, clock + length, fault('key', at));
      let spelling = fields[guessAt];
      if (spelling === 0 || !isSpelledAt(spelling, fields, spellings, view, at + 1)) {
        spelling = scanKey(tape, at);
        if (spelling < 0) return stop(tape, clock + length, spelling);
        fields = keys.fields;
        spellings = keys.spellings.view;
        fields[guessAt] = spelling;
      }
      at += 1 + fields[fieldOf(spelling, SPELLING_LENGTH)];
      label = fields[fieldOf(spelling, SPELLING_KEY)];
      if (fields[fieldOf(label, LAST_MET)] > clock + parent) nodes[parent + END] = 1;
      fields[fieldOf(label, LAST_MET)] = clock + length;
      guessAt = fieldOf(label, INNER_GUESS);

      if (bytes[at] !== COLON && bytes[(at = skipSpace(bytes, at))] !== COLON) {
        return stop(tape, clock + length, fault('colon', at));
      }
      byte = bytes[++at];
      if (byte <= 0x20) byte = bytes[(at = skipSpace(bytes, at))];
    }

    let node = length;
    length += NODE_SIZE;
    if (length > nodes.length) nodes = tape.grow();
    let start = at;
    let end = 0;
    let kind: number;

    if (byte === QUOTE) {
      at = endOfString(bytes, view, ++start);
      end = at - 1;
      kind = last.escaped ? ESCAPED : STRING;
    } else if (isDigit(byte) || byte === MINUS) {
      const wholeEnd = endOfInteger(bytes, view, at);
      end = at = wholeEnd < 0 ? wholeEnd : endOfFraction(bytes, view, wholeEnd);
      kind = end === wholeEnd ? INTEGER : FRACTION;
    } else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
      if (depth >= MAX_DEPTH) return stop(tape, clock + length, fault('shallower', at));
      kind = byte === OPEN_OBJECT ? OBJECT : ARRAY;
      at = skipSpace(bytes, at + 1);
      if (bytes[at] !== (kind === OBJECT ? CLOSE_OBJECT : CLOSE_ARRAY)) {
        inObject = kind === OBJECT;
        nodes[node + TAG] = (label << KIND_BITS) | kind;
        nodes[node + NEXT] = parent;
        nodes[node + START] = length;
        nodes[node + END] = inObject ? 0 : guessAt;
        parent = node;
        label = ~0;
        depth++;
        continue;
      }
      start = 0;
      at++;
    } else {
      const word = view.getInt32(at, true);
      if (word === WORD_NULL) kind = NULL;
      else if (word === WORD_TRUE) kind = TRUE;
      else if (byte === 0x66 && view.getInt32(at + 1, true) === WORD_ALSE) kind = FALSE;
      else return stop(tape, clock + length, fault('value', at));
      end = at += kind === FALSE ? 5 : 4;
    }
    if (at < 0) return stop(tape, clock + length, at);
    nodes[node + TAG] = (label << KIND_BITS) | kind;
    nodes[node + START] = start;
    nodes[node + END] = end;

    // The value is whole: close containers until one goes on.
    for (;;) {
      if (parent === 0) {
        nodes[node + NEXT] = 0;
        tape.length = length;
        return stop(tape, clock + length, at);
      }
      byte = bytes[at];
      if (byte <= 0x20) byte = bytes[(at = skipSpace(bytes, at))];
      if (byte === COMMA) break;
      if (byte !== (inObject ? CLOSE_OBJECT : CLOSE_ARRAY)) {
        return stop(tape, clock + length, fault(inObject ? 'memberEnd' : 'elementEnd', at));
      }
      at++;
      depth--;
      nodes[node + NEXT] = 0;
      if (inObject && nodes[parent + END] === 1) mergeDuplicates(tape, parent);
      node = parent;
      label = nodes[node + TAG] >> KIND_BITS;
      parent = nodes[node + NEXT];
      inObject = (nodes[parent + TAG] & KIND_MASK) === OBJECT;
    }
    at++;
    nodes[node + NEXT] = length;
    if (inObject) {
      guessAt = fieldOf(label, NEXT_GUESS);
    } else {
      guessAt = nodes[parent + END];
      label--;
    }
  }
}

/** The spelling of the member name whose opening quote is at `at`, or a fault. */
export function scanKey(tape: Tape, at: number): number {
  const end = endOfString(tape.source.bytes, tape.source.view, at + 1);
  return end < 0 ? end : tape.keys.spellingOf(tape.source, at + 1, end, last.escaped);
}

function stop(tape: Tape, clock: number, result: number): number {
  tape.clock = clock;
  if (clock > 2 ** 29) {
    const { fields } = tape.keys;
    for (let field = LAST_MET; field < fields.length; field += FIELDS) fields[field] = 0;
    tape.clock = 0;
  }
  return result;
}

function mergeDuplicates(tape: Tape, object: number): void {
  const { fields } = tape.keys;
  let previous = 0;
  for (let member = tape.first(object); member !== 0; member = tape.next(member)) {
    const mark = fieldOf(tape.label(member), MARK);
    if (fields[mark] === 0) {
      fields[mark] = previous = member;
    } else {
      tape.takeValue(fields[mark], member);
      tape.nodes[previous + NEXT] = tape.next(member);
    }
  }
  for (let member = tape.first(object); member !== 0; member = tape.next(member)) {
    fields[fieldOf(tape.label(member), MARK)] = 0;
  }
}
