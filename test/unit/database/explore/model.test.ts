/** Holds filters, sorts and profiles to a model in which every value is one exact integer, or a text. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Explorer } from '../../../../src/database/explore/explorer';
import { COMPARISONS, type FilterOperator, type Listing } from '../../../../src/database/explore/listing';
import { FUZZ_SEED, fuzzRuns } from '../../../support/fuzz';
import { bench, recipe } from '../../../support/runs';
import { explorerOf, listingOf, profileOf, rowsOf, selectedRows } from './browse';

type Key = bigint | string;

interface Kind {
  rule: object;
  /** How the same values are declared in a table that an earlier version stored. */
  declaredBefore?: string;
  /** A value as JSON, and its place in the order. */
  value: fc.Arbitrary<{ json: string; key: Key }>;
  /** What a person types, and the first and last keys that it stands for. */
  typed: fc.Arbitrary<{ text: string; first: Key; last: Key }>;
  isNumeric?: boolean;
}

const hundredths = (key: bigint) => {
  const digits = String(key < 0n ? -key : key).padStart(3, '0');
  return `${key < 0n ? '-' : ''}${digits.slice(0, -2)}.${digits.slice(-2)}`;
};
const near = (centres: bigint[], step: bigint) =>
  fc.tuple(fc.constantFrom(...centres), fc.bigInt(-2n, 2n)).map(([centre, offset]) => centre + offset * step);

const SPELLINGS = [
  (text: string) => text,
  (text: string) => text.replace(/\B(?=(\d{3})+\.)/g, ','),
  (text: string) => text.replace(/^(-?)0\./, '$1.').replace(/(\d)\.00$/, '$1'),
  (text: string) => ` ${text.replace('.', '')}e-2 `,
];

/** A number's key is its hundredths. */
function numbers(rule: object, keys: fc.Arbitrary<bigint>, declaredBefore?: string): Kind {
  const jsonOf = (key: bigint) => (declaredBefore ? `"${hundredths(key)}"` : hundredths(key).replace(/\.00$/, ''));
  const typed = fc.tuple(keys, fc.constantFrom(...SPELLINGS));
  return {
    rule,
    declaredBefore,
    isNumeric: true,
    value: keys.map((key) => ({ json: jsonOf(key), key })),
    typed: typed.map(([key, spell]) => ({ text: spell(hundredths(key)), first: key, last: key })),
  };
}

/** A time's key is its milliseconds. */
function times(rule: object, write: (iso: string) => string, step: bigint, declaredBefore?: string): Kind {
  const moments = near([Date.UTC(2024, 0, 1), Date.UTC(2024, 2, 1), Date.UTC(2024, 2, 4)].map(BigInt), step);
  const iso = (key: bigint) => new Date(Number(key)).toISOString();
  const periodOf = ([key, parts]: [bigint, number]) => {
    const fields = iso(key).split(/\D/).slice(0, parts).map(Number);
    const startOf = ([year, month = 1, ...rest]: number[]) => BigInt(Date.UTC(year, month - 1, ...rest));
    const text = iso(key)
      .slice(0, 1 + 3 * parts)
      .replace('T', ' ');
    return { text, first: startOf(fields), last: startOf(fields.with(-1, fields[parts - 1] + 1)) - 1n };
  };
  return {
    rule,
    declaredBefore,
    value: moments.map((key) => ({ json: `"${write(iso(key))}"`, key })),
    typed: fc.tuple(moments, fc.integer({ min: 1, max: 6 })).map(periodOf),
  };
}

function alike(
  rule: object,
  texts: fc.Arbitrary<string>,
  json: (text: string) => string,
  key: (text: string) => Key,
): Kind {
  return {
    rule,
    value: texts.map((text) => ({ json: json(text), key: key(text) })),
    typed: texts.map((text) => ({ text, first: key(text), last: key(text) })),
  };
}

const SHORT = [0n, 50n, 100_000n, -99_671n, 199_507n];
const LONG = [...SHORT, 123456789012345678901234n, -123456789012345678901234n, 999999999999999999n];
const words = fc.constantFrom('', 'a', 'B', '007', '7', '1,000', '2024', 'true', '京', "it's");
const KINDS: Record<string, Kind> = {
  integer: numbers({ type: 'integer' }, near([0n, 100_000n, 900719925474099300n, -922337203685477580000n], 100n)),
  real: numbers({ type: 'real' }, near(SHORT, 1n)),
  'auto numbers': numbers({}, near(SHORT, 50n)),
  decimal: numbers({ type: 'decimal', precision: 18, scale: 2 }, near(SHORT, 1n), 'DECIMAL_TEXT(18,2)'),
  'long decimal': numbers({ type: 'decimal', precision: 30, scale: 2 }, near(LONG, 1n), 'DECIMAL_TEXT(30,2)'),
  'decimal of no precision': numbers({ type: 'decimal' }, near(LONG, 1n)),
  date: times({ type: 'date' }, (iso) => iso.slice(0, 10), 86_400_000n, 'DATE'),
  timestamp: times({ type: 'timestamp' }, (iso) => iso, 30_000_001n, 'TIMESTAMP'),
  'timestamp with no zone': times({ type: 'timestamp' }, (iso) => iso.slice(0, -1), 1n, 'TIMESTAMP'),
  'times as text': times({ type: 'text' }, (iso) => iso.slice(0, 19).replace('T', ' '), 1000n),
  boolean: alike({ type: 'boolean' }, fc.constantFrom('true', 'false'), String, (text) => BigInt(text === 'true')),
  text: alike({ type: 'text' }, words, JSON.stringify, String),
  json: alike({ type: 'json' }, fc.constantFrom('[1]', '{"a":1}', '10', '9', '"s"'), String, String),
};

const compare = (one: Key | null, other: Key | null) =>
  one === other ? 0 : one === null || (other !== null && one < other) ? -1 : 1;

function passes(key: Key | null, test: FilterOperator, { first, last }: { first: Key; last: Key }): boolean {
  if (key === null) return test === '≠';
  const [before, after] = [key < first, key > last];
  return { '=': !before && !after, '≠': before || after, '<': before, '≤': !after, '>': after, '≥': !before }[test];
}

test.each(Object.entries(KINDS))('%s', async (_, { rule, declaredBefore, value, typed, isNumeric }) => {
  const values = fc.array(fc.option(value, { freq: 6 }), { minLength: 1, maxLength: 14 });
  const property = fc.asyncProperty(values, typed, fc.boolean(), async (cells, wanted, descending) => {
    const { database, done } = bench();
    const input = cells.map((cell, id) => `{"id":${id},"v":${cell?.json ?? null}}`).join('\n');
    await done(recipe({ id: '$.id', v: { path: '$.v', ...rule } }), input);
    database.run('CREATE VIEW seen AS SELECT id, v AS renamed FROM t');
    if (declaredBefore) {
      const rows = cells.map((cell, id) => `(${id}, ${cell?.json.replaceAll('"', "'") ?? 'NULL'})`);
      database.run(`CREATE TABLE before(id, v ${declaredBefore}); INSERT INTO before VALUES ${rows}`);
    }
    const explorer = new Explorer(database);
    const keys = cells.map((cell) => cell?.key ?? null);
    const ids = keys.map((_, id) => id);
    const sorted = ids.toSorted((one, other) => compare(keys[one], keys[other]) * (descending ? -1 : 1));
    const present = keys.filter((key) => key !== null).sort(compare);

    for (const source of ['t', 'seen', explorer.run('SELECT * FROM t').result, ...(declaredBefore ? ['before'] : [])]) {
      for (const test of COMPARISONS) {
        const choices: Partial<Listing> = {
          filters: [{ column: 1, test, text: wanted.text }],
          sort: { column: 1, descending },
        };
        const listed = rowsOf(explorer, listingOf(source, choices));
        expect(listed.map(([id]) => id)).toEqual(sorted.filter((id) => passes(keys[id], test, wanted)));
        expect(selectedRows(explorer, listingOf(source, choices))).toEqual(listed);
      }
      const profile = profileOf(explorer, listingOf(source), 1);
      const counts = [...new Set(present)].map((key) => present.filter((other) => other === key).length);
      expect(profile).toMatchObject({
        rows: keys.length,
        nulls: keys.length - present.length,
        distinct: counts.length,
      });
      expect(profile.top.map(({ count }) => count)).toEqual(counts.sort((one, other) => other - one).slice(0, 8));
      if (isNumeric && present.length > 0) checkNumbers(profile.numbers, present as bigint[]);
      else expect(profile.numbers).toBeUndefined();
    }
    explorer.close();
    database.close();
  });
  await fc.assert(property, { seed: FUZZ_SEED, numRuns: fuzzRuns(15) });
});

function checkNumbers({ min, mean, max }: Record<string, unknown> = {}, keys: bigint[]): void {
  const millionths = (number: unknown) => {
    const [whole, fraction = ''] = String(number).split('.');
    return BigInt(whole + fraction.padEnd(6, '0').slice(0, 6));
  };
  const [least, most] = [keys[0] * 10_000n, keys[keys.length - 1] * 10_000n];
  expect([millionths(min), millionths(max)]).toEqual([least, most]);
  expect(millionths(mean) >= least && millionths(mean) <= most).toBe(true);
  const exact = (keys.reduce((sum, key) => sum + key) * 10_000n) / BigInt(keys.length);
  expect(Math.abs(Number(millionths(mean) - exact))).toBeLessThan(10_000);
}

test.each([
  ['INTEGER', '1', '1,5', 'filterNotNumber'],
  ['', '1.5', 'abc', 'filterNotNumber'],
  ['DECIMAL_TEXT(18,2)', "'1.50'", '$5', 'filterNotNumber'],
  ['BOOLEAN', '1', 'yes', 'filterNotBoolean'],
  ['DATE', "'2024-03-04'", '03/04/2024', 'filterNotTime'],
  ['TEXT', "'2024-03-04T10:00:00Z'", '2024-02-30', 'filterNotTime'],
])('a column %s that holds %s is not compared to %s', (type, value, text, code) => {
  const explorer = explorerOf(`CREATE TABLE t(v ${type}); INSERT INTO t VALUES (${value}), (NULL)`);
  expect(() => explorer.open(listingOf('t', { filters: [{ column: 0, test: '>', text }] }))).toThrow(code);
});

test('a typed offset is turned into UTC, finer times sort later, and a search finds what the grid shows', () => {
  const explorer = explorerOf(`CREATE TABLE t(id, at TIMESTAMP, ok BOOLEAN, price DECIMAL(9,2));
    INSERT INTO t VALUES (7, '2024-03-03T22:30:00.0001Z', 1, 20), (8, '2024-03-03T22:30:00.000Z', 0, 5.5)`);
  const ids = (choices: Partial<Listing>) => rowsOf(explorer, listingOf('t', choices)).map(([id]) => id);
  const filters = [{ column: 1, test: '=', text: '2024/3/4 06:30+08:00' } as const];
  expect(ids({ filters, sort: { column: 1, descending: false } })).toEqual([8, 7]);
  expect([ids({ search: 'true' }), ids({ search: '5.50' })]).toEqual([[7], [8]]);
});

test('a NUMERIC column of an opened file may hold dates or words', () => {
  const explorer = explorerOf(
    `CREATE TABLE t(v NUMERIC); INSERT INTO t VALUES ('2023-05-01'), ('2024-05-01'), ('n/a'), (7)`,
  );
  const kept = (test: FilterOperator, text: string) =>
    rowsOf(explorer, listingOf('t', { filters: [{ column: 0, test, text }] })).flat();
  expect([kept('<', '2024'), kept('=', 'n/a')]).toEqual([['2023-05-01', 7], ['n/a']]);
});
