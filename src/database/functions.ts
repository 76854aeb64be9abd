import type { RE2JS } from 're2js';
import { decodeText } from '../json/byte-writer';
import { parseJson } from '../json/parse';
import { ARRAY, NULL as JSON_NULL } from '../json/tape';
import { textOf } from '../json/text';
import { loadedRe2 } from '../path/pattern';
import { ProblemError } from '../problem/problem';
import { TOKEN } from '../sql/lexer';
import { DECIMAL_KEY, decimalSortKey } from './explore/decimal-key';
import { HeapBuffer, type Sqlite } from './sqlite';
import { NULL, SqlError } from './statement';

// The functions that formulas, queries and Explore have besides SQLite's. They have DuckDB's names and behaviour,
// so that a formula means the same when a recipe is compiled for DuckDB.

/** The name under which SQL always has SQLite's own `lower`, which changes only ASCII letters. */
export const ASCII_LOWER = 'rowsmith_ascii_lower';

const UTF8 = 1;
const DETERMINISTIC = 0x800;
const INNOCUOUS = 0x200000;
/** SQLite takes its own copy of a result. */
const TRANSIENT = -1;
const MOST_PATTERNS = 100;
/** Replacing every character by a long text can make more than memory holds. */
const LONGEST_RESULT = 1 << 27;

/** Takes its arguments as text. It is not called if one of them is NULL, which gives NULL. What it throws is the statement's error. */
type TextFunction = (...texts: string[]) => string | boolean | null;

/** Adds the functions to a connection. `schema` is the SQL of its tables and indexes: see `guardCaseFunctions`. */
export function addFunctions(sqlite: Sqlite, connection: number, schema: string[]): void {
  const { others, unicodeCase } = sqlite.shared(Callbacks);
  register(sqlite, connection, schema.some(storesCase) ? others : [...others, ...unicodeCase]);
}

/**
 * Call this for each statement that has been prepared. An index, a generated column or a check that calls `upper` or
 * `lower` must agree with every other program that opens the file, so a database with one has SQLite's ASCII versions.
 */
export function guardCaseFunctions(sqlite: Sqlite, connection: number, statement: number): void {
  const sql = sqlite.api.UTF8ToString(sqlite.api._sqlite3_sql(statement));
  if (storesCase(sql)) register(sqlite, connection, sqlite.shared(Callbacks).asciiCase);
}

function storesCase(sql: string): boolean {
  if (!/upper|lower/i.test(sql)) return false;
  const words = (sql.toLowerCase().match(TOKEN) ?? []).filter((word) => !/^(--|\/\*|;)/.test(word));
  // Views, triggers and CREATE TABLE AS only use the functions. No index, check or column can hold these words.
  const onlyUses = words.some((word) => /^(select|values)$/.test(word)) || words.slice(1, 3).includes('trigger');
  // The word before each open parenthesis. A column's default is worked out once, and nothing need agree with it later.
  const open: string[] = [];
  const calls = words.some((word, at) => {
    if (word === ')') open.pop();
    if (word !== '(') return false;
    open.push(words[at - 1]);
    return /^["`[]?(upper|lower)["`\]]?$/.test(words[at - 1]) && !open.includes('default');
  });
  return /^(create|alter)$/.test(words[0]) && calls && !onlyUses;
}

/** A name and a function in SQLite's memory, and the numbers of arguments that it takes. */
interface Callback {
  name: number;
  pointer: number;
  counts: number[];
}

function register(sqlite: Sqlite, connection: number, callbacks: Callback[]): void {
  const flags = UTF8 | DETERMINISTIC | INNOCUOUS;
  for (const { name, pointer, counts } of callbacks) {
    for (const count of counts) {
      if (sqlite.api._sqlite3_create_function_v2(connection, name, count, flags, 0, pointer, 0, 0, 0))
        throw new SqlError(sqlite, connection);
    }
  }
}

/** The functions as SQLite calls them. All the connections of one SQLite share them. */
class Callbacks {
  readonly unicodeCase: Callback[];
  readonly asciiCase: Callback[];
  readonly others: Callback[];
  readonly #sqlite: Sqlite;
  readonly #buffer: HeapBuffer;
  readonly #encoder = new TextEncoder();

  constructor(sqlite: Sqlite) {
    this.#sqlite = sqlite;
    this.#buffer = new HeapBuffer(sqlite);
    this.unicodeCase = [this.#caseCallback('upper', upper), this.#caseCallback('lower', lower)];
    this.asciiCase = [this.#caseCallback('upper'), this.#caseCallback('lower')];
    const patterns = new Patterns();
    const matches: TextFunction = (text, pattern, options = '') => patterns.get(pattern, options).test(text);
    this.others = [
      this.#textCallback(DECIMAL_KEY, [1], decimalSortKey),
      this.#caseCallback(ASCII_LOWER),
      this.#textCallback('regexp', [2], (pattern, text) => matches(text, pattern)),
      this.#textCallback('regexp_matches', [2, 3], matches),
      this.#textCallback('regexp_extract', [2, 3, 4], (text, pattern, group = '0', options = '') =>
        extract(text, patterns.get(pattern, options), wholeNumber(group)),
      ),
      this.#textCallback('regexp_replace', [3, 4], (text, pattern, replacement, options = '') =>
        replace(text, patterns.get(pattern, options.replaceAll('g', '')), replacement, options.includes('g')),
      ),
      this.#textCallback('split_part', [3], (text, separator, part) => splitPart(text, separator, wholeNumber(part))),
      this.#textCallback('array_to_string', [2], arrayToString),
    ];
  }

  #textCallback(name: string, counts: number[], compute: TextFunction): Callback {
    const { api } = this.#sqlite;
    return this.#callback(name, counts, (context, count, values) => {
      const texts: string[] = [];
      for (let index = 0; index < count; index++) {
        const value = this.#sqlite.pointerAt(values + 4 * index);
        if (api._sqlite3_value_type(value) === NULL) return;
        const start = api._sqlite3_value_text(value);
        const end = start + api._sqlite3_value_bytes(value);
        texts.push(decodeText(this.#sqlite.heap, start, end));
      }
      const result = compute(...texts);
      if (typeof result === 'boolean') api._sqlite3_result_int(context, Number(result));
      else if (result !== null) this.#giveText(context, result);
    });
  }

  /** Changes the case of ASCII letters in the bytes, and leaves any other letters to `mapOthers`. */
  #caseCallback(name: 'upper' | 'lower' | typeof ASCII_LOWER, mapOthers?: (letter: string) => string): Callback {
    const { api } = this.#sqlite;
    const first = (name === 'upper' ? 'a' : 'A').charCodeAt(0);
    return this.#callback(name, [1], (context, _, values) => {
      const value = this.#sqlite.pointerAt(values);
      if (api._sqlite3_value_type(value) === NULL) return;
      const from = api._sqlite3_value_text(value);
      const length = api._sqlite3_value_bytes(value);
      const to = this.#buffer.reserve(length);
      const { heap } = this.#sqlite;
      let allBits = 0;
      for (let at = 0; at < length; at++) {
        const byte = heap[from + at];
        allBits |= byte;
        heap[to + at] = byte >= first && byte < first + 26 ? byte ^ 0x20 : byte;
      }
      if (allBits < 0x80 || !mapOthers) api._sqlite3_result_text(context, to, length, TRANSIENT);
      else this.#giveText(context, decodeText(heap, to, to + length).replace(/\P{ASCII}/gu, mapOthers));
    });
  }

  #callback(name: string, counts: number[], call: (context: number, count: number, values: number) => void): Callback {
    const { api } = this.#sqlite;
    // An exception must not pass through SQLite's frames, which would leave its statement half run.
    const guarded: typeof call = (context, count, values) => {
      try {
        call(context, count, values);
      } catch (error) {
        const message = this.#encoder.encode(`${name}: ${error instanceof Error ? error.message : error}`);
        api._sqlite3_result_error(context, this.#buffer.copy(message, 0, message.length), message.length);
      }
    };
    return { name: this.#sqlite.copyIn(this.#encoder.encode(name)), pointer: api.addFunction(guarded, 'viii'), counts };
  }

  #giveText(context: number, text: string): void {
    const room = 3 * text.length;
    const address = this.#buffer.reserve(room);
    const { written } = this.#encoder.encodeInto(text, this.#sqlite.heap.subarray(address, address + room));
    this.#sqlite.api._sqlite3_result_text(context, address, written, TRANSIENT);
  }
}

/** Compiled regular expressions. They are RE2's, as DuckDB's are, so a match takes time in proportion to its text. */
class Patterns {
  readonly #compiled = new Map<string, RE2JS>();

  get(pattern: string, options: string): RE2JS {
    const key = `${options}/${pattern}`;
    let compiled = this.#compiled.get(key);
    if (!compiled) {
      if (this.#compiled.size >= MOST_PATTERNS) this.#compiled.clear();
      this.#compiled.set(key, (compiled = compilePattern(pattern, options)));
    }
    return compiled;
  }
}

function compilePattern(pattern: string, options: string): RE2JS {
  const re2 = loadedRe2();
  let flags = 0;
  for (const option of options) {
    if (option === 'i') flags |= re2.CASE_INSENSITIVE;
    else if (option === 'c') flags &= ~re2.CASE_INSENSITIVE;
    else if (option === 's') flags |= re2.DOTALL;
    else if ('mnp'.includes(option)) flags &= ~re2.DOTALL;
    else if (option !== 'l') throw new Error(`unknown option "${option}"`);
  }
  return re2.compile(options.includes('l') ? re2.quote(pattern) : pattern, flags);
}

/** With no match, the empty string. */
function extract(text: string, pattern: RE2JS, group: number): string {
  if (group < 0 || group > 9) throw new Error('the group must be from 0 to 9');
  const matcher = pattern.matcher(text);
  return (group <= pattern.groupCount() && matcher.find() && matcher.group(group)) || '';
}

/** In the replacement, `\1` is a group and `\\` a backslash. */
function replace(text: string, pattern: RE2JS, replacement: string, isGlobal: boolean): string {
  const parts = replacement.split(/\\([^]?)/).map((part, index) => {
    if (index % 2 === 0 || part === '\\') return part;
    if (/\d/.test(part) && Number(part) <= pattern.groupCount()) return Number(part);
    throw new Error(`the replacement has \\${part}, which is no group of the pattern`);
  });
  const matcher = pattern.matcher(text);
  let result = '';
  let lastEnd = -1;
  while ((isGlobal || lastEnd < 0) && matcher.find()) {
    // RE2 passes over an empty match that touches the match before it.
    if (matcher.end() === lastEnd) continue;
    result += text.slice(Math.max(0, lastEnd), matcher.start());
    for (const part of parts) result += typeof part === 'string' ? part : (matcher.group(part) ?? '');
    if (result.length > LONGEST_RESULT) throw new Error('the result is too long');
    lastEnd = matcher.end();
  }
  return result + text.slice(Math.max(0, lastEnd));
}

/** Parts count from 1, or from -1 at the end. One that is not there is the empty string. */
function splitPart(text: string, separator: string, part: number): string {
  const parts = separator === '' ? [...text] : text.split(separator);
  return part === 0 ? '' : (parts.at(part > 0 ? part - 1 : part) ?? '');
}

/** Nulls are left out. Numbers are as they were written. */
function arrayToString(json: string, separator: string): string | null {
  try {
    const { tape, root } = parseJson(json);
    if (tape.kind(root) === ARRAY) {
      const elements = tape.children(root);
      const texts = elements.filter((node) => tape.kind(node) !== JSON_NULL).map((node) => textOf(tape, node));
      if (texts.length * separator.length > LONGEST_RESULT) throw new Error('the result is too long');
      return texts.length === 0 && elements.length > 0 ? null : texts.join(separator);
    }
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
  }
  throw new Error('the value is not a JSON array');
}

function wholeNumber(text: string): number {
  if (!/^-?\d+(\.0)?$/.test(text)) throw new Error(`"${text.slice(0, 40)}" is not a whole number`);
  return Number(text);
}

// DuckDB maps each letter to one letter, whatever stands around it. JavaScript would turn ß into SS, and İ into two.

function upper(letter: string): string {
  const mapped = letter.toUpperCase();
  if (mapped.length === letter.length) return mapped;
  if (letter === 'ß') return 'ẞ';
  // The Greek vowels with an iota below have their capitals 8 or 9 places on.
  const code = letter.charCodeAt(0);
  return [8, 9].map((step) => String.fromCharCode(code + step)).find((near) => near.toLowerCase() === letter) ?? letter;
}

function lower(letter: string): string {
  return letter === 'İ' ? 'i' : letter.toLowerCase();
}
