// A column's type, as a call that converts a node or fails the script. The rules are those of docs/types.md.
import { CURRENCY, DASH, NUMBER_FORMATS } from '../recipe/number-format';
import type { ColumnRule } from '../recipe/schema';
import { BOOLEAN_CELL, INTEGER_CELL, JSON_CELL, REAL_CELL, TEXT_CELL, WIDE_CELL } from '../rows/batch';
import { converter, type Conversion } from './converter';
import { asDate } from './dates';
import { isNull, reject, TRIMMED } from './nodes';
import type { ColumnSample } from './sample';
import { cases, usually, when, type Helper, type Sql } from './sql';

/** The one type that an `auto` column gets in a script. `mixed` is text that any value may become. */
export type AutoType = 'boolean' | 'integer' | 'real' | 'text' | 'mixed';

const MOST_DIGITS = 38;
const DEFAULT_SCALE = 18;
const JSON_NUMBER = String.raw`^-?\d+(\.\d+)?([eE][+-]?\d+)?\z`;
/** A string that is plainly a number, and no code: see `spellingOfBytes`. */
const PLAIN_NUMBER = String.raw`^-?((0|[1-9]\d*)(\.\d+)?|\.\d+|\d(\.\d{1,16})?(e[+-]?|E[+-])\d{1,3}|\d\.\d{1,16}E\d{1,3})\z`;
/** `1.000` may be a thousand. */
const ONE_OR_THOUSAND = String.raw`^-?[1-9]\d{0,2}\.000\z`;
/** More than the 17 significant digits that tell a double. */
const LONG_FRACTION = String.raw`^-?[0.]*[1-9](\.?\d){16}[\d.]*[1-9]`;

const bits = (...kinds: number[]) => kinds.reduce((all, kind) => all | (1 << kind), 0);
const VALUE_KINDS = bits(BOOLEAN_CELL, INTEGER_CELL, REAL_CELL, WIDE_CELL, TEXT_CELL, JSON_CELL);
const AUTO_KINDS: [AutoType, number][] = [
  ['text', bits(TEXT_CELL, JSON_CELL)],
  ['boolean', bits(BOOLEAN_CELL)],
  ['integer', bits(INTEGER_CELL, WIDE_CELL)],
  ['real', bits(INTEGER_CELL, REAL_CELL)],
];

export function autoTypeOf({ kinds }: ColumnSample): AutoType {
  return AUTO_KINDS.find(([, taken]) => (kinds & VALUE_KINDS & ~taken) === 0)?.[0] ?? 'mixed';
}

export const isAuto = ({ type = 'auto' }: ColumnRule) => type === 'auto';

/** The column's own type, or what `auto` comes to. */
export const typeOf = ({ rule, sample }: Conversion) => (isAuto(rule) ? autoTypeOf(sample) : rule.type);

export const hasValues = ({ kinds }: ColumnSample) => (kinds & VALUE_KINDS) !== 0;

/** The sample, as if it had also held these values of the recipe. */
export function withConstants(sample: ColumnSample, values: unknown[]): ColumnSample {
  const kindOf = (value: unknown) => {
    if (typeof value === 'number') return Number.isSafeInteger(value) ? INTEGER_CELL : REAL_CELL;
    return typeof value === 'boolean' ? BOOLEAN_CELL : TEXT_CELL;
  };
  return { ...sample, kinds: sample.kinds | bits(...values.filter((value) => value != null).map(kindOf)) };
}

const NUMBER_TEXT = converter(
  'number_text',
  'text',
  'The digits of a number, or of a string that is plainly one. "007" is a code, and fails.',
  (sql, v, col) => {
    const { is, jsonOf } = sql.dialect;
    const trimmed = sql.call(TRIMMED, v);
    return cases(
      [
        [`${is(v, 'number')} AND ${sql.matches(jsonOf(v), JSON_NUMBER)}`, jsonOf(v)],
        [`${trimmed} IS NULL`, 'NULL'],
        [sql.matches(trimmed, PLAIN_NUMBER), trimmed],
      ],
      reject(sql, v, col, 'a number'),
    );
  },
);

const isSafeInteger = (sql: Sql, digits: string) => `abs(${sql.cast(digits, 'real')}) <= ${Number.MAX_SAFE_INTEGER}`;

/** Whether a double holds the number: it is neither infinite nor too small to tell from zero. */
function isInRange(sql: Sql, digits: string): string {
  const size = `abs(${sql.cast(digits, 'real')})`;
  return `${size} < ${sql.cast(`'Infinity'`, 'real')} AND (${size} > 0 OR NOT ${sql.matches(digits, '^[^eE]*[1-9]')})`;
}

const AS_INTEGER = converter('as_integer', 'integer', 'A whole number of up to 64 bits.', (sql, v, col) => {
  const { is, jsonOf, integerOf } = sql.dialect;
  const digits = sql.call(NUMBER_TEXT, v, col);
  const decimal = `try_cast(${digits} AS DECIMAL(38, 19))`;
  const isFine = sql.matches(digits, String.raw`\.\d{19}\d*[1-9]|[1-9].*[eE]-0*[1-9]\d`);
  const isWhole = `${decimal} = floor(${decimal}) AND NOT ${isFine} AND try_cast(${decimal} AS BIGINT) IS NOT NULL`;
  const others = cases(
    [
      [is(v, 'boolean'), when(`${jsonOf(v)} = 'true'`, '1', '0')],
      [`${digits} IS NULL`, 'NULL'],
      [`${is(v, 'string')} AND ${sql.matches(digits, ONE_OR_THOUSAND)}`, reject(sql, v, col, 'plainly an integer')],
      [isWhole, sql.cast(decimal, 'integer')],
    ],
    reject(sql, v, col, 'an integer'),
  );
  return usually(integerOf(v), others);
});

const AS_REAL = converter('as_real', 'real', 'A double. A string must not lose digits to it.', (sql, v, col) => {
  const digits = sql.call(NUMBER_TEXT, v, col);
  const isLong = sql.matches(digits, String.raw`^-?(\d{16,}\.|[0.]*[1-9](\.?\d){17})|.{40}`);
  const keepsDigits = `${sql.matches(digits, '[eE]')} OR (${isSafeInteger(sql, digits)} AND NOT ${isLong})`;
  const others = cases(
    [
      [`${v} IS NULL`, 'NULL'],
      [`${digits} IS NULL`, 'NULL'],
      [`${isInRange(sql, digits)}\n  AND (${sql.dialect.is(v, 'number')} OR ${keepsDigits})`, sql.cast(digits, 'real')],
    ],
    reject(sql, v, col, 'a number that a double holds'),
  );
  return usually(sql.dialect.shortNumberOf(v), others);
});

const EXACT_DIGITS = converter(
  'exact_digits',
  'text',
  `The digits of a decimal that has no scale, which must not need rounding to ${DEFAULT_SCALE} places.`,
  (sql, v, col) => {
    const digits = sql.call(NUMBER_TEXT, v, col);
    const decimals = `length(${sql.extract(digits, String.raw`\.(\d*[1-9])`, 1)})`;
    const power = `coalesce(try_cast(${sql.extract(digits, '[eE](.*)', 1)} AS BIGINT), 0)`;
    const error = reject(sql, v, col, `a decimal of up to ${DEFAULT_SCALE} places`);
    return cases([[`${decimals} - ${power} > ${DEFAULT_SCALE}`, error]], digits);
  },
);

const AS_BOOLEAN = converter('as_boolean', 'boolean', 'True, false, 1 or 0, or a string of one.', (sql, v, col) => {
  const { is, jsonOf } = sql.dialect;
  const word = `lower(${sql.call(TRIMMED, v)})`;
  return cases(
    [
      [is(v, 'boolean'), `${jsonOf(v)} = 'true'`],
      [`${word} IS NULL`, 'NULL'],
      [`${word} IN ('true', 'false', '1', '0')`, `${word} IN ('true', '1')`],
      [sql.matches(jsonOf(v), String.raw`^[01]\.0+\z`), `left(${jsonOf(v)}, 1) = '1'`],
    ],
    reject(sql, v, col, 'a boolean'),
  );
});

const AS_TEXT: Helper = {
  name: 'as_text',
  comment: 'A string as it is, and anything else as JSON text.',
  parameters: { v: 'node' },
  returns: 'text',
  body: ({ dialect }, v) => dialect.textOf(v),
};

const AS_SHORT_TEXT: Helper = {
  name: 'as_short_text',
  comment: 'Text of at most so many characters.',
  parameters: { v: 'node', most: 'integer', col: 'text' },
  returns: 'text',
  body(sql, v, most, col) {
    const text = sql.dialect.textOf(v);
    return when(`length(${text}) > ${most}`, reject(sql, v, col, 'short enough'), text);
  },
};

const AS_JSON: Helper = {
  name: 'as_json',
  comment: 'JSON text. Null is NULL.',
  parameters: { v: 'node' },
  returns: 'text',
  body: ({ dialect }, v) => `nullif(${dialect.jsonOf(v)}, 'null')`,
};

const IS_LONG: Helper = {
  name: 'is_long_number',
  comment: 'Whether neither an integer nor a double holds a number, which is then kept as text.',
  parameters: { v: 'node' },
  returns: 'boolean',
  body(sql, v) {
    const digits = sql.dialect.jsonOf(v);
    return cases(
      [
        [`NOT (${sql.dialect.is(v, 'number')})`, 'false'],
        [sql.matches(digits, String.raw`^-?\d+\z`), `try_cast(${digits} AS BIGINT) IS NULL`],
        [sql.matches(digits, LONG_FRACTION), 'true'],
      ],
      `NOT (${isInRange(sql, digits)})`,
    );
  },
};

/** An `auto` column that takes only what the sample's values were. */
function sampled(type: 'boolean' | 'integer' | 'real' | 'text', kind: string, body: (sql: Sql, v: string) => string[]) {
  return converter(`auto_${type}`, type, `For a column that had ${kind} in the sample.`, (sql, v, col) => {
    const [usual, isOther, other] = body(sql, v);
    const error = reject(sql, v, col, `like the sample, which had ${kind}. Give the column a type`);
    const rest = cases([[isNull(sql, v), 'NULL'], ...(isOther ? [[isOther, other] as [string, string]] : [])], error);
    return usually(usual, rest);
  });
}

export const AUTO: Record<AutoType, Helper> = {
  boolean: sampled('boolean', 'only booleans', ({ dialect }, v) => [
    when(dialect.is(v, 'boolean'), `${dialect.jsonOf(v)} = 'true'`),
  ]),
  integer: sampled('integer', 'only integers', (sql, v) => [
    sql.dialect.integerOf(v),
    sql.matches(sql.dialect.jsonOf(v), String.raw`^-?\d{1,15}(\.0+)?\z`),
    sql.cast(sql.cast(sql.dialect.jsonOf(v), 'real'), 'integer'),
  ]),
  real: sampled('real', 'only numbers that a double holds', (sql, v) => {
    const digits = sql.dialect.jsonOf(v);
    const isExact = when(sql.matches(digits, '[.eE]'), `NOT ${sql.call(IS_LONG, v)}`, isSafeInteger(sql, digits));
    const isNumber = sql.matches(sql.dialect.jsonOf(v), JSON_NUMBER);
    return [sql.dialect.shortNumberOf(v), when(isNumber, isExact), sql.cast(digits, 'real')];
  }),
  text: sampled('text', 'only text or nothing', (sql, v) => {
    const { is, stringOf, jsonOf } = sql.dialect;
    const isOther = `${is(v, 'array')} OR ${is(v, 'object')} OR ${sql.call(IS_LONG, v)}`;
    return [when(is(v, 'string'), stringOf(v)), isOther, jsonOf(v)];
  }),
  mixed: converter('auto_mixed', 'text', 'For a column that had values of several types in the sample.', (sql, v) => {
    const { is, textOf, jsonOf } = sql.dialect;
    return cases(
      [
        [is(v, 'boolean'), when(`${jsonOf(v)} = 'true'`, `'1'`, `'0'`)],
        [is(v, 'number'), sql.replaceAll(sql.dialect.jsonOf(v), String.raw`\.0+\z`, '')],
      ],
      textOf(v),
    );
  }),
};

/** Reads a string in a number format as a number. Other values stay as they are. See `numberNormaliser`. */
function formatReader(format: string): Helper {
  const { group, point } = NUMBER_FORMATS.get(format) as { group: string; point: string };
  const fraction = String.raw`(?:[${point}](?:--?|\d*))?`;
  const whole = `(?:[1-9]\\d{0,2}(?:[${group}]\\d{3})+|\\d+)${fraction}|[${point}]\\d+`;
  const margin = String.raw`[\s\p{Z}¤]*`;
  const signed = (before: string, after: string) => `${before}${margin}(?:${whole})${margin}${after}`;
  const name = `number_format_${[...NUMBER_FORMATS.keys()].indexOf(format) + 1}`;
  const bare: Helper = {
    name: 'without_currency',
    comment: 'A string with ¤ for each currency, and a hyphen for each dash.',
    parameters: { v: 'node' },
    returns: 'text',
    body: (sql, v) => sql.replaceAll(sql.replaceAll(sql.call(TRIMMED, v), CURRENCY, '¤'), DASH, '-'),
  };
  return converter(name, 'node', `A number that is written like ${format}.`, (sql, v, col) => {
    const text = sql.call(bare, v);
    const isNumber = `^${margin}(?:${signed('[+-]?', '')}|${signed('', '-')}|${signed('\\(', '\\)')})${margin}\\z`;
    const unsigned = sql.replaceAll(text, `[${point}]--?`, '');
    const sign = when(sql.matches(unsigned, '[-(]'), `'-'`, `''`);
    const digits = `replace(${sql.replaceAll(sql.extract(text, whole, 0), `[^\\d${point}]`, '')}, '${point}', '.')`;
    const plain = sql.replaceAll(sql.replaceAll(`'0' || ${digits}`, String.raw`^0+(\d)`, '\\1'), String.raw`\.\z`, '');
    return cases(
      [
        [`${text} IS NULL OR NOT ${sql.dialect.is(v, 'string')}`, v],
        [sql.matches(text, isNumber), sql.dialect.constant(`${sign} || ${plain}`)],
      ],
      reject(sql, v, col, `a number like ${format}`),
    );
  });
}

/** The node as a value of the column's type. */
export function convertNode(sql: Sql, node: string, to: Conversion): string {
  const { rule, sample, label, at } = to;
  const { type = 'auto', format, length, precision, scale = precision && 0 } = rule;
  const number = () => (format === undefined ? node : sql.call(formatReader(format), node, label));
  switch (type) {
    case 'auto':
      return sql.call(AUTO[autoTypeOf(sample)], node, label);
    case 'text':
      return length === undefined ? sql.call(AS_TEXT, node) : sql.call(AS_SHORT_TEXT, node, String(length), label);
    case 'json':
      return sql.call(AS_JSON, node);
    case 'integer':
      return sql.call(AS_INTEGER, number(), label);
    case 'real':
      return sql.call(AS_REAL, number(), label);
    case 'boolean':
      return sql.call(AS_BOOLEAN, node, label);
    case 'decimal': {
      if (Math.max(precision ?? 0, scale ?? 0) > MOST_DIGITS)
        sql.refuse([...at, precision ? 'precision' : 'scale'], 'precision');
      const digits = sql.call(scale === undefined ? EXACT_DIGITS : NUMBER_TEXT, number(), label);
      return `CAST(${digits} AS DECIMAL(${precision ?? MOST_DIGITS}, ${scale ?? DEFAULT_SCALE}))`;
    }
    case 'date':
    case 'timestamp':
      return asDate(sql, node, to);
  }
}
