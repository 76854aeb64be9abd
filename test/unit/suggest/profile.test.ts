import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import type { Recipe } from '../../../src/recipe/schema';
import { decode } from '../../../src/input/decode';
import { withAllInside } from '../../../src/suggest/reach';
import { recordAt } from '../../../src/suggest/record';
import type { Survey } from '../../../src/suggest/suggestion';
import { suggestCalls as calls } from '../../../src/run/calls/suggest';

const joined = (length: number, item: (index: number) => string) =>
  Array.from({ length }, (_, index) => item(index)).join();
const structureOf = async (input: string) => (await calls.profile({ input })).profile.structure;
const LARGE = `{"result":{"list":[${joined(60_000, (id) => `{"id":${id},"note":"${'x'.repeat(30)}"}`)}]},"total":60000}`;

test('the structure counts kinds, presence and lengths', async () => {
  const { elements } = await structureOf('[{"a":null,"b":[1,2.5]},{"a":"x","b":[]},{}]');
  expect(elements?.members?.get('a')).toMatchObject({ count: 2, kinds: { null: 1, string: 1 }, example: '"x"' });
  expect(elements?.members?.get('b')).toMatchObject({
    length: { least: 0, most: 2 },
    elements: { kinds: { integer: 1, real: 1 } },
  });
});

test('the structure does not grow with the number of ids, and misses no field among them', async () => {
  const structure = await structureOf(
    `{${joined(70_000, (id) => `"user${id * 7}":{"seen":{"${id}":1},"f${id % 3}":1}`)}}`,
  );
  expect(withAllInside(structure)).toHaveLength(7);
  expect(structure.entries?.members?.get('seen')?.entries?.count).toBe(70_000);
  expect(structure.entries?.members?.get('f0')?.count).toBe(23_334);
});

test.each([
  ['text', LARGE],
  ['a gzip file', new File([gzipSync(LARGE)], 'a.json.gz')],
])('the start of %s is reported before the whole', async (_, input) => {
  const partial: Survey[] = [];
  const whole = await calls.profile({ input }, { onProgress: (survey) => partial.push(survey) });
  for (const { suggestion } of [(await calls.profileStart({ input })) as Survey, partial[0]]) {
    expect(suggestion.records.path).toBe('$.result.list[*]');
    expect(suggestion.records.count).toBeLessThan(60_000);
  }
  expect(whole).toMatchObject({ read: 1, suggestion: { records: { count: 60_000 }, key: 'id' } });
});

test('a profile can be cancelled', async () => {
  const controller = new AbortController();
  const control = { signal: controller.signal, onProgress: () => controller.abort() };
  await expect(calls.profile({ input: LARGE }, control)).rejects.toThrow(/abort/i);
});

test('bad JSON is reported with its place, and gets no recipe from the page API', async () => {
  const input = '[{"a":1},\n{"a":2,}]';
  expect((await calls.profile({ input })).error).toMatchObject({ code: 'trailingComma', place: { line: 2 } });
  await expect(calls.suggest({ input })).rejects.toThrow('trailingComma');
});

test('one record is found by its number, exactly as written', async () => {
  const record = async (input: string, records: string, position: number) =>
    recordAt([await decode(input)], records, position);
  expect(await record('{"a":1}\n{"a":1.10}', '$', 2)).toBe('{"a":1.10}');
  expect(await record('[["h"],[1],[2]]', '$[1:]', 2)).toBe('[2]');
  expect(await record('{"d":"[1,2]"}', '$.d[*]', 2)).toBe('2');
  expect(await record(LARGE, '$.result.list[*]', 60_000)).toContain('"id":59999');
  expect(await record(LARGE, '$.result.list[*]', 60_001)).toBeUndefined();
  expect(JSON.parse((await record(LARGE, '$', 1)) as string).result.list[1].id).toBe(1);
});

test('fields that a recipe does not read are found, and can be added', async () => {
  const recipe: Recipe = {
    version: 1,
    tables: [
      { name: 'mine', rows: '$.data[*]', columns: [{ name: 'city', path: '@.id' }], dynamic: [{ path: '@.extra' }] },
    ],
  };
  const structure = await structureOf(
    '{"data":[{"id":1,"city":"a","extra":{"x":1},"body":"{\\"n\\":1}","tags":[{"t":1},{"t":2}]}]}',
  );
  expect(calls.unreadFields({ structure, recipe })).toEqual([
    { path: '$.data[*].city', count: 1 },
    { path: '$.data[*].body.n', count: 1 },
    { path: '$.data[*].tags[*].t', count: 2 },
  ]);

  const added = calls.addUnreadFields({ structure, recipe });
  expect(added).toMatchObject({
    embedded: ['$.data[*].body'],
    tables: [
      { columns: [{ name: 'city' }, { name: 'city_2' }, { name: 'body_n' }] },
      { parent: 'mine', rows: '$.data[*].tags[*]' },
    ],
  });
  expect(calls.unreadFields({ structure, recipe: added })).toEqual([]);
});
