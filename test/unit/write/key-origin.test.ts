import { expect, test } from 'vitest';
import { bench, lines, recipe, withFix } from '../../support/runs';

const keyed = (id, others = {}) => recipe({ ...others, id, n: '$.n' }, { write: { mode: 'upsert', keys: ['id'] } });
const PLAIN = keyed('$.id');
const LOWER = keyed({ path: '$.id', formula: 'lower(value)' });
const records = (...ids) => lines(...ids.map((id, n) => ({ id, n })));

test('a formula that changes stored keys stops the run, and can be applied to them', async () => {
  const { done, run, sql } = bench();
  await done(PLAIN, records('A', 'B'));
  const { error } = await run(LOWER, records('x'));
  expect(error).toMatchObject({ code: 'keyMadeOtherwise', fix: { once: true } });
  await done(withFix(LOWER, error?.fix), records('x', 'A'));
  await done(LOWER, records('y'));
  expect(sql()).toEqual([
    ['a', 1],
    ['b', 1],
    ['x', 0],
    ['y', 0],
  ]);
});

test('keys that the formula would merge are not remade', async () => {
  const { done, run } = bench();
  await done(PLAIN, records('A', 'a'));
  const { error } = await run(
    { ...LOWER, tables: [{ ...LOWER.tables[0], write: { mode: 'upsert', keys: ['id'], storedKeys: 'remake' } }] },
    records('A'),
  );
  expect(error?.fix?.label.code).toBe('fixReplaceInstead');
});

test.each([
  ['a formula that leaves the stored keys alone', PLAIN, records('a'), LOWER, records('A', 'B')],
  ['a path that finds a stored row', PLAIN, records('a'), keyed('$.key'), '{"key":"a"} {"key":"b"}'],
  [
    'a new formula that finds every stored row',
    LOWER,
    records('A'),
    keyed({ path: '$.id', formula: 'trim(lower(value))' }),
    records('A', 'B'),
  ],
  [
    'a column renamed under the formula',
    keyed({ formula: `'k' || a` }, { a: '$.id' }),
    records(1),
    keyed({ formula: `'k' || b` }, { b: '$.id' }),
    records(2),
  ],
])('%s goes on', async (_, first, firstInput, second, secondInput) => {
  const { done, sql } = bench();
  await done(first, firstInput);
  await done(second, secondInput);
  expect(sql()).toHaveLength(2);
});

const at = (timezone) => keyed({ path: '$.id', type: 'timestamp', timezone });
test.each([
  ['a formula taken off', LOWER, PLAIN, records('A', 'b')],
  ['another path', PLAIN, keyed('$.n'), records('A', 'b')],
  ['another time zone', at('UTC'), at('Asia/Shanghai'), records('2024-03-04T10:00:00')],
])('%s stops the run, until the stored keys are said to fit', async (_, first, second, input) => {
  const { done, run } = bench();
  await done(first, input);
  const { error } = await run(second, input);
  expect(error?.code).toBe('keyMadeOtherwise');
  await done(withFix(second, error?.fix?.or), input);
  await done(second, input);
});

test('in a table from before rules were noted, only a row that comes twice stops the run', async () => {
  const prefixed = keyed({ path: '$.id', formula: `'k' || value` });
  for (const [stored, status] of [
    ['k1', 'done'],
    ['1', 'failed'],
  ]) {
    const { run, sql } = bench();
    sql(`CREATE TABLE t /*rowsmith {}*/ (id TEXT /*rowsmith {"type":"auto","holds":["text"]}*/, n)`);
    sql(`INSERT INTO t VALUES ('${stored}', 0)`);
    expect(await run(prefixed, records(1, 2))).toMatchObject({ status });
  }
});

test('a delete takes the whole branch of a stored tree, even without recurse', async () => {
  const { done, sql } = bench();
  const write = { mode: 'upsert', keys: ['id'], delete: '@.gone == true' };
  const tree = recipe({ id: '@.id' }, { rows: '$', recurse: '@.kids[*]', write });
  await done(tree, '{"id":1,"kids":[{"id":2,"kids":[{"id":3}]},{"id":4}]}');
  const report = await done(recipe({ id: '@.id' }, { rows: '$', write }), '{"id":2,"gone":true}');
  expect([sql('select id from t order by id'), report.tables.t.deleted]).toEqual([[[1], [4]], 2]);
});
