import { foldName } from '../recipe/names';
import { quoteName, quoteText } from '../sql/quote';
import { KEPT_LINE_BREAK, type EngineDialect, type FileLayout, type NodeKind, type StructFields } from './dialect';
import { when } from './sql';

/** `json_transform` reads numbers through doubles, unless its structure has a DECIMAL: it then keeps them as written. */
const EXACT = 'keep every digit';
const WHOLE_FILES = `format = 'unstructured', maximum_object_size = ${1 << 28}`;
const READER_OPTIONS: Record<FileLayout, string> = {
  lines: `format = 'newline_delimited'`,
  elements: `format = 'array'`,
  single: WHOLE_FILES,
  concatenated: WHOLE_FILES,
};

const stringOf = (node: string) => `(${node} ->> '$')`;
const raw = (node: string) => `${node}::VARCHAR`;

function text(value: string): string {
  const quoted = quoteText(value).replace(/\p{Cc}/gu, (sign) => `' || chr(${sign.charCodeAt(0)}) || '`);
  return /\p{Cc}/u.test(value) ? `(${quoted})` : quoted;
}

const pathOf = (names: string[]) =>
  text(`$${names.map((name) => (/^\w+$/.test(name) ? `.${name}` : `."${name}"`)).join('')}`);

const KIND_TESTS: Record<NodeKind, (json: string) => string> = {
  null: (json) => `${json} = 'null'`,
  boolean: (json) => `${json} IN ('true', 'false')`,
  number: (json) => `ascii(${json}) BETWEEN 45 AND 57`,
  string: (json) => `starts_with(${json}, '"')`,
  array: (json) => `starts_with(${json}, '[')`,
  object: (json) => `starts_with(${json}, '{')`,
};

function membersIn(structure: StructFields): string[] {
  return [...structure].map(
    ([name, inner]) => `${JSON.stringify(name)}: ${inner.size === 0 ? '"JSON"' : `{${membersIn(inner).join(', ')}}`}`,
  );
}

/** The paths of the objects that a structure reads. */
function objectsIn(structure: StructFields, names: string[] = []): string[][] {
  return structure.size > 0
    ? [names, ...[...structure].flatMap(([name, inner]) => objectsIn(inner, [...names, name]))]
    : [];
}

/** Outside the strings: a comma before a closing bracket, or letters that only NaN and Infinity have. */
const NOT_JSON = String.raw`^(?:[^"]|"(?:[^"\\]|\\.)*")*(?:,\s*[}\]]|(?i:an|i))`;
/** The same, but in strings too. A search that starts with one fixed sign is so quick that these take half the time. */
const SUSPECTS = [
  String.raw`,\s*(?:[}\]]|-?(?i:nan|inf))`,
  ...[':', '\\[', '^'].map((sign) => String.raw`${sign}\s*-?(?i:nan|inf)`),
];
const STRICT_JSON = `-- DuckDB's parser takes trailing commas, NaN and Infinity, which are not JSON. The quick tests come first.
CREATE OR REPLACE TEMP MACRO strict_json(v, place) AS
  CASE
    WHEN NOT (${SUSPECTS.map((pattern) => `regexp_matches(v, ${text(pattern)})`).join('\n      OR ')})
      THEN v
    WHEN regexp_matches(v, ${text(NOT_JSON)})
      THEN error(place || ' has a trailing comma, NaN or Infinity: ' || left(v, 200))
    ELSE v
  END`;

const duplicateKeyError = (node: string) =>
  `error('An object has a key twice. Pass the files through jq -c, which keeps the last: ' || left(${node}, 200))`;
// Searching a short list for each of its elements is three times as quick as `list_unique`.
const UNIQUE_KEYS = `-- Fails if an object at one of these paths has a key twice, of which DuckDB would take the first.
CREATE OR REPLACE TEMP MACRO unique_keys(v, paths) AS
  CASE
    WHEN list_contains(list_transform(json_keys(v, paths), lambda names: CASE
      WHEN len(names) > 50 THEN list_unique(names) < len(names)
      ELSE len(filter(names, lambda name, place: list_position(names, name) < place)) > 0
    END), true)
      THEN ${duplicateKeyError('v')}
    ELSE v
  END`;

const convert = (node: string, type: string) =>
  `json_transform(concat('{"it":', coalesce(${raw(node)}, 'null'), '}'), '{"it": ${type}, "${EXACT}": "DECIMAL"}').it`;
const withNulls = (list: string) => `list_transform(${list}, lambda child: coalesce(child, 'null'::JSON))`;

export const duckdb: EngineDialect = {
  title: 'DuckDB',
  usage: 'DuckDB 2.0 or later: duckdb -bail tables.duckdb -f script.sql',
  types: {
    node: 'JSON',
    nodes: 'JSON[]',
    families: 'JSON[][]',
    integers: 'BIGINT[]',
    members: 'MAP(VARCHAR, JSON)',
    text: 'VARCHAR',
    texts: 'VARCHAR[]',
    integer: 'BIGINT',
    real: 'DOUBLE',
    boolean: 'BOOLEAN',
    instant: 'TIMESTAMPTZ',
    local: 'TIMESTAMP',
  },
  functions: {
    map: 'list_transform',
    size: 'len',
    overlap: 'list_has_any',
    reverse: 'list_reverse',
    error: 'error',
    first: 'arg_min_null',
    last: 'arg_max_null',
    join: 'array_to_string',
    fromMicros: 'make_timestamptz',
  },

  name: (name) => quoteName(name).replaceAll('\n', KEPT_LINE_BREAK),
  text,
  isTableName: () => true,
  foldName,
  pattern: text,
  list: (items) => `[${items.join(', ')}]`,
  tuple: (items) => `{${items.map((item, at) => `part${at + 1}: ${item}`).join(', ')}}`,
  lambda: (parameters, body) => `lambda ${parameters.join(', ')}: ${body}`,
  firstPlace: 1,
  at: (list, position) => `list_extract(${list}, ${position})`,
  valueAt: (map, key) => `map_extract_value(${map}, ${key})`,

  hasJavaPatterns: false,
  matches: (value, pattern) => `regexp_matches(${value}, ${pattern})`,
  replaceAll: (value, pattern, replacement) => `regexp_replace(${value}, ${pattern}, ${text(replacement)}, 'g')`,
  trim: (side, value, characters) => `${side}(${value}, ${characters})`,
  expandsCase: false,
  divideIntegers: (dividend, divisor) => `${dividend} // ${divisor}`,
  // Of a time that comes twice DuckDB takes the later, so the offset of the day before is tried first.
  toInstant(local, zone) {
    const early = `timezone(${zone}, ${local} - INTERVAL 1 DAY) + INTERVAL 24 HOURS`;
    return `CASE WHEN timezone(${zone}, ${early}) = ${local} THEN ${early} ELSE timezone(${zone}, ${local}) END`;
  },
  toLocal: (instant, zone) => `timezone(${zone}, ${instant})`,
  now: {
    value: `getvariable('loaded_at')`,
    statement: `SET VARIABLE loaded_at = strftime(make_timestamp(epoch_us(now())), '%Y-%m-%dT%H:%M:%S.%gZ')`,
  },

  is: (node, kind) => KIND_TESTS[kind](raw(node)),
  // `->>` would take a number through a double.
  textOf: (node) => when(KIND_TESTS.string(raw(node)), stringOf(node), `nullif(${raw(node)}, 'null')`),
  stringOf,
  stringLike: (node, pattern) => when(duckdb.matches(raw(node), text(`^"${pattern}"\\z`)), stringOf(node)),
  jsonOf: raw,
  parse: (value) =>
    `strict_json(CAST(trim(${value}, chr(9) || chr(10) || chr(13) || ' ') AS JSON), 'A string of JSON')`,
  constant: (json) => `CAST(${json} AS JSON)`,
  toNode: (value) => `to_json(${value})`,
  integerOf: (node) =>
    `CASE WHEN NOT (contains(${node}, '.') OR contains(${node}, 'e') OR contains(${node}, 'E')) THEN try_cast(${raw(node)} AS BIGINT) END`,
  shortNumberOf: (node) =>
    `CASE WHEN strlen(${node}) < 16 AND NOT (contains(${node}, 'e') OR contains(${node}, 'E')) THEN try_cast(${raw(node)} AS DOUBLE) END`,
  elementsOf: (node) => withNulls(convert(node, '["JSON"]')),
  membersOf(node) {
    // An object gives no map only if it has a key twice.
    const failure = when(KIND_TESTS.object(raw(node)), duplicateKeyError(node));
    const entries = `map_entries(coalesce(${convert(node, '"MAP(VARCHAR, JSON)"')}, ${failure}))`;
    return `map_from_entries(list_transform(${entries}, lambda entry: (entry.key, coalesce(entry.value, 'null'::JSON))))`;
  },
  keysOf: (node) => `json_keys(${node})`,
  keepsMemberOrder: true,
  canFollow: (name) => /^[^"\\*\p{Cc}]+$/u.test(name) && name !== EXACT,
  follow: (node, names) => `json_extract(${node}, ${pathOf(names)})`,
  structures: {
    read(node, structure) {
      const members = [...membersIn(structure), `"${EXACT}": "DECIMAL"`];
      const checked = `unique_keys(${node}, ${duckdb.list(objectsIn(structure).map(pathOf))})`;
      return `json_transform(${checked}, ${quoteText(`{\n  ${members.join(',\n  ')}\n}`)})`;
    },
    hasList: (node, paths) => `list_contains(json_type(${node}, [${paths.map(pathOf).join(', ')}]), 'ARRAY')`,
  },

  begin(from, layout, claim) {
    const [files, documents] = [claim('input_files'), claim('documents')];
    const statements = [
      `CREATE OR REPLACE TEMP VIEW ${files} AS\nFROM read_json_objects(${text(from)}, filename = true, ${READER_OPTIONS[layout]})`,
      STRICT_JSON,
      UNIQUE_KEYS,
      `CREATE OR REPLACE TEMP VIEW ${documents} AS\nSELECT filename AS file, json AS doc FROM ${files}\nWHERE strict_json(json, filename) IS NOT NULL`,
      '-- Row ids follow the order of the input.\nSET preserve_insertion_order = true',
    ];
    return { statements, documents };
  },
  layouts: ['lines', 'single', 'concatenated', 'elements'],
  orderColumns: [],
  defineFunction: ({ name, parameters, body }) =>
    `CREATE OR REPLACE TEMP MACRO ${name}(${parameters.map(([parameter]) => parameter).join(', ')}) AS\n${body}`,
  callsInLambdas: true,
  explode(from, lists, keepsEmpty) {
    const unnested = lists.map(
      ([list, as]) =>
        `unnest(${keepsEmpty ? `CASE WHEN len(${list}) > 0 THEN ${list} ELSE [NULL] END` : list}) AS ${as}`,
    );
    return `SELECT *, ${unnested.join(', ')} FROM ${from}`;
  },
  drafts: false,
  createWorkTable: (name) => `CREATE TEMP TABLE ${name} AS`,
  dropWorkTable: (name) => `DROP TABLE IF EXISTS temp.${name}`,
  createOutput: ({ draft, isReplaced }) => `CREATE ${isReplaced ? 'OR REPLACE ' : ''}TABLE ${draft} AS`,
  beforeOutputs: ['BEGIN'],
  afterOutputs: () => ['COMMIT'],
};
