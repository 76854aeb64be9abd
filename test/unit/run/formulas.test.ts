import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadFormulas } from '../../../src/extract/formulas/load';
import { renameInFormulas } from '../../../src/recipe/formula-references';
import { ruleCalls } from '../../../src/run/calls/rules';
import { sqlite } from '../../support/database';
import { bench, columns, lines, recipe } from '../../support/runs';

const { findMistakes } = ruleCalls(async () => sqlite);
const { done, sql } = bench();
const DIRTY = Symbol('dirty');

test.each([
  ['value + 2', '9007199254740993', 9007199254740995n],
  ['value * 2', '1.25', 2.5],
  ['value', '123456789012345678901', '123456789012345678901'],
  ['typeof(value)', '"007"', 'text'],
  ['typeof(value)', 'true', 'integer'],
  ['value IS NULL', 'null', 1],
  ["value || '\"\\' || char(10)", '"\\u0000é"', '\0é"\\\n'],
  ['upper(value) -- shout', '"zoë"', 'ZOË'],
  ["value ->> 'a'", '{"a":"[1, 2]"}', '[1, 2]'],
  ['(SELECT sum(value) FROM json_each(value))', '[1,2,4]', 7],
  ["value ->> 'n'", '"{broken"', DIRTY],
  ['abs(value)', '-9223372036854775808', DIRTY],
  ['value * 1e308', '100', DIRTY],
  ["x'00'", '1', DIRTY],
  ["CAST(x'ff' AS TEXT)", '1', DIRTY],
  ['length(hex(zeroblob(value)))', '400000000', DIRTY],
  ["printf('%.*c', value, 'x')", '40000000', DIRTY],
])('%s of %s', async (formula, json, expected) => {
  await done(recipe({ v: { path: '$[*]', formula } }, { write: { force: true } }, { maxDirty: null }), `[${json}]`);
  expect(sql().flat()).toEqual(expected === DIRTY ? [] : [expected]);
});

test('a value goes path, missing, formula, type, and earlier columns go by name', async () => {
  const rules = recipe({
    'unit price': { path: '$.price', formula: "replace(value, 'ea', '')", type: 'decimal', format: '1,234.5' },
    value: { path: '$.qty', missing: { value: 1 }, formula: 'value * 10' },
    note: { path: '$.note', missing: 'unset', formula: "'seen'" },
    total: { formula: '"Unit Price" * value', type: 'text' },
    both: { path: '$.qty', formula: 'concat(value, \'/\', "value", note)' },
  });
  await done(rules, lines({ price: '$1,000.25 ea', qty: 2, note: null }, { price: 3 }));
  expect(sql()).toEqual([
    [1000.25, 20, 'seen', '20005', '2/20seen'],
    [3, 10, null, '30', '/10'],
  ]);
});

test('a decimal that happens to be whole is not divided as an integer', async () => {
  await done(
    recipe({ price: { path: '$', type: 'decimal', precision: 9, scale: 2 }, each: { formula: 'price / 4' } }),
    '10',
  );
  expect(sql()).toEqual([[10, 2.5]]);
});

test('a formula is worked out again for each row of a record', async () => {
  await done(recipe({ n: '$.ns[*]', id: { path: '$.id', formula: 'value || n' } }), '{"id":"a","ns":[1,2]}');
  expect(sql().map(([, id]) => id)).toEqual(['a1', 'a2']);
});

test('JSON stays JSON, and a string stays a string', async () => {
  const json = (path, formula) => ({ path, formula, type: 'json' });
  const rules = recipe({
    a: json('$.o', "coalesce(value, 'none')"),
    b: json('$.o', "value -> 'k'"),
    c: json('$.s', 'trim(value)'),
    d: json('$.s', 'json(value)'),
  });
  await done(rules, '{"o":{"k":[1.50]},"s":" [1] "}');
  expect(sql()).toEqual([['{"k":[1.50]}', '[1.50]', '"[1]"', '[1]']]);
});

test("a formula gives an upsert's key, and its error is the dirty row's reason", async () => {
  const { done, fails, sql } = bench();
  const rules = recipe(
    { email: { path: '$.email', formula: 'lower(value)' }, n: { path: '$.n', formula: "value ->> 'n'" } },
    { write: { mode: 'upsert', keys: ['email'] } },
  );
  await done(rules, lines({ email: 'É@x', n: { n: 1 } }, { email: 'é@X', n: { n: 2 } }));
  expect(await fails(rules, lines({ email: 'b@x', n: '{' }))).toMatch('malformed JSON');
  expect(await fails(recipe({ v: { formula: 'nope' } }), '{')).toMatch(/columns\[0\]\.formula.*nope/s);
  expect(sql()).toEqual([['é@x', 2]]);
});

test.each([
  ['1) UNION SELECT (2', 'unexpected', ')'],
  ['1; DROP TABLE t', 'unexpected', ';'],
  ['1, 2', 'unexpected', ','],
  ['?1', 'unexpected', '?'],
  ["value || 'a", 'unclosed', "'"],
  ['1 /* a', 'unclosed', '/*'],
  ['1 /*/', 'unclosed', '/*'],
  ['1 + [a [b', 'unclosed', '['],
  ['trim(value', 'unclosed', '('],
  ['value +', 'unfinished', '+'],
  [' ', 'unfinished', ' '],
  ['select 1', 'statement', 'select'],
  ['a || "later"', 'column', '"later"'],
  ['1 + v', 'column', 'v'],
  ['1 + trimm(a)', 'function', 'trimm'],
  ['split_part(a)', 'arguments', 'split_part'],
  ['(select 1 from t)', 'table', 't'],
  ['(select sql from sqlite_schema)', 'table'],
  ["(select name from 'pragma_function_list')", 'table'],
  ['1 in pragma_page_count', 'table'],
  ['(select 1 from temp.sqlite_master)', 'table'],
])('%s is a mistake', async (formula, fault, marked = formula) => {
  const mistakes = await findMistakes(recipe({ a: '$.a', v: { path: '$.v', formula }, later: '$.b' }));
  expect(mistakes).toMatchObject([{ at: ['tables', 0, 'columns', 1, 'formula'], problem: { details: { fault } } }]);
  const { from, to } = mistakes[0].problem.details;
  expect(formula.slice(from, to)).toBe(marked);
});

test('a recipe with no formula does not ask for SQLite', async () => {
  expect(await loadFormulas(recipe({ a: '$.a' }).tables, () => expect.unreachable())).toBeUndefined();
});

test('any text is either a mistake with a span, or a formula that gives each record one row', async () => {
  const pieces = 'value a "a" 1 \'x\' ( ( ) ) , ; + || -- /* */ \' " [ ] ` ? select from union upper x . \n \0'.split(
    ' ',
  );
  const formulas = fc
    .array(fc.constantFrom(...pieces, ' '), { minLength: 1, maxLength: 6 })
    .map((some) => some.join(''));
  for (const formula of fc.sample(formulas, { seed: 1, numRuns: 1000 })) {
    const rules = recipe({ a: '$.a', v: { path: '$.a', formula } }, { write: { force: true } }, { maxDirty: null });
    const [mistake] = await findMistakes(rules);
    if (mistake) expect(mistake.problem.details.to, formula).toBeLessThanOrEqual(formula.length);
    else expect((await done(rules, '{"a":1}')).dirty + sql().length, formula).toBe(1);
  }
});

test.each([
  ['kg', `kg + "KG" + [kg] || 'kg' || kg(1) -- kg`, 'net kg', `"net kg" + "net kg" + "net kg" || 'kg' || kg(1) -- kg`],
  ['kg', 'value * kg', 'value', 'value * "value"'],
  ['value', 'value * "value"', 'order', 'value * "order"'],
  ['end', 'CASE WHEN end > 1 THEN end END', 'stop', 'CASE WHEN stop > 1 THEN stop END'],
  ['text', 'CAST(text AS text)', 'body', 'CAST(body AS text)'],
  ['a', '(SELECT a"b")', 'x y', '(SELECT "x y" "b")'],
])('renaming %s in %s', (name, formula, renamed, expected) => {
  const rules = columns({ [name]: '$.a', v: { path: '$.v', formula } });
  expect(renameInFormulas(rules, 0, renamed)[1].formula).toBe(expected);
});
