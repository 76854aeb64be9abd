import { expect, test } from 'vitest';
import { bench, guessingPool, recipe } from '../../support/runs';

// Each file converts to more than one part, so its load starts before the conversion ends.
const COUNT = 6000;
const TEXT = `é${'x'.repeat(1000)}`;
const ids = Array.from({ length: COUNT }, (_, id) => id);
const objects = ids.map((id) => `{"id":${id},"text":"${TEXT}"}`);
const latin1 = (text) => new File([Buffer.from(text, 'latin1')], 'input');
const byName = { id: { path: '@.id', type: 'integer' }, text: '@.text' };
const TOTALS = `select count(*), sum(id), sum(text = '${TEXT}'), sum(id = rowid - 1) from t`;
const WHOLE = [[COUNT, (COUNT * (COUNT - 1)) / 2, COUNT, COUNT]];

function counting() {
  const seen = { stored: 0, progress: [] };
  const storePart = async (part) => (seen.stored++, new Blob([part]));
  return { seen, ...bench({ pool: guessingPool, storePart, onProgress: (news) => seen.progress.push(news) }) };
}

test.each([
  ['CSV', { format: 'csv' }, '$', `id,text\n${ids.map((id) => `${id},${TEXT}`).join('\n')}`],
  ['a log', { format: 'log' }, '$.data', objects.map((object) => `INFO ${object}\n`).join('')],
  ['another encoding', { encoding: 'latin1' }, '$.list[*]', latin1(`{"first":1,"list":[${objects}]}`)],
  ['wrappers', { unwrap: 'mongodb' }, '$[*]', `[${objects}]`.replace(/"id":(\d+)/g, '"id":{"$numberLong":"$1"}')],
])('%s loads whole with nothing stored on the way', async (_, options, rows, input) => {
  const { done, sql, seen } = counting();
  await done(recipe(byName, { rows }, options), input);
  expect(sql(TOTALS)).toEqual(WHOLE);
  expect(seen.stored).toBe(0);
  for (const { bytes, totalBytes } of seen.progress) expect(bytes).toBeLessThanOrEqual(totalBytes);
});

test('records that need a value from after them are read a second time', async () => {
  const { done, sql } = counting();
  const rules = recipe({ ...byName, a: '$.a', z: '$.z' }, { rows: '$.list[*]' }, { encoding: 'latin1' });
  await done(rules, latin1(`{"a":"à","list":[${objects}],"z":"ü"}`));
  expect(sql(TOTALS)).toEqual(WHOLE);
  expect(sql('select distinct a, z from t')).toEqual([['à', 'ü']]);
});

test('an unreadable line has its number, and the lines after it are loaded', async () => {
  const { done, sql } = counting();
  const text = objects.toSpliced(1000, 0, '{"id":').join('\n');
  const report = await done(recipe(byName, {}, { encoding: 'latin1', maxDirty: 1 }), latin1(text));
  expect(report.dirtyRows.map(({ reason }) => reason.place.line)).toEqual([1001]);
  expect(sql(TOTALS)).toEqual(WHOLE);
});

test.each([
  ['cut short', { encoding: 'latin1' }, '$[*]', latin1(`[${objects}`), /ends/],
  [
    'with a wrong last row',
    { format: 'csv' },
    '$',
    `id,text\n${ids.map((id) => `${id},${TEXT}\n`).join('')}1,2,3\n`,
    /6002|6,002/,
  ],
])('a file %s loads nothing', async (_, options, rows, input, message) => {
  const { fails, sql } = counting();
  expect(await fails(recipe(byName, { rows }, options), input)).toMatch(message);
  expect(sql('select name from sqlite_schema')).toEqual([]);
});
