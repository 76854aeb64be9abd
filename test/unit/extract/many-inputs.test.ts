import { expect, test } from 'vitest';
import { bench, columns, lines } from '../../support/runs';

const write = { mode: 'append' };
const tables = [
  {
    name: 'orders',
    where: '@.id != 0',
    write,
    columns: columns({
      id: { path: '@.id', type: 'integer' },
      tags: { path: '$.tags[*]', take: 'all' },
      source: { variable: 'source' },
      position: { variable: 'position' },
    }),
  },
  {
    name: 'items',
    parent: 'orders',
    rows: '$.items[*]',
    columns: columns({ item: '@', at: { variable: 'position' } }),
  },
  { name: 'some', files: '[cd].*', write, columns: columns({ id: '@.id' }) },
];

test('files give the same rows in one run as in a run each', async () => {
  const order = (id, ...items) => ({ id, items, tags: [id] });
  const files = Object.entries({
    'a.jsonl': lines(order(1, 'x', 'y'), order(0, 'filtered')),
    'b.jsonl': `${lines(order(2), order('dirty', 'withheld'))}\n{broken\n${lines(order(3, 'z'))}`,
    'b2.json': lines(order(4, 'w')),
    'c.jsonl': lines(order(0, 'filtered')),
    'd.jsonl': lines(order(5, 'v'), order('dirty')),
    'e.jsonl': lines(order(6, 'u')),
  }).map(([name, text]) => new File([text], name));
  const recipe = { version: 1, maxDirty: null, tables };
  const [together, apart] = [bench(), bench()];
  const { dirtyRows } = await together.done(recipe, files);
  const dirtyApart = [];
  for (const file of files) dirtyApart.push(...(await apart.done(recipe, file)).dirtyRows);

  expect(dirtyRows).toEqual(dirtyApart);
  for (const { name } of tables)
    expect(together.sql(`select * from ${name}`)).toEqual(apart.sql(`select * from ${name}`));
  const linked = 'select source, position, item from orders join items on items._parent_id = orders._id where id = 3';
  expect(together.sql(linked)).toEqual([['b.jsonl', 4, 'z']]);
});
