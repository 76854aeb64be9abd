import { expect, test } from 'vitest';
import { changeTable } from '../../../../src/recipe/edit/change';
import { changeColumn, moveColumn, removeColumn, toggleKey } from '../../../../src/recipe/edit/columns';
import { readConstant, showConstant } from '../../../../src/recipe/edit/constant';
import { typeRows } from '../../../../src/recipe/edit/rows';
import { removeTable, renameTable } from '../../../../src/recipe/edit/tables';
import type { Recipe, TableRule } from '../../../../src/recipe/schema';

const orders: TableRule = {
  name: 'orders',
  rows: '$.o[*]',
  columns: [
    { name: 'id', path: '@.id', type: 'text', length: 8 },
    { name: 'first', path: '@.items[0].sku' },
  ],
  write: { mode: 'upsert', keys: ['ID'] },
};
const items: TableRule = {
  name: 'items',
  parent: 'orders',
  rows: '$.o[*].items[*]',
  columns: [{ name: 'v', path: '@.v' }],
};
const recipe: Recipe = { version: 1, tables: [orders, items] };
const paths = ({ tables }: Recipe) =>
  tables.map((table) => [table.rows, ...(table.columns ?? []).map(({ path }) => path)]);

test('keys and children follow a new name', () => {
  expect(changeColumn(orders, 0, { name: 'no' }).write?.keys).toEqual(['no']);
  expect(renameTable(recipe, 0, 'sales').tables[1].parent).toBe('sales');
});

test('a new type drops the options of the old one', () => {
  expect(changeColumn(orders, 0, { type: undefined }).columns?.[0]).toStrictEqual({ name: 'id', path: '@.id' });
});

test('no edit of keys or parents turns a table that keeps its rows into one that is replaced', () => {
  expect(removeColumn(orders, 0).write).toEqual({ mode: 'upsert', keys: [] });
  expect(toggleKey(orders, 'id').write).toEqual({ mode: 'upsert', keys: [] });
  expect(removeTable(recipe, 0).tables).toEqual([{ ...items, parent: undefined, write: { mode: 'append' } }]);
});

test('columns move, but not past the ends', () => {
  expect(moveColumn(orders, 0, 1).columns?.map(({ name }) => name)).toEqual(['first', 'id']);
  expect(moveColumn(orders, 0, -1)).toBe(orders);
});

test('implied rows are written out before a column can change them', () => {
  const implied: Recipe = { version: 1, tables: [{ name: 't', columns: [{ name: 'a', path: '$.o[*].a' }] }] };
  expect(changeTable(implied, 0, (table) => removeColumn(table, 0)).tables[0].rows).toBe('$.o[*]');
});

test('a filter on the rows carries the columns and the children with it', () => {
  expect(paths(typeRows(recipe, 0, '$.o[?@.paid]', () => true))).toEqual([
    ['$.o[?@.paid]', '@.id', '@.items[0].sku'],
    ['$.o[?@.paid].items[*]', '@.v'],
  ]);
});

test('rows that move inwards leave the columns on their nodes, with or without a sample', () => {
  for (const exists of [undefined, () => true]) {
    const [moved] = paths(typeRows(recipe, 0, '$.o[*].items[*]', exists));
    expect(moved).toEqual(['$.o[*].items[*]', '$.o[*].id', '$.o[*].items[0].sku']);
  }
});

test('putting a slip in the rows right keeps the @ paths, and mends the children', () => {
  for (const exists of [undefined, () => false]) {
    expect(paths(typeRows(recipe, 0, '$.orders[*]', exists))).toEqual([
      ['$.orders[*]', '@.id', '@.items[0].sku'],
      ['$.orders[*].items[*]', '@.v'],
    ]);
  }
});

test('a half-typed path changes nothing else', () => {
  expect(typeRows(recipe, 0, '$.o[').tables).toEqual([{ ...orders, rows: '$.o[' }, items]);
});

test.each([
  ['12', 12],
  ['"12"', '12'],
  ['007', '007'],
  ['12345678901234567890', '12345678901234567890'],
  ['null', null],
  ['""', ''],
  ['n/a', 'n/a'],
])('the constant %s is read exactly, and shown as typed', (text, value) => {
  expect(readConstant(text)).toBe(value);
  expect(showConstant(value)).toBe(text);
});
