import type { Variables } from '../json/input';
import { parseJson } from '../json/parse';
import { END, ESCAPED, INTEGER, NODE_SIZE, START, Tape } from '../json/tape';

/** Values that are not in the input go on tapes of their own, so that the same converters serve. This is their node. */
export const ONLY_NODE = NODE_SIZE;

export function constantTape(value: Variables[string] | object): Tape {
  return parseJson(typeof value === 'bigint' ? String(value) : JSON.stringify(value)).tape;
}

const scratch = new Tape();

/** The tape lasts until the next call of this or of `keyTape`. */
export function countTape(count: number): Tape {
  scratch.source.length = 0;
  scratch.source.text(String(count));
  return holding(INTEGER, 0);
}

/** A node's member name or array index. */
export function keyTape(tape: Tape, node: number): Tape {
  const label = tape.label(node);
  if (label < 0) return countTape(~label);
  scratch.source.length = 0;
  tape.keys.writeName(label, scratch.source);
  return holding(ESCAPED, 1);
}

function holding(kind: number, quoteLength: number): Tape {
  scratch.setKind(ONLY_NODE, kind);
  scratch.nodes[ONLY_NODE + START] = quoteLength;
  scratch.nodes[ONLY_NODE + END] = scratch.source.length - quoteLength;
  return scratch;
}
