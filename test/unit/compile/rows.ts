// Which rows a compiled script must make, in each engine. The expected ones are always those of a run on the same files.
import { expect, test } from 'vitest';
import { columns, lines, recipe } from '../../support/runs';
import { compare, compile, expectFailure, expectSameRows, withFiles, type Engine } from './support';

const table = (name: string, rows: string, byName, rest = {}) => ({ name, rows, columns: columns(byName), ...rest });
const tables = (list, rest = {}) => ({ version: 1, tables: list, ...rest });

export function testRows(engine: () => Engine): void {
  const same = (...job) => expectSameRows(engine(), ...(job as [object, string]));
  const fails = (...job) => expectFailure(engine(), ...(job as [object, string, string]));

  test('an unreadable line fails the script, and the tables stay as they were', async () => {
    const job = recipe({ a: '$.a' });
    await same(job, '{"a":1}\r\n\n \n{"a":2,"NaN":"\\",] Infinity ,}"}');
    const broken = ['{"a":', '{"a":3} x', '{"a":3}]', '{"a":3},{"a":3}]', 'oops', "{'a':3}"];
    const lax = ['{"a":3,}', '{"b":["\\\\", ]}', '{"b":NaN}', '{"b":[-Infinity]}', '[1, inf]', 'NaN'];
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

  test('a header that comes again among the records gives no row, and one in another order fails the script', async () => {
    const grid = (rows: string) =>
      recipe({ day: '@.day', mm: { path: '@.mm', type: 'integer' } }, { rows, header: '$[0][*]' });
    const joined = { 'a.json': '[["day","mm"],["Mon",4],["day","mm"],["day",5]]' };
    for (const rows of ['$[1:]', '$[*]']) await same(grid(rows), joined);
    const swapped = { 'a.json': '[["day","mm"],["Mon",4],["mm","day"],[5,"Tue"]]' };
    const asText = recipe(
      { day: { path: '@.day', type: 'text' }, mm: { path: '@.mm', type: 'text' } },
      { rows: '$[1:]', header: '$[0][*]' },
    );
    expect(await fails(asText, swapped, joined)).toContain('another header');
  });

  test('a table that reads by position fails the script if the header that it passes over has moved a column', async () => {
    const columns = { day: '@[0]', mm: '@[1]' };
    const grid = { rows: '$[1:]' };
    const sample = { 'a.json': '[["day","mm"],["Mon","4"]]' };
    const swapped = { 'a.json': '[["mm","day"],["4","Mon"]]' };
    await same(recipe(columns, grid), { ...sample, 'b.json': '[["date","mm"],["Tue","day"]]', 'c.json': '[]' }, sample);
    expect(await fails(recipe(columns, grid), swapped, sample)).toContain('t.day is read at @[0]');
    await same(recipe(columns, { ...grid, header: false }), swapped, sample);

    const byLine = recipe(columns, { rows: '$', where: "@[0] != 'day'" });
    const usual = lines(['day', 'mm'], ['Mon', '4']);
    await same(byLine, usual);
    expect(await fails(byLine, lines(['mm', 'day'], ['4', 'Mon']), usual)).toContain('t.day is read at @[0]');
    expect(await fails(byLine, lines(['day', 'wind', 'mm'], ['Mon', '9', '4']), usual)).toContain(
      't.mm is read at @[1]',
    );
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
      // RE2 would take the first pattern, which is no I-Regexp and so matches nothing.
      "search(@.v, '(?i)A') || search(@.v, '\\\\u0062')",
      "match(@.v, '\\\\s')",
    ];
    const values = [
      '"a"',
      '"b\\n"',
      '9007199254740993',
      '9007199254740992',
      'null',
      '1.5',
      'true',
      '[1,2,3]',
      '2',
      '"\\u00a0"',
    ];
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
}
