import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { suggestInputOptions } from '../../../src/input/suggest-options';
import { describe as word } from '../../../src/problem/describe';
import type { InputOptions } from '../../../src/recipe/input-options';
import { documentsOf, file, noticesOf, refusalOf, textsOf } from './read';

describe('log', () => {
  const linesOf = (text: string) => documentsOf(text, { format: 'log' });

  test.each([
    ['10:00 stdout F {"a":[1]}', '10:00 stdout F', { a: [1] }],
    ['[12:00] [1] ERROR {x} {"a":"}"} \r', '[12:00] [1] ERROR {x}', { a: '}' }],
    ['data: [1,2]', 'data:', [1, 2]],
    ['{"a":1}', '', { a: 1 }],
    ['\tat "C:\\x" \x1b[0m [worker]', '\tat "C:\\x" \x1b[0m [worker]', null],
    ['cut {"a":1,"b":{"c":2}', 'cut {"a":1,"b":{"c":2}', null],
  ])('%j', async (line, prefix, data) => {
    expect(await linesOf(`${line}\n\n${line}`)).toEqual([
      { prefix, data },
      { prefix, data },
    ]);
  });

  test('a JSON text sequence, whose records may have several lines', async () => {
    expect(await linesOf('\x1e{"a":1}\n\x1e{\n "a": 2\n}\n')).toEqual([1, 2].map((a) => ({ prefix: '', data: { a } })));
  });

  test('any line gives valid JSON and loses nothing, wherever the chunks end', async () => {
    const line = fc.string({ unit: fc.constantFrom(...'{}[]":,\\1a北\0'), minLength: 1 });
    const lines = fc.sample(line, { seed: 4, numRuns: 60_000 });
    const records = (await linesOf(lines.join('\n'))) as { prefix: string; data: unknown }[];
    expect(records).toHaveLength(lines.length);
    const isRight = (line: string, { prefix, data }: (typeof records)[number]) =>
      line.startsWith(prefix) &&
      JSON.stringify(JSON.parse(line.slice(prefix.length) || 'null')) === JSON.stringify(data);
    expect(lines.filter((line, index) => !isRight(line, records[index]))).toEqual([]);
  });
});

describe('unwrap', () => {
  const plain = async (unwrap: InputOptions['unwrap'], text: string) => (await textsOf(text, { unwrap }))[0][1].trim();

  test.each([
    ['mongodb', '{"$oid":"65a1"}', '"65a1"'],
    ['mongodb', '{"$numberLong":"9007199254740993"}', '9007199254740993'],
    ['mongodb', '{"$numberDecimal":"1.10E+3"}', '1.10E+3'],
    ['mongodb', '{"$numberDouble":"-Infinity"}', '"-Infinity"'],
    ['mongodb', '{"$date":{"$numberLong":"-86400000"}}', '"1969-12-31T00:00:00.000Z"'],
    ['mongodb', '{"$date":"2024-03-04T01:00:00.5+0800"}', '"2024-03-03T17:00:00.500Z"'],
    ['mongodb', '{"$date":0}', '"1970-01-01T00:00:00.000Z"'],
    ['mongodb', '{"$date":{"$numberLong":"9223372036854775807"}}', '{"$date":9223372036854775807}'],
    [
      'mongodb',
      '{"$binary":{"base64":"ABEiM0RVZneImaq7zN3u/w==","subType":"04"}}',
      '"00112233-4455-6677-8899-aabbccddeeff"',
    ],
    ['mongodb', '{"$binary":{"base64":"","subType":[1]}}', '{"$binary":{"base64":"","subType":[1]}}'],
    ['mongodb', '{"$oid":"a","more":1}', '{"$oid":"a","more":1}'],
    [
      'dynamodb',
      '{"M":{"S":{"S":"007"},"n":{"NS":["+.5","007"]},"l":{"L":[{"NULL":true},{"BOOL":false}]}}}',
      '{"S":"007","n":[0.5,7],"l":[null,false]}',
    ],
    ['dynamodb', '{"M":{"M":{"M":{}}}}', '{"M":{}}'],
    ['dynamodb', '{"N":"1,\\"x\\":2"}', '{"N":"1,\\"x\\":2"}'],
    ['firestore', '{"mapValue":{"fields":{"a":{"arrayValue":{}},"b":{"nullValue":null}}}}', '{"a":[],"b":null}'],
    ['firestore', '{"timestampValue":"2014-10-02T15:01:23.045123456+05:30"}', '"2014-10-02T09:31:23.045123456Z"'],
    [
      'otlp',
      '{"kvlistValue":{"values":[{"key":"a","value":{"intValue":"8920"}},{"key":"b","value":{}}]}}',
      '{"a":8920,"b":null}',
    ],
  ] as const)('%s %s', async (unwrap, wrapped, expected) => {
    expect(await plain(unwrap, `{"v": ${wrapped}}`)).toBe(`{"v":${expected}}`);
  });

  test('a document, and a wrapper, larger than the scanner’s window', async () => {
    const items = Array.from({ length: 90_000 }, (_, n) => ({ n: { N: String(n) } }));
    const wrapped = JSON.stringify({ Items: items, long: { L: items.map((M) => ({ M })) }, Count: 1 });
    const values = items.map((_, n) => ({ n }));
    const expected = JSON.stringify({ Items: values, long: values, Count: 1 });
    expect((await plain('dynamodb', wrapped)) === expected).toBe(true);
    const [[, start]] = await textsOf(wrapped, { unwrap: 'dynamodb' }, { atMost: 1000 });
    expect(start.length < expected.length && expected.startsWith(start)).toBe(true);
  });

  test('an unreadable line stays, to be set aside', async () => {
    expect(await plain('mongodb', '{"$numberInt":"1"}\n{"a":\n2')).toBe('1\n{"a":\n2');
  });

  test('any value comes back from DynamoDB’s wrappers', async () => {
    const wrap = (value: unknown): unknown => {
      if (value === null) return { NULL: true };
      if (Array.isArray(value)) return { L: value.map(wrap) };
      if (typeof value === 'object')
        return { M: Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, wrap(inner)])) };
      return typeof value === 'string'
        ? { S: value }
        : typeof value === 'number'
          ? { N: String(value) }
          : { BOOL: value };
    };
    const values = fc.sample(fc.jsonValue({ stringUnit: fc.constantFrom(...'SNML"') }), { seed: 5, numRuns: 2000 });
    const lines = (items: unknown[]) => items.map((item) => JSON.stringify(item)).join('\n');
    expect(await plain('dynamodb', lines(values.map(wrap)))).toBe(lines(values));
  });
});

describe('csv options', () => {
  const rows = [
    { item: 'a', qty: '1' },
    { item: 'b', qty: '2' },
  ];

  test.each<[string, InputOptions['csv']]>([
    ['item|qty\na|1\nb|2', {}],
    ['item::qty\na::1\nb::2', { separator: '::' }],
    ['"Stock" today\n\nitem;qty\na;1\nb;2', { skip: 1 }],
    ['Stock\r\n\r\nitem;qty\r\na;1\r\nb;2\r\nTotal;3\r\n"end\r\n"\r\n\r\n', { skip: 2, skipLast: 2 }],
    ["item,qty\n'a',1\n'b',2", { quote: "'" }],
  ])('%j', async (text, csv) => {
    expect(await documentsOf(text, { format: 'csv', csv })).toEqual(rows);
  });

  test.each([
    ['Stock\n\nitem,qty,n\na,1,1\nb,2,2', 'skip', 2],
    ['item,qty\na,1\nb,2\n(2 rows)\nend', 'skipLast', 2],
    ['item\tqty\n"A" side\t1\nb\t2', 'quote', false],
    ['item\tqty\n"a\t1\nb\t2\nc"\t3', 'quote', false],
  ])('%j stops, and its fix lets it go on', async (text, option, value) => {
    const refusal = await refusalOf(text, { format: 'csv' });
    expect(refusal?.fix?.changes).toEqual([{ at: ['csv', option], value }]);
    expect(await refusalOf(text, { format: 'csv', csv: { [option]: value } })).toBeUndefined();
  });

  test.each<[string, InputOptions['csv']]>([
    ['item,qty\na,1\nb,2', { skip: 1, totals: true, units: true }],
    ['Stock\n\nitem,qty\na,1\nb,2', { skip: 3 }],
    ['item,qty\n----,---\na,1\nb,2', {}],
    ['item,qty\na,1\n\ufeffitem,qty\nb,2', {}],
  ])('%j, laid out otherwise than the file before it, gives its records', async (text, csv) => {
    expect(await documentsOf(text, { format: 'csv', csv })).toEqual(rows);
  });

  test.each([
    ['item,qty\na,1\nb,2\nTotal,3', 'totals'],
    ['item,qty\na,1\nb,2\n,3', 'totals'],
    ['item,qty\na,1\nb,2\nNorth total,3\nGrand Total,3', 'totals'],
    ['item,qty\n,kg\na,1\nb,2', 'units'],
    ['item,qty\n,-\na,1\nb,2', 'units'],
    ['item,qty\nname,[m/s]\na,1\nb,2', 'units'],
  ])('%j stops until the recipe says what the row is', async (text, option) => {
    const refusal = await refusalOf(text, { format: 'csv' });
    expect(refusal?.fix?.changes).toEqual([{ at: ['csv', option], value: true }]);
    expect(await documentsOf(text, { format: 'csv', csv: { [option]: true } })).toEqual(rows);
    const all = await documentsOf(text, { format: 'csv', csv: { [option]: false } });
    expect(all).toHaveLength(text.split('\n').length - 1);
  });

  test.each([
    'item,qty\nColgate Total,3\na,1\nColgate Total,1\nb,2',
    'item,qty\na,pending\nb,1\nc,2',
    'item,qty\na,N/A\nb,1\nc,2',
  ])('%j has only records', async (text) => {
    const all = await documentsOf(text, { format: 'csv', csv: { totals: true, units: true } });
    expect(all).toHaveLength(text.split('\n').length - 1);
  });

  test('totals under a long table, a lost header and a skipped record do not pass in silence', async () => {
    const long = file('a.csv', `item,qty\n${'a,1\n'.repeat(5000)},5000`);
    expect(await refusalOf(long)).toMatchObject({ code: 'csvTotalsRow' });
    expect(await refusalOf(file('a.csv', 'a,1\nb,2\nc,3'))).toMatchObject({ code: 'csvHeaderLikeRecord' });
    const later = file('a.csv', 'item,qty\na,1\nb,2\nc,3');
    expect(await noticesOf(later)).toEqual([]);
  });
});

describe('suggested options', () => {
  const many = 'a,1\n'.repeat(100_000);

  test.each<[string, string, InputOptions]>([
    ['a.csv', 'item,qty\na,1\nb,2', {}],
    ['a.csv', 'Stock on 4 March\n\nitem|qty\na|1\nb|2\n', { csv: { skip: 2 } }],
    ['a.csv', 'Stock, March\n\nitem,qty\na,1\nb,2\n', { csv: { skip: 2 } }],
    ['a.csv', 'Stock,,\nAccount:,12,\n,,\nitem,qty,day\na,1,x\nb,2,y\n', { csv: { skip: 3 } }],
    ['a.csv', 'name\nSmith, Ann\nLee, Bo\n', {}],
    ['a.csv', 'a,b\n1,2,3\n4,5,6\n', {}],
    ['a.csv', 'a,1,2024-03-04\nb,2,2024-03-05\n', { csv: { header: false } }],
    ['a.csv', 'country,2023,2024\nNO,5,6\nSE,7,8\n', {}],
    ['a.csv', 'item;sum\na;1.200,50\nb;2,25\nSumme;1.202,75\n', { csv: { totals: true } }],
    ['a.csv', 'item,qty,n\na,1,1\nb,2,1\n,3,2\nExported on Monday\n', { csv: { totals: true } }],
    ['a.csv', 'item,qty\n,kg\na,1\nb,2\n', { csv: { units: true } }],
    ['a.csv', 'Details,,Values\nid,name,qty\n1,a,2\n2,b,3\n', { csv: { skip: 1 } }],
    ['a.csv', 'company,staff\nShell,90\nTotal,100\n', {}],
    ['large.csv', `item,qty\n${many}Total,100000\n`, { csv: { totals: true } }],
    ['a.tsv', 'title\tn\n"Heroes\t1\nLow\t2\n12"\t3\n', { csv: { quote: false } }],
    ['a.tsv', 'title\tn\n"two\nlines"\t1\nLow\t2\n', {}],
    ['a.txt', 'item\tqty\na\t1\n', { format: 'csv' }],
    ['', '"item","qty"\n"a",1\n', { format: 'csv' }],
    ['a.log', '10:00 F {"a":1}\nstarting [worker]\n', { format: 'log' }],
    ['', '[12:00] 1,5 INFO {"a":1,"b":2}\n[12:01] 1,6 INFO {"a":1,"b":2}', { format: 'log' }],
    ['', 'event: a\ndata: {"a":1}\n\n', { format: 'log' }],
    ['a.log', '{"a":1,"b":2}\n{"a":1,"b":2}', {}],
    ['', '[1,2]\n[3,4]', {}],
    ['', '[\n1,\n2,\n]', {}],
    ['', 'data = {"a":1}', {}],
    ['', 'plain words', {}],
    ['', '[{"_id":{"$oid":"a"}}]', { unwrap: 'mongodb' }],
    ['', '{"Item":{"id":{"S":"a"}}}', { unwrap: 'dynamodb' }],
    ['', '{"shirt":{"S":"small"}}', {}],
    ['', '{"name":"x","fields":{"a":{"stringValue":"a"}}}', { unwrap: 'firestore' }],
    ['', '{"attributes":[{"key":"a","value":{"stringValue":"a"}}]}', { unwrap: 'otlp' }],
  ])('%s %#', async (name, text, expected) => {
    const { options, notices } = await suggestInputOptions(name ? file(name, text) : text);
    expect(options).toStrictEqual(expected);
    expect([...new Set(notices.map(({ option }) => option))]).toEqual(Object.keys(expected));
  });

  test('what cannot be told is asked, and what is stated is kept', async () => {
    const asked = async (text: string) =>
      (await suggestInputOptions(file('a.csv', text))).offers.map(({ message }) => word(message));
    expect(await asked('Ann,Oslo\nBo,Rome')).toEqual([expect.stringContaining('“Ann, Oslo”, is taken as the header')]);
    expect(await asked('company,staff\nShell,90\nTotal,100')).toEqual([expect.stringContaining('may be a totals row')]);
    const stated = { csv: { header: true } };
    expect((await suggestInputOptions(file('a.csv', '1,2\n3,4'), stated)).options).toEqual(stated);
  });
});
