import { sliceOf } from '../json/input';
import { fail } from '../problem/problem';
import { chunksOf, type Contents, type Position } from './bytes';

/** UTF-32 comes first, as its little-endian mark starts like that of UTF-16. */
const MARKS: [encoding: string, mark: number[]][] = [
  ['utf-32le', [0xff, 0xfe, 0, 0]],
  ['utf-32be', [0, 0, 0xfe, 0xff]],
  ['utf-8', [0xef, 0xbb, 0xbf]],
  ['utf-16le', [0xff, 0xfe]],
  ['utf-16be', [0xfe, 0xff]],
];

/** What is made from a short piece of text dies young, which costs the garbage collector far less. */
const PIECE_BYTES = 32 << 10;

export const LINE_END = /\r\n|\r|\n/g;

/** An unpacked file, without its byte order mark. */
export interface TextFile extends Contents {
  encoding: string;
  /** A byte order mark declared the encoding. */
  hasMark: boolean;
  /** Its first few characters, which tell what kind of file it is. */
  start: string;
}

/** Settles the encoding: the one that a byte order mark in `start` declares, or else the named one, or else UTF-8. */
export function asText(file: Contents, start: Uint8Array, named = 'utf-8'): TextFile {
  const [label, mark] = MARKS.find(([, mark]) => mark.every((byte, index) => start[index] === byte)) ?? [named, []];
  const decoder = decoderFor(label, file.name);
  const { bytes, rest } = file;
  return {
    ...file,
    bytes: sliceOf(bytes, mark.length),
    rest: rest && { ...rest, whole: async () => sliceOf(await rest.whole(), mark.length) },
    encoding: decoder.encoding,
    hasMark: mark.length > 0,
    start: decoder.decode(start.subarray(mark.length)),
  };
}

export function decoderFor(encoding: string, name: string): TextDecoder {
  try {
    return new TextDecoder(encoding);
  } catch {
    return fail('encodingUnsupported', { name, encoding });
  }
}

/** The file's text, piece by piece. Fails at bytes that its encoding does not have. */
export async function* textOf(file: TextFile, position?: Position): AsyncGenerator<string> {
  const { name, encoding } = file;
  const decoder = new TextDecoder(encoding, { fatal: true });
  let decodedLength = 0;

  async function decodeNext(chunk?: Uint8Array) {
    try {
      const text = decoder.decode(chunk, { stream: chunk !== undefined });
      decodedLength += text.length;
      return text;
    } catch {
      const line = await lineOfFault(file, decodedLength);
      return fail('bytesNotInEncoding', { name, encoding: encoding.toUpperCase(), line });
    }
  }

  for await (const chunk of chunksOf(file, PIECE_BYTES, position)) yield await decodeNext(chunk);
  if (!file.truncated) await decodeNext();
}

/** A strict decoder does not say where it stopped, but a lenient one leaves U+FFFD there. */
async function lineOfFault(file: TextFile, soundLength: number): Promise<number> {
  const decoder = new TextDecoder(file.encoding);
  let line = 1;
  let afterReturn = false;
  for await (const chunk of chunksOf(file)) {
    const text = decoder.decode(chunk, { stream: true });
    const fault = text.indexOf('\ufffd', soundLength);
    line += countLineEnds(fault < 0 ? text : text.slice(0, fault));
    if (afterReturn && text.startsWith('\n')) line--;
    if (fault >= 0) break;
    soundLength -= text.length;
    afterReturn = text.endsWith('\r');
  }
  return line;
}

export const countLineEnds = (text: string) => text.match(LINE_END)?.length ?? 0;

/** As much of a text as a message has room for. */
export const excerpt = (text: string, length = 80) =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
