import fs from 'node:fs';
import path from 'node:path';
import { gzipSync, zipSync } from 'fflate';
import Papa from 'papaparse';
import { reseed } from './records.js';

const RECORDS_PER_WRITE = 200;

const asciiOnly = (json) => json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** JavaScript can only decode GBK, so the table is made by decoding every pair of bytes. */
const GBK = new Map();
for (let code = 0x8140, decoder = new TextDecoder('gbk'); code < 0xff00; code++)
  GBK.set(decoder.decode(Uint8Array.of(code >> 8, code)), String.fromCharCode(code >> 8, code & 0xff));
const inGbk = (text) => text.replace(/[^\0-\x7f]/g, (letter) => GBK.get(letter));

const lines = { open: '', between: '\n', close: '\n' };

const LAYOUTS = {
  array: {},
  lines,
  envelope: { open: '{"code":0,"data":{"list":[', close: ']},"more":false}' },
  group: { open: '{"groups":[{"name":"all","items":[', close: ']}]}' },
  indented: { spell: (record) => JSON.stringify(record, null, 2), between: ',\n' },
  ascii: { spell: (record) => asciiOnly(JSON.stringify(record)) },
  gbk: { spell: (record) => inGbk(JSON.stringify(record)), encoding: 'latin1' },
  log: { ...lines, spell: (record) => `2024-05-01 12:00:00 INFO ${JSON.stringify(record)}` },
  csv: { ...lines, spell: (record) => Papa.unparse([record], { header: record.id === 0, newline: '\n' }) },
};

/** Writes seeded records until the file has this many bytes or this many records, and returns how many. */
export function writeInput(file, bytes, record, layout = 'array', most = Infinity) {
  const { open = '[', between = ',', close = ']', spell = JSON.stringify, encoding } = LAYOUTS[layout];
  const out = fs.openSync(file, 'w');
  let [written, count] = [fs.writeSync(out, open), 0];
  reseed();
  while (written < bytes && count < most) {
    const lead = count > 0 ? between : '';
    const length = Math.min(bytes < 1e6 ? 1 : RECORDS_PER_WRITE, most - count);
    const text = lead + Array.from({ length }, () => spell(record(count++, most))).join(between);
    written += fs.writeSync(out, Buffer.from(text, encoding));
  }
  fs.writeSync(out, close);
  // Or else the system would write it out while something is being timed.
  fs.fsyncSync(out);
  fs.closeSync(out);
  return count;
}

const PACKERS = { zip: zipSync, gz: (contents) => gzipSync(Object.values(contents)[0]) };

/** Writes a load's input into an empty folder, at `size` times its usual size. */
export function writeFiles(folder, { record, layout, bytes, count: usualCount, perFile, packedAs }, size) {
  // Some loads count on a multiple of twenty.
  const most = 20 * Math.ceil((usualCount * size) / 20);
  const write = (contents) =>
    Object.entries(packedAs ? { [`input.${packedAs}`]: PACKERS[packedAs](contents) } : contents).map(
      ([name, content]) => {
        fs.writeFileSync(path.join(folder, name), content);
        return path.join(folder, name);
      },
    );
  if (!perFile) {
    const file = path.join(folder, 'input.json');
    const count = usualCount
      ? writeInput(file, Infinity, record, layout, most)
      : writeInput(file, bytes ?? 100e6 * size, record, layout);
    return { files: packedAs ? write({ 'input.json': fs.readFileSync(file) }) : [file], count };
  }
  reseed();
  const contents = {};
  for (let first = 0; first < most; first += perFile) {
    const records = Array.from({ length: Math.min(perFile, most - first) }, (_, index) => record(first + index));
    contents[`${first}.json`] = Buffer.from(JSON.stringify(records));
  }
  return { files: write(contents), count: most };
}
