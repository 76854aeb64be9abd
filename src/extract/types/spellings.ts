import { ByteWriter } from '../../json/byte-writer';
import { parseJson } from '../../json/parse';
import type { Tape } from '../../json/tape';
import { isNumberType, UNIX_FORMATS } from '../../recipe/check-column';
import { NUMBER_FORMATS } from '../../recipe/number-format';
import type { ColumnRule } from '../../recipe/schema';
import type { Value } from '../../rows/batch';
import { BatchBuilder } from '../batch-builder';
import { converterFor } from './convert';

export type SpeltType = 'integer' | 'real' | 'decimal' | 'date' | 'timestamp';
type Options = Pick<ColumnRule, 'format' | 'timezone'> & { type: SpeltType };

/** One way to read a column's values. */
export interface Spelling {
  /** What to set on the column. */
  options: Options;
  /** How many of the values it leaves dirty, and the first few. */
  dirty: number;
  dirtyExamples: string[];
  /** A value that it reads: where there are several spellings, one on which they differ. */
  example?: { before: string; after: string };
}

/**
 * `fits`: one spelling reads every value. `ambiguous`: several do and the person must choose, as between day and month.
 * `partial`: none does, and those that read the most are given. `none`: no value can be read.
 */
export interface SpellingTrial {
  outcome: 'fits' | 'ambiguous' | 'partial' | 'none';
  spellings: Spelling[];
}

const DAY_MASKS = [
  ...['/', '-', '.'].flatMap((mark) =>
    ['dd/MM/yyyy', 'MM/dd/yyyy', 'yyyy/MM/dd', 'dd/MM/yy', 'MM/dd/yy', 'yy/MM/dd', 'MM/yyyy', 'yyyy/MM']
      // No country writes the month first with dots.
      .filter((mask) => mark !== '.' || !mask.startsWith('MM/dd'))
      .map((mask) => mask.replaceAll('/', mark)),
  ),
  ...['d MMM yyyy', 'd MMM yy', 'd-MMM-yyyy', 'd-MMM-yy', 'd/MMM/yyyy', 'ddMMMyyyy', 'd MMM, yyyy', 'd. M. yyyy'],
  ...['MMM d, yyyy', 'MMM d yyyy', 'MMM yyyy', 'EEE, d MMM yyyy', 'EEE d MMM yyyy', 'EEE, MMM d, yyyy'],
  ...['yyyy年M月d日', 'yyyy年M月', 'yyyyMMdd', 'ddMMyyyy', 'MMddyyyy'],
];
const CLOCK_MASKS = ['HH:mm', 'HH:mm:ss', 'HH:mm:ss.SSSSSSSSS', 'h:mm a', 'h:mm:ss a', 'h:mma'];
const TIME_MASKS = [...CLOCK_MASKS, 'HH:mm:ss X', 'HH:mm:ssX'].flatMap((clock) => [` ${clock}`, `, ${clock}`]);
/** Those of Apache's logs, Unix's `date`, Twitter's API, and file names. */
const WHOLE_MASKS = [
  'dd/MMM/yyyy:HH:mm:ss X',
  'EEE MMM d HH:mm:ss yyyy',
  'EEE MMM d HH:mm:ss X yyyy',
  'yyyyMMddHHmmss',
];
/** A number is taken for a Unix time, or its digits for a date, only if that gives one of these years. */
const LIKELY_YEARS = { unix: [1980, 2100], digits: [1900, 2100] };
/** Hundreds of masks are tried on this many values, and only those that read one of them go on to the rest. */
const SCREENED_VALUES = 24;
const MOST_EXAMPLES = 5;

/** Tries the known spellings of a type on a column's values. NULL and blank values say nothing and are passed over. */
export function trySpellings(values: readonly Value[], type: SpeltType): SpellingTrial {
  const given = values.filter((value) => value !== null && String(value).trim() !== '');
  const texts = given.map(String);
  const json = given.map((value, at) => (typeof value === 'string' ? JSON.stringify(value) : texts[at]));
  const { tape, root } = parseJson(`[${json.join(',')}]`);
  const nodes = tape.children(root);
  const stride = Math.ceil(nodes.length / SCREENED_VALUES);
  const screened = nodes.filter((_, at) => at % stride === 0);
  const out = new BatchBuilder(new ByteWriter());

  const readings = candidates(type, texts)
    .filter((options) => readAll(options, tape, screened, out).some((after) => after !== undefined))
    .map((options) => {
      const results = readAll(options, tape, nodes, out);
      return { options, results, dirty: texts.filter((_, at) => results[at] === undefined) };
    });
  const fewest = Math.min(...readings.map(({ dirty }) => dirty.length));
  const best = readings
    .filter(({ dirty }) => dirty.length === fewest)
    .filter((reading, at, all) => !all.slice(0, at).some((earlier) => standsFor(earlier, reading)));

  const telling = texts.findIndex((_, at) => best.some(({ results }) => results[at] !== best[0].results[at]));
  return {
    outcome: best.length === 0 ? 'none' : fewest > 0 ? 'partial' : best.length > 1 ? 'ambiguous' : 'fits',
    spellings: best.map(({ options, results, dirty }) => {
      const at = results[telling] === undefined ? results.findIndex((after) => after !== undefined) : telling;
      return {
        options,
        dirty: dirty.length,
        dirtyExamples: [...new Set(dirty)].slice(0, MOST_EXAMPLES),
        example: { before: texts[at], after: results[at] as string },
      };
    }),
  };
}

interface Reading {
  options: Options;
  /** By value; undefined where it is dirty. */
  results: (string | undefined)[];
}

/** Two masks that agree so far (on 01/01/2024) will differ on next week's dates, so neither stands for the other. */
function standsFor(earlier: Reading, later: Reading): boolean {
  const { type, format } = earlier.options;
  return (isNumberType(type) || !format) && earlier.results.every((after, at) => after === later.results[at]);
}

/** In order of preference. */
function candidates(type: SpeltType, texts: string[]): Options[] {
  if (isNumberType(type)) return [{ type }, ...[...NUMBER_FORMATS.keys()].map((format) => ({ type, format }))];
  const times = texts.some((text) => text.includes(':')) ? TIME_MASKS : [];
  const masks = [...DAY_MASKS.flatMap((day) => [day, ...times.map((time) => day + time)]), ...WHOLE_MASKS];
  // The day of an instant depends on the place. UTC is a start that the person can see and change.
  const zone = type === 'date' ? { timezone: 'UTC' } : {};
  return [
    { type },
    ...masks.map((format) => ({ type, format })),
    ...[...UNIX_FORMATS.keys(), 'dotnet'].map((format) => ({ type, format, ...zone })),
  ];
}

function readAll(options: Options, tape: Tape, nodes: number[], out: BatchBuilder): Reading['results'] {
  const { format = '' } = options;
  const convert = converterFor({ name: '', ...options });
  const years = UNIX_FORMATS.has(format) ? LIKELY_YEARS.unix : /^[yMdHms]+$/.test(format) && LIKELY_YEARS.digits;
  return nodes.map((node) => {
    out.cellCount = out.text.length = 0;
    if (convert(tape, node, out, 0)) return undefined;
    const after = out.text.toString() || String(out.numbers[0]);
    const year = Number(after.slice(0, 4));
    return years && (year < years[0] || year >= years[1]) ? undefined : after;
  });
}
