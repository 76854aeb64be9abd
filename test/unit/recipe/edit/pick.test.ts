import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parsePath } from '../../../../src/path/parse';
import { pickColumns, pickDynamic, pickLinkedTable, pickRows, type Picking } from '../../../../src/recipe/edit/pick';
import { splitLists } from '../../../../src/recipe/edit/split';
import type { Recipe, TableRule } from '../../../../src/recipe/schema';
import { findMistakes } from '../../../../src/recipe/validate';

const steps = (path: string) => parsePath(path).steps;
const start = (...tables: TableRule[]): Picking => ({ recipe: { version: 1, tables }, table: 0 });
const wanted = (...paths: string[]) => paths.map((path) => ({ steps: steps(path) }));
const click = (from: Picking, ...paths: string[]) =>
  paths.reduce<Picking>((now, path) => ({ ...now, ...pickColumns(now, wanted(path)) }), from);
const summary = ({ tables }: Recipe) =>
  tables.map(({ name, parent, rows, columns = [] }) =>
    [parent ? `${parent}>${name}` : name, rows, ...columns.map((column) => `${column.name}=${column.path}`)].join(' '),
  );

test('the first click sets the rows, and later ones read from them or from further out', () => {
  const { recipe } = click(start(), '$.orders[*].id', '$.orders[*].address.city', '$.page', '$.orders[*].id');
  expect(summary(recipe)).toEqual(['orders $.orders[*] id=@.id address_city=@.address.city page=$.page']);
});

test('an outer value whose name is taken is named after its list', () => {
  const { recipe } = click(start(), '$.orders[*].items[*].id', '$.orders[*].id');
  expect(summary(recipe)).toEqual(['items $.orders[*].items[*] id=@.id orders_id=$.orders[*].id']);
});

test('the levels of a tree get names that tell them apart', () => {
  const { recipe } = click(start(), '$[*].kids[*].kids[*].name', '$[*].kids[*].name', '$[*].name');
  expect(recipe.tables[0].columns?.map(({ name }) => name)).toEqual(['name', 'parent_name', 'root_name']);
});

test('a table that began with the envelope moves to the records', () => {
  const { recipe } = click({ ...start(), records: steps('$.orders[*]') }, '$.page', '$.orders[*].id');
  expect(summary(recipe)).toEqual(['orders $.orders[*] page=$.page id=@.id']);
});

test('documents that are the records stay the rows, so one with an empty list is kept', () => {
  const { recipe } = click({ ...start(), records: [] }, '$.id', '$.tags[*]');
  expect(summary(recipe)).toEqual(['records $ id=@.id tags=@.tags[*]']);
});

test('a click goes through the filter of the rows, and does not cross the list with itself', () => {
  const table = { name: 'paid', rows: '$.orders[?@.paid]', columns: [{ name: 'id', path: '@.id' }] };
  expect(click(start(table), '$.orders[*].sum').recipe.tables[0].columns?.[1].path).toBe('@.sum');
});

test('a click in a list that has a table goes there, and never multiplies a parent', () => {
  const linked = pickLinkedTable(click(start(), '$[*].id'), steps('$[*].items[*]'), wanted('$[*].items[*].sku'));
  const second = click({ ...linked, table: 0 }, '$[*].items[*].qty');
  expect(second.table).toBe(1);
  expect(summary(click({ ...second, table: 0 }, '$[*].pays[*].sum').recipe)).toEqual([
    'records $[*] id=@.id',
    'records>record_items $[*].items[*] sku=@.sku qty=@.qty',
    'records>record_pays $[*].pays[*] sum=@.sum',
  ]);
});

test('each element as a row keeps the old columns on their nodes', () => {
  const { recipe } = pickRows(click(start(), '$.o[*].id'), steps('$.o[*].items[*]'), wanted('$.o[*].items[*].sku'));
  expect(summary(recipe)).toEqual(['o $.o[*].items[*] id=$.o[*].id sku=@.sku']);
});

test('two unrelated lists become linked tables, whether they lie in the rows or beside them', () => {
  const inside = click(start(), '$.o[*].id', '$.o[*].a[*].x', '$.o[*].b[*].y');
  expect(summary(splitLists(inside.recipe, 0))).toEqual([
    'o $.o[*] id=@.id',
    'o>o_a $.o[*].a[*] a_x=@.x',
    'o>o_b $.o[*].b[*] b_y=@.y',
  ]);
  const beside = click(start(), '$.o[*].a[*].x', '$.o[*].id', '$.o[*].b[*].y');
  expect(summary(splitLists(beside.recipe, 0))).toEqual([
    'o $.o[*] id=@.id',
    'o>o_a $.o[*].a[*] x=@.x',
    'o>o_b $.o[*].b[*] b_y=@.y',
  ]);
});

test('dynamic columns get a prefix only when a key would clash', () => {
  const picked = click(start(), '$[*].id');
  const dynamic = (keys: string[]) => pickDynamic(picked, steps('$[*].attrs'), keys).recipe.tables[0].dynamic;
  expect(dynamic(['color'])).toEqual([{ path: '@.attrs' }]);
  expect(dynamic(['color', 'ID'])).toEqual([{ path: '@.attrs', prefix: 'attrs_' }]);
});

test('any series of clicks leaves a valid recipe', () => {
  const list = fc.constantFrom('$.o[*]', '$.o[*].a[*]', '$.o[*].b[*]', '$.o[*].a[*].c[*]', '$.n[*]');
  const actions: ((picking: Picking, path: string) => Picking)[] = [
    (picking, path) => click(picking, `${path}.id`),
    (picking) => click(picking, '$._id'),
    (picking, path) => pickRows(picking, steps(path), wanted(`${path}.id`)),
    (picking, path) => pickLinkedTable(picking, steps(path), wanted(`${path}.v`)),
    (picking, path) => pickDynamic(picking, steps(`${path}.more`), ['id']),
    ({ recipe, table }) => ({ recipe: recipe.tables[table] ? splitLists(recipe, table) : recipe, table: 0 }),
  ];
  const clicks = fc.array(fc.tuple(fc.nat(actions.length - 1), list, fc.nat()), { maxLength: 8 });
  const valid = fc.property(clicks, (series) => {
    let { recipe } = start();
    for (const [action, path, table] of series) {
      ({ recipe } = actions[action]({ recipe, table: table % (recipe.tables.length || 1) }, path));
      if (recipe.tables.length > 0) expect(findMistakes(recipe)).toEqual([]);
    }
  });
  fc.assert(valid, { seed: 1, numRuns: 1000 });
});
