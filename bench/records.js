import fs from 'node:fs';

const WORDS = 'amber basalt cedar dune ember fjord garnet heath iris jade kelp larch 杭州 成都 Málaga Kraków'.split(
  ' ',
);

let state = 0;
const next = () => (state = (Math.imul(state, 1103515245) + 12345) >>> 0) / 2 ** 32;
const below = (limit) => Math.floor(next() * limit);
const list = (length, make) => Array.from({ length }, (_, index) => make(index));
const words = (count) => list(count, () => WORDS[below(WORDS.length)]).join(' ');
const instant = () => new Date(1.6e12 + below(2e11)).toISOString();

export const customer = (id) => ({
  id,
  name: words(2),
  email: `c${below(1e7)}@example.org`,
  segment: `S${below(40)}`,
  orders: below(300),
  balance: below(1e6) / 100,
  verified: next() < 0.7,
  joined: instant(),
  remark: next() < 0.25 ? null : words(7),
  x: (below(2e7) - 1e7) / 1e5,
  y: (below(2e7) - 1e7) / 1e5,
  points: below(1e5),
});

const section = () =>
  Object.fromEntries(list(14, (k) => [`setting_${k}`, [below(1e5), words(2), next() < 0.5][k % 3]]));
export const wide = (id) => ({ profile: { a: section(), b: section() }, ...customer(id), history: list(3, section) });

export const escaped = (id) => ({ ...customer(id), remark: `"${words(3)}"\n\tC:\\${words(1)}\\${words(2)}` });

export function ragged(id) {
  const present = Object.entries(customer(id)).filter(([key]) => key === 'id' || next() < 0.7);
  const shuffled = present.map((entry) => [next(), entry]).sort(([one], [other]) => one - other);
  return Object.fromEntries(shuffled.map(([, entry]) => entry));
}

export const reading = (id) => ({ id, values: list(12, () => (next() - 0.5) * 360 + next() / 1e7) });

export const invoice = (id) => ({
  id,
  buyer: { name: words(2), city: words(1) },
  lines: list(1 + below(6), () => ({
    sku: `P${below(1e5)}`,
    qty: below(12),
    price: below(1e4) / 100,
    title: words(4),
  })),
});

export const event = (id) => ({
  id,
  kind: words(1),
  properties: Object.fromEntries(list(8, (k) => [`p${k * 3 + below(3)}`, k % 2 ? words(2) : below(1e4)])),
});

export const dated = (id) => ({
  id,
  opened: instant(),
  closed: instant().replace('Z', '+08:00'),
  due: instant().slice(0, 10),
  at: 1.6e9 + below(1e8),
});

export const message = (id) => ({ offset: id, value: JSON.stringify(customer(id)) });

const asciiOnly = (json) => json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const LAYOUTS = {
  array: {},
  lines: { open: '', between: '\n', close: '\n' },
  envelope: { open: '{"code":0,"data":{"list":[', close: ']},"more":false}' },
  indented: { spell: (record) => JSON.stringify(record, null, 2), between: ',\n' },
  ascii: { spell: (record) => asciiOnly(JSON.stringify(record)) },
};

/** Writes seeded records until the file has this many bytes, and returns how many. */
export function writeInput(file, bytes, record, layout = 'array') {
  const { open = '[', between = ',', close = ']', spell = JSON.stringify } = LAYOUTS[layout];
  const out = fs.openSync(file, 'w');
  let [written, count] = [fs.writeSync(out, open), 0];
  state = 7;
  while (written < bytes) {
    const lead = count > 0 ? between : '';
    written += fs.writeSync(out, lead + list(bytes < 1e6 ? 1 : 200, () => spell(record(count++))).join(between));
  }
  fs.writeSync(out, close);
  // Or else the system would write it out while something is being timed.
  fs.fsyncSync(out);
  fs.closeSync(out);
  return count;
}
