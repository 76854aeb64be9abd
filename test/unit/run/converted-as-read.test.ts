import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { bench, guessingPool, recipe } from '../../support/runs';

// Each file converts to more than one part, so its load starts before the conversion ends.
const COUNT = 6000;
const TEXT = `é${'x'.repeat(1000)}`;
const ids = Array.from({ length: COUNT }, (_, id) => id);
const objects = ids.map((id) => `{"id":${id},"text":"${TEXT}"}`);
const latin1 = (text) => new File([Buffer.from(text, 'latin1')], 'input');
const gzipped = (...members) =>
  new File(
    members.map((member) => gzipSync(member, { level: 0 })),
    'input.gz',
  );
const zipped = (name, contents, level = 1) =>
  new File([zipSync({ [name]: Buffer.from(contents) }, { level })], 'a.zip');
const lines = objects.join('\n');
const csv = `id,text\n${ids.map((id) => `${id},${TEXT}`).join('\n')}`;
const wrapped = `[${objects}]`.replace(/"id":(\d+)/g, '"id":{"$numberLong":"$1"}');
const byName = { id: { path: '@.id', type: 'integer' }, text: '@.text' };
const TOTALS = `select count(*), sum(id), sum(text = '${TEXT}'), sum(id = rowid - 1) from t`;
const WHOLE = [[COUNT, (COUNT * (COUNT - 1)) / 2, COUNT, COUNT]];

function counting() {
  const seen = { stored: 0, progress: [] };
  const storePart = async (part) => (seen.stored++, new Blob([part]));
  return { seen, ...bench({ pool: guessingPool, storePart, onProgress: (news) => seen.progress.push(news) }) };
}

test.each([
  ['CSV', { format: 'csv' }, '$', csv],
  ['a log', { format: 'log' }, '$.data', objects.map((object) => `INFO ${object}\n`).join('')],
  ['another encoding', { encoding: 'latin1' }, '$.list[*]', latin1(`{"first":1,"list":[${objects}]}`)],
  ['wrappers', { unwrap: 'mongodb' }, '$[*]', wrapped],
  ['JSON to repair', { repair: true }, '$[*]', `[${objects},]`],
  ['gzip', {}, '$', gzipped(lines.slice(0, 5e6), lines.slice(5e6))],
  ['gzip with a byte order mark', {}, '$[*]', gzipped(`\ufeff[${objects}]`)],
  ['a zip', {}, '$', zipped('a.jsonl', lines)],
  ['a zip that is not compressed', {}, '$', zipped('a.jsonl', lines, 0)],
])('%s loads whole with nothing stored on the way', async (_, options, rows, input) => {
  const { done, sql, seen } = counting();
  await done(recipe(byName, { rows }, options), input);
  expect(sql(TOTALS)).toEqual(WHOLE);
  expect(seen.stored).toBe(0);
  for (const { bytes, totalBytes } of seen.progress) expect(bytes).toBeLessThanOrEqual(totalBytes);
});

test.each([
  ['CSV', { format: 'csv' }, '$', gzipped(`\ufeff${csv}`)],
  ['a log', { format: 'log' }, '$.data', zipped('a.log', lines)],
  ['UTF-16', {}, '$', gzipped(Buffer.from(`\ufeff${lines}`, 'utf16le'))],
  ['wrappers', { unwrap: 'mongodb' }, '$[*]', gzipped(wrapped)],
  ['JSON to repair', { repair: true }, '$[*]', gzipped(`[${objects},]`)],
  ['gzip', {}, '$', zipped('a.jsonl.gz', gzipSync(lines, { level: 0 }))],
  ['a zip', {}, '$', zipped('b.zip', zipSync({ 'a.jsonl': Buffer.from(lines) }, { level: 0 }))],
])('%s that is packed loads whole', async (_, options, rows, input) => {
  const { done, sql } = counting();
  await done(recipe(byName, { rows }, options), input);
  expect(sql(TOTALS)).toEqual(WHOLE);
});

test('a packed file that is read a second time loses its byte order mark again', async () => {
  const { done, sql } = counting();
  await done(recipe({ ...byName, z: '$.z' }, { rows: '$.list[*]' }), gzipped(`\ufeff{"list":[${objects}],"z":1}`));
  expect(sql(`${TOTALS} where z = 1`)).toEqual(WHOLE);
});

test.each([
  ['a.gz', gzipSync(lines, { level: 0 })],
  ['a.zip', zipSync({ 'a.jsonl': Buffer.from(lines) }, { level: 0 })],
])(
  '%s with a changed byte is called damaged and loads nothing, whether or not it is still JSON',
  async (name, packed) => {
    for (const byte of 'y"') {
      const { fails, sql } = counting();
      const damaged = Buffer.from(packed);
      damaged.write(byte, damaged.indexOf('xxx', 1e6));
      expect(await fails(recipe(byName), new File([damaged], name))).toMatch(/damaged/);
      expect(sql('select name from sqlite_schema')).toEqual([]);
    }
  },
);

test('a large zip entry whose compressed data is cut short or spoilt is called damaged', async () => {
  const packed = Buffer.from(await zipped('a.jsonl', lines).arrayBuffer());
  const packedSize = packed.lastIndexOf('PK\x01\x02') + 20;
  const short = Buffer.from(packed);
  short.writeUInt32LE(packed.readUInt32LE(packedSize) - 100, packedSize);
  for (const damaged of [short, Buffer.from(packed).fill(0xff, 37, 60)])
    expect(await counting().fails(recipe(byName), new File([damaged], 'a.zip'))).toMatch(/damaged/);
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
