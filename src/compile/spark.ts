import { backquoteName } from '../sql/quote';
import type { EngineDialect, NodeKind } from './dialect';

// The spark-sql command cuts a script at semicolons and fills in `${…}` before Spark parses it, and it knows nothing of
// backquotes or raw strings. So whatever could mislead it is written as an escape in an ordinary string.

function text(value: string): string {
  const escaped = value
    .replace(/[\\']/g, '\\$&')
    .replace(/\$(?=\{)|\p{Cc}/gu, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `'${escaped}'`;
}

function name(value: string): string {
  const quoted = backquoteName(value);
  return /['";\\\p{Cc}]|--|\/\*|\*\/|\$\{/u.test(value) ? `IDENTIFIER(${text(quoted)})` : quoted;
}

const KIND_TESTS: Record<NodeKind, (node: string) => string> = {
  null: (node) => `is_variant_null(${node})`,
  boolean: (node) => `schema_of_variant(${node}) = 'BOOLEAN'`,
  number: (node) => `left(schema_of_variant(${node}), 3) IN ('BIG', 'DEC', 'DOU')`,
  string: (node) => `schema_of_variant(${node}) = 'STRING'`,
  array: (node) => `try_cast(${node} AS ARRAY<VARIANT>) IS NOT NULL`,
  object: (node) => `try_cast(${node} AS STRUCT<any: VARIANT>) IS NOT NULL`,
};

/** Any number that no broken line is likely to end in. */
const END_MARK = -987654321;

/**
 * Spark's parsers ignore whatever follows the first value, so the text is parsed in a list, before a mark. Unlike
 * `parse_json`, `from_json` gives that list's elements without copying them.
 */
const parsePair = (json: string) =>
  `from_json('[' || ${json} || ',${END_MARK}]', 'ARRAY<VARIANT>', map('allowSingleQuotes', 'false', 'allowNonNumericNumbers', 'false'))`;
const firstOfPair = (json: string) =>
  `CASE WHEN array_size(pair) = 2 AND to_json(get(pair, 1)) = '${END_MARK}' THEN pair[0] ELSE raise_error('Not valid JSON: ' || left(${json}, 200)) END`;

// Each CAST of a VARIANT to a plain type builds and interprets an expression. For all but strings, `to_json` is four
// times as quick, so numbers are read from their text.

export const spark: EngineDialect = {
  title: 'Spark SQL',
  usage: 'Spark 4.1 or later: spark-sql -f script.sql',
  types: {
    node: 'VARIANT',
    nodes: 'ARRAY<VARIANT>',
    families: 'ARRAY<ARRAY<VARIANT>>',
    integers: 'ARRAY<BIGINT>',
    members: 'MAP<STRING, VARIANT>',
    text: 'STRING',
    texts: 'ARRAY<STRING>',
    integer: 'BIGINT',
    real: 'DOUBLE',
    boolean: 'BOOLEAN',
    instant: 'TIMESTAMP_LTZ',
    local: 'TIMESTAMP_NTZ',
  },
  functions: {
    map: 'transform',
    size: 'array_size',
    overlap: 'arrays_overlap',
    reverse: 'reverse',
    error: 'raise_error',
    first: 'min_by',
    last: 'max_by',
    join: 'array_join',
    fromMicros: 'timestamp_micros',
  },

  name,
  text,
  isTableName: (table) => /^\w{1,120}$/.test(table),
  foldName: (column) => column.toLowerCase(),
  pattern: (pattern) => (/['\p{Cc}]|\$\{|\\$/u.test(pattern) ? text(pattern) : `r'${pattern}'`),
  list: (items) => `array(${items.join(', ')})`,
  tuple: (items) => `struct(${items.map((item, at) => `${item} AS part${at + 1}`).join(', ')})`,
  lambda: (parameters, body) => `${parameters.length > 1 ? `(${parameters.join(', ')})` : parameters[0]} -> ${body}`,
  firstPlace: 0,
  at: (list, position) => `try_element_at(${list}, ${position})`,
  valueAt: (map, key) => `try_element_at(${map}, ${key})`,

  hasJavaPatterns: true,
  matches: (value, pattern) => `regexp_like(${value}, ${pattern})`,
  replaceAll(value, pattern, replacement) {
    // A digit after a group is escaped, or Java would take it for part of the group's number.
    const javas = replacement.replace(/\\\\|\\(\d)(\d?)|\$/g, (token, group?: string, digit?: string) =>
      group ? `$${group}${digit && `\\${digit}`}` : token === '$' ? '\\$' : token,
    );
    return `regexp_replace(${value}, ${pattern}, ${text(javas)})`;
  },
  trim: (side, value, characters) =>
    `trim(${{ trim: 'BOTH', ltrim: 'LEADING', rtrim: 'TRAILING' }[side]} ${characters} FROM ${value})`,
  expandsCase: true,
  divideIntegers: (dividend, divisor) => `${dividend} DIV ${divisor}`,
  toInstant: (local, zone) => `CAST(convert_timezone(${zone}, 'UTC', ${local}) || 'Z' AS TIMESTAMP_LTZ)`,
  toLocal: (instant, zone) => `convert_timezone('UTC', ${zone}, CAST(${instant} AS TIMESTAMP_NTZ))`,
  now: {
    value: 'session.loaded_at',
    statement: `DECLARE OR REPLACE VARIABLE loaded_at = date_format(now(), "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'")`,
  },

  is: (node, kind) => KIND_TESTS[kind](node),
  textOf: (node) => `CAST(${node} AS STRING)`,
  stringOf: (node) => spark.textOf(node),
  stringLike: (node, pattern) => `regexp_substr(${spark.textOf(node)}, ${spark.pattern(`^${pattern}\\z`)})`,
  jsonOf: (node) => `to_json(${node})`,
  parse: (json) => `transform(array(${parsePair(json)}), pair -> ${firstOfPair(json)})[0]`,
  constant: (json) => `parse_json(${json})`,
  toNode: (value) => `CAST(${value} AS VARIANT)`,
  integerOf: (node) => `CASE WHEN schema_of_variant(${node}) = 'BIGINT' THEN CAST(to_json(${node}) AS BIGINT) END`,
  shortNumberOf: (node) =>
    `CASE WHEN regexp_like(schema_of_variant(${node}), r'^DECIMAL\\((\\d|1[0-5]),') OR abs(CAST(${spark.integerOf(node)} AS DOUBLE)) < 1e15 ` +
    `THEN CAST(to_json(${node}) AS DOUBLE) END`,
  elementsOf: (node) => `try_cast(${node} AS ARRAY<VARIANT>)`,
  membersOf: (node) => `try_cast(${node} AS MAP<STRING, VARIANT>)`,
  keysOf: (node) => `map_keys(${spark.membersOf(node)})`,
  keepsMemberOrder: false,
  canFollow: (member) => !member.includes('"'),
  follow(node, names) {
    const path = names.map((member) => (/^\w+$/.test(member) ? `.${member}` : `["${member}"]`));
    return `variant_get(${node}, ${text(`$${path.join('')}`)})`;
  },

  begin(from, layout, claim) {
    const [files, documents] = [claim('input_files'), claim('documents')];
    const isLines = layout === 'lines';
    const json = isLines ? 'validate_utf8(value)' : `trim(LEADING '\\ufeff' FROM validate_utf8(value))`;
    const statements = [
      `CREATE OR REPLACE TEMPORARY VIEW ${files} USING text\nOPTIONS (path ${text(from)}, ${isLines ? `lineSep '\\n'` : `wholetext 'true'`})`,
      'SET spark.sql.ansi.enabled = true',
      'SET spark.sql.variant.allowDuplicateKeys = true',
      `SET TIME ZONE 'UTC'`,
      '-- For speed: Java never compiles a longer method, and work tables are read only once.\nSET spark.sql.codegen.hugeMethodLimit = 8000',
      'SET spark.sql.variant.writeShredding.enabled = false',
      [
        '-- from_json ignores what follows a value, so each is parsed with an end mark. The explode keeps it from being parsed twice.',
        `CREATE OR REPLACE TEMPORARY VIEW ${documents} AS`,
        'SELECT',
        `  url_decode(replace(input_file_name(), '+', '%2B')) AS file,`,
        '  input_file_block_start() AS block,',
        `  ${firstOfPair('value')} AS doc`,
        `FROM (SELECT value FROM ${files}${isLines ? ` WHERE regexp_like(value, r'\\S')` : ''})`,
        `LATERAL VIEW explode(array(${parsePair(json)})) AS pair`,
      ].join('\n'),
    ];
    return { statements, documents };
  },
  layouts: ['lines', 'single'],
  orderColumns: ['file', 'block'],
  newId: 'monotonically_increasing_id()',
  defineFunction({ name: called, parameters, returns, body }) {
    const typed = parameters.map(([parameter, type]) => `${parameter} ${spark.types[type]}`);
    return `CREATE OR REPLACE TEMPORARY FUNCTION ${called}(${typed.join(', ')}) RETURNS ${spark.types[returns]} RETURN\n${body}`;
  },
  callsInLambdas: false,
  explode(from, lists, keepsEmpty) {
    const columns = lists.map(([list]) => list).join(', ');
    const generator = lists.length === 1 ? `explode(${columns})` : `inline(arrays_zip(${columns}))`;
    return `SELECT * FROM ${from} LATERAL VIEW ${keepsEmpty ? 'OUTER ' : ''}${generator} AS ${lists.map(([, as]) => as).join(', ')}`;
  },
  drafts: true,
  // Ids are written once, to files that parent and children both read, so a task that is run again cannot change them.
  createWorkTable: (table) => `CREATE TABLE ${table} USING parquet AS`,
  dropWorkTable: (table) => `DROP TABLE IF EXISTS ${table}`,
  createOutput: ({ draft }) => `CREATE TABLE ${draft} USING parquet AS`,
  beforeOutputs: [],
  afterOutputs: (outputs) =>
    // A table that must not be there yet goes first, so that its failure leaves the others as they were.
    outputs
      .toSorted((one, other) => Number(one.isReplaced) - Number(other.isReplaced))
      .flatMap(({ name: table, draft, isReplaced }) => [
        ...(isReplaced ? [`DROP TABLE IF EXISTS ${name(table)}`] : []),
        `ALTER TABLE ${draft} RENAME TO ${name(table)}`,
      ]),
};
