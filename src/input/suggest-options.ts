import type { Input } from '../json/input';
import { problem, ProblemError, type Fix, type Problem } from '../problem/problem';
import { inputOptionsOf, type InputOptions } from '../recipe/input-options';
import type { Control } from '../task/control';
import { readRange, shortened, SMALL_BYTES } from './bytes';
import type { CsvSuggestion, TextSample } from './csv/suggest';
import { FileSource } from './files';
import {
  formatNamed,
  isNamedLog,
  namePattern,
  startsLikeDrawnTable,
  startsLikeJson,
  startsLikeScript,
  type Format,
} from './kinds';
import { readInputs } from './read';
import { LINE_END, type TextFile } from './text';

/** A compressed file is unpacked this far, so that the end of a modest one can be seen. */
const UNPACKED_BYTES = 4 << 20;
const END_BYTES = 16 << 10;
/** Wrappers show in the first records, if at all. */
const WRAPPER_SAMPLE_BYTES = 64 << 10;
const SAMPLE_LINES = 200;

type Option = 'format' | 'csv' | 'unwrap';

export interface SuggestedOptions {
  /** The stated options, and those that the input calls for. */
  options: InputOptions;
  /** What was decided, and the option to remove in order to undo it. */
  notices: { option: Option; notice: Problem }[];
  /** What needs a person's word. */
  offers: { option: Option; message: Problem; changes: Fix['changes']; label: Problem }[];
}

/**
 * Looks at the start and end of a few files, or fetched pages, for the options that they call for. Input that cannot
 * be read is left for the real reading to report.
 */
export async function suggestInputOptions(
  given: string | Blob | Blob[] | { inputs: Input[] },
  stated: InputOptions = {},
  { signal }: Control = {},
): Promise<SuggestedOptions> {
  const entries = Object.entries(inputOptionsOf(stated)).filter(([, value]) => value !== undefined);
  const found: SuggestedOptions = { options: Object.fromEntries(entries), notices: [], offers: [] };
  try {
    if (typeof given === 'object' && 'inputs' in given) {
      await suggestUnwrap(given.inputs.slice(0, 3), found);
    } else {
      await suggestFormat(given, found, signal);
      const control = { atMost: WRAPPER_SAMPLE_BYTES, signal, wanted: sampleOfNames(3, 10) };
      if (found.options.format !== 'csv') await suggestUnwrap(readInputs(given, found.options, control), found);
    }
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
  }
  return found;
}

async function suggestFormat(given: string | Blob | Blob[], found: SuggestedOptions, signal?: AbortSignal) {
  const { options } = found;
  const samples: TextSample[] = [];
  let hasJson = false;
  // Under `log` no text is passed over, so that a zip of logs or tables shows what it holds.
  const source = new FileSource(
    { ...options, format: 'log' },
    { atMost: UNPACKED_BYTES, signal, wanted: sampleOfNames(5, 10) },
  );
  for await (const file of source.files(given)) {
    const isJson = !options.format && formatNamed(file.name) !== 'csv' && looksLikeJson(file.start);
    if (isJson) hasJson = true;
    else samples.push(await sampleOf(file));
  }

  const isNamedTable = ({ name }: TextSample) => formatNamed(name) === 'csv';
  // `format` holds for every file, so it is set only if all are alike and their names do not say so.
  if (!options.format && !hasJson && samples.length > 0 && !samples.some(isNamedTable)) {
    const [format, ...others] = await Promise.all(samples.map((sample) => formatOfText(sample, options)));
    if (format && others.every((other) => other === format)) {
      options.format = format;
      found.notices.push({ option: 'format', notice: problem(format === 'log' ? 'suggestedLog' : 'suggestedTable') });
    }
  }
  const tables = options.format ? (options.format === 'csv' ? samples : []) : samples.filter(isNamedTable);
  if (tables.length === 0) return;
  const { suggestCsv } = await import('./csv/suggest');
  adoptCsv(
    tables.map((sample) => suggestCsv(sample, options.csv)),
    found,
  );
}

const looksLikeJson = (start: string) =>
  startsLikeJson(start) || startsLikeScript(start) || /^\s*(\/[/*]|```|<[!?a-z])/i.test(start);

async function sampleOf(file: TextFile): Promise<TextSample> {
  const { name, bytes, encoding, truncated } = file;
  const textAt = async (from: number, to: number) => new TextDecoder(encoding).decode(await readRange(file, from, to));
  const start = await textAt(0, SMALL_BYTES);
  if (truncated) return { name, start, end: '' };
  return { name, start, end: bytes.size > SMALL_BYTES ? await textAt(bytes.size - END_BYTES, bytes.size) : undefined };
}

async function formatOfText(sample: TextSample, options: InputOptions): Promise<Format | undefined> {
  const [{ endsInJson }, { suggestCsv }] = await Promise.all([import('./log'), import('./csv/suggest')]);
  const lines = sample.start.split(LINE_END, SAMPLE_LINES).filter((line) => line.trim());
  if (lines.length === 0 || startsLikeDrawnTable(sample.start)) return undefined;
  if (sample.start.startsWith('\x1e')) return 'log';
  // The lines of a log may split evenly too, at the commas in their JSON or their times.
  if (!endsInJson(lines[0]) && !isNamedLog(sample.name) && suggestCsv(sample, options.csv).isTable) return 'csv';
  // A member of indented JSON, as in `"tags": []`, is no log line.
  const logLines = lines.filter(
    (line) => !/^\s*["'][^:]*["']\s*:|=\s*[{[]/.test(line.slice(0, 80)) && endsInJson(line),
  );
  return logLines.length >= lines.length / 5 || (isNamedLog(sample.name) && /\p{L}/u.test(lines[0]))
    ? 'log'
    : undefined;
}

/** These leave out a row only in a file that has one. */
const HARMLESS_TO_OTHERS = ['totals', 'units'];

/** The options hold for every file, so none is set that would harm some. Reading those then stops, or gives a notice. */
function adoptCsv(suggestions: CsvSuggestion[], { options, notices, offers }: SuggestedOptions): void {
  const [first] = suggestions;
  const all = new Map(suggestions.toReversed().flatMap(({ found }) => Object.entries(found)));
  for (const [option, { value, notice }] of all) {
    const isShared = suggestions.every(({ found }) => found[option as keyof typeof found]?.value === value);
    if (!isShared && !HARMLESS_TO_OTHERS.includes(option)) continue;
    options.csv = { ...options.csv, [option]: value };
    notices.push({ option: 'csv', notice });
  }
  for (const { fix, ...message } of first.doubts) if (fix) offers.push({ option: 'csv', message, ...fix });
}

async function suggestUnwrap(inputs: Input[] | AsyncIterable<Input>, { options, notices }: SuggestedOptions) {
  if (options.unwrap) return;
  const { dialectOf } = await import('./unwrap/unwrap');
  for await (const input of inputs) {
    const dialect =
      input.format !== 'csv' && input.bytes.size > 0 && (await dialectOf(shortened(input, WRAPPER_SAMPLE_BYTES)));
    if (!dialect) continue;
    options.unwrap = dialect;
    notices.push({ option: 'unwrap', notice: problem('suggestedUnwrap', { dialect }) });
    return;
  }
}

/**
 * A `wanted` for a sample of many files: the first few, and then one for each new pattern of name. So `users.json` is
 * in the sample of an archive even if a thousand files such as `general/2024-03-04.json` come before it.
 */
export function sampleOfNames(first: number, patterns: number): (name: string) => boolean {
  const seen = new Set<string>();
  let count = 0;
  return (name) => {
    const pattern = namePattern(name);
    const isNew = !seen.has(pattern);
    seen.add(pattern);
    return count++ < first || (isNew && patterns-- > 0);
  };
}
