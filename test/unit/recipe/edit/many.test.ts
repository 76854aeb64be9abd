import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsePath } from '../../../../src/path/parse';
import { describe } from '../../../../src/problem/describe';
import { changeTable } from '../../../../src/recipe/edit/change';
import {
  changeColumn,
  changeColumns,
  commonPrefix,
  keepColumns,
  moveColumns,
  removeColumns,
  renameColumns,
  snakeCase,
  withoutPrefix,
} from '../../../../src/recipe/edit/columns';
import {
  COMPARISONS,
  conditionsOf,
  fieldOf,
  filterByValue,
  takesValue,
  testOf,
} from '../../../../src/recipe/edit/conditions';
import { clearBranch, pickBranch, pickColumns, pickPairs, pickTree } from '../../../../src/recipe/edit/pick';
import { describeRow, leaveOutEmptyLists } from '../../../../src/recipe/edit/rows';
import { addQueryTable } from '../../../../src/recipe/edit/tables';
import type { Recipe, TableRule } from '../../../../src/recipe/schema';
import { findMistakes } from '../../../../src/recipe/validate';
import { FUZZ_SEED, fuzzRuns } from '../../../support/fuzz';
import { bench, columns, lines, recipe } from '../../../support/runs';

const steps = (path: string) => parsePath(path).steps;
const names = (table: TableRule) => table.columns?.map(({ name }) => name);
const outline = ({ tables }: Recipe) => tables.map((table) => [table.rows, table.parent, names(table)]);

async function rowsOf(rules: Recipe, input: string) {
  const { done, sql } = bench();
  await done(rules, input);
  return sql();
}

const users: TableRule = {
  name: 't',
  columns: columns({
    user_userID: '$.a',
    user_lastSeen: '$.b',
    sum: { formula: 'user_userID + user_lastSeen' },
    user_id: '$.c',
  }),
  write: { mode: 'upsert', keys: ['user_userID'], newest: 'USER_LASTSEEN' },
};

test('keys, newest and formulas follow renamed columns, also when one takes the name of another', () => {
  const prefix = commonPrefix(['user_userID', 'user_lastSeen', 'user_id']);
  const renamed = renameColumns(users, [0, 1, 3], (name) => snakeCase(withoutPrefix(prefix)(name)));
  expect(names(renamed)).toEqual(['user_id', 'last_seen', 'sum', 'id']);
  expect([renamed.write, renamed.columns?.[2].formula]).toEqual([
    { mode: 'upsert', keys: ['user_id'], newest: 'last_seen' },
    'user_id + last_seen',
  ]);
  expect(names(renameColumns(users, [0, 1], () => 'sum'))).toEqual(['sum_2', 'sum_3', 'sum', 'user_id']);
  expect(changeColumn(users, 0, { name: 'the id' }).columns?.[2].formula).toBe('"the id" + user_lastSeen');
  expect(['HTTPStatus', 'First name', 'imageURLs', '名称'].map(snakeCase)).toEqual([
    'http_status',
    'first_name',
    'image_urls',
    '名称',
  ]);
});

test('moving and removing many columns leaves a formula its inputs', () => {
  expect(names(moveColumns(users, [1, 3], 0))).toEqual(['user_lastSeen', 'user_id', 'user_userID', 'sum']);
  expect(names(moveColumns(users, [0], 4))).toEqual(['user_lastSeen', 'user_userID', 'sum', 'user_id']);
  expect(names(keepColumns(users, [2]))).toEqual(['user_userID', 'user_lastSeen', 'sum']);
  expect(removeColumns(users, [1, 2]).write).toEqual({ mode: 'upsert', keys: ['user_userID'] });
});

test('a new type keeps only a format that it takes', () => {
  const table = {
    name: 't',
    columns: columns({ a: { type: 'real', format: '1.234,5' }, b: { type: 'date', format: 'unix' } }),
  };
  expect(changeColumns(table, [0, 1], { type: 'integer' }).columns).toEqual(
    columns({ a: { type: 'integer', format: '1.234,5' }, b: { type: 'integer' } }),
  );
});

test('conditions go to text and back', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a^$\\\'".*(é\n') });
  const condition = fc
    .tuple(
      fc.constantFrom('@.a', "$['b c'][0]"),
      fc.constantFrom(...COMPARISONS),
      text,
      fc.constantFrom(null, true, -1.5, 2n ** 63n, 'x'),
    )
    .map(([field, comparison, words, value]) => ({
      field,
      comparison,
      ...(takesValue(comparison) && { value: /^\w/.test(comparison) ? words : value }),
    }));
  const form = fc.record({
    join: fc.constantFrom('and', 'or'),
    conditions: fc.array(condition, { minLength: 1, maxLength: 3 }),
  });
  const property = fc.property(form, ({ join, conditions }) => {
    expect(conditionsOf(testOf({ join, conditions }))).toEqual({
      join: conditions.length > 1 ? join : 'and',
      conditions,
    });
  });
  fc.assert(property, { seed: FUZZ_SEED, numRuns: fuzzRuns(200) });
  expect(['@.a == @.b', '@.a =', "search(@.a, 'x+')"].map(conditionsOf)).toEqual([undefined, undefined, undefined]);
});

test('filtering by a value keeps the rows that show it', async () => {
  const rules = recipe(
    { a: { path: '$.a', type: 'text' }, b: '$.b', c: { path: '$.c', formula: 'value' } },
    { where: '@.b == 1 || !@.b' },
  );
  const input = lines({ a: 7, b: 1 }, { a: '7' }, { a: 7, b: 2 }, { a: '$x', b: 1 });
  const filtered = (...by: [number, string | null, ('==' | '!=')?]) =>
    rowsOf(
      changeTable(rules, 0, (table) => filterByValue(table, ...by)),
      input,
    );
  expect(await filtered(0, '7')).toEqual([
    ['7', 1, null],
    ['7', null, null],
  ]);
  expect(await filtered(0, '7', '!=')).toEqual([['$x', 1, null]]);
  expect(await filtered(1, null)).toEqual([['7', null, null]]);
  expect(fieldOf(rules.tables[0], 2)).toBeUndefined();
  const where = testOf({ join: 'and', conditions: [{ field: '@.a', comparison: 'startsWith', value: '$' }] });
  expect(await rowsOf({ ...rules, tables: [{ ...rules.tables[0], where }] }, input)).toEqual([['$x', 1, null]]);
});

const wanted = ['$[*].tags[*].k', '$[*].id', '$[*].tags[*].v', '$[*].kids[*].id'].map((path) => ({
  steps: steps(path),
}));
const ticked = pickBranch({ recipe: { version: 1, tables: [] }, table: 0 }, wanted);

test('a branch is ticked into linked tables, and cleared again', () => {
  expect(outline(ticked.recipe)).toEqual([
    ['$[*]', undefined, ['id']],
    ['$[*].tags[*]', 'records', ['k', 'v']],
    ['$[*].kids[*]', 'records', ['id']],
  ]);
  const cleared = clearBranch(ticked.recipe, steps('$[*].tags'));
  expect(outline(cleared).map(([rows]) => rows)).toEqual(['$[*]', '$[*].kids[*]']);
  expect(outline(clearBranch(cleared, []))).toEqual([['$[*]', undefined, []]]);
});

test('a list becomes a count, key and value columns, or a tree', () => {
  const counted = pickColumns({ ...ticked, table: 1 }, [{ steps: steps('$[*].tags[*]'), take: 'count' }]);
  expect(counted.recipe.tables[counted.table].columns?.[1]).toEqual({
    name: 'tags_count',
    path: '@.tags[*]',
    take: 'count',
  });
  const { recipe: edited } = pickTree(
    pickPairs({ ...ticked, table: 1 }, steps('$[*].tags[*]'), 'k', 'v'),
    steps('$[*].kids[*]'),
  );
  expect(edited.tables).toMatchObject([
    { recurse: '@.kids[*]', dynamic: [{ path: '@.tags[*]', key: '@.k', value: '@.v', prefix: 'tags_' }] },
  ]);
  expect([...findMistakes(edited), ...findMistakes(counted.recipe)]).toEqual([]);
});

test('a query table stays one when it is edited, or a field is clicked beside it', () => {
  const added = addQueryTable(ticked.recipe);
  const edited = changeTable(added.recipe, added.table, (table) => ({ ...table, name: 'n' }));
  expect(findMistakes(pickColumns({ ...added, recipe: edited }, [{ steps: steps('$.x') }]).recipe)).toEqual([]);
});

test.each([
  ['$.orders[*]', (orders) => JSON.stringify({ orders })],
  ['$', (orders) => lines(...orders)],
])('the row of an order with no items can be left out, under the rows %s', async (rows, inputOf) => {
  const rules = recipe({ id: '@.id', sku: '@.items[*].sku' }, { rows, where: '@.id < 3' });
  const input = inputOf([
    { id: 1, items: [] },
    { id: 2, items: [{ sku: 'A', id: 9 }] },
    { id: 3, items: [{ sku: 'B', id: 0 }] },
  ]);
  expect(describe(describeRow(rules.tables[0]))).toMatch(/^A row for each element of “items”, and one for a record/);
  const edited = leaveOutEmptyLists(rules, 0) as Recipe;
  expect(await rowsOf(edited, input)).toEqual([[2, 'A']]);
  expect([describe(describeRow(edited.tables[0])), leaveOutEmptyLists(edited, 0)]).toEqual([
    'A row for each record of “items”.',
    undefined,
  ]);
});
