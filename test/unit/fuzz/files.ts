import assert from 'node:assert/strict';
import fs from 'node:fs';
import zlib from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { gunzip } from '../../../src/input/gunzip';
import { suggestInputOptions } from '../../../src/input/suggest-options';
import { zipEntries } from '../../../src/input/zip';
import { blobOf } from '../../../src/json/input';
import { projectFile, readProjectFile } from '../../../src/storage/project-file';
import { inputStamp, jobStamp } from '../../../src/storage/work';
import type { Parser } from '../../support/mutation';
import { file, textsOf } from '../input/read';

const TEXTS = ['[1,2,3]', '{"name":"Ada","tags":["a","a","a","a","a","a","a","a"]}\n'.repeat(3)];
const textOf = ({ bytes }) => blobOf(bytes).text();
const read = async (name: string, bytes: Uint8Array, options) =>
  (await textsOf(file(name, bytes), options))[0]?.[1] ?? '';
const linesOf = (text: string) => text.split('\n').filter(Boolean);
const orNothing = <Result>(work: () => Result) => {
  try {
    return work();
  } catch {
    return undefined;
  }
};
const isJson = (text: string) => orNothing(() => [JSON.parse(text)]) !== undefined;
/** Other text may be taken for another encoding, or for no text at all. */
const isPlainText = (text: string) => !/[^\t\r\n\P{Cc}]|[\ufeff\ufffd]/u.test(text);

const zipped = (level: 0 | 6, name: string) =>
  zipSync({ 'a.json': strToU8(TEXTS[0]), [name]: strToU8(TEXTS[1]) }, { level, mtime: '2024-01-01' });

/** The rows of a file that keeps to RFC 4180, and nothing for any other. */
function strictCsv(text: string): string[][] | undefined {
  const rows: string[][] = [[]];
  let end = 0;
  const body = text.replace(/\r?\n$/, '') + '\n';
  for (const [whole, quoted, bare, after] of body.matchAll(/(?:"((?:""|[^"])*)"|([^",\r\n]*))(,|\r?\n)/gy)) {
    rows[rows.length - 1].push(quoted?.replaceAll('""', '"') ?? bare);
    if (after !== ',') rows.push([]);
    end += whole.length;
  }
  rows.pop();
  return end === body.length && rows.every(({ length }) => length === rows[0].length) ? rows : undefined;
}

const CSV_SEEDS = [
  'id,name,note\n1,Ada,"a, ""b""\nc"\n2,Zoë,\n3,"",x\n',
  'Stock on 4 March\r\n\r\nitem;qty;price\r\n;kg;EUR\r\na;1;1,50\r\nb;2;2,25\r\nTotal;3;3,75\r\n* estimated\r\n',
  'sep=|\nday|n\n2024-01-01|1\n2024-01-02|2\n',
  '1\t2.5\ta\n2\t3.5\tb\n3\t4.5\t5" disk\n',
];

const WRAPPED = {
  mongodb:
    '{"_id":{"$oid":"5f"},"n":{"$numberLong":"-007"},"d":[{"$date":"2024-03-04T10:00:00+01:00"},{"$date":{"$numberLong":"1"}}],"u":{"$binary":{"base64":"AAAAAAAAAAAAAAAAAAAAAA==","subType":"04"}},"x":{"$numberDouble":"NaN"}}',
  dynamodb:
    '{"Item":{"a":{"N":"1.50e3"},"b":{"L":[{"S":"x"},{"NULL":true}]},"c":{"M":{"d":{"NS":["1",".5"]}}},"e":{"BOOL":false}}}',
  firestore:
    '{"fields":{"t":{"timestampValue":"2024-03-04T10:00:00Z"},"l":{"arrayValue":{"values":[{"integerValue":"1"}]}},"m":{"mapValue":{}}}}',
  otlp: '{"body":{},"value":{"kvlistValue":{"values":[{"key":"a","value":{"intValue":"1"}},{"key":"b"}]}}}',
};

const PROJECT = fs.readFileSync(new URL('../storage/version-1.rowsmith', import.meta.url));
const [, FIRST_LINE, HEADER] = /^(.*\n)(.*\n)/.exec(PROJECT.toString()) as string[];
const PROJECT_PARTS = PROJECT.subarray(Buffer.byteLength(FIRST_LINE + HEADER));

export const FILE_PARSERS: Record<string, Parser> = {
  'a zip': {
    seeds: [zipped(0, 'dir/é.jsonl'), zipped(6, 'named like a folder/')],
    words: 'PK\x06\x07 PK\x06\x06 PK\x05\x06 \x01\x00\x08\x00',
    async parse(_, bytes) {
      const texts: string[] = [];
      for (const { open } of await zipEntries({ name: 'a.zip', bytes: new Blob([bytes]) })) {
        texts.push(await textOf(await open({})));
      }
      return texts;
    },
    check: (texts) => texts && assert.deepEqual(texts.toSorted(), TEXTS, 'a file is lost or changed'),
  },
  'a gzip': {
    seeds: [zlib.gzipSync(TEXTS[1]), Buffer.concat([zlib.gzipSync(TEXTS[0], { level: 0 }), zlib.gzipSync(TEXTS[1])])],
    parse: async (_, bytes) => textOf(await gunzip({ name: 'a.gz', bytes: new Blob([bytes]) }, {})),
    check(text, _, bytes) {
      if (text === undefined || bytes.length === 0) return;
      // zlib also refuses a damaged header, which says nothing about the text.
      const expected = orNothing(() => zlib.gunzipSync(bytes).toString());
      const isWhole = [TEXTS[1], TEXTS.join('')].includes(text);
      assert.ok(expected === undefined ? isWhole : text === expected, 'the text is not what was packed');
    },
  },
  CSV: {
    seeds: [CSV_SEEDS[0], 'a,b\r\n"1","2"\r\n x ,"y\r\nz"'],
    parse: (_, bytes) => read('a.csv', bytes, { csv: { separator: ',', header: false, totals: false, units: false } }),
    check(lines, text) {
      const found = lines === undefined ? undefined : linesOf(lines).map((line) => Object.values(JSON.parse(line)));
      const rows = isPlainText(text) ? strictCsv(text) : undefined;
      if (!found || !rows) return;
      const filled = (all) =>
        all.map((cells) => cells.map((cell) => cell ?? '')).filter((cells) => cells.join('').trim());
      assert.deepEqual(filled(found), filled(rows), 'the cells are not those of the file');
    },
  },
  'a table’s layout': {
    seeds: CSV_SEEDS,
    words: 'Total Subtotal 合计 --- # NA [m/s] 1.234,5 __proto__',
    async parse(_, bytes) {
      const { options } = await suggestInputOptions([file('a.csv', bytes)]);
      return options.format === undefined || options.format === 'csv' ? read('a.csv', bytes, options) : '';
    },
    check: (lines = '') => assert.ok(linesOf(lines).every(isJson), 'a row is not JSON'),
  },
  'a log': {
    seeds: [
      '10:00:00 stdout F {"level":"info","a":[1,{"b":"}"}]}\nstarting [worker]\n\ndata: [1] \r\nINFO {"a":1,"b":{"c":2}\n',
      '\x1e{"a":\n1}\n\x1e[2]\n',
    ],
    parse: (_, bytes) => read('a.log', bytes, { format: 'log' }),
    check(output, text) {
      if (output === undefined || !isPlainText(text.replaceAll('\x1e', ''))) return;
      const records = linesOf(output).map((line) => JSON.parse(line));
      if (text.includes('\x1e') || /\r(?!\n)/.test(text)) return;
      const lines = linesOf(text.replace(/[ \t\r]+(?=\n|$)/g, ''));
      assert.equal(records.length, lines.length, 'a line is lost');
      for (const [at, { prefix, data }] of records.entries()) {
        assert.ok(lines[at].startsWith(prefix), 'a prefix is changed');
        assert.deepEqual(data, JSON.parse(lines[at].slice(prefix.length) || 'null'), 'the data is changed');
      }
    },
  },
  repair: {
    seeds: [
      `window.data = [{id: 101, 'name': 'Ada\\xa0', tags: [202 303,], x: NaN, y: None}, /* note */ {"path": "C:\\dir", n: 404}];`,
      `{"a": 101, b: "x"}\n{'a': 202, "b": True,}\n{"a": 303}\n`,
      `)]}'\n{"a": [101, “quoted”, -Infinity], // note\n "b": {"c": 202.50}}`,
    ],
    words: '... ``` callback( undefined + ObjectId( \\u12 \\U0011ffff 0x1F 1e 007',
    parse: (_, bytes) => read('a.json', bytes, { repair: true }),
    check(output, text) {
      if (output === undefined || !isPlainText(text)) return;
      if (isJson(text)) assert.equal(output, text, 'strict JSON is changed');
      const inner = /^[[{][^/\\`]*[\]}]$/.test(text.trim()) ? text : '';
      const count = (within: string) => within.match(/101|202|303|404/g)?.length ?? 0;
      assert.ok(count(output) >= count(inner), 'a number is lost');
    },
  },
  ...Object.fromEntries(
    Object.entries(WRAPPED).map(([unwrap, seed]): [string, Parser] => [
      `the wrappers of ${unwrap}`,
      {
        seeds: [seed, `[${seed},{"kept":4242}]`],
        words:
          'null [] {} "" 1e999 -0 "-" "\\u0031" "+1." "2024-13-40T10:00:00Z" "0000-01-01T00:00:00+01:00" 8640000000000000',
        parse: (_, bytes) => read('a.json', bytes, { unwrap }),
        check(output, text) {
          if (!isJson(text) || !isPlainText(text)) return;
          assert.ok(output !== undefined && isJson(output), 'good JSON is refused or spoilt');
          assert.ok(!text.includes('"kept":4242') || output.includes('"kept":4242'), 'a plain member is lost');
        },
      },
    ]),
  ),
  'a project file': {
    seeds: [HEADER],
    words: 'null [] {} -1 1e99 "" "rest" "loads" "suggested" "source" "savedQueries" "__proto__" "paging"',
    parse: (_, header) => readProjectFile(file('a', `Rowsmith project 1 ${header.length}\n`, header, PROJECT_PARTS)),
    async check(copy) {
      if (!copy) return;
      for (const job of copy.contents.work.jobs) assert.ok(jobStamp(job) + inputStamp(job.input));
      const saved = await projectFile(copy);
      const again = await projectFile(await readProjectFile(new File([saved], 'a')));
      assert.equal(await again.text(), await saved.text(), 'it changes each time that it is saved');
    },
  },
};
