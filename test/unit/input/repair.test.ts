import { describe, expect, test } from 'vitest';
import { inputCalls } from '../../../src/run/calls/input';
import { refusalOf, textsOf } from './read';

async function repair(input: string | Blob) {
  const { text = '', ...rest } = await inputCalls.repair({ input });
  return { text, ...rest };
}

const editsOf = async (given: string | Blob) =>
  (await repair(given)).changes.map(({ line, column, removed, added }) => `${line}:${column} ${removed}>${added}`);

test('each change is listed at its place', async () => {
  const given = `// prices\n{a: 'x', "b": [[1,], [2 3]],\n "c": None}`;
  expect(JSON.parse((await repair(given)).text)).toEqual({ a: 'x', b: [[1], [2, 3]], c: null });
  expect(await editsOf(given)).toEqual([
    '1:1 // prices>',
    '2:2 a>"a"',
    `2:5 'x'>"x"`,
    '2:18 ,>',
    '2:24 >,',
    '3:7 None>null',
  ]);
});

test('numbers keep their digits', async () => {
  expect((await repair('[12345678901234567890, 1.10,]')).text).toBe('[12345678901234567890, 1.10]');
});

test.each([
  ['[{"a":1},{"a":123', '[{"a":1}]'],
  ['[{"a":1},{"a":2}', '[{"a":1},{"a":2}]'],
  ['[1,2,34', '[1,2]'],
  [`{"n":9,"data":[{'a':1},{"a":2,"tags":[1,2`, '{"n":9,"data":[{"a":1}]}'],
  ['{"u1":{"t":[1]},"u2":{"t":[2]},"u3":{"t":[3,', '{"u1":{"t":[1]},"u2":{"t":[2]}}'],
  ['{"a":1}\n{"a":2}\n{"a":12', '{"a":1}\n{"a":2}\n'],
  ['{\n"a":[1]}\n{\n"a":[1,2', '{\n"a":[1]}\n'],
])('%j was cut short: the half record is left out, and that is said', async (given, text) => {
  expect(await repair(given)).toMatchObject({ text, cutShort: true });
});

test('a trailing comma is no cut, and a lone half record leaves nothing', async () => {
  expect((await repair('[{"a":1},]')).cutShort).toBe(false);
  await expect(repair('{"a":1,"b":123')).rejects.toThrow('repairNothingWhole');
});

test.each(['```json\n{"a":1}\n```', 'callback({"a":1});', 'const data = {a:1};'])(
  'the wrapping of %j goes',
  async (given) => {
    expect(JSON.parse((await repair(given)).text)).toEqual({ a: 1 });
  },
);

test('lines stay lines', async () => {
  const { text } = await repair(new File([`{"a":1,}\r\n{a:2}\r\n{'a':3},\r\n`], 'a.jsonl'));
  expect(text).toBe('{"a":1}\r\n{"a":2}\r\n{"a":3}\r\n');
});

test('a long text is repaired whole, and its changes are counted', async () => {
  const records = Array.from({ length: 3000 }, (_, id) => `{"id": ${id}, "tags": ['a, b'], } // one\n`);
  const { text, changes, changeCount } = await repair(`{"data": {"list": [${records.join(',')},]}}`);
  expect(JSON.parse(text).data.list).toEqual(records.map((_, id) => ({ id, tags: ['a, b'] })));
  expect([changes.length, changeCount]).toEqual([200, 9001]);
});

const many = <Item>(item: (at: number) => Item) => Array.from({ length: 20_000 }, (_, at) => item(at));

test.each([
  ['records', { list: many((id) => ({ id, tags: ['a', id] })) }],
  ['digits', many((at) => 10_000_000 + at)],
  ['numbers', many((at) => at / 8 - 100)],
  ['strings', many((at) => `a ${at}`)],
  ['members', Object.fromEntries(many((at) => [`k${at}`, [at, 'a', {}][at % 3]]))],
])('a long text of %s needs none of its commas', async (_, value) => {
  const { text } = await repair(JSON.stringify(value, null, 1).replaceAll(',\n', '\n'));
  expect(JSON.parse(text)).toEqual(value);
});

test('a string with countless bare quotes is refused, and one with a few is repaired', async () => {
  const quoting = (times: number) => repair(`{"a": "${'say "hi" '.repeat(times)}."}`);
  await expect(quoting(50_000)).rejects.toThrow('beyondRepair');
  expect(JSON.parse((await quoting(2)).text)).toEqual({ a: 'say "hi" say "hi" .' });
});

test.each([
  '<html><body>Not found</body></html>',
  'plain words',
  '"a": 1, "b": {"c": 2}}',
  '',
  '{name: Acme (UK)}',
  '{a: set()}',
  '[size(3)]',
])('%j is beyond repair', async (given) => {
  await expect(repair(given)).rejects.toThrow('beyondRepair');
});

describe('the recipe’s repair', () => {
  const strict = async (given: string | Blob) => (await textsOf(given, { repair: true }))[0][1];

  test.each([
    ['window.YTD.tweets.part0 = [{"v":1},]', [{ v: 1 }]],
    [`)]}'\n[{"v":NaN}]`, [{ v: null }]],
    [`)]}',\n[1]`, [1]],
    [
      `{a: ObjectId("ab"), b: NumberLong(2), c: Decimal('1.50'), d: 'f(x)' /* (e) */}`,
      { a: 'ab', b: 2, c: '1.50', d: 'f(x)' },
    ],
    ['[{"v":"one\ntwo"},{"v":2}]', [{ v: 'one\ntwo' }, { v: 2 }]],
    ['for (;;);{"v":[Infinity,-Infinity,"NaN"],NaN:nan}', { v: [null, null, 'NaN'], NaN: null }],
    [String.raw`{'v':'a\xa0b\U0001F600\x27','w':"C:\dir"}`, { v: "a\u00a0b😀'", w: 'C:\\dir' }],
  ])('%s', async (given, value) => {
    expect(JSON.parse(await strict(given))).toEqual(value);
  });

  test('a script is refused without it, with the way on', async () => {
    expect(await refusalOf('window.x = [1]')).toMatchObject({ fix: { changes: [{ at: ['repair'], value: true }] } });
  });

  test('nothing that was cut off is made up', async () => {
    expect(await refusalOf('[{"v":1},{"v":123', { repair: true })).toMatchObject({ code: 'repairCutShort' });
    expect(await refusalOf('[{"v":1}, ...]', { repair: true })).toMatchObject({ code: 'beyondRepair' });
    expect(await strict(`{'v':1}\n{"v":123\n{"v":NaN}`)).toBe('{"v":1}\n{"v":123\n{"v":null}');
  });

  test('no start of a list passes for the list', async () => {
    const whole = `[{'a': "x]}", b: [1, 2.50,], /* ] */ "c": {"d": None}}, {"e": '}]'}]`;
    expect(JSON.parse(await strict(whole))).toHaveLength(2);
    const passed = [];
    for (let end = 1; end < whole.length; end++) {
      if (!(await refusalOf(whole.slice(0, end), { repair: true }))) passed.push(whole.slice(0, end));
    }
    expect(passed).toEqual([]);
  });

  test('a large file is repaired as it streams', async () => {
    const records = Array.from({ length: 30_000 }, (_, id) => `{"id":${id},"text":'a, [b]',"v":NaN}`);
    const values = records.map((_, id) => ({ id, text: 'a, [b]', v: null }));
    expect(JSON.parse(await strict(`window.x = {"all":[${records.join()}]};`))).toEqual({ all: values });
    expect(await strict(records.join('\n'))).toBe(values.map((value) => JSON.stringify(value)).join('\n'));
  });
});

test.each([
  ['objects that never close', '{'.repeat(54_000)],
  ['closing brackets of the other kind', '{'.repeat(54_000) + ']'.repeat(54_000)],
  ['objects that close', '{a:'.repeat(54_000) + '1' + '}'.repeat(54_000)],
])('nesting past the limit is refused as that: %s', async (_, given) => {
  await expect(repair(given)).rejects.toMatchObject({ problem: { code: 'tooDeep' } });
});

test('a line that is nested past the limit is left for the run to set aside', async () => {
  const deep = '{'.repeat(54_000) + ']'.repeat(54_000);
  expect((await repair(`{a:1}\n{a:2}\n${deep}\n{a:3}`)).text).toBe(`{"a":1}\n{"a":2}\n${deep}\n{"a":3}`);
});
