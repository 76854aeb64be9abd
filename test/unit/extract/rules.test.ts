import { describe as group, expect, test } from 'vitest';
import { preview } from '../../../src/extract/preview';
import { globMatcher } from '../../../src/path/glob';
import { describe } from '../../../src/problem/describe';
import { findMistakes, optionName } from '../../../src/recipe/validate';
import { bench, columns, lines, recipe } from '../../support/runs';

const json = JSON.stringify;
const LENIENT = { maxDirty: null };

async function rowsOf(rules, input, sql?, control?) {
  const { done, sql: select } = bench(control);
  await done(rules, input);
  return select(sql);
}

const previewOf = async (rules, text) =>
  (await preview(rules, [{ name: '', bytes: new Blob([text]), format: 'json' }])).tables;

group('a value of the wrong shape', () => {
  const people = recipe({ id: '@.id', name: '@.name' }, { rows: '$[*]' });

  test.each([{}, { windowBytes: 8 }])('one bare record is dirty, and its fix loads it (%o)', async (control) => {
    const { run, done, sql } = bench(control);
    const record = json({ id: 1, name: 'a', boss: { id: 2, name: 'b' } });
    const { dirtyRows } = await run({ ...people, ...LENIENT }, record);
    expect(dirtyRows).toMatchObject([{ record, reason: { fix: { changes: [{ at: ['lists'], value: ['$'] }] } } }]);
    await done({ ...people, lists: ['$'] }, record);
    expect(sql()).toEqual([[1, 'a']]);
  });

  test('an object keyed by ids is a list, even if an id is spelt like a member', async () => {
    expect(await rowsOf(people, json({ a: { id: 1 }, name: { id: 2, name: 'x' }, c: null }))).toEqual([
      [1, null],
      [2, 'x'],
      [null, null],
    ]);
  });

  test.each([
    ['a column', recipe({ sku: '@.line[*].sku' }, { rows: '$' })],
    ['an index', recipe({ sku: '@.line[0].sku' }, { rows: '$' })],
    ['all', recipe({ sku: { path: '@.line[*].sku', take: 'all' } }, { rows: '$' })],
    ['pairs', recipe({}, { rows: '$', dynamic: [{ path: '@.line[*]', key: '@.sku', value: '@.n' }] })],
    ['dynamic columns', recipe({}, { rows: '$.line[*]', dynamic: [{ path: '@' }] })],
  ])('a lone object is dirty under %s', async (_, rules) => {
    const input = json({ line: { sku: 'A', n: 1 } });
    expect(await bench().fails(rules, input)).toContain('one object at $.line');
    expect(await rowsOf({ ...rules, lists: ['$.line'] }, input)).toEqual(
      await rowsOf(rules, json({ line: [{ sku: 'A', n: 1 }] })),
    );
  });

  test('linked tables agree on what the records are', async () => {
    const tables = [
      { name: 't', rows: '$[*]', columns: columns({ id: '@.id' }) },
      { name: 'c', rows: '$[*].tags[*]', parent: 't', columns: columns({ tag: '@' }) },
    ];
    const { done, sql } = bench();
    const report = await done({ version: 1, tables, ...LENIENT }, lines({ id: 1, x: 2 }, [{ id: 2, tags: ['b'] }]));
    expect([report.dirty, sql('select id, tag from t join c on _parent_id = _id')]).toEqual([1, [[2, 'b']]]);
  });

  test('a list of objects with the member is dirty, and any other list is missing', async () => {
    const rules = recipe({ sku: '$.line.sku' });
    expect(await bench().fails(rules, json({ line: [{ n: 1 }, { sku: 'A' }] }))).toContain(
      'list of objects with “sku” at $.line',
    );
    expect(await rowsOf(rules, lines({ line: [] }, { line: [{ n: 1 }] }))).toEqual([[null], [null]]);
  });

  test('lists wraps scalars too, but not null', async () => {
    const rules = recipe({ tag: '@' }, { rows: '$.tags[*]' }, { lists: ['$.tags'] });
    expect(await rowsOf(rules, lines({ tags: 'a' }, { tags: null }, { tags: ['b', 'c'] }, {}))).toEqual([
      ['a'],
      ['b'],
      ['c'],
    ]);
  });
});

test('first, all and count give one row, and follow `missing` only if it is set', async () => {
  const take = (take, more = {}) => ({ path: '$.a[*].v', take, ...more });
  const rules = recipe({
    first: take('first'),
    all: take('all'),
    n: take('count'),
    m: take('count', { missing: 'null' }),
  });
  expect(await rowsOf(rules, `{"a":[{"v":null},{},{"v":1.50},{"v":{"x":"é"}}]}\n{"a":[]}`)).toEqual([
    [1.5, '[null,1.50,{"x":"é"}]', 3, 3],
    [null, '[]', 0, null],
  ]);
});

test('a constant for a missing value is the number that it is', async () => {
  const rules = recipe({ n: { path: '$.n', missing: { value: 0 } } });
  expect(await rowsOf(rules, lines({ n: 2.5 }, {}), 'select max(n), min(n) from t')).toEqual([[2.5, 0]]);
});

group('where', () => {
  const tables = (where) => [
    { name: 't', rows: '$', where, columns: columns({ id: { path: '@.id', missing: 'dirty' } }) },
    {
      name: 'c',
      rows: '$.items[*]',
      parent: 't',
      columns: columns({ n: { path: '@', type: 'integer' }, at: { variable: 'position' } }),
    },
  ];

  test.each([{}, { windowBytes: 8 }])('turns a record away with its children, unread (%o)', async (control) => {
    const input = [
      { items: ['x', 'y'], ok: false },
      { items: [7], id: 1, ok: true },
    ]
      .map((each) => json(each, null, 1))
      .join('\n');
    const sql = 'select id, n, at from c left join t on _parent_id = _id';
    expect(await rowsOf({ version: 1, tables: tables('@.ok == true') }, input, sql, control)).toEqual([[1, 7, 3]]);
  });

  test('a record that no table takes is dirty once, if the recipe says so', async () => {
    const of = (name) => ({ name, rows: '$', where: `@.type == '${name}'`, columns: columns({ type: '@.type' }) });
    const rules = { version: 1, tables: [of('a'), of('b')], unmatched: 'dirty', ...LENIENT };
    const { dirtyRows } = await bench().done(rules, lines({ type: 'b' }, { type: 'z' }, { type: 'a' }));
    expect(dirtyRows).toMatchObject([{ position: 2, record: '{"type":"z"}', reason: { code: 'recordUnmatched' } }]);
  });

  test('a pattern takes linear time', async () => {
    const rules = recipe({ s: '@.s' }, { rows: '$', where: "match(@.s, '([A-Za-z]+ ?)*')" });
    expect(await rowsOf(rules, lines({ s: `${'word '.repeat(40)}.` }, { s: 'two words' }))).toEqual([['two words']]);
    expect(await bench().fails(recipe({ s: "$[?match(@, '(?=a)a')]" }), '["a"]')).toContain('lookarounds');
  });
});

test('tables read the files that their globs take, and children follow', async () => {
  const tables = [
    { name: 't', rows: '$[*]', files: '*/*.json', columns: columns({ from: { variable: 'source' } }) },
    { name: 'c', rows: '$[*][*]', parent: 't', columns: columns({ n: '@' }) },
  ];
  const files = [new File(['[[1]]'], 'a/1.json'), new File(['not JSON'], 'b.json')];
  expect(await rowsOf({ version: 1, tables }, files, 'select "from", n from t, c')).toEqual([['a/1.json', 1]]);
  expect(await bench().fails({ version: 1, tables, unmatched: 'dirty' }, files)).toContain('takes b.json');
});

test.each([
  ['**/*.json', ['a.json', 'x/y/a.json'], ['a.jsonl']],
  ['{a,b/?}.js[!x]n', ['a.json', 'b/🍎.json'], ['b/.json', 'a.jsxn']],
  ['\\[1\\] (a)+.json', ['[1] (a)+.json'], ['1 a.json']],
  ['*a*a*a*a*a*a*a*a*b', [`${'a'.repeat(200)}b`], ['a'.repeat(200)]],
])('the glob %s', (glob, taken, left) => {
  expect([...taken, ...left].filter((name) => globMatcher(glob)?.(name))).toEqual(taken);
});

test('pairs give columns, and a key that comes twice is a clash', async () => {
  const rules = (clash?) =>
    recipe({ id: '$.id' }, { dynamic: [{ path: '@.tags[*]', key: '@.k', value: '@.v', type: 'auto', clash }] });
  const input = lines(
    {
      id: 1,
      tags: [
        { k: 'a', v: 1 },
        { k: 'a', v: 2 },
      ],
    },
    { id: 2, tags: [{ k: 7 }] },
  );
  expect(await bench().fails(rules(), input)).toContain('comes twice');
  expect(await rowsOf(rules('overwrite'), input, 'select id, a, "7" from t')).toEqual([
    [1, 2, null],
    [2, null, null],
  ]);
  expect(await bench().fails(rules(), json({ tags: [{ v: 1 }] }))).toContain('@.k');
});

group('recurse', () => {
  const tree = (more = {}) =>
    recipe({ n: { path: '@.n', type: 'integer' } }, { rows: '$[*]', recurse: '@.kids[*]', ...more }, LENIENT);
  const input = json([
    { n: 1, kids: [{ n: 2, kids: [{ n: 3, tags: ['c'] }] }, null, { n: 4 }], tags: ['a'] },
    { n: 5 },
  ]);

  test('gives each node after its parent, and a linked table the lists of every node', async () => {
    const rules = tree();
    rules.tables.push({ name: 'c', rows: '$[*].tags[*]', parent: 't', columns: columns({ tag: '@' }) });
    const sql =
      'select t.n, p.n, t._depth, tag from t left join t p on p._id = t._tree_parent left join c on _parent_id = t._id order by t._id';
    expect(await rowsOf(rules, input, sql, { windowBytes: 16 })).toEqual([
      [1, null, 0, 'a'],
      [2, 1, 1, null],
      [3, 2, 2, 'c'],
      [4, 1, 1, null],
      [5, null, 0, null],
    ]);
  });

  test('where prunes a whole branch', async () => {
    expect(await rowsOf(tree({ where: '@.n != 2' }), input, 'select n from t')).toEqual([[1], [4], [5]]);
  });

  test('a lone child is dirty at any depth, and one fix mends them all', async () => {
    const lone = json([{ n: 1, kids: [{ n: 2, kids: { n: 3, kids: { n: 4 } } }] }]);
    const { dirtyRows } = await bench().done(tree(), lone);
    const [{ value: lists }] = dirtyRows[0].reason.fix.changes;
    expect(await rowsOf({ ...tree(), lists }, lone, 'select n, _depth from t')).toEqual([
      [1, 0],
      [2, 1],
      [3, 2],
      [4, 3],
    ]);
  });

  test('goes as deep as a document may', async () => {
    const deep = `${'{"kid":'.repeat(999)}{}${'}'.repeat(999)}`;
    expect(await rowsOf(tree({ rows: '$', recurse: '@.kid' }), deep, 'select max(_depth) from t')).toEqual([[999]]);
  });

  test('the preview marks and counts what is left out with a dirty parent', async () => {
    const rules = tree();
    rules.tables.push({ name: 'c', rows: '$[*].tags[*]', parent: 't', columns: columns({ tag: '@' }) });
    const [nodes, tags] = await previewOf(rules, input.replace('2', '"two"'));
    expect(nodes.rows.map(({ dirty }) => dirty?.code)).toEqual([
      undefined,
      'valueRefused',
      'parentDirty',
      undefined,
      undefined,
    ]);
    expect([nodes.dirtyCount, nodes.withheldCount, tags.withheldCount]).toEqual([1, 1, 1]);
  });
});

test('the preview counts what passes where and delete, and reads only the keys of a delete', async () => {
  const write = { mode: 'upsert', keys: ['id'], delete: "@.op == 'd'" };
  const rules = recipe(
    { id: '@.id', v: { path: '@.v', missing: 'dirty' }, none: '@.none' },
    { rows: '$', where: '@.op', write },
  );
  const [table] = await previewOf(rules, lines({ op: 'u', id: 1, v: 1.5 }, { op: 'd', id: 1 }, {}));
  expect(table).toMatchObject({ recordCount: 3, passedCount: 2, deleteCount: 1, dirtyCount: 0 });
  expect(table.rows[1]).toEqual({
    deletes: true,
    cells: [{ kind: 'value', value: 1 }, { kind: 'unset' }, { kind: 'unset' }],
  });
  expect(table.columns.map(({ type, isEmpty }) => [type, isEmpty])).toEqual([
    ['integer', false],
    ['real', false],
    [undefined, true],
  ]);
});

test.each([
  [{ where: '@.a =' }, 'where', 'character'],
  [{ files: '{a' }, 'files', 'Close each {'],
  [{ recurse: '@..kids[*]' }, 'recurse', 'just beneath'],
  [{ recurse: '$.kids[*]' }, 'recurse', 'start with @'],
  [{ dynamic: [{ path: '@[*]', key: '@.k' }] }, 'dynamic[0].value', 'go together'],
  [{ dynamic: [{ path: '@[*]', key: '@.k[*]', value: '@.v' }] }, 'dynamic[0].key', 'several values'],
  [{ recurse: '@.kid', columns: columns({ _depth: '@.d' }) }, 'columns[0].name', 'reserved'],
])('%j is refused', (options, option, words) => {
  const [{ at, problem }] = findMistakes(recipe({ a: '$.a' }, options));
  expect([optionName(at), describe(problem)]).toEqual([`tables[0].${option}`, expect.stringContaining(words)]);
});

test('a list at any depth is found inside a string that holds JSON', async () => {
  const { done, sql } = bench();
  const rules = recipe({ v: '@' }, { rows: '$.a.body.tags[*]' }, { embedded: ['$.a.body'], lists: ['$..tags'] });
  await done(rules, JSON.stringify({ a: { body: '{"tags":"x"}' } }));
  expect(sql()).toEqual([['x']]);
});
