import fc from 'fast-check';
import { expect, test } from 'vitest';
import { doubleOf } from '../../../src/json/numbers';
import { parseJson } from '../../../src/json/parse';
import { jsonOf, textOf } from '../../../src/json/text';
import { describe } from '../../../src/problem/describe';
import { ProblemError } from '../../../src/problem/problem';
import { damage, FUZZ_SEED, fuzzRuns } from '../../support/fuzz';
import { jsonText } from '../../support/random-json';

const options = { seed: FUZZ_SEED, numRuns: fuzzRuns(2000) };

function respelled(json) {
  const { tape, root } = parseJson(json);
  return jsonOf(tape, root);
}

function attempt(read) {
  try {
    return { value: read() };
  } catch (error) {
    return { error };
  }
}

test('JSON text is what JSON.stringify makes of JSON.parse', () => {
  fc.assert(
    fc.property(jsonText(), (text) => respelled(text) === JSON.stringify(JSON.parse(text))),
    options,
  );
});

test('damaged bytes are refused exactly when a strict decoder or JSON.parse refuses them', () => {
  const wellFormed = (_, value) => {
    if (typeof value === 'string') return value.toWellFormed();
    if (!value || typeof value !== 'object' || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key.toWellFormed(), member]));
  };
  const property = fc.property(jsonText(2).chain(damage), (bytes) => {
    const strict = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
    const expected = attempt(() => JSON.parse(strict.decode(bytes), wellFormed));
    const actual = attempt(() => respelled(bytes));
    if (!expected.error) return void expect(JSON.parse(actual.value)).toEqual(expected.value);
    expect(actual.error).toBeInstanceOf(ProblemError);
    expect(describe(actual.error.problem)).toMatch(/^Line \d+, column \d+: \S/);
  });
  fc.assert(property, options);
});

test('a key is told from the expected one, whichever byte differs', () => {
  const unit = fc.constantFrom(...'ab\x7f"\\é北🍎');
  const keys = fc.array(unit, { maxLength: 24, size: 'max' }).chain((units) => {
    const near = fc.tuple(fc.nat(units.length), fc.nat(1), fc.array(unit, { maxLength: 1 }));
    return fc.array(near.map(([at, removed, added]) => units.toSpliced(at, removed, ...added).join('')));
  });
  const property = fc.property(keys, (names) => {
    const text = JSON.stringify(names.map((name) => ({ [name]: 1 })));
    return respelled(text) === text;
  });
  fc.assert(property, options);
});

test('escapes are decoded wherever in a string they stand', () => {
  const piece = fc.constantFrom(...'x]é北🍎', ...String.raw`\\ \" \/ \n \u005c \u0000 \u00e9 \ud83c \udf4e`.split(' '));
  const property = fc.property(fc.array(piece, { maxLength: 20, size: 'max' }), (pieces) => {
    const json = `"${pieces.join('')}"`;
    const text = JSON.parse(json).toWellFormed();
    const { tape, root } = parseJson(json);
    return textOf(tape, root) === text && jsonOf(tape, root) === JSON.stringify(text);
  });
  fc.assert(property, options);
});

test('a number is read as the nearest double', () => {
  const digits = fc.stringMatching(/^-?(0|[1-9]\d{0,20})(\.\d{1,24})?([eE][-+]?\d{1,3})?$/);
  const written = fc.oneof(
    digits,
    fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
    fc.double({ min: -999, max: 999, noNaN: true }).map(String),
  );
  const property = fc.property(written, (text) => {
    const { tape, root } = parseJson(text);
    return Object.is(doubleOf(tape, root), Number(text));
  });
  fc.assert(property, { ...options, numRuns: options.numRuns * 5 });
});

test('keys keep their order and numbers their spelling; of duplicates the last wins', () => {
  expect(respelled('{ "2": 1.50, "1": [1E2, -0], "a": {"a": 0}, "\\u0032": "\\/\\u001f" }')).toBe(
    '{"2":"/\\u001f","1":[1E2,-0],"a":{"a":0}}',
  );
});

test('a lone surrogate becomes U+FFFD, and NUL is kept', () => {
  const { tape, root } = parseJson('"\\ud83cx\\udf4e\\ud83c\\udf4e\\u0000"');
  expect(textOf(tape, root)).toBe('\ufffdx\ufffd🍎\0');
});

test.each([
  ["{'a':1}", /column 2: .*single quotes/],
  ['[1,\r\n 2,\r\n]', /Line 3, column 1: .*trailing comma/],
  ['{"北":1 // note\n}', /column 8: .*comment/],
  ['[NaN]', /NaN/],
  ['[-Infinity]', /Infinity/],
  ['{"a":None}', /None/],
  ['[{"a":tr', /ends early/],
  ['<!doctype html>', /This is HTML/],
  ['```json\n{}\n```', /code fence/],
  ['{a:1}', /no quotes/],
  ['{“a”:1}', /curly quotes/],
  ['[1 2]', /comma is missing/],
  ['[007]', /leading zero/],
  ['["C:\\dir"]', /escape/],
  ['["a\nb"]', /line ends inside a string/],
  ['[1,\u00a02]', /U\+00A0/],
  [Buffer.from('["\xe9t\xe9"]', 'latin1'), /UTF-8/],
  ['\x1e{}', /U\+001E/],
  [Buffer.from('[1]', 'utf16le'), /UTF-16/],
  ['['.repeat(1001), /nested more than 1,000/],
])('the cause is named: %s', (json, message) => {
  expect(describe(attempt(() => parseJson(json)).error.problem)).toMatch(message);
});
