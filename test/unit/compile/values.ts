// What a compiled script must make of values, in each engine. The expected rows are always those of a run on the same files.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FUZZ_SEED, fuzzRuns } from '../../support/fuzz';
import { lines, recipe } from '../../support/runs';
import { cleaned, MENU } from './menu';
import { randomJob } from './random-job';
import { compare, expectFailure, expectSameRows, FAULTY_SCRIPT, type Engine } from './support';

/** A column for each rule, and enough lines for all its values. They are JSON text, so that no digit is lost. */
function typed(cases: [rule: object, ...values: string[]][]) {
  const rules = Object.fromEntries(cases.map(([rule], at) => [`c${at}`, { path: `$.c${at}`, ...rule }]));
  const text = Array.from({ length: Math.max(...cases.map(({ length }) => length)) }, (_, line) => {
    const members = cases.flatMap(([, ...values], at) => (line < values.length ? `"c${at}": ${values[line]}` : []));
    return `{${members.join(', ')}}`;
  });
  return [recipe(rules), text.join('\n')] as const;
}
const strings = (...texts: string[]) => texts.map((text) => JSON.stringify(text));

const DIRTY: [rule: object, good: string, ...bad: string[]][] = [
  [
    { type: 'integer' },
    '1',
    '"007"',
    '1.5',
    '9223372036854775808',
    '"12E3"',
    '"+4"',
    '"1.000"',
    '[1]',
    '1.00000000000000000001',
    '1e-30',
  ],
  [{ type: 'real' }, '1', '"9007199254740993"', '1e400', 'true', '"+5"', '"NaN"', 'NaN', '"0.123456789012345678"'],
  [{ type: 'decimal', precision: 4, scale: 2 }, '1', '99.995', '"007"', 'false'],
  [{ type: 'boolean' }, 'true', '"yes"', '2', '"1.0"', '{}'],
  [{ type: 'text', length: 2 }, '"ab"', '"abc"', '123'],
  [{ type: 'date' }, '"2024-01-01"', '"2023-02-29"', '20240101', '"2024-1-1"', '"2024-01-01 25:00"'],
  [{ type: 'timestamp' }, '"2024-01-01T00:00:00Z"', '"2024-02-30T00:00:00Z"', '"soon"', '"2024-01-01T00:00:00 CET"'],
  [{ type: 'timestamp', format: 'unix' }, '1', '1e15', '"x"', 'true'],
  [{ type: 'date', format: 'dd/MM/yyyy' }, '"01/02/2024"', '"31/02/2024"', '"01/02/24"'],
  [{ type: 'real', format: '1,234.5' }, '"1"', '"12,5"', '"5 kg"', '"-5-"'],
  [{ formula: 'trim(value)', type: 'integer' }, '" 1"', '" 007"'],
];

export function testValues(engine: () => Engine, { isSlow = false } = {}): void {
  const same = (...job) => expectSameRows(engine(), ...(job as [object, string]));
  const fails = (...job) => expectFailure(engine(), ...(job as [object, string, string]));

  test('numbers, booleans and text convert as in a run, into real types', async () => {
    await same(
      ...typed([
        [{}, '9223372036854775807', '-9007199254740993', 'null', '0'],
        [{}, '1.5', '2', '0.30000000000000004', '1e-7', '1e300', '9007199254740991'],
        [{}, '"007"', '{"b":1,"a":[null]}', '123456789012345678901234', '""', String.raw`"a\"\\\n\u00e9\ud83d\ude00"`],
        [{}, 'true', 'false'],
        [{}, '1', '"a"', 'true', '2.5', '[]'],
        [
          { type: 'integer' },
          '12.0',
          '1e3',
          'true',
          '-9223372036854775808',
          ...strings(' 12 ', '1.2E+03', '', '9007199254740993'),
        ],
        [
          { type: 'real' },
          '9007199254740993',
          '0.1',
          '1E2',
          ...strings('-12', '-.5', '1e3', '\u00a0', '0.30000000000000004'),
        ],
        [
          { type: 'decimal', precision: 20, scale: 2 },
          '996.705',
          '12345678901234567.891',
          '-0.005',
          '1.00499999999999999999',
          '"1.5e2"',
        ],
        [{ type: 'decimal' }, '0.000000000000000001', '"12345678901234567891"', '1.50'],
        [{ type: 'boolean' }, '1', '0.0', 'false', ...strings(' TRUE ', '0', '')],
        [{ type: 'text', length: 3 }, '"😀😀😀"', '12', '[1]', 'null'],
        [{ type: 'json' }, '"a"', 'null', '{"a": [1, true]}', 'false'],
        [{ type: 'real', format: '1,234.5' }, '7.5', ...strings('-$1,250.50', '(1,250.50)', 'USD 007', '.5', ' ')],
        [{ type: 'decimal', scale: 2, format: '1.234,5' }, ...strings('1.234,50 €', '12,-', '12,50-', '0,5')],
        [{ type: 'integer', format: '1 234,5' }, ...strings('−12\u00a0500 kr', '0')],
      ]),
    );
    const text = engine().to === 'spark' ? 'STRING' : 'VARCHAR';
    expect(await engine().types('t')).toMatchObject({
      c0: 'BIGINT',
      c1: 'DOUBLE',
      c2: text,
      c3: 'BOOLEAN',
      c4: text,
      c7: 'DECIMAL(20,2)',
    });
  });

  test('dates and times convert as in a run', () =>
    same(
      ...typed([
        [{ type: 'date' }, ...strings('2024-02-29', '20240304', '2024-03-04T23:30:00.123456789-08:00', '')],
        [
          { type: 'date', timezone: 'Asia/Shanghai' },
          ...strings('2024-03-04T20:00:00Z', '2024-03-04 20:00', '2024-03-04'),
        ],
        [
          { type: 'timestamp' },
          ...strings(
            '2024-03-04T10:00:00.123456Z',
            '2024-03-04 10:00+0530',
            '20240304t1000-08',
            '2024-03-04T10:00:00,5 utc',
          ),
        ],
        [{ type: 'timestamp' }, ...strings('2024-03-04T10:00', '2024-03-04', '2024-03-10 02:30:00.120000000')],
        [
          { type: 'timestamp', timezone: 'Europe/Oslo' },
          ...strings('2024-10-27T02:30:00', '2024-03-31T02:30:00', '2024-03-31T12:00', '2024-07-01T00:00:00Z'),
        ],
        [{ type: 'timestamp', format: 'unix' }, '1709546400', '-1.5', '"1709546400.000001"'],
        [{ type: 'timestamp', format: 'unix-ns' }, '1709546400123456000'],
        [{ type: 'date', format: 'unix-ms', timezone: 'America/New_York' }, '1709517600000', '-0.0001'],
        [{ type: 'timestamp', format: 'dotnet' }, '"/Date(1709546400000+0800)/"'],
        [
          { type: 'timestamp', format: 'dd/MM/yy hh:mm a', timezone: 'Asia/Shanghai' },
          ...strings('4/3/24 12:05 am', '04/03/69 1:00 PM'),
        ],
        [
          { type: 'timestamp', format: 'EEE, dd MMM yyyy HH:mm:ss.SSS Z' },
          ...strings('Mon, 04 Mar 2024 10:00:00.5 GMT', 'monday, 4 MARCH 2024 9:00:00.120 +0100'),
        ],
        [{ type: 'date', format: 'yyyyMMdd' }, '20240304', '"20241231"'],
      ]),
    ));

  test.each(DIRTY)('a dirty value under %j fails the script', async (rule, good, ...bad) => {
    const job = recipe({ v: { path: '$.v', ...rule } });
    for (const value of isSlow ? bad.slice(0, 2) : bad)
      await fails(job, `{"v":${good}}\n{"v":${value}}`, `{"v":${good}}`);
  });

  test('what the sample lacked fails the script, and the error says where', async () => {
    const pairs = [
      ['1', '"1"'],
      ['1', '1.5'],
      ['"a"', '1'],
      ['1.5', '9007199254740993'],
      ['1.5', '0.1234567890123456789'],
      ['true', '1'],
    ];
    for (const [seen, other] of pairs)
      expect(await fails(recipe({ v: '$.v' }), `{"v":${other}}`, `{"v":${seen}}`, false)).toContain(
        `t.v: ${other} is not like the sample`,
      );
    const dynamic = recipe({}, { dynamic: [{ path: '$.o' }] });
    expect(await fails(dynamic, '{"o":{"a":1,"new":null}}', '{"o":{"a":1}}', false)).toContain(
      '$.o has a key that the sample lacked: new',
    );
    const time = recipe({ v: { path: '$.v', type: 'timestamp' } });
    for (const other of ['2024-01-01T00:00:00', '2024-01-01T00:00:00.0000001Z'])
      await fails(time, lines({ v: other }), lines({ v: '2024-01-01T00:00:00Z' }), false);
  });

  test("the cleaning menu's formulas give what a run gives", async () => {
    const mixed = [
      '\u00a0straße é.a 12 500,5\n',
      'ΟΔΟΣ İ a@b.no https://x.y/z 1',
      'NA',
      ' Yes',
      '',
      -999,
      2.5,
      true,
      null,
    ];
    const texts = mixed.filter((value) => typeof value === 'string');
    for (const values of isSlow ? [mixed] : [mixed, texts, [-999, 1]])
      await same(...cleaned(Object.values(MENU).flatMap((examples) => examples.map((each) => ({ values, ...each })))));
  });

  test("operators keep SQLite's meaning", () => {
    const formulas = [
      'n / 2',
      'n % 2',
      'n / 0',
      '-n / 2.0',
      '2147483647 + 1 + n * r',
      '1 / r',
      "s LIKE 'é_B%'",
      "s || n || 'x'",
      'n > 0 AND s IS NOT NULL',
      "CASE WHEN n BETWEEN 1 AND 7 THEN 'low' WHEN n IN (-7, 8) THEN 2 END",
      'iif(n, 1, 0.5)',
      "substr(s, 2, 2) || substr(s, -9) || length(s) || instr(s, 'b')",
      "regexp_replace(s, '(b)', '<\\1>', 'i')",
      "n IS 7 OR s NOT REGEXP '^é'",
    ];
    const rules = Object.fromEntries(formulas.map((formula, at) => [`f${at}`, { formula }]));
    const own = {
      doubled: { path: '$.r', formula: 'value * 2', type: 'decimal', scale: 1 },
      whole: { path: '$.r', formula: 'value * 4', type: 'integer' },
      large: { path: '$.m', formula: 'value > 5' },
      skipped: { path: '$.m', formula: "coalesce(value, 'none')", missing: 'unset', type: 'text' },
    };
    return same(
      recipe({ n: '$.n', r: { path: '$.r', type: 'real' }, s: '$.s', ...rules, ...own }),
      lines(
        { n: 7, r: 2, s: 'éabB', m: 'a' },
        { n: -7, r: 0.25, s: 'Éab', m: 6 },
        { n: 0, r: 0, m: null },
        { m: true },
        {},
      ),
    );
  });

  test('random recipes give the same rows as a run, or are refused, or fail where the run does', async () => {
    const counts = { same: 0, failed: 0, refused: 0 };
    const jobs = fc.sample(randomJob, { seed: FUZZ_SEED, numRuns: fuzzRuns(isSlow ? 20 : 150) });
    for (const { recipe: job, text } of jobs) {
      const { runError, refusal, failure, expected, actual } = await compare(engine(), job, text);
      const about = `${JSON.stringify(job)}\n${text}\nRun: ${runError}\nScript: ${failure}`;
      counts[refusal ? 'refused' : runError ? 'failed' : 'same']++;
      if (refusal) continue;
      expect(failure ?? '', about).not.toMatch(FAULTY_SCRIPT);
      expect(actual, about).toEqual(expected);
    }
    expect(counts.same, JSON.stringify(counts)).toBeGreaterThan(jobs.length / 3);
  }, 600_000);
}
