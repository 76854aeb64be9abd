import { expect, test } from 'vitest';
import { describe } from '../../../src/problem/describe';
import { problemOf } from '../../../src/problem/problem';
import { withChanges } from '../../../src/recipe/edit/fix';
import { recipe } from '../../support/runs';
import { asInput, compile } from './support';

const INPUT = '{"n":1,"r":1.5,"s":"a","o":{"b":1,"a":2},"l":[1]}';
const plain = (table = {}, rest = {}) => recipe({ n: '$.n' }, table, rest);
const grid = recipe({ n: '@.n' }, { rows: '$[1:]', header: '$[0][*]' });
const column = (rule: object) => recipe({ v: { path: '$.n', ...rule } });

const problemFor = (request: object) =>
  compile({ recipe: plain(), input: INPUT, to: 'duckdb', from: 'in/*', ...request }).then(
    () => expect.unreachable('It was not refused.'),
    (error) => problemOf(error),
  );

test.each<[option: string, why: string, recipe: object, request?: object]>([
  ['source', 'source', plain({}, { source: { url: 'https://api.example.com/' } }), { input: undefined }],
  ['encoding', 'encoding', plain({}, { encoding: 'gbk' })],
  ['repair', 'repair', plain({}, { repair: true })],
  ['format', 'notJson', plain(), { input: new File(['n\n1'], 'a.csv') }],
  ['format', 'concatenated', plain(), { input: '{\n"n":1}\n{\n"n":2}', to: 'spark' }],
  ['unwrap', 'unwrap', plain({}, { unwrap: 'dynamodb' })],
  ['unwrap', 'wrapper', plain({}, { unwrap: 'mongodb' }), { input: '{"n":{"$date":{"$numberLong":"1"}}}' }],
  ['embedded', 'reshapedInPart', plain({}, { embedded: ['$..s'] })],
  ['tables[1].query', 'query', { version: 1, tables: [...plain().tables, { name: 'q', query: 'SELECT 1' }] }],
  ['tables[0].header', 'headerLine', recipe({ n: '@.n' }, { rows: '$', header: true }), { input: '["n"]\n[1]' }],
  ['tables[0].header', 'notInHeader', grid, { input: '[["m"],[1]]' }],
  ['tables[0].header', 'headersDiffer', grid, { input: asInput({ 'a.json': '[["n"]]', 'b.json': '[["m","n"]]' }) }],
  ['tables[0].name', 'tableName', plain({ name: '订单' }), { to: 'spark' }],
  ['tables[0].recurse', 'treeOptions', plain({ rows: '$', recurse: '@.l[*]', where: '@.n' })],
  ['tables[0].write.keys', 'dynamicKey', plain({ dynamic: [{ path: '$.o' }], write: { mode: 'upsert', keys: ['a'] } })],
  ['tables[0].dynamic[0].clash', 'clash', recipe({ a: '$.n' }, { dynamic: [{ path: '$.o', clash: 'overwrite' }] })],
  ['tables[0].columns[0].path', 'step', recipe({ v: { path: '$..n', take: 'all' } })],
  ['tables[0].columns[0].path', 'memberOrder', column({ path: '$.o[*]', take: 'first' }), { to: 'spark' }],
  ['tables[0].columns[0].path', 'reshapedInside', recipe({ o: '$.o' }, {}, { lists: ['$.o.a'] })],
  ['tables[0].columns[0].variable', 'position', recipe({ v: { variable: 'position' } })],
  ['tables[0].columns[0].precision', 'precision', column({ type: 'decimal', precision: 39 })],
  ['tables[0].columns[0].type', 'fineTime', column({ type: 'timestamp', format: 'unix-ns' })],
  [
    'tables[0].columns[0].type',
    'mixedZones',
    column({ type: 'timestamp' }),
    { input: '{"n":"2024-01-01"}\n{"n":"2024-01-01T00:00Z"}' },
  ],
  ['tables[0].columns[0].formula', 'formulaPart', column({ formula: 'round(value)' })],
  ['tables[0].columns[0].formula', 'formulaPart', column({ formula: "value ->> 'a'" })],
  ['tables[0].columns[0].formula', 'formulaPart', column({ formula: '(SELECT sum(value) FROM json_each(value))' })],
  ['tables[0].columns[0].formula', 'formulaTypes', column({ path: '$.s', formula: 'value * 2' })],
  ['tables[0].columns[0].formula', 'formulaDivision', column({ path: '$.r', formula: 'value / 2' })],
  ['tables[0].columns[0].formula', 'pattern', column({ formula: "value REGEXP '[[:alpha:]]'" }), { to: 'spark' }],
])('%s is refused: %s', async (option, why, job, request = {}) => {
  const problem = await problemFor({ recipe: job, ...request });
  expect(problem).toMatchObject({ code: 'cannotCompile', details: { option, why } });
  for (const language of ['en', 'zh'] as const) expect(describe(problem, language)).toContain(option);
});

test('maxDirty is refused with the change that lets the recipe compile', async () => {
  const job = plain({}, { maxDirty: null });
  const { fix } = await problemFor({ recipe: job });
  const script = await compile({
    recipe: withChanges(job, fix?.changes ?? []),
    input: INPUT,
    to: 'duckdb',
    from: 'in/*',
  });
  expect(script).toContain(`read_json_objects('in/*'`);
});

test.each([
  [{ to: 'postgres' }, 'unknownTarget'],
  [{ from: ' ' }, 'noGlob'],
  [{ input: [] }, 'noSample'],
  [{ recipe: { version: 1 } }, 'badRecipe'],
  [{ recipe: recipe({ v: { variable: 'unset' } }) }, 'unknownColumnVariable'],
])('the request %j is a mistake', async (request, code) => expect((await problemFor(request)).code).toBe(code));

test('a list that is the whole file is streamed in DuckDB', async () => {
  const request = { recipe: recipe({ n: '$[*].n' }), input: '[{"n":1}]', to: 'duckdb', from: 'in.json' };
  expect(await compile(request)).toContain(`format = 'array'`);
});
