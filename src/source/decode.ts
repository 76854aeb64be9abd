import type { Input } from '../json/input';

export interface DecodeOptions {
  /** The recipe's `encoding`, or a reply's `charset`. */
  encoding?: string;
  /** Decoding may stop after this many bytes, and mark the input `truncated`. */
  atMost?: number;
  signal?: AbortSignal;
}

/** Turns pasted text or a file into an Input. */
export async function decode(given: string | Blob, options: DecodeOptions = {}): Promise<Input> {
  options.signal?.throwIfAborted();
  const blob = typeof given === 'string' ? new Blob([given]) : given;
  const name = given instanceof File ? given.name : '';
  const [first, second, third] = new Uint8Array(await blob.slice(0, 3).arrayBuffer());
  const marked = first === 0xef && second === 0xbb && third === 0xbf;
  return { name, bytes: marked ? blob.slice(3) : blob, format: /\.(jsonl|ndjson)$/i.test(name) ? 'lines' : 'json' };
}
