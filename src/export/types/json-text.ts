import { decodeText } from '../../json/byte-writer';
import { scanRest } from '../../json/parse';
import { FRACTION, INTEGER, NODE_SIZE, OBJECT, Tape } from '../../json/tape';

/** A tape remembers every key and keeps its largest size, so it is replaced now and then. */
const MOST_KEYS = 10_000;
const MOST_BYTES = 1 << 20;
/** MariaDB's limit. */
const MOST_LEVELS = 31;

let tape = new Tape();

/** Whether the bytes are JSON, and if `onlyNested`, an object or an array. */
export function isJsonText(bytes: Uint8Array, start: number, end: number, onlyNested: boolean): boolean {
  if (tape.keys.count > MOST_KEYS || tape.source.length > MOST_BYTES) tape = new Tape();
  const { source } = tape;
  source.length = 0;
  source.reserve(end - start);
  source.bytes.set(bytes.subarray(start, end));
  source.length = end - start;
  tape.length = NODE_SIZE;
  return scanRest(tape, 0) >= 0 && (!onlyNested || tape.kind(NODE_SIZE) >= OBJECT);
}

/** Whether the JSON last accepted is shallow, with numbers that 64 bits keep: what a parsed JSON type can hold. */
export function wasModestJson(node = NODE_SIZE, levels = 0): boolean {
  const kind = tape.kind(node);
  if (kind === INTEGER) return tape.end(node) - tape.start(node) <= 19;
  if (kind === FRACTION) return survivesAsDouble(tape.source.bytes, tape.start(node), tape.end(node));
  if (kind >= OBJECT && levels === MOST_LEVELS) return false;
  for (let child = tape.first(node); child !== 0; child = tape.next(child)) {
    if (!wasModestJson(child, levels + 1)) return false;
  }
  return true;
}

function survivesAsDouble(bytes: Uint8Array, start: number, end: number): boolean {
  // An exponent of up to two digits is within a double's range.
  const hasLongExponent = (bytes[end - 4] | 0x20) === 0x65 || (end - start > 5 && (bytes[end - 5] | 0x20) === 0x65);
  if (end - start <= 16 && !hasLongExponent) return true;
  const text = decodeText(bytes, start, end);
  return String(Number(text)) === text;
}
