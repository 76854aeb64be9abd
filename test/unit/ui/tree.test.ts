import { expect, test } from 'vitest';
import type { Input } from '../../../src/json/input';
import { parsePath } from '../../../src/path/parse';
import { rootPath } from '../../../src/recipe/edit/steps';
import type { TableRule } from '../../../src/recipe/schema';
import { findValue } from '../../../src/suggest/find-value';
import { outline } from '../../../src/suggest/outline';
import { survey } from '../../../src/suggest/survey';
import { completePath } from '../../../src/ui/rules/complete-path';
import { rootNode } from '../../../src/ui/tree/nodes';
import { inEveryRecord } from '../../../src/ui/tree/places';
import { Uses } from '../../../src/ui/tree/uses';
import { search, visibleNodes } from '../../../src/ui/tree/visible';

const orders = [
  { id: 1, address: { city: 'Oslo', 'post code': '0150' }, items: [{ sku: 'a' }], note: '{"gift":true}' },
  { id: 2, address: { city: 'Lima' }, items: [], note: '{"gift":false}' },
];
const inputs: Input[] = [{ name: '', format: 'json', bytes: new Blob([JSON.stringify({ page: 1, orders })]) }];
const { structure } = (await survey(inputs, {}, {})).profile;
const none = new Set<never>();
const everything = visibleNodes(rootNode(structure, [], none), none, () => true);
const rows = parsePath('$.orders[*]').steps;

test('the members of a list of objects stand directly under it, with how often they are present', () => {
  expect(everything.map(({ path, level, presence }) => [path, level, presence])).toEqual([
    ['$', 1, undefined],
    ['$.page', 2, 1],
    ['$.orders', 2, 1],
    ['$.orders[*].id', 3, 1],
    ['$.orders[*].address', 3, 1],
    ['$.orders[*].address.city', 4, 1],
    ["$.orders[*].address['post code']", 4, 0.5],
    ['$.orders[*].items', 3, 1],
    ['$.orders[*].items[*].sku', 4, 1],
    ['$.orders[*].note', 3, 1],
  ]);
});

test('a search finds a value that is not the example, and keeps only the way to it', async () => {
  const hits = search(structure, 'LIM', await findValue(inputs, 'LIM'));
  const shown = visibleNodes(rootNode(structure, [], none), none, ({ place }) => hits.above.has(place), hits);
  expect(shown.map(({ label }) => label)).toEqual(['$', 'orders', 'address', 'city']);
  expect(hits.places.get(shown[3].place)).toBe('Lima');
});

test('nodes are marked through filters and descendant steps', () => {
  const columns = [
    { name: 'id', path: '@.id' },
    { name: 'sku', path: '@..sku' },
  ];
  const table: TableRule = { name: 't', rows: '$.orders[?@.id > 1]', columns, dynamic: [{ path: '@.address' }] };
  const uses = new Uses(structure, []);
  const marked = everything.flatMap(({ label, place }) => uses.at([place], [table]).map(({ kind }) => [label, kind]));
  expect(marked).toEqual([
    ['orders', 'rows'],
    ['id', 'column'],
    ['address', 'dynamic'],
    ['sku', 'column'],
  ]);
});

test('one record shows its numbers as written and its keys in order', () => {
  const { members } = outline('{"9":12345678901234567890,"1":1.50}').structure;
  expect([...(members ?? [])].map(([name, { example }]) => [name, example])).toEqual([
    ['9', '12345678901234567890'],
    ['1', '1.50'],
  ]);
});

test('a place in one record stands for that place in every element, but a chosen element stays', () => {
  const general = (path: string) => rootPath(inEveryRecord(structure, parsePath(path).steps));
  expect(general('$.orders[*].items[0].sku')).toBe('$.orders[*].items[*].sku');
  expect(general('$.orders[*].items[0]')).toBe('$.orders[*].items[0]');
});

test('a huge record is cut short, and says so', () => {
  expect(outline(JSON.stringify(Array(50_000).fill(0))).cutShort).toBe(true);
});

test.each([
  ['@.add', 'value', ['@.address', '@.address.city', "@.address['post code']"]],
  ['@.address.po', 'value', ["@.address['post code']"]],
  ['city', 'value', ['@.address.city']],
  ['@.note.', 'value', ['@.note.gift']],
  ['$.orders[?@.id > 1].items[*].s', 'value', ['$.orders[?@.id > 1].items[*].sku']],
  ['$', 'rows', ['$.orders[*]', '$.orders[*].items[*]']],
  ['$.', 'embedded', ['$.orders[*].note']],
  ['@.nothing', 'value', []],
] as const)('%s, as a path for a %s, completes to %j', (text, purpose, paths) => {
  expect(completePath(structure, text, purpose, rows).map(({ path }) => path)).toEqual(paths);
});
