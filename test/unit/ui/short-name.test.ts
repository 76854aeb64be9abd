import { expect, test } from 'vitest';
import { shortName } from '../../../src/ui/controls/short-name';

const shortNames = (...names: string[]) =>
  names.map((name) =>
    shortName(
      name,
      names.map((name) => ({ name })),
    ),
  );

test('a long name keeps the end that tells it apart, and more than a bare number', () => {
  expect(shortNames('china_divisions', 'china_divisions_children', 'china_divisions_children_2')).toEqual([
    'china_divisions',
    '…_children',
    '…_children_2',
  ]);
});

test('a name is long by its width', () => {
  expect(shortNames('web_orders', 'web_orders_items')[1]).toBe('web_orders_items');
  expect(shortNames('entry', 'entry_maritalStatus_coding')[1]).toBe('entry_maritalStatus_coding');
  expect(shortNames('二〇二六年第四季度汇总', '二〇二六年第四季度汇总_明细')[1]).toBe('…_明细');
});
