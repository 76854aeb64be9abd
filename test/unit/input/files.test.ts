import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { describe as word } from '../../../src/problem/describe';
import { inputCalls } from '../../../src/run/calls/input';
import { nameInFolder } from '../../../src/input/kinds';
import { zipEntries } from '../../../src/input/zip';
import { file, noticesOf, refusalOf, textsOf } from './read';

function zipped(entries: Record<string, string | Uint8Array>, level: 0 | 6 = 6): Buffer {
  const bytes = Object.entries(entries).map(([name, data]) => [name, typeof data === 'string' ? strToU8(data) : data]);
  return Buffer.from(zipSync(Object.fromEntries(bytes), { level, mtime: '2024-03-04' }));
}

const directoryOf = (zip: Buffer) => zip.indexOf('PK\x01\x02');
const messageOf = async (given: Blob | Blob[]) => word((await refusalOf(given)) ?? expect.fail('It was accepted.'));

/** The same zip of one entry, with its sizes and its directory's place moved to the zip64 records. */
function asZip64(zip: Buffer, size?: number): Buffer {
  const start = directoryOf(zip);
  const header = Buffer.from(zip.subarray(start, -22));
  const field = Buffer.alloc(28);
  field.writeUInt32LE(0x00180001);
  [24, 20, 42].forEach((at, index) => {
    field.writeBigUInt64LE(BigInt((index === 0 && size) || header.readUInt32LE(at)), 4 + 8 * index);
    header.writeUInt32LE(0xffffffff, at);
  });
  header.writeUInt16LE(field.length, 30);
  const records = Buffer.alloc(56 + 20);
  records.write('PK\x06\x06');
  [1, header.length + field.length, start].forEach((value, index) =>
    records.writeBigUInt64LE(BigInt(value), 32 + 8 * index),
  );
  records.write('PK\x06\x07', 56);
  records.writeBigUInt64LE(BigInt(start + header.length + field.length), 64);
  const end = Buffer.from(zip.subarray(-22)).fill(0xff, 8, 20);
  return Buffer.concat([zip.subarray(0, start), header, field, records, end]);
}

describe('a zip', () => {
  test('stands for its data files in order of name, whatever it is called', async () => {
    const zip = zipped({
      'z.json': '1',
      'b/北京.csv': 'v\nx',
      'b/': '',
      'a.jsonl.gz': gzipSync('2'),
      '../<b>.json': '3',
      'inner.zip': zipped({ 'c.json': '4' }),
      'part-00000': '{"v":5}',
      'cat.png': Uint8Array.of(137, 80),
      '__MACOSX/._z.json': '\0\x05',
      'notes.txt': 'Dear reader',
      'book.xlsx': zipped({ '[Content_Types].xml': '<a/>' }),
      _SUCCESS: '',
    });
    expect(await textsOf(file('download', zip))).toEqual([
      ['../<b>.json', '3'],
      ['a.jsonl.gz', '2'],
      ['b/北京.csv', '{"v":"x"}\n'],
      ['inner.zip/c.json', '4'],
      ['part-00000', '{"v":5}'],
      ['z.json', '1'],
    ]);
    expect(await noticesOf(file('a.zip', zip))).toMatchObject([{ code: 'filesPassedOver', details: { count: 5 } }]);
    expect(await inputCalls.listFiles({ input: file('a.zip', zip) })).toMatchObject({
      count: 6,
      passedOver: { details: { count: 5 } },
    });
  });

  test('may be zip64, stored, or large', async () => {
    expect(await textsOf(file('a.zip', asZip64(zipped({ 'a.json': '[1]' }))))).toEqual([['a.json', '[1]']]);
    const long = Array.from({ length: 500_000 }, (_, n) => (n * 2654435761) % 2 ** 32).join('\n');
    for (const level of [0, 6] as const) {
      expect((await textsOf(file('a.zip', zipped({ 'a.json': long }, level))))[0][1] === long).toBe(true);
    }
  });

  test('names the entry that is damaged, encrypted or packed in another way', async () => {
    const changed = (change: (zip: Buffer, directory: number) => void) => {
      const zip = zipped({ 'day/a.json': '[123]' }, 0);
      change(zip, directoryOf(zip));
      return messageOf(file('x.zip', zip));
    };
    expect(await changed((zip) => zip.write('4', zip.indexOf('123')))).toMatch(/day\/a.json in x.zip is damaged/);
    expect(await changed((zip, at) => (zip[at + 8] |= 1))).toMatch(/day\/a.json in x.zip is encrypted/);
    expect(await changed((zip, at) => (zip[at + 10] = 12))).toMatch(/day\/a.json .*number 12/);
    expect(await messageOf(file('x.zip', zipped({ 'a.json': '1' }).subarray(0, -5)))).toMatch(/x.zip is a damaged/);
    const twice = zipped({ 'a.json': '1', 'b.json': '2' }).toString('latin1').replaceAll('b.json', 'a.json');
    expect(await messageOf(file('x.zip', Buffer.from(twice, 'latin1')))).toMatch(/two files named a.json/);
  });

  test('does not take a file for a folder because its name ends in a slash and its size is lost', async () => {
    const zip = zipped({ 'a/': '[123]' }, 0);
    zip.writeUInt32LE(0, directoryOf(zip) + 24);
    const [entry] = await zipEntries({ name: 'x.zip', bytes: new Blob([zip]) });
    await expect(entry.open({})).rejects.toMatchObject({ problem: { code: 'zipEntryDamaged' } });
  });

  test('that unpacks past the limit, or past what it states, is refused before anything is stored', async () => {
    const zip = zipped({ 'a.json': ' '.repeat(10 << 20) });
    const storePart = () => expect.fail('A part was stored.');
    expect(await refusalOf(file('a.zip', asZip64(zip, 9e9)), {}, { storePart })).toMatchObject({ code: 'zipTooLarge' });
    expect(await refusalOf(file('a.zip', asZip64(zip, 100)), {}, { storePart })).toMatchObject({
      code: 'zipEntryDamaged',
    });
  });

  test('with any byte changed gives the right data or a message', async () => {
    const zip = asZip64(zipped({ 'a.json': '[1,2,3,4,5,6,7,8,9,1,2,3,4,5,6,7,8,9]' }));
    const [[, right]] = await textsOf(file('a.zip', zip));
    await fc.assert(
      fc.asyncProperty(fc.nat(zip.length - 1), fc.nat(255), async (at, byte) => {
        const damaged = file('a.zip', Buffer.from(zip).fill(byte, at, at + 1));
        if (!(await refusalOf(damaged))) expect((await textsOf(damaged)).map(([, text]) => text)).toEqual([right]);
      }),
      { seed: 3, numRuns: 1000 },
    );
  });

  test('of many files is sampled for a preview, with some for each table', async () => {
    const days = Object.fromEntries(Array.from({ length: 500 }, (_, day) => [`chat/${day}.json`, '[]']));
    const input = file('a.zip', zipped({ ...days, 'users.json': '[]' }));
    const sample = await inputCalls.decode({ input, globs: ['users.json'] });
    expect(sample.slice(50)).toMatchObject([{ name: 'users.json' }, { truncated: true }]);
  });
});

test('a workbook, another archive and a zip of pictures are refused by name', async () => {
  expect(await messageOf(file('a.xlsx', zipped({ '[Content_Types].xml': '<a/>' })))).toMatch(/spreadsheet.*CSV/);
  expect(await messageOf(file('a.tar.gz', gzipSync(`${'a'.repeat(257)}ustar\x0000`)))).toMatch(/tar format/);
  expect(await messageOf(file('a.zip', zipped({ 'cat.png': 'x' })))).toMatch(/None of these.*cat.png/);
});

test('a folder’s prose is passed over, but not a file that was picked by itself', async () => {
  const names = async (...files: File[]) => (await textsOf(files)).map(([name]) => name);
  expect(await names(file('a/1.json', '1'), file('a/.DS_Store', 'x'), file('b.txt', 'Hello'))).toEqual(['a/1.json']);
  expect(await names(file('1.json', '1'), file('cat.png', 'x'), file('b.txt', 'Hello'))).toEqual(['1.json', 'b.txt']);
});

test('the total size ends as that of the inputs', async () => {
  let total = 0;
  const given = [file('a.zip', zipped({ 'a.csv': 'v\n1', 'b.txt': 'x' })), file('b.json.gz', gzipSync('[1]'))];
  const texts = await textsOf(given, {}, { onTotalBytes: (bytes) => (total = bytes) });
  expect(total).toBe(texts.map(([, text]) => text).join('').length);
});

test('new files are shown in the recipe’s encoding and in UTF-8, if that makes a difference', async () => {
  const compare = (...files: File[]) => inputCalls.twoReadings({ files, encoding: 'gbk' });
  const gbk = file('c.csv', Buffer.from('b1b1bea9', 'hex'));
  expect(await compare(file('a.csv', 'city\nOslo'), file('b.csv', 'city\n1,北京\n'), gbk, gbk)).toEqual([
    { name: 'b.csv', inEncoding: '1,鍖椾含', inUtf8: '1,北京' },
    { name: 'c.csv', inEncoding: '北京', inUtf8: '\ufffd'.repeat(4) },
  ]);
  expect(await compare(file('a.csv', 'city\nOslo'), file('b.csv', '\ufeff北京'))).toEqual([]);
});

test('a folder with no folders in it passes over its notes and empty files too', async () => {
  const inFolder = (name: string, text: string) => file(nameInFolder(name, text.length), text);
  const given = [
    inFolder('a.json', '[1]'),
    inFolder('b.json', ''),
    inFolder('notes.txt', 'Hello'),
    inFolder('part-0', '{}'),
  ];
  expect(await textsOf(given)).toEqual([
    ['a.json', '[1]'],
    ['part-0', '{}'],
  ]);
  expect(await noticesOf(given)).toMatchObject([{ code: 'filesPassedOver' }]);
});

test('a gzip file that is bound to pass the limit is refused long before it does', async () => {
  const member = gzipSync(new Uint8Array(8 << 20).fill(0x20));
  let stored = 0;
  const storePart = async (part: Uint8Array) => ((stored += part.length), new Blob());
  const bomb = file('a.json.gz', Buffer.concat(Array(1200).fill(member)));
  expect(await refusalOf(bomb, {}, { storePart })).toMatchObject({ code: 'decodedTooLarge' });
  expect(stored).toBeLessThan(128 << 20);
});
