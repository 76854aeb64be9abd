import fc from 'fast-check';
import { expect, test } from 'vitest';
import { columnNames, nameFrom, tableNames } from '../../../../src/recipe/edit/names';
import { foldName } from '../../../../src/recipe/names';

test.each([
  [['address', 'city'], 'address_city'],
  [['收货地址', '城市'], '收货地址_城市'],
  [['First Name'], 'First_Name'],
  [['_id', '$oid'], '_id_oid'],
  [['hits', '_source', 'app.ver'], 'hits_source_app_ver'],
  [['coordinates', 0], 'coordinates_0'],
  [['%', ''], 'value'],
])('the keys %j are named %s', (keys, name) => {
  expect(nameFrom(keys)).toBe(name);
});

test('a taken name gives way to the next wanted one, and then to a number', () => {
  const names = columnNames(['city']);
  expect(names.claim('city', 'ship_city')).toBe('ship_city');
  expect(names.claim('CITY')).toBe('CITY_2');
  expect(names.claim('city')).toBe('city_3');
});

test('reserved names are never handed out', () => {
  expect(['_id', '_PARENT_ID'].map((name) => columnNames().claim(name))).toEqual(['source_id', 'source_PARENT_ID']);
  expect(['_dirty', 'sqlite_stat'].map((name) => tableNames().claim(name))).toEqual(['dirty', 'my_sqlite_stat']);
});

test('names never collide', () => {
  const wanted = fc.array(fc.constantFrom('a', 'A', 'a_2', 'A_3', '_id', 'source_id'), { maxLength: 30 });
  const distinct = fc.property(wanted, (list) => {
    const names = columnNames();
    expect(new Set(list.map((name) => foldName(names.claim(name)))).size).toBe(list.length);
  });
  fc.assert(distinct, { seed: 1 });
});
