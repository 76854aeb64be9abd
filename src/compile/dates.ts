// Every spelling of a date is first turned into ISO text or microseconds, which the targets read alike.
import { UNIX_FORMATS } from '../recipe/check-column';
import { leastDigits, MONTHS, parseMask, WEEKDAYS, type MaskLetter, type MaskPart } from '../recipe/date-mask';
import { converter, type Conversion } from './converter';
import { reject, TRIMMED } from './nodes';
import { escapePattern } from './patterns';
import { cases, usually, when, type Helper, type Sql } from './sql';

const OFFSET = String.raw`(?i:Z|UTC|GMT)|[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?`;
/** The years 0 to 9999. */
const MICROS_RANGE = '-62167219200000000 AND 253402300799999999';

/** What ISO text may hold: the usual zone, any zone that a run takes, and the digits of a second. */
const ISO_KINDS = {
  instant: { words: 'a timestamp with a zone, as in the sample', usual: 'Z', zone: ` ?(${OFFSET})`, finer: '0*' },
  local: { words: 'a timestamp with no zone, as in the sample', usual: '', zone: '', finer: '0*' },
  time: { words: 'a timestamp', usual: 'Z?', zone: `( ?(${OFFSET}))?`, finer: '0*' },
  date: { words: 'a date', usual: 'Z?', zone: `( ?(${OFFSET}))?`, finer: '\\d*' },
};

function isoReader(kind: keyof typeof ISO_KINDS): Helper {
  const { words, usual, zone, finer } = ISO_KINDS[kind];
  const withTime = (time: string) => (kind === 'instant' ? time : `(${time})?`);
  const clock = String.raw`([01]\d|2[0-3])(:?[0-5]\d(:?[0-5]\d([.,]\d{1,6}${finer})?)?)?`;
  const usualTime = String.raw`T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,6})?${usual}`;
  const anyForm = String.raw`^\d{4}(-\d\d-\d\d|\d{4})${withTime(`[Tt ]${clock}${zone}`)}\z`;
  return converter(`iso_${kind}`, 'text', `ISO 8601 text in its usual form, for ${words}.`, (sql, v, col) => {
    const { is, stringLike } = sql.dialect;
    const text = sql.call(TRIMMED, v);
    const digitsOf = (part: string, count: number) => `rpad(${sql.replaceAll(part, '\\D', '')}, ${count}, '0')`;
    const fields = String.raw`(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)`;
    const digits = digitsOf(sql.extract(text, String.raw`^[\d-]+([Tt ][\d:.,]+)?`, 0), 20);
    const local = sql.replaceAll(digits, fields, String.raw`\1-\2-\3T\4:\5:\6.`);
    const sign = sql.extract(text, String.raw`[Tt ].*([+-])`, 1);
    const offset = sql.replaceAll(digitsOf(sql.extract(text, String.raw`[\d:]+\z`, 0), 4), String.raw`^(\d\d)`, '\\1:');
    const inZone = cases(
      [
        [`${sign} <> ''`, `${sign} || ${offset}`],
        [sql.matches(text, '[A-Za-z]\\z'), `'Z'`],
      ],
      `''`,
    );
    const others = cases(
      [
        [`${v} IS NULL`, 'NULL'],
        [`${text} IS NULL`, 'NULL'],
        [`${is(v, 'string')} AND ${sql.matches(text, anyForm)}`, `${local} || ${inZone}`],
      ],
      reject(sql, v, col, kind === 'date' ? words : `${words}, to the microsecond`),
    );
    return usually(stringLike(v, String.raw`\d{4}-\d\d-\d\d${withTime(usualTime)}`), others);
  });
}

const hasZone = (sql: Sql, iso: string) => sql.matches(iso, 'T.*[Z+-]');

const INSTANT_IN: Helper = {
  name: 'instant_in',
  comment: 'ISO text as an instant. A time with no offset is in this zone.',
  parameters: { iso: 'text', zone_name: 'text' },
  returns: 'instant',
  body: (sql, iso, zone) =>
    cases([[hasZone(sql, iso), sql.cast(iso, 'instant')]], sql.dialect.toInstant(sql.cast(iso, 'local'), zone)),
};

const LOCAL_IN: Helper = {
  name: 'local_in',
  comment: 'ISO text as the time on the clocks of this zone.',
  parameters: { iso: 'text', zone_name: 'text' },
  returns: 'local',
  body: (sql, iso, zone) =>
    cases([[hasZone(sql, iso), sql.dialect.toLocal(sql.cast(iso, 'instant'), zone)]], sql.cast(iso, 'local')),
};

/** Reads a count since 1970 as microseconds. For a date, finer digits do not matter. */
function countReader(format: string, isDate: boolean): Helper {
  const power = (UNIX_FORMATS.get(format) ?? 0) + 3;
  const name = `read_${format.replace('-', '_')}${isDate ? '_day' : ''}`;
  return converter(name, 'integer', `A ${format} time, in microseconds.`, (sql, v, col) => {
    const text = sql.call(TRIMMED, v);
    const pattern =
      format === 'dotnet'
        ? String.raw`^\\?/Date\((-?\d{1,15})([+-]\d{4})?\)\\?/\z`
        : String.raw`^([+-]?\d+(\.\d{1,9})?0*([eE]\+?\d+)?)\z`;
    const micros = `try_cast(${sql.extract(text, pattern, 1)} AS DECIMAL(28, 9)) * ${10 ** power}`;
    const isValid = `${micros} BETWEEN ${MICROS_RANGE}${isDate ? '' : `\n  AND ${micros} = floor(${micros})`}`;
    const others = cases(
      [
        [`${text} IS NULL`, 'NULL'],
        [isValid, sql.cast(`floor(${micros})`, 'integer')],
      ],
      reject(sql, v, col, `a ${format} time, to the microsecond`),
    );
    if (format === 'dotnet' || power < 0) return others;
    const whole = sql.dialect.integerOf(v);
    return cases([[`${whole} BETWEEN 0 AND ${2e17 / 10 ** power}`, `${whole} * ${10 ** power}`]], others);
  });
}

const anyWord = (words: string[]) =>
  `(?i:${words.map((word) => `${word.slice(0, 3)}(?:${word.slice(3)})?`).join('|')})`;

function fieldPattern(letter: MaskLetter, length: number, least: number): string {
  if (letter === 'y') return `\\d{${length}}`;
  if (letter === 'M' && length > 2) return anyWord(MONTHS);
  if (letter === 'a') return '(?i:am|pm)';
  if (letter === 'h') return least === 1 ? '1[0-2]|0?[1-9]' : '1[0-2]|0[1-9]';
  if (letter === 'X' || letter === 'Z') return OFFSET;
  return `\\d{${least},${letter === 'S' ? length : 2}}`;
}

/** Rewrites a date in a mask as an ISO string. */
function maskReader(format: string, name: string): Helper {
  const mask = parseMask(format) as MaskPart[];
  const fields: { letter: MaskLetter; length: number }[] = [];
  const parts = mask.map((part, index) => {
    if ('literal' in part) return escapePattern(new TextDecoder().decode(part.literal));
    if (part.letter === 'E') return anyWord(WEEKDAYS);
    fields.push(part);
    return `(${fieldPattern(part.letter, part.length, leastDigits(mask, index, part.length))})`;
  });
  const pattern = `^${parts.join('')}\\z`;
  const lengthOf = (wanted: MaskLetter) => fields.find(({ letter }) => letter === wanted)?.length ?? 0;

  return converter(name, 'node', `A date like ${format}, as an ISO string.`, (sql, v, col) => {
    const text = sql.call(TRIMMED, v);
    const field = (letters: string, otherwise = "''") => {
      const at = fields.findIndex(({ letter }) => letters.includes(letter));
      return at < 0 ? otherwise : sql.extract(text, pattern, at + 1);
    };
    const numberAt = (letter: string) => sql.cast(field(letter), 'integer');
    const padded = (value: string) => `lpad(${sql.cast(value, 'text')}, 2, '0')`;
    const monthNames = sql.texts(MONTHS.map((month) => month.slice(0, 3)));
    const iso = [
      lengthOf('y') === 4 ? field('y') : sql.cast(`1969 + (${numberAt('y')} + 31) % 100`, 'text'),
      padded(lengthOf('M') > 2 ? `array_position(${monthNames}, lower(left(${field('M')}, 3)))` : field('M')),
      padded(field('d', '1')),
      `'T'`,
      padded(
        lengthOf('h') ? `${numberAt('h')} % 12 + ${when(`lower(${field('a')}) = 'pm'`, '12', '0')}` : field('H', '0'),
      ),
      padded(field('m', '0')),
      padded(field('s', '0')),
      `'.' || ${field('S', "'0'")}`,
      field('XZ'),
    ];
    return cases(
      [
        [`${text} IS NULL`, 'NULL'],
        [sql.matches(text, pattern), sql.dialect.toNode(`concat(\n    ${iso.join(',\n    ')})`)],
      ],
      reject(sql, v, col, `a date like ${format}`),
    );
  });
}

/** The node as a DATE, or as the kind of timestamp that the sample had. */
export function asDate(sql: Sql, node: string, { rule, sample, label, at }: Conversion): string {
  const { text, functions, toLocal } = sql.dialect;
  const { format, timezone } = rule;
  const isDate = rule.type === 'date';
  if (sample.hasFineDigits) sql.refuse([...at, 'type'], 'fineTime');
  if (format === 'dotnet' || UNIX_FORMATS.has(format ?? '')) {
    const instant = `${functions.fromMicros}(${sql.call(countReader(format as string, isDate), node, label)})`;
    return isDate ? `CAST(${toLocal(instant, text(timezone as string))} AS DATE)` : instant;
  }

  const string = format === undefined ? node : sql.call(maskReader(format, sql.numbered('mask', format)), node, label);
  const iso = (kind: keyof typeof ISO_KINDS) => sql.call(isoReader(kind), string, label);
  if (isDate && timezone === undefined) return `CAST(left(${iso('date')}, 10) AS DATE)`;
  if (isDate) return `CAST(${sql.call(LOCAL_IN, iso('date'), text(timezone as string))} AS DATE)`;
  if (timezone !== undefined) return sql.call(INSTANT_IN, iso('time'), text(timezone));
  if (sample.hasInstant && sample.hasLocal) sql.refuse([...at, 'type'], 'mixedZones');
  const maskHasZone = parseMask(format ?? '')?.some((part) => 'letter' in part && 'XZ'.includes(part.letter));
  const kind = (maskHasZone ?? !sample.hasLocal) ? 'instant' : 'local';
  return sql.cast(iso(kind), kind);
}
