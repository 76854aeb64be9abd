import { expect, test } from 'vitest';
import { allowEmptying, allowReplacing } from '../../../../src/recipe/edit/allow';
import type { Recipe } from '../../../../src/recipe/schema';
import { planOf } from '../../../../src/rows/plan';

const columns = [{ name: 'id', path: '@.id' }];
const recipe: Recipe = {
  version: 1,
  tables: [
    { name: 'orders', rows: '$.orders[*]', columns },
    { name: 'items', rows: '$.orders[*].items[*]', parent: 'orders', columns },
    { name: 'notes', rows: '$.notes[*]', columns },
  ],
};
const forced = (allowed: Recipe) => planOf(allowed).tables.flatMap(({ name, write }) => (write.force ? name : []));

test('emptying a table takes its linked tables along, and no other', () => {
  expect(forced(allowEmptying(recipe, 'ORDERS'))).toEqual(['orders', 'items']);
});

test('replacing a table that no run made is allowed for each table by itself', () => {
  expect(forced(allowReplacing(recipe, 'orders'))).toEqual(['orders']);
  expect(forced(allowReplacing(allowReplacing(recipe, 'orders'), 'items'))).toEqual(['orders', 'items']);
});
