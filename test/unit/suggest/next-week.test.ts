import { describe, expect, test } from 'vitest';
import { suggest } from '../../../src/run';
import { noticeOfUnread } from '../../../src/run/unread-fields';
import { bench, guessingPool, lines, recipe, withFix } from '../../support/runs';

const file = (name: string, text: string) => new File([text], name);

/** A database, and the recipe that is suggested for this week's input and has loaded it. */
async function thisWeek(input: File[], options = {}, control = {}) {
  const tools = bench(control);
  const { recipe: rules } = await suggest(tools.host, { input, ...options });
  await tools.done(rules, input);
  return { ...tools, rules, select: (names: string) => tools.sql(`select ${names} from ${rules.tables[0].name}`) };
}

const LAYOUTS: Record<string, (names: string[], ...rows: unknown[][]) => string> = {
  'a header row': (...rows) => JSON.stringify(rows),
  'a header row in an envelope': (...values) => JSON.stringify({ range: 'A1', values }),
  'a header line': lines,
  'names before the rows': (columns, ...data) => JSON.stringify({ columns, data }),
  'fields after the rows': (names, ...data) =>
    JSON.stringify({ data, schema: { fields: names.map((name) => ({ name })) } }),
};

describe.each(Object.entries(LAYOUTS))('rows with %s', (_, write) => {
  const first = file('w1.json', write(['day', 'mm'], ['Mon', 4], ['Tue', 5], ['Wed', 6]));
  const second = file('w2.json', write(['mm', 'wind', 'day'], [7, 1, 'Thu'], [8, 2, 'Fri']));

  test('are read by name, in each file', async () => {
    const { done, rules, select } = await thisWeek([first]);
    await done(rules, [second, first]);
    expect(select('day || mm').flat()).toEqual(['Thu7', 'Fri8', 'Mon4', 'Tue5', 'Wed6']);
  });

  test('are suggested by name from files that differ', async () => {
    const { select } = await thisWeek([first, second]);
    expect(select('day || mm || ifnull(wind, "")'.replaceAll('"', "'")).flat()).toEqual([
      'Mon4',
      'Tue5',
      'Wed6',
      'Thu71',
      'Fri82',
    ]);
  });

  test('are read by name when they stream', async () => {
    const { done, rules, select } = await thisWeek([first], {}, { windowBytes: 256, pool: guessingPool });
    await done(rules, write(['mm', 'day'], ...Array.from({ length: 500 }, (_, index) => [index, 'Sun'])));
    expect(select('count(*), sum(mm), max(day)')).toEqual([[500, 124_750, 'Sun']]);
  });

  test('are read by the header at the start of a large file, unless a later one differs', async () => {
    const { run, done, rules, select } = await thisWeek([first], {}, { windowBytes: 8192 });
    const large = (names: string[]) => write(names, ...Array.from({ length: 500 }, (_, index) => [index, 'Sun']));
    await done(rules, `${large(['mm', 'day'])}\n${large(['mm', 'day'])}`);
    expect(select('count(*), sum(mm)')).toEqual([[1000, 249_500]]);
    expect((await run(rules, `${large(['mm', 'day'])}\n${large(['day', 'mm'])}`)).error?.code).toBe('headersDiffer');
  });

  test('take the first of two columns with one name', async () => {
    const { done, rules, select } = await thisWeek([first]);
    await done(rules, write(['day', 'mm', 'mm'], ['Thu', 7, 8]));
    expect(select('mm')).toEqual([[7]]);
  });

  test('are not offered to load as nothing but NULLs', async () => {
    const { run, rules } = await thisWeek([first]);
    const { error } = await run(rules, write(['Thu', '7'], ['Fri', 8]));
    expect(error?.code).toBe('notInHeader');
    expect(error?.fix).toBeUndefined();
  });

  test('stop at a renamed column', async () => {
    const { run, done, rules, select } = await thisWeek([first]);
    const renamed = write(['rain', 'day'], [7, 'Thu']);
    const { error } = await run(rules, renamed);
    expect(error).toMatchObject({ code: 'notInHeader', details: { missing: ['mm'], unread: ['rain'] } });
    await done(withFix(rules, error?.fix), renamed);
    expect(select('day, mm')).toEqual([['Thu', 7]]);
  });
});

test('tests, formulas and linked tables go by the header too', async () => {
  const { done, sql, fails } = bench();
  const rules = recipe(
    { id: { path: '@.id', formula: 'value * 2' } },
    { rows: '$.rows[*]', header: '$.cols[*]', where: '@.id > 1' },
  );
  rules.tables.push(recipe({ tag: '@' }, { name: 'tags', parent: 't', rows: '$.rows[*].tags[*]' }).tables[0]);
  await done(rules, '{"cols":["tags","id"],"rows":[[["a"],1],[["b","c"],2]]}');
  expect(sql('select id, tag from t join tags on _id = _parent_id')).toEqual([
    [4, 'b'],
    [4, 'c'],
  ]);
  expect(await fails(rules, '{"cols":["id"],"rows":[[2]]} {"cols":["tags","id"],"rows":[]}')).toMatch(/two headers/);
  expect(await fails(rules, '{"rows":[[2]]}')).toMatch(/no names/);
});

test.each([
  [{ rows: '$[1:]' }, LAYOUTS['a header row']],
  [{ rows: '$', where: "@[0] != 'day' || @[1] != 'mm'" }, lines],
])('a recipe that reads %j by position stops when a column has moved', async (table, write) => {
  const { run, done, sql } = bench();
  const rules = recipe({ day: '@[0]', mm: '@[1]' }, table);
  await done(rules, write(['day', 'mm'], ['Mon', 4]));
  const moved = write(['mm', 'day'], [7, 'Thu']);
  const { error } = await run(rules, moved);
  expect(error?.code).toBe('columnMoved');
  await done(withFix(rules, error?.fix), moved);
  expect(sql()).toEqual([['Thu', 7]]);
});

describe('a CSV', () => {
  const first = file('w1.csv', 'id,price,city\n1,5,Oslo');
  const renamed = file('w2.csv', 'id,cost,city,note\n2,6,Lima,x');
  const shorter = file('w0.csv', 'id,city\n3,Rome');

  test.each([
    [[renamed], [[6]]],
    [
      [first, renamed],
      [[5], [6]],
    ],
    [[shorter], [[null]]],
    [[file('w3.csv', 'ID,Price,City\n4,7,Bern')], [[7]]],
  ])('stops at a column that is renamed or gone', async (input, prices) => {
    const { run, done, rules, select } = await thisWeek([first]);
    const { error } = await run(rules, input);
    expect(error?.code).toBe('notInHeader');
    await done(withFix(rules, error?.fix), input);
    expect(select('price')).toEqual(prices);
  });

  test('may lack a column that another file of the run has', async () => {
    const { done, rules } = await thisWeek([first]);
    await done(rules, [shorter, first]);
    await thisWeek([shorter, first, renamed]);
  });

  test.each([{ write: { mode: 'upsert', keys: ['id'] } }, { where: "@.id != '0'" }, { where: "@.id == '1'" }])(
    'names the renamed column under %j',
    async (table) => {
      const { run, done, sql } = bench();
      const rules = recipe({ id: '@.id', city: '@.city' }, { rows: '$', ...table });
      const input = [file('a.csv', 'ID,city\n1,Oslo')];
      await done(withFix(rules, (await run(rules, input)).error?.fix), input);
      expect(sql()).toEqual([['1', 'Oslo']]);
    },
  );

  test('stops at its header in another order', async () => {
    const { run, rules } = await thisWeek([first]);
    const joined = file('all.csv', 'id,price,city\n1,5,Oslo\nid,city,price\n2,Lima,6');
    expect((await run(rules, [joined])).error?.code).toBe('csvHeaderReordered');
  });

  test('loads no closing note as a record', async () => {
    const ending = (last: string) => [file('a.csv', `name,age,city\nAnn,5,Oslo\nBo,6,Lima\n${last},,`)];
    const { run, done, rules, select } = await thisWeek(ending('Cy Young'));
    const { error } = await run(rules, ending('Exported on 4 March'));
    await done(withFix(rules, error?.fix), ending('Exported on 4 March'));
    expect(select('name').flat()).toEqual(['Ann', 'Bo']);
    expect((await thisWeek(ending('Source: ONS'))).select('name')).toHaveLength(2);
  });

  test('keeps a record that skipLast would drop', async () => {
    const { run, done, sql } = bench();
    const rules = recipe({ item: '$.item' }, {}, { csv: { skipLast: 1 } });
    const ending = (last: string) => [file('a.csv', `item,qty\na,1\nb,2\n${last}`)];
    for (const footer of ['Total,3', 'END,2', 'Checked by,Ann', '(2 rows)', ',3']) await done(rules, ending(footer));
    const { error } = await run(rules, ending('c,3'));
    await done(withFix(rules, error?.fix), ending('c,3'));
    expect(sql()).toHaveLength(3);
    await done(withFix(rules, error?.fix?.or), ending('c,3'));
    expect(sql()).toHaveLength(2);
  });
});

describe('wrappers in a later file', () => {
  test.each([
    ['{"id":2,"n":{"$numberLong":"7"}}', {}],
    ['{"id":2,"n":{"$numberLong":"7"}}', { type: 'integer' }],
    ['{"id":{"N":"2"},"n":{"N":"7"}}', {}],
    ['{"id":2,"n":{"integerValue":"7"}}', {}],
  ])('%s stops the run, and is then unwrapped', async (input, type) => {
    const { run, done, sql } = bench();
    const rules = recipe({ id: '$.id', n: { path: '$.n', ...type } });
    await done(rules, '{"id":1,"n":6}');
    const { error } = await run(rules, input);
    expect(error?.code).toBe('wrappedValue');
    await done(withFix(rules, error?.fix), input);
    expect(sql()).toEqual([[2, 7]]);
  });

  test('a column that has only ever had wrappers keeps their text, but not one that has both', async () => {
    const { run, done, sql } = bench();
    const rules = recipe({ id: '$._id' });
    for (const id of ['a', 'b']) await done(rules, `{"_id":{"$oid":"${id}"}}`);
    expect(sql()).toEqual([['{"$oid":"b"}']]);
    expect((await run(rules, '{"_id":"c"} {"_id":{"$oid":"d"}}')).error?.code).toBe('wrappedValue');
  });

  test('the fix mends paths that lead into wrappers, and look-alikes pass', async () => {
    const { run, done, sql } = bench();
    const rules = recipe({ id: "$._id['$oid']", n: '$.n' });
    await done(rules, '{"_id":{"$oid":"a"},"n":{"S":"small"}} {"n":{"$date":true}} {"n":1}');
    const input = '{"_id":{"$oid":"a"},"n":{"$numberInt":"7"}}';
    const { error } = await run(rules, input);
    await done(withFix(rules, error?.fix?.or), input);
    await done(withFix(rules, error?.fix), input);
    expect(sql()).toEqual([['a', 7]]);
  });
});

test('a flat table that is outgrown keeps every record, whichever fix comes first', async () => {
  const first = [file('w1.jsonl', lines({ type: 'a', name: [{ v: 1 }] }, { type: 'b', x: 1 }))];
  const { run, done, rules, sql } = await thisWeek(first, { layout: 'flat', splitBy: '@.type' });
  const outgrown = { type: 'a', name: [{ v: 2 }, { v: 3 }] };
  for (const input of [lines(outgrown), lines({ type: 'c' }, outgrown)]) {
    await done(withFix(rules, (await run(rules, input)).error?.fix), input);
    expect(sql('select name_v, name from a')).toEqual([[2, '[{"v":2},{"v":3}]']]);
  }
});

test('the fields that no rule reads are named, in rows under a header too', async () => {
  const { rules } = await thisWeek([file('w1.json', '[["day","mm"],["Mon",4]]')]);
  const notice = await noticeOfUnread(rules, [file('w2.json', '[["wind","mm","day"],[1,4,"Mon"]]')]);
  expect(notice?.details).toEqual({ paths: ['$[*].wind'] });
});

describe('JSON that has changed its shape', () => {
  const page = (number: number, document: unknown) => file(`page-${number}.json`, JSON.stringify(document));
  const twice = (record: object) => ({ data: [record, record] });
  const first = page(1, twice({ id: 1, price: 5, to: { city: 'Oslo' } }));

  test.each([
    { id: 1, unitPrice: 5, to: { city: 'Oslo' }, note: '' },
    { id: 1, cost: 5, to: { town: 'Oslo' } },
    { ID: 1, Price: 5, To: { city: 'Oslo' } },
  ])('stops at %j, and then reads both names', async (record) => {
    const { run, done, rules, select } = await thisWeek([first]);
    const input = [first, page(2, twice(record))];
    const { error } = await run(rules, input);
    expect(error?.code).toBe('fieldRenamed');
    await done(withFix(rules, error?.fix), input);
    expect(select('id || price || to_city').flat()).toEqual(Array(4).fill('15Oslo'));
  });

  test.each([
    { id: 1, to: null },
    { id: 1, note: null, to: { city: 'Oslo' } },
    { id: 1, place: { x: 1 }, to: { city: 'Oslo' } },
    { id: 1, price: 5, pickup: true },
    { id: 1, a: 1, b: 2, c: 3, to: { city: 'Oslo' } },
  ])('%j only lacks a field', async (record) => {
    const { done, rules } = await thisWeek([first]);
    await done(rules, [page(2, twice(record))]);
  });

  test('a field that was there and unread last time does not stand in for one that is missing', async () => {
    const { run, done, sql } = bench();
    const rules = recipe({ id: '@.id', closed: '@.closed' }, { rows: '$.data[*]' });
    await done(rules, [page(1, twice({ id: 1, closed: 'May', etag: 'a' }))]);
    expect((await run(rules, [page(2, twice({ id: 2, ended: 'June' }))])).error?.code).toBe('fieldRenamed');
    await done(rules, [page(2, twice({ id: 2, etag: 'b' }))]);
    expect(sql('select distinct * from t')).toEqual([[2, null]]);
  });

  const order = { id: 1, to: { city: 'Oslo' }, items: [{ sku: 'a' }] };
  test.each([
    [{ ...order, items: undefined, lines: order.items }, 'select sku from data_items', ['a', 'a', 'a', 'a']],
    [{ ...order, items: '[{"sku":"b"}]' }, 'select sku from data_items', ['b', 'b', 'a', 'a']],
    [{ ...order, items: ['b'] }, 'select ifnull(sku, value) from data_items', ['b', 'b', 'a', 'a']],
    [{ ...order, to: 'Lima' }, 'select ifnull(to_city, "to") from data', ['Lima', 'Lima', 'Oslo', 'Oslo']],
  ])('stops at %j, and its fixes load both files', async (record, query, values) => {
    const old = file('data.json', JSON.stringify(twice(order)));
    const { run, sql, rules } = await thisWeek([old]);
    const input = [page(2, twice(record)), old];
    let fixed = rules;
    for (let tries = 0, report; (report = await run(fixed, input)).error && tries < 2; tries++)
      fixed = withFix(fixed, report.error.fix);
    expect(sql(query).flat()).toEqual(values);
  });

  test('a list may be absent or empty beside another that is not read', async () => {
    const { done, rules } = await thisWeek([page(1, twice(order))]);
    await done(rules, [page(2, twice({ ...order, items: [], lines: order.items }))]);
    await done(rules, [page(1, twice(order))]);
    await done(rules, [page(2, twice({ ...order, items: undefined, tags: [{ name: 'x' }] }))]);
  });

  test('an empty list may be left out beside one that the other files have too', async () => {
    const links = [{ rel: 'self' }];
    const input = [page(1, { links, ...twice({ id: 1 }) }), page(2, { links })];
    await bench().done(recipe({ id: '@.id' }, { rows: '$.data[*]' }), input);
  });

  test.each([true, false])('the fix for a renamed list of records reads it (with an old file: %s)', async (withOld) => {
    const old = page(1, twice(order));
    const { run, done, rules, sql } = await thisWeek([old]);
    const input = [page(2, { results: [order] }), ...(withOld ? [old] : [])];
    const fixed = withFix(rules, (await run(rules, input)).error?.fix);
    await done(fixed, input);
    expect(await run(fixed, [old, page(3, { orders: [order] })])).toMatchObject({ status: 'failed' });
    expect(sql('select id || sku from data join data_items on data._id = _parent_id').flat()).toEqual(
      Array(withOld ? 3 : 1).fill('1a'),
    );
  });

  test.each([
    ['$', { id: 1 }],
    ['$[*]', [{ id: 1 }]],
  ])('an error message is no record of %s', async (rows, document) => {
    const { run, done, sql } = bench();
    const rules = recipe({ id: '@.id' }, { rows });
    const input = [page(1, document), page(2, { error: 'Timed out' }), page(3, document)];
    const { error } = await run(rules, input);
    expect(error?.details.cause).toMatchObject({ code: 'errorInFile', details: { source: 'page-2.json' } });
    expect(await done(withFix(rules, error?.fix), input)).toMatchObject({ dirty: 1 });
    expect(sql()).toEqual([[1], [1]]);
  });

  test('stops at a field that is renamed in files of one record', async () => {
    const { run, done, rules, select } = await thisWeek([1, 2].map((id) => page(id, { id, price: 5 })));
    const input = [3, 4].map((id) => page(id, { id, cost: 6 }));
    await done(withFix(rules, (await run(rules, input)).error?.fix), input);
    expect(select('price').flat()).toEqual([6, 6]);
  });

  test('stops at a renamed field after many files that lack another', async () => {
    const { run, rules } = await thisWeek([first]);
    const lacking = Array.from({ length: 51 }, (_, number) => page(number, twice({ id: 1, price: 5 })));
    const { error } = await run(rules, [...lacking, page(99, twice({ id: 1, unitPrice: 5 }))]);
    expect(error?.code).toBe('fieldRenamed');
  });

  test('a field that was optional may give way to another', async () => {
    const { done, rules } = await thisWeek([page(1, { data: [{ id: 1, coupon: 'a' }, { id: 2 }] })]);
    await done(rules, [page(2, twice({ id: 3, gift: true }))]);
  });

  test.each([
    [page(2, { error: 'Too many requests' }), 'failed'],
    [page(2, { items: [{ id: 2 }] }), 'failed'],
    [page(2, { data: [], links: [{ rel: 'self' }] }), 'done'],
    [page(2, { total: 0 }), 'done'],
    [page(2, { data: null, links: [{ rel: 'self' }] }), 'done'],
    [page(2, { code: 0, message: 'success', data: null }), 'done'],
    [page(2, { error: false }), 'done'],
    [page(2, { code: 1, message: 'Nothing found', data: [] }), 'done'],
    [page(2, { code: 500, msg: 'Timed out', data: null }), 'failed'],
    [page(2, { error: 'Timed out', data: [] }), 'failed'],
    [page(2, { message: 'Not Found' }), 'failed'],
  ])('a file with no records: %#', async (other, status) => {
    const { run } = bench();
    const rules = recipe({ id: '@.id' }, { rows: '$.data[*]', write: { mode: 'append' } });
    expect(await run(rules, [first, other])).toMatchObject({ status });
    expect(await run(rules, [first, file('manifest.json', '{"files":[{"n":1}]}')])).toMatchObject({ status: 'done' });
    expect(await run(rules, [other])).toMatchObject({ status });
  });
});

test.each([
  ' id | name \n----+------\n  1 | a\n(1 row)\n',
  '+----+\n| id |\n+----+\n|  1 |\n+----+\n',
  '-[ RECORD 1 ]\nid | 1\n',
])('%j is refused as a drawn table', async (input) => {
  await expect(suggest(bench().host, { input })).rejects.toMatchObject({ problem: { code: 'drawnTable' } });
});

test('wrappers that only the last of many files has are suggested', async () => {
  const days = ['5', '5', '5', '5', '{"$numberLong":"6"}'].map((n, day) =>
    file(`${day}.json`, `{"id":${day},"n":${n}}`),
  );
  expect((await thisWeek(days)).select('sum(n)')).toEqual([[26]]);
});

/** Runs until it is done, taking each fix. Returns the codes of the stops. */
async function stopsOf({ run, rules }: Awaited<ReturnType<typeof thisWeek>>, input: File[]) {
  const codes = [];
  for (let error; (error = (await run(rules, input)).error) && codes.push(error.code) < 4 && error.fix;)
    rules = withFix(rules, error.fix);
  return codes;
}

describe('a CSV row that does not fit', () => {
  const first = file('w1.csv', 'id,name,qty\n1,Ann,5\n2,Bo,6');

  test.each([
    ['id,name,qty\n3,Cy,7\n4,Lee, Di,8\n5,Ed,9', 'csvTooManyFields'],
    ['id,name,qty\n4,Lee, Di,\n3,Cy,7\n5,Ed,9', 'csvTooManyFields'],
    ['id,name,qty\n3,Cy,7\n4,Di\n5,Ed,9', 'csvTooFewFields'],
    ['id,name,qty,\n3,Cy,7,\n4,Lee,Di,8\n5,Ed,9,', 'csvShiftedRow'],
    ['id,name,qty,\n3,Cy,7\n4,Di,1,200\n5,Ed,9', 'csvShiftedRow'],
  ])('%j stops, and can be set aside', async (text, code) => {
    const { run, done, rules, select, sql } = await thisWeek([first]);
    const input = [file('w2.csv', text)];
    const { error } = await run(rules, input);
    expect(error?.code).toBe(code);
    const fix = code === 'csvTooFewFields' ? error?.fix?.or : error?.fix;
    expect(await done({ ...withFix(rules, fix), maxDirty: 1 }, input)).toMatchObject({ dirty: 1 });
    expect(select('name || qty').flat()).toEqual(['Cy7', 'Ed9']);
    expect(sql('select record from _dirty')[0][0]).toMatch(/^line [23]: \["4"/);
  });

  test.each([
    'id,name,qty\n3,Cy,7,\n4,Di,8,\n5,Ed,9',
    'id,name,qty,\n3,Cy,7,\n4,Di,8,ask again\n5,Ed,9,',
    'id,name,qty,\n3,Cy,7,\n4,Di,8,12\n5,Ed,9,',
  ])('%j is honest', async (text) => {
    const week = await thisWeek([first]);
    expect(await stopsOf(week, [file('w2.csv', text)])).toEqual([]);
    expect(week.select('sum(qty)')).toEqual([[24]]);
  });

  test('short rows can be kept', async () => {
    const { done, rules, select } = await thisWeek([first]);
    await done({ ...rules, csv: { ragged: 'keep' } }, [file('w2.csv', 'id,name,qty\n3,Cy\n4,Di,8')]);
    expect(select('qty').flat()).toEqual([null, 8]);
  });

  test('totals above the records stop', async () => {
    const week = await thisWeek([first]);
    expect(await stopsOf(week, [file('w2.csv', 'id,name,qty\n,Total,15\n3,Cy,7\n4,Di,8')])).toEqual(['csvTotalsRow']);
    expect(week.select('sum(qty)')).toEqual([[15]]);
    await thisWeek([file('a.csv', 'company,staff\nTotal,100\nShell,90\nBP,70')]);
  });

  test('a total that does not add up stops, unless it has the words of a record', async () => {
    const input = [file('w1.csv', 'name,qty\nAnn,5\nBo,6\nTotal,20')];
    const { host, run, done, sql } = bench();
    const { recipe: rules } = await suggest(host, { input });
    const { error } = await run(rules, input);
    await done(withFix(rules, error?.fix), input);
    expect(sql(`select sum(qty) from ${rules.tables[0].name}`)).toEqual([[11]]);
    await done(withFix(rules, error?.fix?.or), input);
    expect(sql(`select sum(qty) from ${rules.tables[0].name}`)).toEqual([[31]]);
    await thisWeek([file('a.csv', 'company,land,staff\nBP,UK,70\nShell,UK,90\nTotal,France,100')]);
  });
});

describe('exports that were joined', () => {
  const header = ['day', 'mm', 'wind'];
  const csv = (...rows: unknown[][]) => rows.join('\n');

  describe.each([
    ['a.jsonl', lines, 'headersDiffer'],
    ['a.json', LAYOUTS['a header row'], 'headersDiffer'],
    ['a.csv', csv, 'csvHeaderReordered'],
  ])('in %s', (name, write, code) => {
    const joined = (again: string[]) => [file(name, write(header, ['Mon', 4, 1], ['Tue', 5, 2], again, ['Wed', 6, 3]))];

    test('may repeat their header', async () => {
      expect((await thisWeek(joined(header))).select('day || mm').flat()).toEqual(['Mon4', 'Tue5', 'Wed6']);
    });

    test.each(['wind,day,mm', 'day,mm,gust', 'day,sun,mm,wind'])('stop at %s', async (again) => {
      expect(await stopsOf(await thisWeek(joined(header)), joined(again.split(',')))).toEqual([code]);
    });
  });

  test('a record may have the values of a first row that is no header', async () => {
    await thisWeek([file('a.csv', 'Ann,Oslo,Norway\nAnn,Oslo,Sweden\nOslo,Ann,Peru')]);
    await thisWeek([file('a.jsonl', lines(['a', 'b', 'c'], ['b', 'a', 'c'], ['c', 'b', 'a']))]);
  });
});

test.each([
  [['', 'mm', 'wind'], 'column_1, mm, wind'],
  [[null, 'mm', 'wind'], 'column_1, mm, wind'],
  [['day', 'mm', 'mm'], 'day, mm, mm_2'],
  [['day', 2023, 2024], 'day, "2023", "2024"'],
  [['_id', 'mm', 'MM'], 'source_id, mm, MM_2'],
])('%j is a header', async (header, names) => {
  for (const write of [lines, LAYOUTS['a header row']]) {
    const { select } = await thisWeek([file('a.json', write(header as string[], ['Mon', 4, 1], ['Tue', 5, 2]))]);
    expect(select(names).join(' ')).toBe('Mon,4,1 Tue,5,2');
  }
});

test.each([[['Ann', 'n/a', 'n/a']], [['Ann', '', null]], [['Ann', 1999, 1]]])('%j is a record', async (first) => {
  expect(
    (await thisWeek([file('a.json', JSON.stringify([first, ['Bo', 4, 1], ['Cy', 5, 2]]))])).select('*'),
  ).toHaveLength(3);
});

describe.each([
  ['w.csv', (rows: unknown[][]) => rows.join('\n')],
  ['w.json', (rows: unknown[][]) => JSON.stringify(rows)],
  ['w.jsonl', (rows: unknown[][]) => lines(...rows)],
])('rows with no names in %s', (name, write) => {
  const thrice = (row: unknown[]) => [file(name, write([row, row, row]))];
  const first = thrice(['2024-03-04', 'Oslo', 4]);

  test.each([[[7, '2024-03-11', 'Lima', 5]], [['2024-03-11', 'Lima', true, 5]], [['Lima', 5, '2024-03-11']]])(
    'stop at %j, and then follow the columns',
    async (row) => {
      const week = await thisWeek(first);
      expect(await stopsOf(week, thrice(row))).toEqual(['cellsMoved']);
      expect(week.select('distinct *')).toEqual([['2024-03-11', 'Lima', 5]]);
    },
  );

  test.each([[['2024-03-11', 'Lima', 6, 5]], [['2024-03-11', 'Peru', 'Lima', 5]], [['2024-03-11', 5]]])(
    'stop at %j',
    async (row) => {
      const { run, rules } = await thisWeek(first);
      expect((await run(rules, thrice(row))).error?.code).toBe('cellsMoved');
    },
  );

  test('stop at a header that has come', async () => {
    const week = await thisWeek(first);
    const row = ['2024-03-11', 'Lima', 5];
    expect(await stopsOf(week, [file(name, write([['day', 'city', 'mm'], row, row]))])).toEqual(['headerArrived']);
    expect(week.select('distinct *')).toEqual([row]);
  });

  test('may gain a last column of another kind, and one of the same kind on a person’s word', async () => {
    const { run, done, rules } = await thisWeek(first);
    await done(rules, thrice(['2024-03-11', 'Lima', 5, true]));
    const wider = thrice(['2024-03-11', 'Lima', 5, 6, true]);
    await done(withFix(rules, (await run(rules, wider)).error?.fix), wider);
    await done(rules, wider);
  });

  test('stop at files of two layouts in a first run', async () => {
    const { rules } = await thisWeek(first);
    const { error } = await bench().run(rules, [...first, ...thrice(['2024-03-11', 'Lima', true, 5])]);
    expect(error?.code).toBe('cellsMoved');
  });
});

test('arrays may leave out their last cells, but not gain one halfway through a file', async () => {
  const row = ['Ann', 4, 'x'];
  const week = await thisWeek([file('a.jsonl', lines(row, row))]);
  const wider = ['Bo', 'Lee', 5, 'x'];
  expect((await week.run(week.rules, lines(row, row, wider, wider))).error?.code).toBe('cellsMoved');
  await week.done(week.rules, lines(['Bo', 5], ['Cy', 6]));
  await week.done(week.rules, lines(['Bo', 5], ['Cy', 6], row, row, ['Di'], ['Ed']));
});

test.each(['names before the rows', 'fields after the rows'])(
  'a recipe that reads by position sees %s',
  async (layout) => {
    const { run, done, sql } = bench();
    const rules = recipe({ low: '@[0]', high_C: '@[1]' }, { rows: '$.data[*]' });
    await done(rules, LAYOUTS[layout](['low', 'high (C)'], [1, 9], [2, 8]));
    await done(rules, LAYOUTS[layout](['low', 'high (C)', 'mean'], [1, 9, 5], [2, 8, 5]));
    const moved = LAYOUTS[layout](['high (C)', 'low'], [7, 3]);
    const { error } = await run(rules, moved);
    expect(error?.code).toBe('columnMoved');
    await done(withFix(rules, error?.fix), moved);
    expect(sql()).toEqual([[3, 7]]);
  },
);

describe('JSON of which only some records have changed', () => {
  const old = { id: 1, price: 5, email: 'a@b.no', to: { city: 'Oslo' }, items: [{ sku: 'a' }] };
  const { price, email, to, items, ...rest } = old;
  const records = (...all: object[]) => [file('data.json', JSON.stringify(all))];
  const first = records({ ...old, gift_note: 'x' }, old);
  const without = (name: string, others = {}) => ({ ...old, [name]: undefined, ...others });
  const everything = 'select price || to_city || sku from data join data_items on data._id = _parent_id';

  test.each([
    without('price', { unitPrice: price }),
    without('price', { cost: price }),
    without('price', { details: { price } }),
    without('to', { to_city: 'Oslo' }),
    without('to', { address: to }),
    without('to', to),
    { ...old, to: { town: 'Oslo' } },
    { ...old, to: JSON.stringify(to) },
    without('items', { lines: items }),
    { ...old, items: JSON.stringify(items) },
    { ...old, items: [{ SKU: 'a' }] },
    { ...rest, Price: price, Email: email, To: to, Items: items },
  ])('stops at %j, and its fixes load all', async (record) => {
    const week = await thisWeek(first);
    const codes = await stopsOf(week, records(old, old, record, record));
    expect(codes.join()).toMatch(/^((fieldPartlyRenamed|nowPlainValue),?){1,2}$/);
    expect(week.sql(everything).flat()).toEqual(Array(4).fill('5Osloa'));
  });

  test.each([
    [without('price', { unit_price: 5 }), 'fieldPartlyRenamed'],
    [{ ...old, giftNote: 'y' }, 'fieldPartlyRenamed'],
    [{ ...old, to: 'Lima' }, 'nowPlainValue'],
    [{ ...old, to: [10.7, 59.9] }, 'nowPlainValue'],
    [{ error: 'Too many requests' }, 'errorsAmongRecords'],
    [{ ...old, items: 'a, b' }, 'nowPlainValue'],
  ])('stops at a single %j', async (record, code) => {
    expect(await stopsOf(await thisWeek(first), records(old, record, old))).toEqual([code]);
  });

  test('stops at an optional field that has a longer name', async () => {
    const week = await thisWeek(first);
    expect(await stopsOf(week, records({ ...old, gift_note_text: 'y' }, old))).toEqual(['fieldPartlyRenamed']);
    expect(week.select('gift_note').flat()).toEqual(['y', null]);
  });

  /** Takes the fix for a price that the last records have under `details`. */
  async function moved(options: object, value: unknown, unmoved = 2) {
    const { run, done, sql } = bench();
    const rules = recipe({ qty: '@.qty', price: { path: '@.price', ...options } }, { rows: '$[*]' });
    const [before, after] = [
      { qty: 2, price: value },
      { qty: 2, details: { price: value } },
    ];
    await done(rules, records(before, before));
    const input = records(...Array(unmoved).fill(before), after, after);
    await done(withFix(rules, (await run(rules, input)).error?.fix), input);
    return sql;
  }

  test.each([
    [{ formula: 'value * qty' }, 5, 10],
    [{ type: 'decimal', precision: 30, scale: 2 }, '12345678901234567890.25', '12345678901234567890.25'],
    [{ type: 'date', format: 'dd.MM.yyyy' }, '04.03.2024', '2024-03-04'],
    [{ type: 'boolean' }, true, 1],
    [{}, { a: 1 }, '{"a":1}'],
  ])('a field that has moved is read by its column’s %j at both places', async (options, value, stored) => {
    for (const unmoved of [0, 2])
      expect((await moved(options, value, unmoved))('select distinct price from t')).toEqual([[stored]]);
  });

  test.each([
    [{ type: 'json' }, true, 'true'],
    [{ type: 'text' }, true, 'true'],
    [{}, true, 1],
  ])('a field that has moved gets a second %j column if a formula would alter it', async (options, value, stored) => {
    const sql = await moved(options, value);
    expect(sql('select distinct price, details_price from t')).toEqual([
      [stored, null],
      [null, stored],
    ]);
  });

  test('stops far into a large file', async () => {
    const week = await thisWeek(first, {}, { windowBytes: 1 << 16, pool: guessingPool });
    const input = records(...Array(4000).fill(old), ...Array(2000).fill(without('price', { cost: 5 })));
    expect(await stopsOf(week, input)).toEqual(['fieldPartlyRenamed']);
    expect(week.sql('select sum(price) from data')).toEqual([[30_000]]);
  });

  test.each([
    without('price'),
    without('price', { error: 404 }),
    without('price', { price_text: 'on request' }),
    without('email', { phone: '555 0100' }),
    without('items', { tags: [{ name: 'x' }] }),
    { ...old, gift_note: 'x', gift_note_colour: 'red' },
    { ...old, gift_wrap: true },
    { ...old, to: null },
    { ...old, to: '', items: 'N/A' },
  ])('%j is ordinary', async (record) => {
    expect(await stopsOf(await thisWeek(first), records(old, old, record, record))).toEqual([]);
  });

  test('records of another kind may stand here and there', async () => {
    const refund = without('price', { refund: 5 });
    expect(await stopsOf(await thisWeek(first), records(old, refund, old, refund))).toEqual([]);
  });

  test('a column that is new since the last run may meet a plain value', async () => {
    const { done, sql } = bench();
    const input = records(old, { id: 2, to: 'Lima' });
    await done(recipe({ id: '@.id' }, { rows: '$[*]' }), input);
    await done(recipe({ id: '@.id', city: '@.to.city' }, { rows: '$[*]' }), input);
    expect(sql('select city from t').flat()).toEqual(['Oslo', null]);
  });

  test('a plain value in place of the records stops, unless the table is forced', async () => {
    const { run, done, sql } = bench();
    const rules = (write = {}) => recipe({ id: '@.id' }, { rows: '$.data[*]', write: { mode: 'replace', ...write } });
    await done(rules(), '{"data":[{"id":1}]}');
    expect((await run(rules(), '{"data":5}')).error?.code).toBe('nowPlainValue');
    await done(rules({ force: true }), '{"data":5}');
    expect(sql()).toEqual([]);
  });

  test('a plain value that the last run had too is no change', async () => {
    const { done } = bench();
    const rules = recipe({ city: '@.to.city' }, { rows: '$[*]' });
    for (let week = 0; week < 2; week++) await done(rules, records(old, { to: 'Lima' }));
  });
});

test.each([
  ['children', { n: 'a', children: [{ n: 'b', children: [{ n: 'c', children: [] }] }] }],
  ['tags', { id: 1, tags: [{ key: 'env', value: 'prod' }] }],
  ['value', { id: 1, tags: [{ key: 'env', value: 'prod' }] }],
])('a run stops if the %s of a tree or of pairs is respelt', async (name, record) => {
  const text = JSON.stringify([record, record]);
  const week = await thisWeek([file('a.json', text)]);
  const rows = week.select('*');
  expect(await stopsOf(week, [file('a.json', text.replaceAll(name, name.toUpperCase()))])).toEqual(['nameRespelt']);
  expect(week.select('*')).toEqual(rows);
});

test('a run stops if the field that a test reads is respelt in some records', async () => {
  const { run, done } = bench();
  const rules = recipe({ id: '@.id' }, { rows: '$', where: "@.type == 'a'" });
  await done(rules, lines({ id: 1, type: 'a' }));
  expect((await run(rules, lines({ id: 1, type: 'a' }, { id: 2, Type: 'a' }))).error?.code).toBe('nameRespelt');
});
