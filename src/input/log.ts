import { ByteWriter, PADDING } from '../json/byte-writer';
import { Keys } from '../json/keys';
import { scanValue } from '../json/scan';
import { NODE_SIZE, Tape } from '../json/tape';
import { ASCII_IN_JSON } from '../json/text';
import {
  BACKSLASH,
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  isLineBreak,
  isSpace,
  LINE_FEED,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  RETURN,
} from '../json/tokens';
import { KEYS_KEPT } from '../json/descent';
import { fail } from '../problem/problem';
import { chunksOf, SMALL_BYTES } from './bytes';
import type { Converter } from './convert';
import type { TextFile } from './text';

/** Starts each record of a JSON text sequence (RFC 7464). */
const RECORD_SEPARATOR = 0x1e;
const MAX_LINE_MEGABYTES = 200;

/** Turns each line into `{"prefix": its text, "data": the JSON that ends it}`. The file must be in UTF-8. */
export function logToLines(file: TextFile): Converter {
  return async (out, pause, position) => {
    const tape = new Tape();
    const { source } = tape;
    // A record of a sequence may run over several lines.
    const isSequence = file.start.charCodeAt(0) === RECORD_SEPARATOR;
    const lineEnd = isSequence
      ? RECORD_SEPARATOR
      : /\r[^\n]/.test(file.start) && !file.start.includes('\n')
        ? RETURN
        : LINE_FEED;

    for await (const chunk of chunksOf(file, SMALL_BYTES, position)) {
      await pause();
      if (tape.keys.count > KEYS_KEPT) tape.keys = new Keys();
      const searched = source.length;
      source.append(chunk);
      const bytes = source.bytes.subarray(0, source.length);
      let start = 0;
      for (let end = bytes.indexOf(lineEnd, searched); end >= 0; end = bytes.indexOf(lineEnd, start)) {
        writeLine(tape, start, end, isSequence, out);
        start = end + 1;
      }
      if (start > 0) bytes.copyWithin(0, start);
      source.length -= start;
      if (source.length > MAX_LINE_MEGABYTES << 20)
        fail('logLineTooLong', { name: file.name, megabytes: MAX_LINE_MEGABYTES });
    }
    if (!file.truncated) writeLine(tape, 0, source.length, isSequence, out);
  };
}

/** A blank line stays one, so that a later message about a line has its number right. */
function writeLine(tape: Tape, start: number, end: number, isSequence: boolean, out: ByteWriter): void {
  const { bytes } = tape.source;
  end = trimmedEnd(bytes, start, end);
  if (end > start) {
    const data = startOfData(tape, start, end);
    out.text('{"prefix":"');
    writeEscaped(bytes, start, trimmedEnd(bytes, start, data), out);
    out.text(data < end ? '","data":' : '","data":null');
    out.copy(tape.source, data, end);
    for (let at = out.length - (end - data); isSequence && at < out.length; at++) {
      if (isLineBreak(out.bytes[at])) out.bytes[at] = 0x20;
    }
    out.byte(CLOSE_OBJECT);
  }
  if (end > start || !isSequence) out.byte(LINE_FEED);
}

function trimmedEnd(bytes: Uint8Array, start: number, end: number): number {
  while (end > start && isSpace(bytes[end - 1])) end--;
  return end;
}

/**
 * Where the object or array that ends the line starts, or `end` if none does. The search goes on from where a try
 * stopped, so the last inner value of a line that was cut short is never taken for its data.
 */
function startOfData(tape: Tape, start: number, end: number): number {
  const { bytes } = tape.source;
  if (bytes[end - 1] !== CLOSE_OBJECT && bytes[end - 1] !== CLOSE_ARRAY) return end;
  // The scanner stops at a zero. This one overwrites only white space or the line's end.
  bytes[end] = 0;
  for (let at = start; at < end; at++) {
    if (bytes[at] !== OPEN_OBJECT && bytes[at] !== OPEN_ARRAY) continue;
    tape.length = NODE_SIZE;
    const stop = scanValue(tape, at, 0, 1);
    if (stop === end) return at;
    at = Math.max(at, (stop < 0 ? ~stop : stop) - 1);
  }
  return end;
}

function writeEscaped(bytes: Uint8Array, start: number, end: number, out: ByteWriter): void {
  out.reserve(6 * (end - start) + PADDING);
  const to = out.bytes;
  let { length } = out;
  for (let at = start; at < end; at++) {
    const byte = bytes[at];
    if (byte >= 0x20 && byte !== QUOTE && byte !== BACKSLASH) to[length++] = byte;
    else for (const escaped of ASCII_IN_JSON[byte]) to[length++] = escaped;
  }
  out.length = length;
}

/** Whether an object or array ends this line of text. */
export function endsInJson(line: string): boolean {
  const tape = new Tape();
  tape.source.text(line.trimEnd());
  tape.source.reserve(PADDING);
  return startOfData(tape, 0, tape.source.length) < tape.source.length;
}
