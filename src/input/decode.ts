import { whole, type Input } from '../json/input';
import { fail, failWithFix, problem } from '../problem/problem';
import type { InputOptions } from '../recipe/input-options';
import type { ReadControl } from './bytes';
import { convert, type Converter } from './convert';
import { textFileOf } from './files';
import { formatNamed, startsLikeDrawnTable, startsLikeScript, type Format } from './kinds';
import { textOf, type TextFile } from './text';

export type DecodeOptions = Omit<InputOptions, 'unwrap'> & ReadControl;

/** How each format becomes JSON in UTF-8. All but JSON itself are loaded when first needed. */
const FORMATS: Record<Format, (file: TextFile, options: DecodeOptions) => Promise<Input>> = {
  json: (file, options) => readJson(file, 'json', options),
  lines: (file, options) => readJson(file, 'lines', options),
  async csv(given, options) {
    const { csvToLines } = await import('./csv/to-lines');
    const file = await whole(given);
    let header: string[] | undefined;
    const onHeader = (keys: string[]) => (header = keys);
    const converter = csvToLines((position) => textOf(file, position), file, { ...options, onHeader });
    return { ...(await convert(file, options, converter)), format: 'csv', header };
  },
  async log(file, options) {
    const { logToLines } = await import('./log');
    const utf8 = await whole(await inUtf8(file, options));
    return { ...(await convert(utf8, options, logToLines(utf8))), format: 'lines' };
  },
};

/** Turns one unpacked file into an Input. JSON in UTF-8 is passed on as it is, without a copy. */
export function decodeFile(file: TextFile, options: DecodeOptions): Promise<Input> {
  const format = options.format ?? formatNamed(file.name) ?? 'json';
  if (format !== 'csv' && format !== 'log' && startsLikeDrawnTable(file.start)) fail('drawnTable', { name: file.name });
  return FORMATS[format](file, options);
}

/** Turns pasted text, or a file that is not a zip, into an Input. */
export async function decode(given: string | Blob, options: DecodeOptions = {}): Promise<Input> {
  options.signal?.throwIfAborted();
  return decodeFile(await textFileOf(given, options.encoding, options), options);
}

async function readJson(file: TextFile, format: 'json' | 'lines', options: DecodeOptions): Promise<Input> {
  if (!options.repair && startsLikeScript(file.start)) {
    const fix = { label: problem('fixRepair'), changes: [{ at: ['repair'], value: true }] };
    failWithFix(problem('insideScript', { name: file.name }), fix);
  }
  if (options.repair) {
    const { repaired } = await import('./repair/repair');
    return repaired(await whole(await inUtf8(file, options)), format, options);
  }
  const { name, bytes, truncated = false, rest } = await inUtf8(file, options);
  return { name, bytes, truncated, rest, format };
}

async function inUtf8(given: TextFile, control: ReadControl): Promise<TextFile> {
  if (given.encoding === 'utf-8') return given;
  const file = await whole(given);
  const encode: Converter = async (out, pause, position) => {
    const encoder = new TextEncoder();
    for await (const text of textOf(file, position)) {
      await pause();
      out.reserve(3 * text.length);
      out.length += encoder.encodeInto(text, out.bytes.subarray(out.length)).written;
    }
  };
  return { ...file, ...(await convert(file, control, encode)), encoding: 'utf-8' };
}
