// What a compiled script must do in each engine. The expected rows are always those of a run on the same files.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FUZZ_SEED, fuzzRuns } from '../../support/fuzz';
import { columns, lines, recipe } from '../../support/runs';
import { cleaned, MENU } from './menu';
import { randomJob } from './random-job';
import { compare, compile, expectFailure, expectSameRows, FAULTY_SCRIPT, withFiles, type Engine } from './support';

const table = (name: string, rows: string, byName, rest = {}) => ({ name, rows, columns: columns(byName), ...rest });
const tables = (list, rest = {}) => ({ version: 1, tables: list, ...rest });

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

export function testScripts(engine: () => Engine, { isSlow = false } = {}): void {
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

  test('an unreadable line fails the script, and the tables stay as they were', async () => {
    const job = recipe({ a: '$.a' });
    await same(job, '{"a":1}\r\n\n \n{"a":2,"NaN":"\\",] Infinity ,}"}');
    const broken = ['{"a":', '{"a":3} x', '{"a":3}]', '{"a":3},{"a":3}', 'oops', "{'a':3}"];
    const lax = ['{"a":3,}', '{"b":["\\\\", ]}', '{"b":NaN}', '{"b":[-Infinity]}'];
    for (const line of [...broken, ...lax]) await fails(job, `{"a":1}\n${line}\n{"a":4}`, '{"a":1}');
    expect((await engine().read('t')).map(({ a }) => a).sort()).toEqual(['1', '2']);
  });

  test('of two members with one name the last counts, or else the script fails', async () => {
    const job = tables(
      [
        table('t', '$', {
          a: '@.a',
          b: '@.o.b',
          e: '@.e.n',
          first: '@.l[0].n',
          count: { path: '@.m[*]', take: 'count' },
        }),
        table('u', '$.items[*]', { n: '@.n' }, { parent: 't' }),
      ],
      { embedded: ['$.e'] },
    );
    const many = Array.from({ length: 60 }, (_, at) => `"k${at}":0`);
    const twice = [
      String.raw`{"a":1,"\u0061":2}`,
      `{"a":1,${many},"a":null}`,
      '{"o":{"b":1,"b":2}}',
      '{"o":{"b":1},"o":{}}',
      String.raw`{"e":"{\"n\":1,\"n\":2}"}`,
      '{"l":[{"n":1,"n":2}]}',
      '{"m":{"x":1,"x":2}}',
      '{"items":[{"n":1,"n":2}]}',
    ];
    if (engine().to === 'spark') return same(job, twice.join('\n'));
    for (const line of twice) expect(await fails(job, line, line, false)).toContain('has a key twice');
    await same(job, `{"a":1,${many},"o":{"a":2,"b":3},"unread":{"x":1,"x":2}}`);
  });

  test('null is not missing', async () => {
    const job = recipe({
      filled: { path: '$.o.a', missing: { value: 5 } },
      unset: { path: '$.o.a', missing: 'unset', default: 7 },
      needed: { path: '$.id', missing: 'dirty' },
      key: { path: '$.o.a', take: 'key' },
      last: { path: '$.l[-1]', missing: { value: 'none' } },
    });
    const text = lines({ id: null, o: { a: null }, l: ['a', null] }, { id: 1, o: {}, l: [] }, { id: 2, o: { a: 1 } });
    await same(job, text);
    expect(await fails(job, '{}', text)).toContain('t.needed is missing');
  });

  const shop = {
    name: 'A',
    orders: [
      {
        id: 1,
        tags: ['x', null, 'y'],
        sizes: [1, 2],
        items: [{ sku: 'a', qty: 2, parts: [{ n: 1 }, { n: 2 }] }, { sku: null, qty: 1 }, { sku: 'c' }],
      },
      { id: 2, tags: [], items: [], by: { de: { n: 1 }, fr: { n: 2 } } },
      { id: 2, tags: null, items: [{ sku: 'd', qty: 3, parts: [{ n: 1 }] }] },
    ],
  };

  test('lists explode, cross, zip and gather', () =>
    same(
      tables([
        table('crossed', '$.orders[*]', {
          shop: '$.name',
          tag: '@.tags[*]',
          at: { path: '@.tags[*]', take: 'key' },
          size: '@.sizes[*]',
        }),
        table(
          'zipped',
          '$.orders[0:2]',
          { tag: '@.tags[*]', sku: '@.items[*].sku', part: '@.items[*].parts[*].n' },
          { combine: 'zip' },
        ),
        table('keyed', '$.orders[*].by[*]', { key: { path: '@', take: 'key' }, n: '@.n' }),
        table('gathered', '$.orders[*]', {
          first: { path: '@.items[1:].sku', take: 'first' },
          all: { path: '@.items[*].parts[*].n', take: 'all' },
          count: { path: '@.items[?@.qty > 1 && $.name == "A"]', take: 'count' },
          some: { path: '@.tags[*]', take: 'all', missing: 'null' },
        }),
      ]),
      { 'shop.json': JSON.stringify(shop, null, 2) },
    ));

  test('a file that is one list is read by its elements, or whole if the recipe needs that', async () => {
    const files = { 'list.json': JSON.stringify([...shop.orders, null, 5], null, 2) };
    const items = table('items', '$[*].items[*]', { sku: '@.sku' }, { parent: 't' });
    await same(tables([table('t', '$[*]', { id: '@.id', all: { path: '@', type: 'json' } }), items]), files);
    await same(tables([table('t', '$[*]', { first: '$[0].id', at: { path: '@', take: 'key' } })]), files);
  });

  test("lists are read by the names in the sample's header, and another header fails the script", async () => {
    const grid = recipe({ day: '@.day', n: '@["2020"]' }, { rows: '$[1:]', header: '$[0][*]', where: '@.day != "b"' });
    const sample = { 'a.json': '[[2020,"day"],[1,"a"],[2,"b"],[3]]' };
    await same(grid, { ...sample, 'empty.json': '[]' }, sample);
    const moved = await fails(grid, { 'a.json': '[["day",2020],["a","b"],[1,"b"]]' }, sample, false);
    expect(moved).toContain("a header is not the sample's");

    const columns = { n: '@.n', gone: { path: '@.gone', missing: 'null' } };
    const nested = tables([
      table('t', '$.sets[*].data[*]', columns, { header: '$.sets[*].fields[*].name' }),
      table('tags', '$.sets[*].data[*].tags[*]', { tag: '@' }, { parent: 't' }),
    ]);
    const set = { data: [[['x', 'y'], 1], [[], 2], null], fields: [{ name: 'tags' }, { name: 'n' }] };
    await same(nested, lines({ sets: [set, { data: [] }, set] }));
  });

  test('variables and the time of the load are columns', async () => {
    const job = recipe(
      { n: { variable: 'n' }, at: { variable: 'loadedAt', type: 'timestamp' } },
      {},
      { variables: { n: 5 } },
    );
    await compare(engine(), job, '{}');
    const [{ n, at }] = await engine().read('t');
    expect(n).toBe('5');
    expect(Math.abs(Date.parse(at as string) - Date.now())).toBeLessThan(600_000);
  });

  test('linked tables join, though records repeat within and across files', () =>
    same(
      tables([
        table(
          'parts',
          '$.orders[*].items[*].parts[*]',
          { n: '@.n', shop: '$.name', file: { variable: 'source' } },
          { parent: 'items' },
        ),
        table(
          'items',
          '$.orders[*].items[*]',
          { sku: '@.sku', order: { path: '$.orders[*]', take: 'key' } },
          { parent: 'documents', where: '@.qty' },
        ),
        table('documents', '$.orders[*]', { id: '@.id', doc: '$.name', file: { variable: 'source' } }),
      ]),
      { 'a b+%.jsonl': lines(shop, shop), 'c.jsonl': lines({ ...shop, name: 'B' }, shop) },
    ));

  test('a tree is one table, to some levels deeper than the sample', async () => {
    const job = tables([
      table('nodes', '$.tops[*]', { n: '@.n', doc: '$.name' }, { recurse: '@.kids[*]' }),
      table('tags', '$.tops[*].tags[*]', { tag: '@' }, { parent: 'nodes' }),
    ]);
    const tree = (depth: number, n = 1) => ({
      n,
      tags: [n],
      kids: depth ? [tree(depth - 1, 2 * n), null, tree(depth - 1, 2 * n + 1)] : [],
    });
    const sample = lines({ name: 'a', tops: [tree(0)] });
    await same(
      job,
      lines({ name: 'a', tops: [tree(3), tree(0), tree(1, 50)] }, { name: 'b', tops: [tree(2)] }),
      sample,
    );
    expect(await fails(job, lines({ tops: [tree(4)] }), sample, false)).toContain('more than 4 levels');
  });

  test('a value of the wrong shape fails the script', async () => {
    const job = tables([
      table('a', '$', { city: '@.at.home.city' }),
      table('b', '$.items[*]', { sku: '@.sku' }, { parent: 'a' }),
    ]);
    const good = lines(
      { at: { home: { city: 'Oslo' } }, items: [{ sku: 'a' }] },
      { at: [], items: { x: { sku: 'b' } } },
      { at: { home: [1] } },
    );
    await same(job, good);
    for (const bad of [{ items: { sku: 'a' } }, { at: { home: [{ city: 'Oslo' }] } }])
      await fails(job, lines(bad), good);
  });

  test('where, files and unmatched share the records out', async () => {
    const tests = [
      "@.v == 'a' || @.v == 9007199254740993",
      '@.v != null && !(@.v < 2)',
      '@.v == @.w || @.v > @.w',
      "length(@.v) == 2 || match(@.v, '[a-b].?') || count(@.v[*]) > 2",
    ];
    const values = ['"a"', '"b\\n"', '9007199254740993', '9007199254740992', 'null', '1.5', 'true', '[1,2,3]', '2'];
    const text = `${values.map((value, id) => `{"id":${id},"v":${value},"w":2.0}`).join('\n')}\n{"id":-1}`;
    await same(tables(tests.map((where, at) => table(`t${at}`, '$', { id: '@.id' }, { where }))), text);

    const split = tables(
      ['a', 'b'].map((kind) => table(kind, '$', { k: '@.k' }, { where: `@.k == '${kind}'`, files: '{x,y}*.jsonl' })),
      { unmatched: 'dirty' },
    );
    const good = { 'x.jsonl': lines({ k: 'a' }, { k: 'b' }) };
    await same(split, good);
    await fails(split, { 'x.jsonl': lines({ k: 'c' }) }, good);
    await fails(split, { ...good, 'z.jsonl': lines({ k: 'a' }) }, good);
  });

  test('embedded JSON, lone values and MongoDB wrappers are read through', async () => {
    const job = tables(
      [
        table('t', '$', {
          id: '@._id',
          at: '@.at',
          n: { path: '@.body.n', missing: { value: 0 } },
          tag: '@.body.tags[*]',
          inner: '@.l[*].x',
        }),
      ],
      { embedded: ['$.body', '$.l[*]'], lists: ['$.body.tags'], unwrap: 'mongodb' },
    );
    const good = lines(
      {
        _id: { $oid: 'ab' },
        at: { $date: '2024-01-01T00:00:00Z' },
        body: ' {"n":1,"tags":"x"}',
        l: ['{"x":1}', ' ', { x: { $numberLong: '9007199254740993' } }],
      },
      { body: ' ' },
      { body: { n: null, tags: ['y', 'z'] } },
    );
    await same(job, good);
    for (const body of ['{"n":1} x', '{"n":1,}']) await fails(job, lines({ body }), good);
  });

  test('keys and pairs become columns', async () => {
    const pairs = { path: '$.tags[*]', key: '@.k', value: '@.v', prefix: 'tag_' };
    const job = recipe(
      { id: '$.o.id' },
      { dynamic: [{ path: '$.o', type: 'auto' }, pairs, { ...pairs, path: '$.more[*]', clash: 'overwrite' }] },
    );
    const good = lines(
      {
        o: { id: 1, sku: 'a', SKU: 2 },
        tags: [{ k: 'x', v: 1 }, { k: 2 }],
        more: [
          { k: 'x', v: 'b' },
          { k: 'x', v: 'c' },
        ],
      },
      { o: 5, tags: [{ k: 'x', v: [1] }] },
    );
    await same(job, good);
    for (const tags of [[{ k: 'x' }, { k: 'x' }], [{ v: 1 }]]) await fails(job, lines({ tags }), good);
  });

  test('keys, names and constants stay text, whatever they hold', async () => {
    const keys = [
      "a'b",
      'a"b',
      'a\'"b',
      'a\\',
      '${env:HOME}',
      'a;\n-- b',
      '/* a',
      'a`b',
      'a.b[0]',
      '*',
      '',
      '名',
      'keep every digit',
    ];
    const record = Object.fromEntries(keys.map((key) => [key, key]));
    const constants = Object.fromEntries(
      keys.map((key, at) => [`${key}${at}`, { path: `$.none[${JSON.stringify(key)}]`, missing: { value: key } }]),
    );
    const pairs = { path: '$.pairs[*]', key: '@[0]', value: '@[1]', prefix: 'p' };
    await same(
      recipe(constants, { dynamic: [{ path: '$.o' }, pairs] }),
      lines({ o: record, pairs: Object.entries(record) }),
    );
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
    for (const values of isSlow ? [mixed] : [mixed, texts, [-999, 1], [2.5, 1], [true, false], [null]])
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

  test('an upsert applies its records one at a time, with their linked rows', async () => {
    const job = tables([
      table(
        't',
        '$',
        {
          id: '@.id',
          at: '@.at',
          city: { path: '@.city', missing: 'unset', default: '?' },
          since: { path: '@.n', update: false, missing: 'dirty', type: 'integer' },
        },
        { dynamic: [{ path: '@.more' }], write: { mode: 'upsert', keys: ['id'], newest: 'at', delete: "@.op == 'd'" } },
      ),
      table('items', '$.items[*]', { n: '@.n' }, { parent: 't' }),
      table('parts', '$.items[*].parts[*]', { part: '@' }, { parent: 'items' }),
    ]);
    const items = (n: number) => [{ n, parts: [n, n] }];
    const files = {
      'a.jsonl': lines(
        { id: 1, at: '9', n: 1, city: 'Oslo', items: items(1), more: { a: 1, b: 1 } },
        { id: 2, at: '30', op: 'd', n: 'not read', more: { unread: 1 }, items: items(9) },
        { id: 3, n: 1, items: items(2) },
        { id: 4, at: '1', n: 1, city: 'Rome', items: items(3) },
      ),
      'b.jsonl': lines(
        { id: '1', at: '10', n: 2, more: { a: null } },
        { id: 1, at: '8', n: 3, city: 'Old', items: items(4) },
        { id: 2, at: '25', n: 1 },
        { id: 3, n: 2, items: null },
        { id: 4, at: '2', op: 'd' },
        { id: 4, at: '2', n: 5 },
      ),
    };
    await same(job, files);
    await fails(job, lines({ id: '', n: 1 }), files);
  });

  test('newest compares numbers and times by their meaning, and a flag that is off deletes nothing', async () => {
    const write = { mode: 'upsert', keys: ['id'], newest: 'at', delete: '@.gone' };
    const job = recipe({ id: '$.id', at: '$.at' }, { rows: '$', write });
    const newerFirst = [
      ['2024-01-01T09:00:00Z', '2024-01-01T10:00:00+02:00'],
      ['2024-01-01T00:00:00.5Z', '2024-01-01T00:00:00Z'],
      ['2024-01-01 00:00:01', '2024-01-01'],
      ['20000000000000000002', '20000000000000000001'],
      ['0000010a', '000000ff'],
    ];
    const good = lines(
      ...newerFirst.flatMap((pair, id) => pair.map((at) => ({ id, at }))),
      { id: 9 },
      { id: 9, gone: true },
    );
    await same(job, good);
    await fails(job, lines({ id: 1, gone: false }), good);
    await fails(job, lines({ id: 1, at: '10' }, { id: 1, at: '1a' }), good, false);
  });

  test('a table that is appended to is never replaced', async () => {
    const job = recipe({ a: '$.a' }, { write: { mode: 'append' } });
    await same(job, '{"a":1}');
    await withFiles('{"a":2}', async (from) => {
      const script = await compile({ recipe: job, input: '{"a":2}', to: engine().to, from });
      expect(script).toContain('It fails if one that it does not replace exists.');
      await expect(engine().run(script)).rejects.toThrow(/already exists/);
    });
    expect(await engine().read('t')).toEqual([{ a: '1' }]);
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
