import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { describe as word } from '../../../src/problem/describe';
import { problemOf } from '../../../src/problem/problem';
import { SAMPLE_LENGTH } from '../../../src/input/csv/layout';
import { convert } from '../../../src/input/convert';
import { blobOf } from '../../../src/json/input';
import { csvToLines } from '../../../src/input/csv/to-lines';
import { decode, type DecodeOptions } from '../../../src/input/decode';

const file = (name: string, ...parts: (string | Uint8Array)[]) => new File(parts as BlobPart[], name);
const textOf = async (given: string | Blob, options?: DecodeOptions) =>
  blobOf((await decode(given, options)).bytes).text();
const refusalOf = (given: Blob, options?: DecodeOptions) =>
  decode(given, options).then(
    () => 'accepted',
    (error) => word(problemOf(error)),
  );
const parseLines = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
const rowsOf = async (csv: string, name = 'a.csv') => parseLines(await textOf(file(name, csv)));
const BEIJING_IN_GBK = Buffer.from('b1b1bea9', 'hex');

describe('encodings', () => {
  const json = '{"v":"北京😀"}';

  test('a byte order mark declares the encoding, whatever the recipe names', async () => {
    const little = Buffer.from(`\ufeff${json}`, 'utf16le');
    for (const bytes of [Buffer.from(`\ufeff${json}`), little, Buffer.from(little).swap16()]) {
      expect(await textOf(file('a.json', bytes), { encoding: 'gbk' })).toBe(json);
    }
  });

  test('a named encoding applies to files, not to pasted text', async () => {
    expect(await textOf(file('a.json', '"', BEIJING_IN_GBK, '"'), { encoding: 'GBK' })).toBe('"北京"');
    expect(await textOf(json, { encoding: 'gbk' })).toBe(json);
  });

  test('invalid bytes are refused with their line and the encoding', async () => {
    expect(await refusalOf(file('a.csv', 'v\r\n', 'x\r\n'.repeat(400_000), BEIJING_IN_GBK))).toMatch(
      /line 400002: .* UTF-8/,
    );
    expect(await refusalOf(file('a.json', '1\n', Uint8Array.of(0xb1)), { encoding: 'gbk' })).toMatch(/line 2: .* GBK/);
  });

  test('an encoding that browsers lack is named', async () => {
    expect(await refusalOf(file('a.json', '1'), { encoding: 'klingon' })).toContain('klingon');
    expect(await refusalOf(file('a.json', Uint8Array.of(0xff, 0xfe, 0, 0, 49, 0, 0, 0)))).toContain('utf-32le');
  });
});

describe('gzip', () => {
  const lines = Array.from({ length: 60_000 }, (_, n) => `{"n":${(n * 2654435761) % 2 ** 32}}\n`).join('');

  test('the inner name decides the format', async () => {
    expect((await decode(file('a.NDJSON.GZ', gzipSync('1')))).format).toBe('lines');
    expect(await textOf(file('a.csv.gz', gzipSync(Buffer.from('\ufeffv\n北', 'utf16le'))))).toBe('{"v":"北"}\n');
  });

  test('every member is read, wherever it ends', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(fc.nat(200_000), { maxLength: 6 }), fc.nat(9), async (cuts, level) => {
        const bounds = [0, ...cuts.sort((a, b) => a - b), 200_000];
        const members = bounds.slice(1).map((end, index) => gzipSync(lines.slice(bounds[index], end), { level }));
        expect((await textOf(file('a.gz', ...members))) === lines.slice(0, 200_000)).toBe(true);
      }),
      { seed: 1, numRuns: 25 },
    );
    for (let length = (1 << 20) - 120; length < (1 << 20) - 80; length += 4) {
      const first = gzipSync('1'.repeat(length), { level: 0 });
      expect((await decode(file('a.gz', first, gzipSync(''), gzipSync('2')))).bytes.size).toBe(length + 1);
    }
  });

  test('a changed byte and a missing end are refused, and the first bytes count for more than the name', async () => {
    const packed = gzipSync(lines, { level: 0 });
    for (const lost of [1, 5, 8, 1000])
      expect(await refusalOf(file('a.gz', packed.subarray(0, -lost)))).toContain('damaged');
    expect(await refusalOf(file('a.gz', packed.subarray(0, -1), '@'))).toContain('damaged');
    packed[500] ^= 1;
    expect(await refusalOf(file('a.gz', packed))).toContain('damaged');
    expect(await textOf(file('unpacked.json.gz', '{}'))).toBe('{}');
    expect(await textOf(file('packed.json', gzipSync('{}')))).toBe('{}');
  });

  test('the start alone can be asked for, and the work cancelled', async () => {
    const start = await decode(file('a.gz', gzipSync(lines)), { atMost: 1000 });
    expect(start.truncated).toBe(true);
    expect(start.bytes.size).toBeLessThan(lines.length);
    expect(lines.startsWith(await blobOf(start.bytes).text())).toBe(true);

    const controller = new AbortController();
    const pending = decode(file('a.gz', gzipSync(lines)), { signal: controller.signal });
    controller.abort();
    await expect(pending).rejects.toThrow(/abort/i);
  });
});

describe('CSV', () => {
  test.each([
    ['commas', 'id,name\n1,"a,b;c"\n2,d'],
    ['semicolons', 'id;name\r\n1;"a,b;c"\r\n2;d\r\n'],
    ['tabs', 'id\tname\n1\ta,b;c\n2\td\n'],
    ['mixed line ends', 'id,name\r1,"a,b;c"\r\n2,d\n'],
    ['blank lines and bare separators', '\n\nid,name\n  \n1,"a,b;c"\n,\n2,d\n\n'],
    ['a sep= line', 'sep=;\r\nid;name\r\n1;"a,b;c"\r\n2;d'],
    ['a space after each separator', 'id, name\n1, "a,b;c"\n2, d\n'],
    ['a space before each unquoted field', 'id, name\n1,"a,b;c"\n2, d\n'],
    ['spaces around names', 'id ,name \n1,"a,b;c"\n2,d\n'],
    ['an empty last column', 'id,name,\n1,"a,b;c",\n2,d,\n'],
    ['a separator after each row', 'id,name\n1,"a,b;c",\n2,d,\n'],
  ])('%s', async (_, csv) => {
    expect(await rowsOf(csv)).toEqual([
      { id: '1', name: 'a,b;c' },
      { id: '2', name: 'd' },
    ]);
  });

  test('keys keep the order of the header, and none hides another', async () => {
    expect(await textOf(file('a.TSV', '\tb\t2\tb\tb_2\t__proto__\n0\t1\t2\t3\t4\t5'))).toBe(
      '{"column_1":"0","b":"1","2":"2","b_3":"3","b_2":"4","__proto__":"5"}\n',
    );
  });

  test('a spaced header does not split a quoted value that has no space before it', async () => {
    expect(await rowsOf('id, name\n1, Ann\n2,"Lee, Bo"\n')).toEqual([
      { id: '1', name: 'Ann' },
      { id: '2', name: 'Lee, Bo' },
    ]);
  });

  test('a single column, and a separator inside a name', async () => {
    expect(await rowsOf('v\na;b\n""\n')).toEqual([{ v: 'a;b' }, { v: '' }]);
    expect(await rowsOf('v\na,b\n', 'a.tsv')).toEqual([{ v: 'a,b' }]);
    expect(await rowsOf('a, b, c;d\n1,5;2')).toEqual([{ 'a, b, c': '1,5', d: '2' }]);
  });

  test.each([
    ['a,b\n"1\n1",2\n3,4,5', /line 4: this row has 3 fields, but the header on line 1 has 2/],
    ['a,b\n1,2\n3,4,', /line 3: this row has 3 fields/],
    ['a,b\n1,2\n3', /line 3: this row has 1 field,/],
    ['Report\n\na;b;c\n1;2;3', /line 3: .* title/],
    ['Report,,\na,b,c\n1,2,3', /line 1: .* title/],
    ['a,b\n1,"x "y" z"\n', /line 2: .* closing quote/],
    ['a,b\n1,2\n3,"x\n4,5\n', /line 3: .* never closed/],
    ['a\0,\0b\0\n\u00001\0,\u00002\0', /UTF-16/],
    ['\n', /is empty/],
  ])('%j is refused with its cause', async (csv, message) => {
    expect(await refusalOf(file('a.csv', csv))).toMatch(message);
  });

  test('any cells come back exactly, however the text arrives', async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'ab ,;\t"\r\n北'), maxLength: 6 });
    const row = fc.tuple(fc.tuple(cell, cell), fc.constantFrom('\n', '\r\n', '\r'));
    await fc.assert(
      fc.asyncProperty(
        fc.array(row, { minLength: 1 }),
        fc.constantFrom(',', ';', '\t'),
        fc.integer({ min: 1, max: 9 }),
        async (rows, separator, size) => {
          const quoted = (text: string) => (/^[ab北]+$/.test(text) ? text : `"${text.replaceAll('"', '""')}"`);
          const body = rows.map(([cells, end]) => cells.map(quoted).join(separator) + end).join('');
          async function* pieces() {
            yield `x${separator}y${' '.repeat(SAMPLE_LENGTH)}\n`;
            for (let start = 0; start < body.length; start += size) yield body.slice(start, start + size);
          }
          const origin = { name: '', bytes: new Blob() };
          const lines = await blobOf(
            (await convert(origin, {}, csvToLines(pieces, origin, { csv: { quote: true } }))).bytes,
          ).text();
          expect(parseLines(lines)).toEqual(rows.map(([[x, y]]) => ({ x, y })));
        },
      ),
      { seed: 2, numRuns: 300 },
    );
  });
});
