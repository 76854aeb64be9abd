import type { Input } from '../json/input';
import { failWithFix, problem } from '../problem/problem';
import type { InputOptions } from '../recipe/input-options';
import { convert, type ReadControl } from './bytes';
import { textFileOf } from './files';
import { formatNamed, startsLikeScript, type Format } from './kinds';
import { textOf, type TextFile } from './text';

export type DecodeOptions = Omit<InputOptions, 'unwrap'> & ReadControl;

/** How each format becomes JSON in UTF-8. All but JSON itself are loaded when first needed. */
const FORMATS: Record<Format, (file: TextFile, options: DecodeOptions) => Promise<Input>> = {
  json: (file, options) => readJson(file, 'json', options),
  lines: (file, options) => readJson(file, 'lines', options),
  async csv(file, options) {
    const { csvToLines } = await import('./csv/to-lines');
    let header: string[] | undefined;
    const converter = csvToLines(textOf(file), file, { ...options, onHeader: (keys) => (header = keys) });
    return { ...(await convert(file, options, converter)), format: 'csv', header };
  },
  async log(file, options) {
    const { logToLines } = await import('./log');
    const utf8 = await inUtf8(file, options);
    return { ...(await convert(utf8, options, logToLines(utf8))), format: 'lines' };
  },
};

/** Turns one unpacked file into an Input. JSON in UTF-8 is passed on as it is, without a copy. */
export function decodeFile(file: TextFile, options: DecodeOptions): Promise<Input> {
  return FORMATS[options.format ?? formatNamed(file.name) ?? 'json'](file, options);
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
  const utf8 = await inUtf8(file, options);
  if (!options.repair) return { name: utf8.name, bytes: utf8.bytes, truncated: utf8.truncated ?? false, format };
  const { repaired } = await import('./repair/repair');
  return repaired(utf8, format, options);
}

async function inUtf8(file: TextFile, control: ReadControl): Promise<TextFile> {
  if (file.encoding === 'utf-8') return file;
  const converted = await convert(file, control, async (out, pause) => {
    const encoder = new TextEncoder();
    for await (const text of textOf(file)) {
      await pause();
      out.reserve(3 * text.length);
      out.length += encoder.encodeInto(text, out.bytes.subarray(out.length)).written;
    }
  });
  return { ...file, ...converted, encoding: 'utf-8' };
}
